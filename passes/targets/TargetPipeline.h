//===- TargetPipeline.h - Conversion for target hardware --------*- C++ -*-===//

#ifndef SLUICE_PASSES_TARGETS_TARGETPIPELINE_H
#define SLUICE_PASSES_TARGETS_TARGETPIPELINE_H

namespace mlir::TFL {

/// Registers `--tfl-target-pipeline`.
void registerTargetPipeline();

} // namespace mlir::TFL

#endif // SLUICE_PASSES_TARGETS_TARGETPIPELINE_H

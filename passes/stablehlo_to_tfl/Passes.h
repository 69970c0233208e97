//===- Passes.h - From stablehlo to tfl -------------------------*- C++ -*-===//

#ifndef SLUICE_PASSES_STABLEHLO_TO_TFL_PASSES_H
#define SLUICE_PASSES_STABLEHLO_TO_TFL_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::TFL {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "passes/stablehlo_to_tfl/Passes.h.inc"

/// Adds the passes that take a StableHLO module to tfl ops alone.
void buildStablehloToTFLPipeline(OpPassManager &manager,
                                 bool propagatesNan = true);

/// Those of them that convert and optimize ops, and leave the others alone.
void addStablehloToTFLPasses(OpPassManager &manager, bool propagatesNan);

void registerStablehloToTFLPipeline();

} // namespace mlir::TFL

#endif // SLUICE_PASSES_STABLEHLO_TO_TFL_PASSES_H

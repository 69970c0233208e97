//===- StandardPipeline.h - The usual clean-up of a tf module ---*- C++ -*-===//

#ifndef SLUICE_PASSES_TF_STANDARD_STANDARDPIPELINE_H
#define SLUICE_PASSES_TF_STANDARD_STANDARDPIPELINE_H

#include "mlir/Pass/PassManager.h"

namespace mlir::TF {

/// Adds the passes of `--tf-standard-pipeline` to the manager of a module.
void buildStandardPipeline(OpPassManager &manager, bool enableInliner = false,
                           bool formClusters = false);

/// Adds the passes of `--tf-graph-export-pipeline` to the manager of a module.
void buildGraphExportPipeline(OpPassManager &manager);

void registerGraphExportPipeline();
void registerStandardPipeline();

} // namespace mlir::TF

#endif // SLUICE_PASSES_TF_STANDARD_STANDARDPIPELINE_H

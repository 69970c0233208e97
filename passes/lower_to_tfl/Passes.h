//===- Passes.h - From a TensorFlow model to tfl ----------------*- C++ -*-===//

#ifndef SLUICE_PASSES_LOWER_TO_TFL_PASSES_H
#define SLUICE_PASSES_LOWER_TO_TFL_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassOptions.h"

namespace mlir::TFL {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "passes/lower_to_tfl/Passes.h.inc"

struct TFToTFLPipelineOptions : PassPipelineOptions<TFToTFLPipelineOptions> {
  Option<bool> allowFlexOps{
      *this, "allow-flex-ops",
      llvm::cl::desc("Leave TensorFlow's ops that have no builtin form to the "
                     "Flex delegate")};
  Option<bool> allowCustomOps{
      *this, "allow-custom-ops",
      llvm::cl::desc("Leave unknown ops to kernels that the application "
                     "registers")};
};

/// Adds the passes that take a TensorFlow model to tfl ops alone.
void buildTFToTFLPipeline(OpPassManager &manager,
                          const TFToTFLPipelineOptions &options);

/// Registers them as `--tf-to-tfl-pipeline`.
void registerTFToTFLPipeline();

} // namespace mlir::TFL

#endif // SLUICE_PASSES_LOWER_TO_TFL_PASSES_H

//===- Passes.h - From tf to StableHLO --------------------------*- C++ -*-===//

#ifndef SLUICE_PASSES_TF_TO_STABLEHLO_PASSES_H
#define SLUICE_PASSES_TF_TO_STABLEHLO_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::stablehlo {

/// Adds the passes that take a TensorFlow model to StableHLO and, for its
/// variables, ml_program. Large constants stay blobs. With `sizesByValues`, ops
/// like `tf.Where` are lowered too.
void buildTFToStablehloPipeline(OpPassManager &manager, bool freezesVariables,
                                bool sizesByValues = false);

void registerTFToStablehloPipelines();

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "passes/tf_to_stablehlo/Passes.h.inc"

} // namespace mlir::stablehlo

#endif // SLUICE_PASSES_TF_TO_STABLEHLO_PASSES_H

//===- Passes.h - Passes on variables ---------------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_PASSES_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_PASSES_H

#include "dialects/tf/ir/TFOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::TF {

/// The patterns of `--tf-device-decompose-resource-ops`.
void populateResourceDecompositionPatterns(RewritePatternSet &patterns);

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tf/transforms/resources/Passes.h.inc"

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_PASSES_H

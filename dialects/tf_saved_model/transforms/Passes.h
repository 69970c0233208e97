//===- Passes.h - Passes on saved models ------------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_SAVED_MODEL_TRANSFORMS_PASSES_H
#define SLUICE_DIALECTS_TF_SAVED_MODEL_TRANSFORMS_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::tf_saved_model {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tf_saved_model/transforms/Passes.h.inc"

} // namespace mlir::tf_saved_model

#endif // SLUICE_DIALECTS_TF_SAVED_MODEL_TRANSFORMS_PASSES_H

//===- Passes.h - Passes that give collections a static size ----*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_COLLECTIONS_PASSES_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_COLLECTIONS_PASSES_H

#include "dialects/tf/ir/TFOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::TF {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tf/transforms/collections/Passes.h.inc"

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_COLLECTIONS_PASSES_H

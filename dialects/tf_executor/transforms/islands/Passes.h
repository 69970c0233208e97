//===- Passes.h - Passes that split islands ---------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_ISLANDS_PASSES_H
#define SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_ISLANDS_PASSES_H

#include "dialects/tf/ir/TFOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::tf_executor {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tf_executor/transforms/islands/Passes.h.inc"

} // namespace mlir::tf_executor

#endif // SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_ISLANDS_PASSES_H

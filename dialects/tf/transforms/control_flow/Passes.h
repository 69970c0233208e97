//===- Passes.h - Passes on calls, conditionals and loops -------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_CONTROL_FLOW_PASSES_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_CONTROL_FLOW_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::TF {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tf/transforms/control_flow/Passes.h.inc"

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_CONTROL_FLOW_PASSES_H

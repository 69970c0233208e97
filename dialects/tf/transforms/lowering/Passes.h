//===- Passes.h - Compound tf ops in terms of simpler ones ------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_LOWERING_PASSES_H
#define SLUICE_DIALECTS_TF_TRANSFORMS_LOWERING_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::TF {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tf/transforms/lowering/Passes.h.inc"

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_LOWERING_PASSES_H

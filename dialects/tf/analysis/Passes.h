//===- Passes.h - Passes that show analyses ---------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_ANALYSIS_PASSES_H
#define SLUICE_DIALECTS_TF_ANALYSIS_PASSES_H

#include "dialects/tf/ir/TFOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::TF {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tf/analysis/Passes.h.inc"

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_ANALYSIS_PASSES_H

//===- Passes.h - Conversion for target hardware ----------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_TARGETS_PASSES_H
#define SLUICE_DIALECTS_TFL_TARGETS_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::TFL {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tfl/targets/Passes.h.inc"

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_TARGETS_PASSES_H

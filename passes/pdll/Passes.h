//===- Passes.h - Rewrites without a rebuild --------------------*- C++ -*-===//

#ifndef SLUICE_PASSES_PDLL_PASSES_H
#define SLUICE_PASSES_PDLL_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::sluice {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "passes/pdll/Passes.h.inc"

} // namespace mlir::sluice

#endif // SLUICE_PASSES_PDLL_PASSES_H

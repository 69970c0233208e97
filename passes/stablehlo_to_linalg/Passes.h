//===- Passes.h - From StableHLO to linalg ----------------------*- C++ -*-===//

#ifndef SLUICE_PASSES_STABLEHLO_TO_LINALG_PASSES_H
#define SLUICE_PASSES_STABLEHLO_TO_LINALG_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::stablehlo {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "passes/stablehlo_to_linalg/Passes.h.inc"

} // namespace mlir::stablehlo

#endif // SLUICE_PASSES_STABLEHLO_TO_LINALG_PASSES_H

//===- Passes.h - Passes on the structure of tfl modules --------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_TRANSFORMS_STRUCTURE_PASSES_H
#define SLUICE_DIALECTS_TFL_TRANSFORMS_STRUCTURE_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::TFL {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tfl/transforms/structure/Passes.h.inc"

/// An estimate of the additions and multiplications that `op` takes: -1 if a
/// shape is unknown, and nothing if the op does no arithmetic worth counting.
std::optional<int64_t> getArithmeticCount(Operation *op);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_TRANSFORMS_STRUCTURE_PASSES_H

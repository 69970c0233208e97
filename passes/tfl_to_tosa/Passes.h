//===- Passes.h - From tfl to TOSA ------------------------------*- C++ -*-===//

#ifndef SLUICE_PASSES_TFL_TO_TOSA_PASSES_H
#define SLUICE_PASSES_TFL_TO_TOSA_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::TFL {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "passes/tfl_to_tosa/Passes.h.inc"

/// Adds the passes that take tfl ops to TOSA. Ops of other dialects are errors,
/// unless they are allowed.
void buildTFLToTosaPipeline(OpPassManager &manager,
                            bool allowOtherDialects = false);

/// Whether the tfl op `name` has a TOSA form, for some types and shapes.
bool hasTosaForm(OperationName name);

void registerTFLToTosaPipeline();

} // namespace mlir::TFL

#endif // SLUICE_PASSES_TFL_TO_TOSA_PASSES_H

//===- Passes.h - From any model to upstream dialects -----------*- C++ -*-===//

#ifndef SLUICE_PASSES_LOWER_TO_LINALG_PASSES_H
#define SLUICE_PASSES_LOWER_TO_LINALG_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::sluice {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "passes/lower_to_linalg/Passes.h.inc"

} // namespace mlir::sluice

#endif // SLUICE_PASSES_LOWER_TO_LINALG_PASSES_H

//===- Passes.h - The table of lowerings to all targets ---------*- C++ -*-===//

#ifndef SLUICE_PASSES_LOWERING_TABLE_PASSES_H
#define SLUICE_PASSES_LOWERING_TABLE_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::sluice {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "passes/lowering_table/Passes.h.inc"

} // namespace mlir::sluice

#endif // SLUICE_PASSES_LOWERING_TABLE_PASSES_H

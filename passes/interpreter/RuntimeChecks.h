//===- RuntimeChecks.h - Assertions that keep compiled code safe *- C++ -*-===//

#ifndef SLUICE_PASSES_INTERPRETER_RUNTIMECHECKS_H
#define SLUICE_PASSES_INTERPRETER_RUNTIMECHECKS_H

#include "mlir/IR/Operation.h"

namespace mlir::sluice {

/// Puts a `cf.assert` before each linalg, tensor and arith op in `root` whose
/// behavior is undefined for some indices, dynamic sizes or divisors.
void insertRuntimeChecks(Operation *root);

} // namespace mlir::sluice

#endif // SLUICE_PASSES_INTERPRETER_RUNTIMECHECKS_H

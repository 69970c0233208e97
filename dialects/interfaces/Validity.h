//===- Validity.h - Asking whether an op is valid ---------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_INTERFACES_VALIDITY_H
#define SLUICE_DIALECTS_INTERFACES_VALIDITY_H

#include "mlir/IR/Operation.h"

#include <optional>
#include <string>

namespace mlir::sluice {

/// What the verifier of `op` would report, without reporting it. The ops in its
/// regions are left out, and it need not be in a block yet.
std::optional<std::string> findVerifierError(Operation *op);

/// Whether the shape rule of `op`, if it has one, accepts its operands and
/// agrees with the shapes of its results. Verifiers are more lenient.
bool hasConsistentShapes(Operation *op);

} // namespace mlir::sluice

#endif // SLUICE_DIALECTS_INTERFACES_VALIDITY_H

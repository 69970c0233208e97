//===- Versions.h - The versions of operators -------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_FLATBUFFER_VERSIONS_H
#define SLUICE_DIALECTS_TFL_FLATBUFFER_VERSIONS_H

#include "dialects/tfl/flatbuffer/Schema.h"
#include "mlir/IR/Operation.h"

namespace mlir::TFL {

/// The lowest version of `builtin` whose kernel runs `op` correctly.
int getOperatorVersion(schema::BuiltinOperator builtin, Operation *op);

/// Whether `op` adds or subtracts 16-bit values whose scales are all powers of
/// two. Unless its options forbid it, the runtime then takes its first kernel,
/// which rounds in another way, shifts only one operand and cannot broadcast.
bool mayBeShifted(Operation *op);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_FLATBUFFER_VERSIONS_H

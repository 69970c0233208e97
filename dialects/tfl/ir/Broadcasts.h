//===- Broadcasts.h - Broadcasting in place of a kernel ---------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_BROADCASTS_H
#define SLUICE_DIALECTS_TFL_IR_BROADCASTS_H

#include "mlir/IR/Builders.h"

namespace mlir::TFL {

/// Kernels broadcast only so many dimensions. If `op` is pointwise and its
/// kernel refuses it, this gives all its operands their common shape.
void broadcastOperandsForKernel(OpBuilder builder, Operation *op);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_IR_BROADCASTS_H

//===- Broadcasting.h - The trait of broadcasting ops -----------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_INTERFACES_BROADCASTING_H
#define SLUICE_DIALECTS_INTERFACES_BROADCASTING_H

#include "mlir/IR/OpDefinition.h"

namespace mlir::sluice {

namespace detail {
LogicalResult verifyBroadcast(Operation *op);
} // namespace detail

/// The op's one result has the shape that its operands broadcast to. MLIR's
/// ResultsBroadcastableShape forgets that an unranked operand may stretch the
/// unit dimensions of the others.
template <typename Op>
struct BroadcastsOperands : OpTrait::TraitBase<Op, BroadcastsOperands> {
  static LogicalResult verifyTrait(Operation *op) {
    return detail::verifyBroadcast(op);
  }
};

} // namespace mlir::sluice

#endif // SLUICE_DIALECTS_INTERFACES_BROADCASTING_H

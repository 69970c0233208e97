//===- Walks.h - Questions about nested ops ---------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_INTERFACES_WALKS_H
#define SLUICE_DIALECTS_INTERFACES_WALKS_H

#include "mlir/IR/Operation.h"

namespace mlir::sluice {

/// Whether `predicate` accepts `root` or an op within it.
inline bool containsOp(Operation *root,
                       function_ref<bool(Operation *)> predicate) {
  auto stopAtMatch = [&](Operation *op) {
    return predicate(op) ? WalkResult::interrupt() : WalkResult::advance();
  };
  return root->walk(stopAtMatch).wasInterrupted();
}

/// Whether `predicate` accepts an op within `region`.
inline bool containsOp(Region &region,
                       function_ref<bool(Operation *)> predicate) {
  return llvm::any_of(region.getOps(), [&](Operation &op) {
    return containsOp(&op, predicate);
  });
}

} // namespace mlir::sluice

#endif // SLUICE_DIALECTS_INTERFACES_WALKS_H

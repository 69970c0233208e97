//===- Islands.h - Editing islands ------------------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_ISLANDS_ISLANDS_H
#define SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_ISLANDS_ISLANDS_H

#include "dialects/tf_executor/ir/ExecutorOps.h"

namespace mlir::tf_executor {

/// Gives `island`, if it only yields tensors, a `tf.NoOp` or an identity to
/// wrap. Returns whether it was empty.
bool populateIfEmpty(IslandOp island);

/// Moves `op` out of its island into a new one before that, whose results take
/// over its uses.
IslandOp moveToOwnIsland(Operation *op, ValueRange controlInputs);

/// A control that is ready once all `controls` are: the only one, or that of a
/// new `tf.NoOp` before `position`.
Value joinControls(Operation *position, ValueRange controls);

/// Replaces each of `islands`, which are in one function, with an island for
/// each of its ops. These keep its control inputs and outputs, and get the
/// control edges that keep its side effects in order, and before its users and
/// the end of its graph. Without `ordersUnknownOps`, effects that are only
/// assumed do not count.
void splitIslands(ArrayRef<IslandOp> islands, bool ordersUnknownOps = false);

} // namespace mlir::tf_executor

#endif // SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_ISLANDS_ISLANDS_H

//===- GraphWalks.h - Walks along the edges of a graph ----------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_GRAPHWALKS_H
#define SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_GRAPHWALKS_H

#include "dialects/tf_executor/ir/ExecutorOps.h"

namespace mlir::tf_executor {

/// Calls `enter` on `root` and, each time that it returns true, on the
/// producers of that node. The sink of a back edge counts as the producer of
/// its source.
void reachProducers(Operation *root, function_ref<bool(Operation *)> enter);

/// Orders the nodes of `graph` after their producers, and otherwise as they
/// are. Returns a node on a cycle if there is one, and otherwise null.
Operation *sortNodes(GraphOp graph);

} // namespace mlir::tf_executor

#endif // SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_GRAPHWALKS_H

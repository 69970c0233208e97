//===- Passes.h - Passes on dataflow graphs ---------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_PASSES_H
#define SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_PASSES_H

#include "dialects/tf_executor/ir/ExecutorOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::tf_executor {

/// Erases the nodes of `graph` that neither its fetch nor a node for which
/// `mustKeep` holds depends on.
void pruneGraph(GraphOp graph, function_ref<bool(Operation *)> mustKeep = {});

/// Moves the body of `function` into a graph of one island, if it is one block
/// and not yet a graph.
void wrapInGraph(func::FuncOp function);

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tf_executor/transforms/Passes.h.inc"

} // namespace mlir::tf_executor

#endif // SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_PASSES_H

//===- Passes.h - Passes on dataflow graphs ---------------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_PASSES_H
#define SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_PASSES_H

#include "dialects/tf_executor/ir/ExecutorOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::tf_executor {

/// Erases the nodes of `graph` that nothing needs: not its fetch, no op that
/// must execute, and no op whose name is among `opsToPreserve`. A graph that
/// was imported without fetches is left whole.
void pruneGraph(GraphOp graph, ArrayRef<std::string> opsToPreserve = {});

/// Replaces the control flow nodes of all graphs in `module` with islands.
LogicalResult functionalizeControlFlow(ModuleOp module);

/// Moves the body of `function` into a graph of one island, if it is one block
/// and not yet a graph.
void wrapInGraph(func::FuncOp function);

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "dialects/tf_executor/transforms/Passes.h.inc"

} // namespace mlir::tf_executor

#endif // SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_PASSES_H

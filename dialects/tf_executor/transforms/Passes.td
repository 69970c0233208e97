//===- Passes.td - Passes on dataflow graphs ---------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_PASSES_TD
#define SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def GraphPruningPass : Pass<"tf-executor-graph-pruning", "func::FuncOp"> {
  let summary = "Erases the nodes that no fetch depends on";
  let description = [{
    As in TensorFlow's runtime, a node runs only if a fetch reaches it through
    data or control edges, whatever its side effects. Ops that must execute stay
    too. A function `main` without `tf.entry_function` is a graph that was
    imported without fetches, and is left whole.
  }];
  let options = [
    ListOption<"opsToPreserve", "ops-to-preserve", "std::string",
               "Names of ops to keep, with all that they depend on">
  ];
}

def IslandCoarseningPass
    : Pass<"tf-executor-island-coarsening", "func::FuncOp"> {
  let summary = "Merges islands that depend on each other";
  let description = [{
    Merges an island with its nearest producer or user, as long as that makes no
    cycle and both are dead under the same conditions. A graph without control
    flow nodes ends up with one island for all that is fetched.
  }];
}

def ExecutorToFunctionalPass
    : Pass<"tf-executor-to-functional-conversion", "func::FuncOp"> {
  let summary = "Replaces graphs with the ops of their islands";
  let description = [{
    The ops keep their order, which satisfies all control edges. A node that is
    not an island is an error: functionalize control flow first.
  }];
}

def FunctionalToExecutorPass
    : Pass<"tf-functional-to-executor-conversion", "func::FuncOp"> {
  let summary = "Wraps a function's body in a graph of one island";
  let description = [{
    A function that is already one graph, or that has several blocks, is left
    alone.
  }];
  let dependentDialects = ["TensorFlowExecutorDialect"];
}

#endif // SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_PASSES_TD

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

def FunctionalizeControlFlowPass
    : Pass<"tf-functionalize-control-flow", "ModuleOp"> {
  let summary = "Turns TensorFlow 1 control flow into If, Case and While";
  let description = [{
    Each frame of Enter and Exit nodes becomes a `tf.While`, and the nodes
    between Switch and Merge a `tf.If` or `tf.Case`, to any depth. A graph that
    has such nodes is pruned first, and has only islands afterwards. Control flow
    that `tf.cond` and `tf.while_loop` cannot express is an error.
  }];
  let dependentDialects = ["TF::TensorFlowDialect"];
}

def RunGraphOptimizationPass : Pass<"run-tf-graph-optimization", "ModuleOp"> {
  let summary = "Runs passes by their names in TensorFlow's graph runtime";
  let description = [{
    `FunctionalizeControlFlowForXlaPass` is `--tf-functionalize-control-flow`.
    Any other name is an error.
  }];
  let options = [
    ListOption<"graphPasses", "graph-passes", "std::string",
               "The names of the passes, in the order to run them">
  ];
  let dependentDialects = ["TF::TensorFlowDialect"];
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

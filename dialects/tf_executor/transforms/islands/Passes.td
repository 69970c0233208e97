//===- Passes.td - Passes that split islands ---------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_ISLANDS_PASSES_TD
#define SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_ISLANDS_PASSES_TD

include "mlir/Pass/PassBase.td"

def BreakUpIslandsPass : Pass<"tf-executor-break-up-islands", "ModuleOp"> {
  let summary = "Gives each op an island, with the control edges that its effects need";
  let description = [{
    Ops of one island that may touch the same state keep their order. What
    waited for an island waits for all of its ops.
  }];
  let dependentDialects = ["TF::TensorFlowDialect"];
}

def SplitIntoIslandPerOpPass : Pass<"tf-executor-split-into-island-per-op", "func::FuncOp"> {
  let summary = "Gives each op of a graph's only island an island of its own";
  let description = [{
    The only control edges are those that keep side effects in order. Every
    call counts as one that may touch any state, unless it is marked stateless.
  }];
  let dependentDialects = ["TF::TensorFlowDialect"];
}

def UpdateControlDependenciesPass : Pass<"tf-executor-update-control-dependencies", "ModuleOp"> {
  let summary = "Replaces all control edges with those that side effects need";
  let description = [{
    Each island must wrap one op. Ops in different branches of a parallel group,
    by their `_parallel_execution_ids`, are not ordered.
  }];
  let dependentDialects = ["TF::TensorFlowDialect"];
}

def VerifyForExportPass : Pass<"tf-verify-for-export", "ModuleOp"> {
  let summary = "Checks that a module can be written as a GraphDef as it is";
  let description = [{
    Each function must be one graph, whose islands wrap one op each.
  }];
}

#endif // SLUICE_DIALECTS_TF_EXECUTOR_TRANSFORMS_ISLANDS_PASSES_TD

//===- Passes.td - Passes on variables ---------------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_PASSES_TD
#define SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_PASSES_TD

include "mlir/Pass/PassBase.td"

def DecomposeResourceOpsPass : Pass<"tf-device-decompose-resource-ops", "func::FuncOp"> {
  let summary = "Replaces compound ops on variables with reads, arithmetic and assignments";
  let description = [{
    Covers updates, gathers, scatters, assignments to slices, the optimizers and
    the state of random generators.
  }];
  let dependentDialects = ["TF::TensorFlowDialect"];
}

def DecomposeResourceOpsInClusterPass : Pass<"tf-device-decompose-resource-ops-in-cluster", "ModuleOp"> {
  let summary = "Decomposes ops on variables within clusters";
  let description = [{
    Does what `--tf-device-decompose-resource-ops` does, but only in
    `tf_device.cluster` ops and the functions that they refer to.
  }];
  let dependentDialects = ["TF::TensorFlowDialect"];
}

def MergeVariableReadsPass : Pass<"tf-merge-variable-reads", "func::FuncOp"> {
  let summary = "Merges the reads of a variable that no write stands between";
  let description = [{
    `--cse` does so too, but searches the block anew for each variable. This
    takes one walk.
  }];
}

def ResourceOpLiftingPass : Pass<"tf-resource-op-lifting", "ModuleOp"> {
  let summary = "Moves reads of variables before each cluster, and assignments after it";
  let description = [{
    Conditionals, loops and calls in the cluster then pass values instead of
    handles. A variable stays a handle if it has any other use, or if a second
    handle may or may not name it.
  }];
  let dependentDialects = ["TF::TensorFlowDialect"];
}

def ResourceOpLiftingForMainFunctionPass : Pass<"tf-resource-op-lifting-for-main-function", "ModuleOp"> {
  let summary = "Moves accesses to variables out of the control flow of main";
  let description = [{
    Conditionals, loops and calls then pass values instead of handles.
  }];
  let dependentDialects = ["TF::TensorFlowDialect"];
}

def PromoteResourcesToArgsPass : Pass<"tf-promote-resources-to-args", "ModuleOp"> {
  let summary = "Makes a function take and return the values of its variables";
  let description = [{
    A variable that is read becomes an argument, and one that is assigned a
    result, which its argument names in `tf.aliasing_output`.
  }];
  let options = [
    ListOption<"functions", "functions", "std::string", "The functions to change; main by default">
  ];
  let dependentDialects = ["TF::TensorFlowDialect"];
}

def PromoteVarHandlesToArgsPass : Pass<"tf-promote-var-handles-to-args", "ModuleOp"> {
  let summary = "Replaces the tf.VarHandleOp ops of entry functions with arguments";
  let description = [{
    Each argument has its variable's name in `tf.resource_name`.
  }];
  let dependentDialects = ["TF::TensorFlowDialect"];
}

def ReadonlyReferencesToResourcesPass : Pass<"tf-readonly-references-to-resources", "func::FuncOp"> {
  let summary = "Replaces reference variables that are only read with resources";
  let description = [{
    A `tf.VariableV2` becomes a `tf.VarHandleOp`, and each `tf.Identity` of it a
    read. Any other use is an error.
  }];
  let dependentDialects = ["TF::TensorFlowDialect"];
}

def ResourceDeviceInferencePass : Pass<"tf-resource-device-inference", "ModuleOp"> {
  let summary = "Spreads the devices of resources to their identities and callees";
  let description = [{
    The devices come from `tf.VarHandleOp` ops and from the `tf.device` of
    arguments. Two devices for one handle are an error.
  }];
  let dependentDialects = ["TF::TensorFlowDialect"];
}

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_RESOURCES_PASSES_TD

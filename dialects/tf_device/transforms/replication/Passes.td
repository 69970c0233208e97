//===- Passes.td - Passes on replicas and parallel regions -*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_REPLICATION_PASSES_TD
#define SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_REPLICATION_PASSES_TD

include "mlir/Pass/PassBase.td"

def ReplicateToIslandPass : Pass<"tf-replicate-to-island", "func::FuncOp"> {
  let summary = "Replaces an island that wraps a tf_device.replicate with one for each replica";
  let description = [{
    Device aliases and device ordinals become those of the replica.
  }];
  let options = [
    Option<"legacyGraphExport", "legacy-graph-export", "bool", "true", "Fetch unused islands, and do not mark or split the new ones">
  ];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def ParallelExecuteToIslandsPass : Pass<"tf-parallel-execute-to-islands", "func::FuncOp"> {
  let summary = "Replaces an island that wraps a tf_device.parallel_execute with one for each region";
  let description = [{
    What waited for the island waits for all of the new ones.
  }];
  let options = [
    Option<"legacyGraphExport", "legacy-graph-export", "bool", "true", "Fetch unused islands, and do not mark or split the new ones">
  ];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def ReplicateInvariantOpHoistingPass : Pass<"tf-replicate-invariant-op-hoisting", "func::FuncOp"> {
  let summary = "Moves ops that are the same in all replicas out of a tf_device.replicate";
  let description = [{
    The shape of a replicated input is taken from the first replica. Ops on a
    device alias, and ops that are known to have side effects, stay.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def AnnotateParameterReplicationPass : Pass<"tf-annotate-parameter-replication", "ModuleOp"> {
  let summary = "Marks the arguments of replicated clusters that all replicas share";
  let description = [{
    Values from outside the `tf_device.replicate`, and mirrored variables, get
    `mhlo.is_same_data_across_replicas`.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

#endif // SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_REPLICATION_PASSES_TD

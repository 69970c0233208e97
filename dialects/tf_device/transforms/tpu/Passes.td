//===- Passes.td - Passes that prepare programs for TPUs ---*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_PASSES_TD
#define SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_PASSES_TD

include "mlir/Pass/PassBase.td"

def TPUValidateInputsPass : Pass<"tf-tpu-validate-inputs", "ModuleOp"> {
  let summary = "Checks the marks that put a graph's ops in TPU clusters";
  let description = [{
    Values must enter and leave a cluster through replicated or partitioned
    inputs and outputs, with one value for each replica or core, and shardings
    must name cores that exist.
  }];
}

def TPUClusterFormationPass : Pass<"tf-tpu-cluster-formation", "ModuleOp"> {
  let summary = "Gathers the ops with one _replication_info into a tf_device.cluster";
  let description = [{
    The cluster gets the attributes of its `tf.TPUReplicateMetadata`, and stands
    in a `tf_device.replicate` if it has several replicas.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def TPUShardingIdentificationPass : Pass<"tf-tpu-sharding-identification", "ModuleOp"> {
  let summary = "Finds the sharding of each operand and result of a tf_device.cluster_func";
  let description = [{
    They come from partitioned inputs and outputs, then from `tf.XlaSharding`
    ops and devices in the callee. The rest are replicated under SPMD, and
    otherwise on core 0.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def TPURewritePass : Pass<"tf-tpu-rewrite", "ModuleOp"> {
  let summary = "Replaces each TPU cluster with ops that compile and execute it";
  let description = [{
    The callee becomes the text of a `tf._TPUCompileMlir`. Each core gets a
    `tf.TPUExecute`, with its part of each operand, and their results are
    joined.
  }];
  let options = [
    Option<"metadataAsText", "tpu-compile-metadata-debug", "bool", "false", "Write the compiler's metadata as text">
  ];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

#endif // SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_TPU_PASSES_TD

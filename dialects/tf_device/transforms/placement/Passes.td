//===- Passes.td - Passes that place ops on devices --------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_PLACEMENT_PASSES_TD
#define SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_PLACEMENT_PASSES_TD

include "mlir/Pass/PassBase.td"

def ClusterFormationPass : Pass<"tf-device-cluster-formation", "ModuleOp"> {
  let summary = "Groups ops with the same device into tf_device.launch ops";
  let description = [{
    A launch ends where an op on another device must come between two of its
    ops, for data or for side effects.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def ClusterOutliningPass : Pass<"tf-device-cluster-outlining", "ModuleOp"> {
  let summary = "Replaces each tf_device.cluster with a tf_device.cluster_func";
  let description = [{
    The new function is private, and takes the values that the region uses from
    outside.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def LaunchOutliningPass : Pass<"tf-device-launch-outlining", "ModuleOp"> {
  let summary = "Replaces each tf_device.launch with a tf_device.launch_func";
  let description = [{
    The new function is private, and takes the values that the region uses from
    outside.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def ConvertLaunchFuncToTFCallPass : Pass<"tf-device-convert-launch-func-to-tf-call", "ModuleOp"> {
  let summary = "Replaces each tf_device.launch_func with a partitioned call";
  let description = [{
    The call has the launch's device, and is stateful if its callee touches
    state.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def ConstantSinkingPass : Pass<"tf-device-constant-sinking", "func::FuncOp"> {
  let summary = "Copies constants into the clusters that use them";
  let description = [{
    Outlining then does not turn them into arguments. A constant that has no
    other user is erased.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def SimpleDeviceAssignmentPass : Pass<"tf-simple-device-assignment", "func::FuncOp"> {
  let summary = "Gives a device to each tf op that has none";
  let description = [{
    An empty device counts as none.
  }];
  let options = [
    Option<"defaultDevice", "default-device", "std::string", "\"cpu\"", "The device to give">
  ];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def DeviceAssignmentByFuncAttrPass : Pass<"tf-device-assignment-by-func-attr", "func::FuncOp"> {
  let summary = "Gives tf ops without a device that of their function";
  let description = [{
    A function names its device in `tf.device`.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def DeviceAttributeToLaunchPass : Pass<"tf-device-attribute-to-launch", "func::FuncOp"> {
  let summary = "Wraps each tf op that has a device in a tf_device.launch";
  let description = [{
    The op loses its `device` attribute.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def LaunchToDeviceAttributePass : Pass<"tf-launch-to-device-attribute", "func::FuncOp"> {
  let summary = "Replaces each tf_device.launch with its ops, which get its device";
  let description = [{
    An op that already has another device is an error.
  }];
  let options = [
    Option<"legacyGraphExport", "legacy-graph-export", "bool", "true", "Leave islands of several ops whole">
  ];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def CanonicalizeCompileAttributesPass : Pass<"tf-canonicalize-compile-and-replicate-attributes", "func::FuncOp"> {
  let summary = "Replaces the older attributes that mark ops for compilation";
  let description = [{
    `_tpu_replicate` and `_XlaMustCompile` become `_replication_info` and
    `_xla_compile_device_type`.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def XlaClusterFormationPass : Pass<"tf-xla-cluster-formation", "ModuleOp"> {
  let summary = "Wraps the outermost calls that XLA must compile in clusters";
  let description = [{
    Starts from the entry functions. The callees of the other partitioned calls
    on the way are marked `tf._noinline`.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def XlaInlineDeviceOpsPass : Pass<"tf-xla-inline-device-ops", "ModuleOp"> {
  let summary = "Replaces each tf_device.cluster with its ops";
  let description = [{
    The cluster's attributes are dropped.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

def XlaValidateInputsPass : Pass<"tf-xla-validate-inputs", "ModuleOp"> {
  let summary = "Checks that XLA clusters can be formed";
  let description = [{
    No entry function may call another, or be marked for compilation itself.
  }];
}

def MarkInputOutputAliasesPass : Pass<"tf-device-mark-input-output-aliases", "ModuleOp"> {
  let summary = "Marks the arguments of clusters whose buffers a result can reuse";
  let description = [{
    An argument that is read from a variable gets `tf.aliasing_output`, if one
    result is assigned to that variable and neither has another use.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tf_device::TensorFlowDeviceDialect"];
}

#endif // SLUICE_DIALECTS_TF_DEVICE_TRANSFORMS_PLACEMENT_PASSES_TD

// RUN: sluice-opt %s --split-input-file --tf-tpu-rewrite --verify-diagnostics | FileCheck %s

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1}} {
// CHECK: module attributes {tf.devices = ["/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i64}} {
// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[LAUNCH:[^ ,:]+]]:3 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK-NEXT:     %[[TPUCOMPILE_MLIR:[^ ,:]+]], %[[TPUCOMPILE_MLIR_2:[^ ,:]+]]:2 = "tf._TPUCompileMlir"() <{metadata = "\0A\18\08\01\12\04\12\02\08\02\18\01\22\09\08\03\1A\01\02\22\02\01\00b\01\00\12\0B\0A\09\08\03\1A\01\02\22\02\01\00\18\01 \02B\0E\08\01\10\02\1A\03\0A\01\01\1A\03\0A\01\00x\01", mlir_module = "module attributes {tf.versions = {producer = 1 : i64}} {\0A  func.func @main(%arg0: tensor<2xf32>) -> tensor<2xf32> {\0A    %0 = \22tf.Abs\22(%arg0) : (tensor<2xf32>) -> tensor<2xf32>\0A    return %0 : tensor<2xf32>\0A  }\0A}\0A"}> : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:     tf_device.return %[[TPUCOMPILE_MLIR]], %[[TPUCOMPILE_MLIR_2]]#0, %[[TPUCOMPILE_MLIR_2]]#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>, tensor<3x!tf_type.string>
// CHECK-NEXT:   }) : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:   "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK-NEXT:     "tf.TPUCompileSucceededAssert"(%[[LAUNCH]]#0) : (tensor<!tf_type.string>) -> ()
// CHECK-NEXT:     tf_device.return
// CHECK-NEXT:   }) : () -> ()
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[SPLIT:[^ ,:]+]]:2 = "tf.Split"(%[[CONST]], %[[ARG0]]) {num_split = 2 : i32} : (tensor<i32>, tensor<2xf32>) -> (tensor<1xf32>, tensor<1xf32>)
// CHECK-NEXT:   %[[PARALLEL_EXECUTE:[^ ,:]+]]:2 = "tf_device.parallel_execute"() ({
// CHECK-NEXT:     %[[LAUNCH_2:[^ ,:]+]] = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:TPU:1"}> ({
// CHECK-NEXT:       %[[TPUEXECUTE:[^ ,:]+]] = "tf.TPUExecute"(%[[SPLIT]]#1, %[[LAUNCH]]#1) : (tensor<1xf32>, tensor<3x!tf_type.string>) -> tensor<1xf32>
// CHECK-NEXT:       tf_device.return %[[TPUEXECUTE]] : tensor<1xf32>
// CHECK-NEXT:     }) : () -> tensor<1xf32>
// CHECK-NEXT:     tf_device.return %[[LAUNCH_2]] : tensor<1xf32>
// CHECK-NEXT:   }, {
// CHECK-NEXT:     %[[LAUNCH_3:[^ ,:]+]] = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:TPU:0"}> ({
// CHECK-NEXT:       %[[TPUEXECUTE_2:[^ ,:]+]] = "tf.TPUExecute"(%[[SPLIT]]#0, %[[LAUNCH]]#2) : (tensor<1xf32>, tensor<3x!tf_type.string>) -> tensor<1xf32>
// CHECK-NEXT:       tf_device.return %[[TPUEXECUTE_2]] : tensor<1xf32>
// CHECK-NEXT:     }) : () -> tensor<1xf32>
// CHECK-NEXT:     tf_device.return %[[LAUNCH_3]] : tensor<1xf32>
// CHECK-NEXT:   }) : () -> (tensor<1xf32>, tensor<1xf32>)
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONCAT:[^ ,:]+]] = "tf.Concat"(%[[CONST_2]], %[[PARALLEL_EXECUTE]]#1, %[[PARALLEL_EXECUTE]]#0) : (tensor<i32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[CONCAT]] : tensor<2xf32>
// CHECK-NEXT: }
  func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
    %y = "tf_device.cluster_func"(%x) {func = @callee, _replication_info = "step", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", topology = "\0A\04\02\01\01\01\10\01\18\02\22\08\00\00\00\00\01\00\00\00", device_assignment = [1, 0, 0, 0, 0, 0, 0, 0], input_sharding_configuration = ["{devices=[2]1,0}"], output_sharding_configuration = ["{devices=[2]1,0}"], use_spmd_for_xla_partitioning = true} : (tensor<2xf32>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
// CHECK-LABEL: func.func private @callee(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[ABS]] : tensor<2xf32>
// CHECK-NEXT: }
  func.func private @callee(%x: tensor<2xf32>) -> tensor<2xf32> {
    %y = "tf.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1}} {
  func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
    // expected-error @below {{does not fit the 2 cores}}
    %y = "tf_device.cluster_func"(%x) {func = @callee, _replication_info = "step", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", topology = "\0A\04\02\01\01\01\10\01\18\02\22\08\00\00\00\00\01\00\00\00", device_assignment = [1, 0, 0, 0, 0, 0, 0, 0], input_sharding_configuration = ["{maximal device=2}"], output_sharding_configuration = ["{maximal device=2}"], use_spmd_for_xla_partitioning = true} : (tensor<2xf32>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
  func.func private @callee(%x: tensor<2xf32>) -> tensor<2xf32> {
    %y = "tf.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }
}

// RUN: sluice-opt %s --split-input-file --tf-xla-cluster-formation --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> attributes {tf.entry_function = {}} {
// CHECK-NEXT:   %[[CLUSTER:[^ ,:]+]] = "tf_device.cluster"() ({
// CHECK-NEXT:     %[[PARTITIONED_CALL:[^ ,:]+]] = "tf.PartitionedCall"(%[[ARG0]]) <{f = @callee}> {_xla_compile_device_type = "CPU"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:     tf_device.return %[[PARTITIONED_CALL]] : tensor<2xf32>
// CHECK-NEXT:   }) {_cluster_outlined_function_name = "callee", _xla_compile_device_type = "CPU", allow_soft_placement = true} : () -> tensor<2xf32>
// CHECK-NEXT:   return %[[CLUSTER]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> attributes {tf.entry_function = {}} {
  %y = "tf.PartitionedCall"(%x) {f = @callee, _xla_compile_device_type = "CPU"} : (tensor<2xf32>) -> tensor<2xf32>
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

// RUN: sluice-opt %s --split-input-file --tf-device-convert-launch-func-to-tf-call --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[PARTITIONED_CALL:[^ ,:]+]] = "tf.PartitionedCall"(%[[ARG0]]) <{config = "", config_proto = "", executor_type = "", f = @callee}> {device = "gpu"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[PARTITIONED_CALL]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "tf_device.launch_func"(%x) {device = "gpu", func = @callee} : (tensor<2xf32>) -> tensor<2xf32>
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

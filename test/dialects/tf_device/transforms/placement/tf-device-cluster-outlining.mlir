// RUN: sluice-opt %s --split-input-file --tf-device-cluster-outlining --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[CLUSTER_FUNC:[^ ,:]+]] = "tf_device.cluster_func"(%[[ARG0]]) <{func = @_func}> : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[CLUSTER_FUNC]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "tf_device.cluster"() ({
    %r = "tf.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    tf_device.return %r : tensor<2xf32>
  }) : () -> tensor<2xf32>
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func.func private @_func(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[ABS]] : tensor<2xf32>
// CHECK-NEXT: }

// RUN: sluice-opt %s --split-input-file --tf-device-constant-sinking --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[CLUSTER:[^ ,:]+]] = "tf_device.cluster"() ({
// CHECK-NEXT:     %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT:     %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[ARG0]], %[[CONST]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:     tf_device.return %[[ADD_V2]] : tensor<2xf32>
// CHECK-NEXT:   }) : () -> tensor<2xf32>
// CHECK-NEXT:   return %[[CLUSTER]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %one = "tf.Const"() {value = dense<1.0> : tensor<2xf32>} : () -> tensor<2xf32>
  %y = "tf_device.cluster"() ({
    %r = "tf.AddV2"(%x, %one) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    tf_device.return %r : tensor<2xf32>
  }) : () -> tensor<2xf32>
  return %y : tensor<2xf32>
}

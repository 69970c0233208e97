// RUN: sluice-opt %s --split-input-file --tf-device-launch-outlining --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[LAUNCH_FUNC:[^ ,:]+]] = "tf_device.launch_func"(%[[ARG0]]) <{device = "/device:GPU:0", func = @_func}> : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[LAUNCH_FUNC]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = "tf_device.launch"() <{device = "/device:GPU:0"}> ({
    %abs = "tf.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    tf_device.return %abs : tensor<2xf32>
  }) : () -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func.func private @_func(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[ABS]] : tensor<2xf32>
// CHECK-NEXT: }

// RUN: sluice-opt %s --split-input-file --tf-launch-to-device-attribute --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[ARG0]]) {device = "/device:GPU:0"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[ABS]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = "tf_device.launch"() <{device = "/device:GPU:0"}> ({
    %abs = "tf.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    tf_device.return %abs : tensor<2xf32>
  }) : () -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @below {{holds an op whose device is "cpu"}}
  %r = "tf_device.launch"() <{device = "/device:GPU:0"}> ({
    %abs = "tf.Abs"(%x) {device = "cpu"} : (tensor<2xf32>) -> tensor<2xf32>
    tf_device.return %abs : tensor<2xf32>
  }) : () -> tensor<2xf32>
  return %r : tensor<2xf32>
}

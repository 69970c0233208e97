// RUN: sluice-opt %s --split-input-file --tf-device-attribute-to-launch --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[LAUNCH:[^ ,:]+]] = "tf_device.launch"() <{device = "gpu"}> ({
// CHECK-NEXT:     %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:     tf_device.return %[[ABS]] : tensor<2xf32>
// CHECK-NEXT:   }) : () -> tensor<2xf32>
// CHECK-NEXT:   %[[NEG:[^ ,:]+]] = "tf.Neg"(%[[LAUNCH]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[NEG]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "tf.Abs"(%x) {device = "gpu"} : (tensor<2xf32>) -> tensor<2xf32>
  %y = "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

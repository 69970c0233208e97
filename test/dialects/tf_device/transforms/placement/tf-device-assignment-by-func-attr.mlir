// RUN: sluice-opt %s --split-input-file --tf-device-assignment-by-func-attr | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> attributes {tf.device = "tpu"} {
// CHECK-NEXT:   %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[ARG0]]) {device = "gpu"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[NEG:[^ ,:]+]] = "tf.Neg"(%[[ABS]]) {device = "tpu"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[NEG]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> attributes {tf.device = "tpu"} {
  %a = "tf.Abs"(%x) {device = "gpu"} : (tensor<2xf32>) -> tensor<2xf32>
  %y = "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

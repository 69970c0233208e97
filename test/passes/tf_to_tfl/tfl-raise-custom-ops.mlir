// RUN: sluice-opt %s --split-input-file --tfl-raise-custom-ops | FileCheck %s

// CHECK: "tfl.custom_tf"(%arg0) ({
// CHECK: "tf.Sharpen"(%arg1) {radius = 2
// CHECK: }) {radius = 2
// CHECK-NEXT: "tf.Erf"
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Sharpen"(%x) {radius = 2} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Erf"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

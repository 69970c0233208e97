// RUN: sluice-opt %s --split-input-file --tfl-identify-dilated-conv --check-numerics | FileCheck %s

// CHECK-LABEL: func @same
// CHECK-NEXT: "tf.Conv2D"(%arg0, %arg1) <{dilations = [1, 2, 2, 1], padding = "SAME"
func.func @same(%x: tensor<1x6x6x1xf32>, %filter: tensor<3x3x1x2xf32>) -> tensor<1x6x6x2xf32> {
  %block = arith.constant dense<2> : tensor<2xi32>
  %paddings = arith.constant dense<2> : tensor<2x2xi32>
  %crops = arith.constant dense<0> : tensor<2x2xi32>
  %0 = "tf.SpaceToBatchND"(%x, %block, %paddings) : (tensor<1x6x6x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x5x5x1xf32>
  %1 = "tf.Conv2D"(%0, %filter) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<4x5x5x1xf32>, tensor<3x3x1x2xf32>) -> tensor<4x3x3x2xf32>
  %2 = "tf.BatchToSpaceND"(%1, %block, %crops) : (tensor<4x3x3x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x6x6x2xf32>
  return %2 : tensor<1x6x6x2xf32>
}

// -----

// The result has the size of SAME, but all padding is on one side.
// CHECK-LABEL: func @causal
// CHECK: tf.BatchToSpaceND
func.func @causal(%x: tensor<1x6x6x1xf32>, %filter: tensor<3x3x1x2xf32>) -> tensor<1x6x6x2xf32> {
  %block = arith.constant dense<2> : tensor<2xi32>
  %paddings = arith.constant dense<[[4, 0], [4, 0]]> : tensor<2x2xi32>
  %crops = arith.constant dense<0> : tensor<2x2xi32>
  %0 = "tf.SpaceToBatchND"(%x, %block, %paddings) : (tensor<1x6x6x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x5x5x1xf32>
  %1 = "tf.Conv2D"(%0, %filter) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<4x5x5x1xf32>, tensor<3x3x1x2xf32>) -> tensor<4x3x3x2xf32>
  %2 = "tf.BatchToSpaceND"(%1, %block, %crops) : (tensor<4x3x3x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x6x6x2xf32>
  return %2 : tensor<1x6x6x2xf32>
}

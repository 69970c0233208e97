// RUN: sluice-opt %s --lower-to-linalg-pipeline | FileCheck %s

// CHECK-LABEL: func.func @pool(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant 0xFF800000 : f32
// CHECK-NEXT:   %[[EMPTY:[^ ,:]+]] = tensor.empty() : tensor<1x2x2x2xf32>
// CHECK-NEXT:   %[[FILL:[^ ,:]+]] = linalg.fill ins(%[[CONSTANT]] : f32) outs(%[[EMPTY]] : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT:   %[[EMPTY_2:[^ ,:]+]] = tensor.empty() : tensor<2x2xf32>
// CHECK-NEXT:   %[[POOLING_NHWC_MAX:[^ ,:]+]] = linalg.pooling_nhwc_max {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>} ins(%[[ARG0]], %[[EMPTY_2]] : tensor<1x4x4x2xf32>, tensor<2x2xf32>) outs(%[[FILL]] : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT:   return %[[POOLING_NHWC_MAX]] : tensor<1x2x2x2xf32>
// CHECK-NEXT: }
func.func @pool(%x: tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = "tf.MaxPool"(%x) {ksize = [1, 2, 2, 1], strides = [1, 2, 2, 1], padding = "VALID"} : (tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

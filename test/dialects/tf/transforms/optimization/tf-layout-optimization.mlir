// RUN: sluice-opt %s --split-input-file --tf-layout-optimization=force-data-format=NHWC --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @two_layers(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x3x4x4xf32>, %[[ARG1:[^ ,:]+]]: tensor<1x1x3x2xf32>) -> tensor<1x2x2x2xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi64>}> : () -> tensor<4xi64>
// CHECK-NEXT:   %[[TRANSPOSE:[^ ,:]+]] = "tf.Transpose"(%[[ARG0]], %[[CONST]]) : (tensor<1x3x4x4xf32>, tensor<4xi64>) -> tensor<1x4x4x3xf32>
// CHECK-NEXT:   %[[CONV2D:[^ ,:]+]] = "tf.Conv2D"(%[[TRANSPOSE]], %[[ARG1]]) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x4x4x3xf32>, tensor<1x1x3x2xf32>) -> tensor<1x4x4x2xf32>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi64>}> : () -> tensor<4xi64>
// CHECK-NEXT:   %[[CONST_3:[^ ,:]+]] = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi64>}> : () -> tensor<4xi64>
// CHECK-NEXT:   %[[RELU:[^ ,:]+]] = "tf.Relu"(%[[CONV2D]]) : (tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
// CHECK-NEXT:   %[[AVG_POOL:[^ ,:]+]] = "tf.AvgPool"(%[[RELU]]) <{data_format = "NHWC", ksize = [1, 2, 2, 1], padding = "VALID", strides = [1, 2, 2, 1]}> : (tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT:   %[[CONST_4:[^ ,:]+]] = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi64>}> : () -> tensor<4xi64>
// CHECK-NEXT:   %[[TRANSPOSE_2:[^ ,:]+]] = "tf.Transpose"(%[[AVG_POOL]], %[[CONST_4]]) : (tensor<1x2x2x2xf32>, tensor<4xi64>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT:   return %[[TRANSPOSE_2]] : tensor<1x2x2x2xf32>
// CHECK-NEXT: }
func.func @two_layers(%x: tensor<1x3x4x4xf32>, %w: tensor<1x1x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = "tf.Conv2D"(%x, %w) {data_format = "NCHW", padding = "SAME", strides = [1, 1, 1, 1]} : (tensor<1x3x4x4xf32>, tensor<1x1x3x2xf32>) -> tensor<1x2x4x4xf32>
  %1 = "tf.Relu"(%0) : (tensor<1x2x4x4xf32>) -> tensor<1x2x4x4xf32>
  %2 = "tf.AvgPool"(%1) {data_format = "NCHW", ksize = [1, 1, 2, 2], padding = "VALID", strides = [1, 1, 2, 2]} : (tensor<1x2x4x4xf32>) -> tensor<1x2x2x2xf32>
  return %2 : tensor<1x2x2x2xf32>
}

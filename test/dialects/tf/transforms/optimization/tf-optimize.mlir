// RUN: sluice-opt %s --split-input-file --tf-optimize --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @scale_into_filter(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x4x4x1xf32>) -> tensor<1x4x4x2xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<[1.500000e+00, -1.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<{{\[\[\[\[}}3.000000e+00, -2.000000e+00]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
// CHECK-NEXT:   %[[CONV2D:[^ ,:]+]] = "tf.Conv2D"(%[[ARG0]], %[[CONST_2]]) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "SAME", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<1x4x4x1xf32>, tensor<1x1x1x2xf32>) -> tensor<1x4x4x2xf32>
// CHECK-NEXT:   %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[CONV2D]], %[[CONST]]) : (tensor<1x4x4x2xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>
// CHECK-NEXT:   return %[[ADD_V2]] : tensor<1x4x4x2xf32>
// CHECK-NEXT: }
func.func @scale_into_filter(%x: tensor<1x4x4x1xf32>) -> tensor<1x4x4x2xf32> {
  %filter = "tf.Const"() {value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>} : () -> tensor<1x1x1x2xf32>
  %bias = "tf.Const"() {value = dense<[0.5, 1.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %scale = "tf.Const"() {value = dense<[3.0, -1.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %0 = "tf.Conv2D"(%x, %filter) {padding = "SAME", strides = [1, 1, 1, 1]} : (tensor<1x4x4x1xf32>, tensor<1x1x1x2xf32>) -> tensor<1x4x4x2xf32>
  %1 = "tf.BiasAdd"(%0, %bias) : (tensor<1x4x4x2xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>
  %2 = "tf.Mul"(%1, %scale) : (tensor<1x4x4x2xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>
  return %2 : tensor<1x4x4x2xf32>
}

// -----

// In NCHW, this scale runs along the width.
// CHECK-LABEL: func.func @scale_of_another_axis(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x1x2x2xf32>) -> tensor<1x2x2x2xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<{{\[\[\[\[}}1.000000e+00, 2.000000e+00]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<[3.000000e+00, -1.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT:   %[[CONV2D:[^ ,:]+]] = "tf.Conv2D"(%[[ARG0]], %[[CONST]]) <{data_format = "NCHW", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x1x2x2xf32>, tensor<1x1x1x2xf32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT:   %[[MUL:[^ ,:]+]] = "tf.Mul"(%[[CONV2D]], %[[CONST_2]]) : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT:   return %[[MUL]] : tensor<1x2x2x2xf32>
// CHECK-NEXT: }
func.func @scale_of_another_axis(%x: tensor<1x1x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %filter = "tf.Const"() {value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>} : () -> tensor<1x1x1x2xf32>
  %scale = "tf.Const"() {value = dense<[3.0, -1.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %0 = "tf.Conv2D"(%x, %filter) {data_format = "NCHW", padding = "SAME", strides = [1, 1, 1, 1]} : (tensor<1x1x2x2xf32>, tensor<1x1x1x2xf32>) -> tensor<1x2x2x2xf32>
  %1 = "tf.Mul"(%0, %scale) : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// -----

// CHECK-LABEL: func.func @broadcast_at_lower_rank(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x3x1xf32>) -> tensor<2x3x4xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<[2, 3, 4]> : tensor<3xi64>}> : () -> tensor<3xi64>
// CHECK-NEXT:   %[[BROADCAST_TO:[^ ,:]+]] = "tf.BroadcastTo"(%[[ARG0]], %[[CONST]]) : (tensor<1x3x1xf32>, tensor<3xi64>) -> tensor<2x3x4xf32>
// CHECK-NEXT:   return %[[BROADCAST_TO]] : tensor<2x3x4xf32>
// CHECK-NEXT: }
func.func @broadcast_at_lower_rank(%x: tensor<1x3x1xf32>) -> tensor<2x3x4xf32> {
  %wide = "tf.Const"() {value = dense<[2, 1, 3, 4]> : tensor<4xi32>} : () -> tensor<4xi32>
  %narrow = "tf.Const"() {value = dense<[2, 3, 4]> : tensor<3xi32>} : () -> tensor<3xi32>
  %0 = "tf.BroadcastTo"(%x, %wide) : (tensor<1x3x1xf32>, tensor<4xi32>) -> tensor<2x1x3x4xf32>
  %1 = "tf.Reshape"(%0, %narrow) : (tensor<2x1x3x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %1 : tensor<2x3x4xf32>
}

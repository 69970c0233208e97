// RUN: sluice-opt %s --split-input-file --tf-layout-assignment=force-data-format=NCHW --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @pool(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x4x6x3xf32>) -> tensor<1x2x2x3xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi64>}> : () -> tensor<4xi64>
// CHECK-NEXT:   %[[TRANSPOSE:[^ ,:]+]] = "tf.Transpose"(%[[ARG0]], %[[CONST]]) : (tensor<1x4x6x3xf32>, tensor<4xi64>) -> tensor<1x3x4x6xf32>
// CHECK-NEXT:   %[[MAX_POOL:[^ ,:]+]] = "tf.MaxPool"(%[[TRANSPOSE]]) <{data_format = "NCHW", explicit_paddings = [], ksize = [1, 1, 2, 3], padding = "VALID", strides = [1, 1, 2, 3]}> : (tensor<1x3x4x6xf32>) -> tensor<1x3x2x2xf32>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi64>}> : () -> tensor<4xi64>
// CHECK-NEXT:   %[[TRANSPOSE_2:[^ ,:]+]] = "tf.Transpose"(%[[MAX_POOL]], %[[CONST_2]]) : (tensor<1x3x2x2xf32>, tensor<4xi64>) -> tensor<1x2x2x3xf32>
// CHECK-NEXT:   return %[[TRANSPOSE_2]] : tensor<1x2x2x3xf32>
// CHECK-NEXT: }
func.func @pool(%x: tensor<1x4x6x3xf32>) -> tensor<1x2x2x3xf32> {
  %0 = "tf.MaxPool"(%x) {ksize = [1, 2, 3, 1], padding = "VALID", strides = [1, 2, 3, 1]} : (tensor<1x4x6x3xf32>) -> tensor<1x2x2x3xf32>
  return %0 : tensor<1x2x2x3xf32>
}

// -----

// CHECK-LABEL: func.func @transposed_convolution(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x2x3x4xf32>, %[[ARG1:[^ ,:]+]]: tensor<2x2x5x4xf32>) -> tensor<1x4x3x5xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<[1, 4, 3, 5]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<[1, 5, 4, 3]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:   %[[CONST_3:[^ ,:]+]] = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi64>}> : () -> tensor<4xi64>
// CHECK-NEXT:   %[[TRANSPOSE:[^ ,:]+]] = "tf.Transpose"(%[[ARG0]], %[[CONST_3]]) : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x2x3xf32>
// CHECK-NEXT:   %[[CONV2DBACKPROP_INPUT:[^ ,:]+]] = "tf.Conv2DBackpropInput"(%[[CONST_2]], %[[ARG1]], %[[TRANSPOSE]]) <{data_format = "NCHW", padding = "SAME", strides = [1, 1, 2, 1]}> : (tensor<4xi32>, tensor<2x2x5x4xf32>, tensor<1x4x2x3xf32>) -> tensor<1x5x4x3xf32>
// CHECK-NEXT:   %[[CONST_4:[^ ,:]+]] = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi64>}> : () -> tensor<4xi64>
// CHECK-NEXT:   %[[TRANSPOSE_2:[^ ,:]+]] = "tf.Transpose"(%[[CONV2DBACKPROP_INPUT]], %[[CONST_4]]) : (tensor<1x5x4x3xf32>, tensor<4xi64>) -> tensor<1x4x3x5xf32>
// CHECK-NEXT:   return %[[TRANSPOSE_2]] : tensor<1x4x3x5xf32>
// CHECK-NEXT: }
func.func @transposed_convolution(%x: tensor<1x2x3x4xf32>, %w: tensor<2x2x5x4xf32>) -> tensor<1x4x3x5xf32> {
  %sizes = "tf.Const"() {value = dense<[1, 4, 3, 5]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tf.Conv2DBackpropInput"(%sizes, %w, %x) {padding = "SAME", strides = [1, 2, 1, 1]}
      : (tensor<4xi32>, tensor<2x2x5x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x4x3x5xf32>
  return %0 : tensor<1x4x3x5xf32>
}

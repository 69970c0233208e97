// RUN: sluice-opt %s --split-input-file --tf-move-transposes=direction=end --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @cancel(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[RELU:[^ ,:]+]] = "tf.Relu"(%[[ARG0]]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:   return %[[RELU]] : tensor<2x3xf32>
// CHECK-NEXT: }
func.func @cancel(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %swap = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Transpose"(%x, %swap) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %1 = "tf.Relu"(%0) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %2 = "tf.Transpose"(%1, %swap) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// -----

// Only the first mean leaves its other axes in order.
// CHECK-LABEL: func.func @reductions(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x3x4xf32>) -> (tensor<3x4xf32>, tensor<4x2xf32>) {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<[1, 2, 0]> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_3:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[TRANSPOSE:[^ ,:]+]] = "tf.Transpose"(%[[ARG0]], %[[CONST]]) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
// CHECK-NEXT:   %[[CONST_4:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[MEAN:[^ ,:]+]] = "tf.Mean"(%[[ARG0]], %[[CONST_4]]) : (tensor<2x3x4xf32>, tensor<1xi32>) -> tensor<3x4xf32>
// CHECK-NEXT:   %[[MEAN_2:[^ ,:]+]] = "tf.Mean"(%[[TRANSPOSE]], %[[CONST_3]]) : (tensor<3x4x2xf32>, tensor<1xi32>) -> tensor<4x2xf32>
// CHECK-NEXT:   return %[[MEAN]], %[[MEAN_2]] : tensor<3x4xf32>, tensor<4x2xf32>
// CHECK-NEXT: }
func.func @reductions(%x: tensor<2x3x4xf32>) -> (tensor<3x4xf32>, tensor<4x2xf32>) {
  %rotate = "tf.Const"() {value = dense<[1, 2, 0]> : tensor<3xi32>} : () -> tensor<3xi32>
  %last = "tf.Const"() {value = dense<[-1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %first = "tf.Const"() {value = dense<[0]> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.Transpose"(%x, %rotate) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
  %1 = "tf.Mean"(%0, %last) : (tensor<3x4x2xf32>, tensor<1xi32>) -> tensor<3x4xf32>
  %2 = "tf.Mean"(%0, %first) : (tensor<3x4x2xf32>, tensor<1xi32>) -> tensor<4x2xf32>
  return %1, %2 : tensor<3x4xf32>, tensor<4x2xf32>
}

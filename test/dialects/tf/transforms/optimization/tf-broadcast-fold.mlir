// RUN: sluice-opt %s --split-input-file --tf-broadcast-fold --check-numerics | FileCheck %s

// The product would lose an axis without the broadcast.
// CHECK-LABEL: func.func @elementwise(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<3xf32>, %[[ARG1:[^ ,:]+]]: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[BROADCAST_TO:[^ ,:]+]] = "tf.BroadcastTo"(%[[ARG0]], %[[CONST]]) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
// CHECK-NEXT:   %[[SUB:[^ ,:]+]] = "tf.Sub"(%[[ARG0]], %[[ARG1]]) : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:   %[[MUL:[^ ,:]+]] = "tf.Mul"(%[[BROADCAST_TO]], %[[ARG0]]) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:   return %[[SUB]], %[[MUL]] : tensor<2x3xf32>, tensor<2x3xf32>
// CHECK-NEXT: }
func.func @elementwise(%row: tensor<3xf32>, %x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %shape = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.BroadcastTo"(%row, %shape) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %1 = "tf.Sub"(%0, %x) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = "tf.Mul"(%0, %row) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %1, %2 : tensor<2x3xf32>, tensor<2x3xf32>
}

// -----

// A product does not broadcast the axis that it sums.
// CHECK-LABEL: func.func @contracted_axis(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x1xf32>) -> tensor<2x2xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[BROADCAST_TO:[^ ,:]+]] = "tf.BroadcastTo"(%[[ARG0]], %[[CONST]]) : (tensor<2x1xf32>, tensor<2xi32>) -> tensor<2x3xf32>
// CHECK-NEXT:   %[[BATCH_MAT_MUL_V2:[^ ,:]+]] = "tf.BatchMatMulV2"(%[[BROADCAST_TO]], %[[BROADCAST_TO]]) <{adj_y = true}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
// CHECK-NEXT:   return %[[BATCH_MAT_MUL_V2]] : tensor<2x2xf32>
// CHECK-NEXT: }
func.func @contracted_axis(%x: tensor<2x1xf32>) -> tensor<2x2xf32> {
  %shape = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.BroadcastTo"(%x, %shape) : (tensor<2x1xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %1 = "tf.BatchMatMulV2"(%0, %0) {adj_y = true} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

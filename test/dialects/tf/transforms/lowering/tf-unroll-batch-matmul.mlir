// RUN: sluice-opt %s --split-input-file --tf-unroll-batch-matmul --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @shared_weights(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x3x4xf32>, %[[ARG1:[^ ,:]+]]: tensor<5x4xf32>) -> tensor<2x3x5xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<[3, 4]> : tensor<2xi64>}> : () -> tensor<2xi64>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[SPLIT:[^ ,:]+]]:2 = "tf.Split"(%[[CONST_2]], %[[ARG0]]) : (tensor<i32>, tensor<2x3x4xf32>) -> (tensor<1x3x4xf32>, tensor<1x3x4xf32>)
// CHECK-NEXT:   %[[RESHAPE:[^ ,:]+]] = "tf.Reshape"(%[[SPLIT]]#0, %[[CONST]]) : (tensor<1x3x4xf32>, tensor<2xi64>) -> tensor<3x4xf32>
// CHECK-NEXT:   %[[RESHAPE_2:[^ ,:]+]] = "tf.Reshape"(%[[SPLIT]]#1, %[[CONST]]) : (tensor<1x3x4xf32>, tensor<2xi64>) -> tensor<3x4xf32>
// CHECK-NEXT:   %[[MAT_MUL:[^ ,:]+]] = "tf.MatMul"(%[[RESHAPE]], %[[ARG1]]) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = true}> : (tensor<3x4xf32>, tensor<5x4xf32>) -> tensor<3x5xf32>
// CHECK-NEXT:   %[[MAT_MUL_2:[^ ,:]+]] = "tf.MatMul"(%[[RESHAPE_2]], %[[ARG1]]) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = true}> : (tensor<3x4xf32>, tensor<5x4xf32>) -> tensor<3x5xf32>
// CHECK-NEXT:   %[[PACK:[^ ,:]+]] = "tf.Pack"(%[[MAT_MUL]], %[[MAT_MUL_2]]) <{axis = 0 : i64}> : (tensor<3x5xf32>, tensor<3x5xf32>) -> tensor<2x3x5xf32>
// CHECK-NEXT:   return %[[PACK]] : tensor<2x3x5xf32>
// CHECK-NEXT: }
func.func @shared_weights(%x: tensor<2x3x4xf32>, %w: tensor<5x4xf32>) -> tensor<2x3x5xf32> {
  %0 = "tf.BatchMatMulV2"(%x, %w) {adj_y = true} : (tensor<2x3x4xf32>, tensor<5x4xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// -----

// CHECK-LABEL: func.func @both_broadcast(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x1x3x4xf32>, %[[ARG1:[^ ,:]+]]: tensor<2x4x5xf32>) -> tensor<2x2x3x5xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<[2, 2, 3, 5]> : tensor<4xi64>}> : () -> tensor<4xi64>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<[4, 5]> : tensor<2xi64>}> : () -> tensor<2xi64>
// CHECK-NEXT:   %[[CONST_3:[^ ,:]+]] = "tf.Const"() <{value = dense<[3, 4]> : tensor<2xi64>}> : () -> tensor<2xi64>
// CHECK-NEXT:   %[[CONST_4:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONST_5:[^ ,:]+]] = "tf.Const"() <{value = dense<[2, 3, 4]> : tensor<3xi64>}> : () -> tensor<3xi64>
// CHECK-NEXT:   %[[RESHAPE:[^ ,:]+]] = "tf.Reshape"(%[[ARG0]], %[[CONST_5]]) : (tensor<2x1x3x4xf32>, tensor<3xi64>) -> tensor<2x3x4xf32>
// CHECK-NEXT:   %[[SPLIT:[^ ,:]+]]:2 = "tf.Split"(%[[CONST_4]], %[[RESHAPE]]) : (tensor<i32>, tensor<2x3x4xf32>) -> (tensor<1x3x4xf32>, tensor<1x3x4xf32>)
// CHECK-NEXT:   %[[RESHAPE_2:[^ ,:]+]] = "tf.Reshape"(%[[SPLIT]]#0, %[[CONST_3]]) : (tensor<1x3x4xf32>, tensor<2xi64>) -> tensor<3x4xf32>
// CHECK-NEXT:   %[[RESHAPE_3:[^ ,:]+]] = "tf.Reshape"(%[[SPLIT]]#1, %[[CONST_3]]) : (tensor<1x3x4xf32>, tensor<2xi64>) -> tensor<3x4xf32>
// CHECK-NEXT:   %[[SPLIT_2:[^ ,:]+]]:2 = "tf.Split"(%[[CONST_4]], %[[ARG1]]) : (tensor<i32>, tensor<2x4x5xf32>) -> (tensor<1x4x5xf32>, tensor<1x4x5xf32>)
// CHECK-NEXT:   %[[RESHAPE_4:[^ ,:]+]] = "tf.Reshape"(%[[SPLIT_2]]#0, %[[CONST_2]]) : (tensor<1x4x5xf32>, tensor<2xi64>) -> tensor<4x5xf32>
// CHECK-NEXT:   %[[RESHAPE_5:[^ ,:]+]] = "tf.Reshape"(%[[SPLIT_2]]#1, %[[CONST_2]]) : (tensor<1x4x5xf32>, tensor<2xi64>) -> tensor<4x5xf32>
// CHECK-NEXT:   %[[MAT_MUL:[^ ,:]+]] = "tf.MatMul"(%[[RESHAPE_2]], %[[RESHAPE_4]]) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<3x4xf32>, tensor<4x5xf32>) -> tensor<3x5xf32>
// CHECK-NEXT:   %[[MAT_MUL_2:[^ ,:]+]] = "tf.MatMul"(%[[RESHAPE_2]], %[[RESHAPE_5]]) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<3x4xf32>, tensor<4x5xf32>) -> tensor<3x5xf32>
// CHECK-NEXT:   %[[MAT_MUL_3:[^ ,:]+]] = "tf.MatMul"(%[[RESHAPE_3]], %[[RESHAPE_4]]) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<3x4xf32>, tensor<4x5xf32>) -> tensor<3x5xf32>
// CHECK-NEXT:   %[[MAT_MUL_4:[^ ,:]+]] = "tf.MatMul"(%[[RESHAPE_3]], %[[RESHAPE_5]]) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<3x4xf32>, tensor<4x5xf32>) -> tensor<3x5xf32>
// CHECK-NEXT:   %[[PACK:[^ ,:]+]] = "tf.Pack"(%[[MAT_MUL]], %[[MAT_MUL_2]], %[[MAT_MUL_3]], %[[MAT_MUL_4]]) <{axis = 0 : i64}> : (tensor<3x5xf32>, tensor<3x5xf32>, tensor<3x5xf32>, tensor<3x5xf32>) -> tensor<4x3x5xf32>
// CHECK-NEXT:   %[[RESHAPE_6:[^ ,:]+]] = "tf.Reshape"(%[[PACK]], %[[CONST]]) : (tensor<4x3x5xf32>, tensor<4xi64>) -> tensor<2x2x3x5xf32>
// CHECK-NEXT:   return %[[RESHAPE_6]] : tensor<2x2x3x5xf32>
// CHECK-NEXT: }
func.func @both_broadcast(%x: tensor<2x1x3x4xf32>, %y: tensor<2x4x5xf32>) -> tensor<2x2x3x5xf32> {
  %0 = "tf.BatchMatMulV2"(%x, %y) : (tensor<2x1x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x2x3x5xf32>
  return %0 : tensor<2x2x3x5xf32>
}

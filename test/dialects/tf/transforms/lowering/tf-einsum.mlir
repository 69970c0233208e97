// RUN: sluice-opt %s --split-input-file --tf-einsum --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @attention_scores(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x5x3x4xf32>, %[[ARG1:[^ ,:]+]]: tensor<2x6x3x4xf32>) -> tensor<2x3x5x6xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<[0, 2, 3, 1]> : tensor<4xi32>
// CHECK-NEXT:   %[[CONSTANT_2:[^ ,:]+]] = arith.constant dense<[0, 2, 1, 3]> : tensor<4xi32>
// CHECK-NEXT:   %[[TRANSPOSE:[^ ,:]+]] = "tf.Transpose"(%[[ARG0]], %[[CONSTANT_2]]) : (tensor<2x5x3x4xf32>, tensor<4xi32>) -> tensor<2x3x5x4xf32>
// CHECK-NEXT:   %[[TRANSPOSE_2:[^ ,:]+]] = "tf.Transpose"(%[[ARG1]], %[[CONSTANT]]) : (tensor<2x6x3x4xf32>, tensor<4xi32>) -> tensor<2x3x4x6xf32>
// CHECK-NEXT:   %[[BATCH_MAT_MUL_V2:[^ ,:]+]] = "tf.BatchMatMulV2"(%[[TRANSPOSE]], %[[TRANSPOSE_2]]) <{adj_x = false, adj_y = false}> : (tensor<2x3x5x4xf32>, tensor<2x3x4x6xf32>) -> tensor<2x3x5x6xf32>
// CHECK-NEXT:   return %[[BATCH_MAT_MUL_V2]] : tensor<2x3x5x6xf32>
// CHECK-NEXT: }
func.func @attention_scores(%q: tensor<2x5x3x4xf32>, %k: tensor<2x6x3x4xf32>) -> tensor<2x3x5x6xf32> {
  %0 = "tf.Einsum"(%q, %k) {equation = "bqhd,bkhd->bhqk"} : (tensor<2x5x3x4xf32>, tensor<2x6x3x4xf32>) -> tensor<2x3x5x6xf32>
  return %0 : tensor<2x3x5x6xf32>
}

// -----

// CHECK-LABEL: func.func @two_contracted_axes(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x3x4xf32>, %[[ARG1:[^ ,:]+]]: tensor<3x4xf32>) -> tensor<?xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<-1> : tensor<1xi64>
// CHECK-NEXT:   %[[CONSTANT_2:[^ ,:]+]] = arith.constant dense<[12, 1]> : tensor<2xi64>
// CHECK-NEXT:   %[[CONSTANT_3:[^ ,:]+]] = arith.constant dense<[-1, 12]> : tensor<2xi64>
// CHECK-NEXT:   %[[RESHAPE:[^ ,:]+]] = "tf.Reshape"(%[[ARG0]], %[[CONSTANT_3]]) : (tensor<?x3x4xf32>, tensor<2xi64>) -> tensor<?x12xf32>
// CHECK-NEXT:   %[[RESHAPE_2:[^ ,:]+]] = "tf.Reshape"(%[[ARG1]], %[[CONSTANT_2]]) : (tensor<3x4xf32>, tensor<2xi64>) -> tensor<12x1xf32>
// CHECK-NEXT:   %[[BATCH_MAT_MUL_V2:[^ ,:]+]] = "tf.BatchMatMulV2"(%[[RESHAPE]], %[[RESHAPE_2]]) <{adj_x = false, adj_y = false}> : (tensor<?x12xf32>, tensor<12x1xf32>) -> tensor<?x1xf32>
// CHECK-NEXT:   %[[RESHAPE_3:[^ ,:]+]] = "tf.Reshape"(%[[BATCH_MAT_MUL_V2]], %[[CONSTANT]]) : (tensor<?x1xf32>, tensor<1xi64>) -> tensor<?xf32>
// CHECK-NEXT:   return %[[RESHAPE_3]] : tensor<?xf32>
// CHECK-NEXT: }
func.func @two_contracted_axes(%x: tensor<?x3x4xf32>, %w: tensor<3x4xf32>) -> tensor<?xf32> {
  %0 = "tf.Einsum"(%x, %w) {equation = "nhw,hw->n"} : (tensor<?x3x4xf32>, tensor<3x4xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// The batch's size comes from the product, since either operand may broadcast.
// CHECK-LABEL: func.func @dynamic_ellipsis(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x?xf32>, %[[ARG1:[^ ,:]+]]: tensor<?x?xf32>) -> tensor<?x?x?xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONSTANT_2:[^ ,:]+]] = arith.constant dense<[0, 2]> : tensor<2xi32>
// CHECK-NEXT:   %[[CONSTANT_3:[^ ,:]+]] = arith.constant dense<[1, -1, 1]> : tensor<3xi64>
// CHECK-NEXT:   %[[RESHAPE:[^ ,:]+]] = "tf.Reshape"(%[[ARG0]], %[[CONSTANT_3]]) : (tensor<1x?xf32>, tensor<3xi64>) -> tensor<1x?x1xf32>
// CHECK-NEXT:   %[[SHAPE:[^ ,:]+]] = "tf.Shape"(%[[ARG1]]) : (tensor<?x?xf32>) -> tensor<2xi32>
// CHECK-NEXT:   %[[UNSORTED_SEGMENT_PROD:[^ ,:]+]] = "tf.UnsortedSegmentProd"(%[[SHAPE]], %[[CONSTANT_2]], %[[CONST]]) : (tensor<2xi32>, tensor<2xi32>, tensor<i32>) -> tensor<3xi32>
// CHECK-NEXT:   %[[RESHAPE_2:[^ ,:]+]] = "tf.Reshape"(%[[ARG1]], %[[UNSORTED_SEGMENT_PROD]]) : (tensor<?x?xf32>, tensor<3xi32>) -> tensor<?x1x?xf32>
// CHECK-NEXT:   %[[BATCH_MAT_MUL_V2:[^ ,:]+]] = "tf.BatchMatMulV2"(%[[RESHAPE]], %[[RESHAPE_2]]) <{adj_x = false, adj_y = false}> : (tensor<1x?x1xf32>, tensor<?x1x?xf32>) -> tensor<?x?x?xf32>
// CHECK-NEXT:   %[[TRANSPOSE:[^ ,:]+]] = "tf.Transpose"(%[[BATCH_MAT_MUL_V2]], %[[CONSTANT]]) : (tensor<?x?x?xf32>, tensor<3xi32>) -> tensor<?x?x?xf32>
// CHECK-NEXT:   return %[[TRANSPOSE]] : tensor<?x?x?xf32>
// CHECK-NEXT: }
func.func @dynamic_ellipsis(%x: tensor<1x?xf32>, %y: tensor<?x?xf32>) -> tensor<?x?x?xf32> {
  %0 = "tf.Einsum"(%x, %y) {equation = "...i,...j->...ji"} : (tensor<1x?xf32>, tensor<?x?xf32>) -> tensor<?x?x?xf32>
  return %0 : tensor<?x?x?xf32>
}

// -----

// CHECK-LABEL: func.func @diagonal(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<3x3xf32>) -> tensor<3xf32> {
// CHECK-NEXT:   %[[EINSUM:[^ ,:]+]] = "tf.Einsum"(%[[ARG0]]) <{equation = "ii->i"}> : (tensor<3x3xf32>) -> tensor<3xf32>
// CHECK-NEXT:   return %[[EINSUM]] : tensor<3xf32>
// CHECK-NEXT: }
func.func @diagonal(%x: tensor<3x3xf32>) -> tensor<3xf32> {
  %0 = "tf.Einsum"(%x) {equation = "ii->i"} : (tensor<3x3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

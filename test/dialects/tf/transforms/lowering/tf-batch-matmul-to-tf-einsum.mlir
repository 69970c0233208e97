// RUN: sluice-opt %s --split-input-file --tf-batch-matmul-to-tf-einsum | FileCheck %s

// CHECK-LABEL: func.func @transposed(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x4x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<4x5xf32>) -> tensor<2x3x5xf32> {
// CHECK-NEXT:   %[[EINSUM:[^ ,:]+]] = "tf.Einsum"(%[[ARG0]], %[[ARG1]]) <{equation = "...km,...kn->...mn"}> : (tensor<2x4x3xf32>, tensor<4x5xf32>) -> tensor<2x3x5xf32>
// CHECK-NEXT:   return %[[EINSUM]] : tensor<2x3x5xf32>
// CHECK-NEXT: }
func.func @transposed(%x: tensor<2x4x3xf32>, %y: tensor<4x5xf32>) -> tensor<2x3x5xf32> {
  %0 = "tf.BatchMatMulV2"(%x, %y) {adj_x = true} : (tensor<2x4x3xf32>, tensor<4x5xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// -----

// CHECK-LABEL: func.func @adjoint(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x3x3xcomplex<f32>>) -> tensor<2x3x3xcomplex<f32>> {
// CHECK-NEXT:   %[[BATCH_MAT_MUL:[^ ,:]+]] = "tf.BatchMatMul"(%[[ARG0]], %[[ARG0]]) <{adj_y = true}> : (tensor<2x3x3xcomplex<f32>>, tensor<2x3x3xcomplex<f32>>) -> tensor<2x3x3xcomplex<f32>>
// CHECK-NEXT:   return %[[BATCH_MAT_MUL]] : tensor<2x3x3xcomplex<f32>>
// CHECK-NEXT: }
func.func @adjoint(%x: tensor<2x3x3xcomplex<f32>>) -> tensor<2x3x3xcomplex<f32>> {
  %0 = "tf.BatchMatMul"(%x, %x) {adj_y = true} : (tensor<2x3x3xcomplex<f32>>, tensor<2x3x3xcomplex<f32>>) -> tensor<2x3x3xcomplex<f32>>
  return %0 : tensor<2x3x3xcomplex<f32>>
}

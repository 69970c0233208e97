// RUN: sluice-opt %s --split-input-file --tf-fused-kernel-matcher --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @dense(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<3x4xf32>, %[[ARG2:[^ ,:]+]]: tensor<4xf32>) -> tensor<2x4xf32> {
// CHECK-NEXT:   %[[FUSED_MAT_MUL:[^ ,:]+]] = "tf._FusedMatMul"(%[[ARG0]], %[[ARG1]], %[[ARG2]]) <{epsilon = 0.000000e+00 : f32, fused_ops = ["BiasAdd", "Relu"]}> : (tensor<2x3xf32>, tensor<3x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT:   return %[[FUSED_MAT_MUL]] : tensor<2x4xf32>
// CHECK-NEXT: }
func.func @dense(%x: tensor<2x3xf32>, %w: tensor<3x4xf32>, %b: tensor<4xf32>) -> tensor<2x4xf32> {
  %0 = "tf.MatMul"(%x, %w) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %1 = "tf.BiasAdd"(%0, %b) : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  %2 = "tf.Relu"(%1) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: func.func @activation_elsewhere(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x4x4x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<2x2x3x4xf32>, %[[ARG2:[^ ,:]+]]: tensor<4xf32>) -> tensor<1x3x3x4xf32> {
// CHECK-NEXT:   %[[FUSED_CONV2D:[^ ,:]+]] = "tf._FusedConv2D"(%[[ARG0]], %[[ARG1]], %[[ARG2]]) <{epsilon = 0.000000e+00 : f32, fused_ops = ["BiasAdd"], num_args = 1 : i64, operandSegmentSizes = array<i32: 1, 1, 1, 0>, padding = "VALID", strides = [1, 1, 1, 1]}> {TArgs = [f32]} : (tensor<1x4x4x3xf32>, tensor<2x2x3x4xf32>, tensor<4xf32>) -> tensor<1x3x3x4xf32>
// CHECK-NEXT:   %[[ELU:[^ ,:]+]] = "tf.Elu"(%[[FUSED_CONV2D]]) {device = "/CPU:1"} : (tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32>
// CHECK-NEXT:   return %[[ELU]] : tensor<1x3x3x4xf32>
// CHECK-NEXT: }
func.func @activation_elsewhere(%x: tensor<1x4x4x3xf32>, %w: tensor<2x2x3x4xf32>, %b: tensor<4xf32>) -> tensor<1x3x3x4xf32> {
  %0 = "tf.Conv2D"(%x, %w) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<1x4x4x3xf32>, tensor<2x2x3x4xf32>) -> tensor<1x3x3x4xf32>
  %1 = "tf.BiasAdd"(%0, %b) : (tensor<1x3x3x4xf32>, tensor<4xf32>) -> tensor<1x3x3x4xf32>
  %2 = "tf.Elu"(%1) {device = "/CPU:1"} : (tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32>
  return %2 : tensor<1x3x3x4xf32>
}

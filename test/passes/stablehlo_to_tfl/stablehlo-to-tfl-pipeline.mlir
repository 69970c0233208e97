// RUN: sluice-opt %s --split-input-file --stablehlo-to-tfl-pipeline --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4x2xf32>) -> tensor<4x3xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<{{\[\[}}1.000000e+00, 4.000000e+00], [2.000000e+00, 5.000000e+00], [3.000000e+00, 6.000000e+00]]> : tensor<3x2xf32>
// CHECK-NEXT:   %[[CONSTANT_2:[^ ,:]+]] = arith.constant dense<[5.000000e-01, 1.500000e+00, 2.500000e+00]> : tensor<3xf32>
// CHECK-NEXT:   %[[FULLY_CONNECTED:[^ ,:]+]] = "tfl.fully_connected"(%[[ARG0]], %[[CONSTANT]], %[[CONSTANT_2]]) <{fused_activation_function = "RELU", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<4x2xf32>, tensor<3x2xf32>, tensor<3xf32>) -> tensor<4x3xf32>
// CHECK-NEXT:   return %[[FULLY_CONNECTED]] : tensor<4x3xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<4x2xf32>) -> tensor<4x3xf32> {
  %weights = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %bias = stablehlo.constant dense<[0.5, 1.5, 2.5]> : tensor<3xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<4x3xf32>
  %0 = stablehlo.dot_general %x, %weights, contracting_dims = [1] x [0] : (tensor<4x2xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  %1 = stablehlo.broadcast_in_dim %bias, dims = [1] : (tensor<3xf32>) -> tensor<4x3xf32>
  %2 = stablehlo.add %0, %1 : tensor<4x3xf32>
  %3 = stablehlo.maximum %2, %zero : tensor<4x3xf32>
  return %3 : tensor<4x3xf32>
}

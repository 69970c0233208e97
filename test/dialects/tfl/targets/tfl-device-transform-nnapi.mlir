// RUN: sluice-opt %s --tfl-device-transform-nnapi --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @mean(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x3x3x2xf32>) -> tensor<1x2xf32> {
// CHECK-NEXT:   %[[PSEUDO_CONST:[^ ,:]+]] = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[AVERAGE_POOL_2D:[^ ,:]+]] = "tfl.average_pool_2d"(%[[ARG0]]) <{filter_height = 3 : i32, filter_width = 3 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x3x3x2xf32>) -> tensor<1x1x1x2xf32>
// CHECK-NEXT:   %[[RESHAPE:[^ ,:]+]] = "tfl.reshape"(%[[AVERAGE_POOL_2D]], %[[PSEUDO_CONST]]) : (tensor<1x1x1x2xf32>, tensor<2xi32>) -> tensor<1x2xf32>
// CHECK-NEXT:   return %[[RESHAPE]] : tensor<1x2xf32>
// CHECK-NEXT: }
func.func @mean(%x: tensor<1x3x3x2xf32>) -> tensor<1x2xf32> {
  %axes = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = "tfl.mean"(%x, %axes) {keep_dims = false} : (tensor<1x3x3x2xf32>, tensor<2xi32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

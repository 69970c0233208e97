// RUN: sluice-opt %s --tfl-fold-constants-to-subgraph --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<2> : tensor<1xi32>
// CHECK-NEXT:   %[[CALL:[^ ,:]+]] = call @flatten(%[[ARG0]], %[[CONSTANT]]) : (tensor<1x2xf32>, tensor<1xi32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[CALL]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<1x2xf32>) -> tensor<2xf32> {
  %shape = arith.constant dense<2> : tensor<1xi32>
  %0 = call @flatten(%x, %shape) : (tensor<1x2xf32>, tensor<1xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
// CHECK-LABEL: func.func private @flatten(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x2xf32>, %[[ARG1:[^ ,:]+]]: tensor<1xi32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<2> : tensor<1xi32>
// CHECK-NEXT:   %[[RESHAPE:[^ ,:]+]] = "tfl.reshape"(%[[ARG0]], %[[CONSTANT]]) : (tensor<1x2xf32>, tensor<1xi32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[RESHAPE]] : tensor<2xf32>
// CHECK-NEXT: }
func.func private @flatten(%x: tensor<1x2xf32>, %shape: tensor<1xi32>) -> tensor<2xf32> {
  %0 = "tfl.reshape"(%x, %shape) : (tensor<1x2xf32>, tensor<1xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

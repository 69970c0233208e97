// RUN: sluice-opt %s --split-input-file --tfl-propagate-nan --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @at_least_one(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<1.000000e+00> : tensor<f32>
// CHECK-NEXT:   %[[MAXIMUM:[^ ,:]+]] = "tfl.maximum"(%[[ARG0]], %[[CONSTANT]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:   %[[NOT_EQUAL:[^ ,:]+]] = tfl.not_equal(%[[ARG0]], %[[ARG0]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
// CHECK-NEXT:   %[[SELECT_V2:[^ ,:]+]] = "tfl.select_v2"(%[[NOT_EQUAL]], %[[ARG0]], %[[MAXIMUM]]) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:   return %[[SELECT_V2]] : tensor<4xf32>
// CHECK-NEXT: }
func.func @at_least_one(%x: tensor<4xf32>) -> tensor<4xf32> {
  %one = arith.constant dense<1.0> : tensor<f32>
  %0 = "tfl.maximum"(%x, %one) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func.func @reduction(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x4xf32>) -> tensor<2x1xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<1> : tensor<1xi32>
// CHECK-NEXT:   %[[REDUCE_MIN:[^ ,:]+]] = "tfl.reduce_min"(%[[ARG0]], %[[CONSTANT]]) <{keep_dims = true}> : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
// CHECK-NEXT:   %[[NOT_EQUAL:[^ ,:]+]] = tfl.not_equal(%[[ARG0]], %[[ARG0]]) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xi1>
// CHECK-NEXT:   %[[REDUCE_ANY:[^ ,:]+]] = "tfl.reduce_any"(%[[NOT_EQUAL]], %[[CONSTANT]]) <{keep_dims = true}> : (tensor<2x4xi1>, tensor<1xi32>) -> tensor<2x1xi1>
// CHECK-NEXT:   %[[CONSTANT_2:[^ ,:]+]] = arith.constant dense<0x7FC00000> : tensor<f32>
// CHECK-NEXT:   %[[SELECT_V2:[^ ,:]+]] = "tfl.select_v2"(%[[REDUCE_ANY]], %[[CONSTANT_2]], %[[REDUCE_MIN]]) : (tensor<2x1xi1>, tensor<f32>, tensor<2x1xf32>) -> tensor<2x1xf32>
// CHECK-NEXT:   return %[[SELECT_V2]] : tensor<2x1xf32>
// CHECK-NEXT: }
func.func @reduction(%x: tensor<2x4xf32>) -> tensor<2x1xf32> {
  %axis = arith.constant dense<1> : tensor<1xi32>
  %0 = "tfl.reduce_min"(%x, %axis) {keep_dims = true} : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// -----

// CHECK-LABEL: func.func @need_no_test(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4xf32>, %[[ARG1:[^ ,:]+]]: tensor<4xi32>) -> (tensor<4xf32>, tensor<4xi32>) {
// CHECK-NEXT:   %[[RELU:[^ ,:]+]] = "tfl.relu"(%[[ARG0]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:   %[[MAXIMUM:[^ ,:]+]] = "tfl.maximum"(%[[ARG1]], %[[ARG1]]) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
// CHECK-NEXT:   return %[[RELU]], %[[MAXIMUM]] : tensor<4xf32>, tensor<4xi32>
// CHECK-NEXT: }
func.func @need_no_test(%x: tensor<4xf32>, %n: tensor<4xi32>) -> (tensor<4xf32>, tensor<4xi32>) {
  %0 = "tfl.relu"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.maximum"(%n, %n) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0, %1 : tensor<4xf32>, tensor<4xi32>
}

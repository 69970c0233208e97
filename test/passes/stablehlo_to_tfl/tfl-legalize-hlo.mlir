// RUN: sluice-opt %s --split-input-file --tfl-legalize-hlo --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @row_sums(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x3xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<1> : tensor<1xi32>
// CHECK-NEXT:   %[[SUM:[^ ,:]+]] = "tfl.sum"(%[[ARG0]], %[[CONSTANT]]) <{keep_dims = false}> : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[SUM]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @row_sums(%x: tensor<2x3xf32>) -> tensor<2xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @gather_clamps(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<5x4xf32>, %[[ARG1:[^ ,:]+]]: tensor<3x1xi32>) -> tensor<3x4xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<3> : tensor<1xi32>
// CHECK-NEXT:   %[[CONSTANT_2:[^ ,:]+]] = arith.constant dense<4> : tensor<1xi32>
// CHECK-NEXT:   %[[CONSTANT_3:[^ ,:]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:   %[[MINIMUM:[^ ,:]+]] = "tfl.minimum"(%[[ARG1]], %[[CONSTANT_2]]) : (tensor<3x1xi32>, tensor<1xi32>) -> tensor<3x1xi32>
// CHECK-NEXT:   %[[MAXIMUM:[^ ,:]+]] = "tfl.maximum"(%[[MINIMUM]], %[[CONSTANT_3]]) : (tensor<3x1xi32>, tensor<i32>) -> tensor<3x1xi32>
// CHECK-NEXT:   %[[RESHAPE:[^ ,:]+]] = "tfl.reshape"(%[[MAXIMUM]], %[[CONSTANT]]) : (tensor<3x1xi32>, tensor<1xi32>) -> tensor<3xi32>
// CHECK-NEXT:   %[[GATHER:[^ ,:]+]] = "tfl.gather"(%[[ARG0]], %[[RESHAPE]]) <{axis = 0 : i32}> : (tensor<5x4xf32>, tensor<3xi32>) -> tensor<3x4xf32>
// CHECK-NEXT:   return %[[GATHER]] : tensor<3x4xf32>
// CHECK-NEXT: }
func.func @gather_clamps(%table: tensor<5x4xf32>, %rows: tensor<3x1xi32>) -> tensor<3x4xf32> {
  %0 = "stablehlo.gather"(%table, %rows) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}> : (tensor<5x4xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}

// -----

// CHECK-LABEL: func.func @average_without_padding(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x5x5x2xf32>) -> tensor<1x3x3x2xf32> {
// CHECK-NEXT:   %[[AVERAGE_POOL_2D:[^ ,:]+]] = "tfl.average_pool_2d"(%[[ARG0]]) <{filter_height = 3 : i32, filter_width = 3 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x5x5x2xf32>) -> tensor<1x3x3x2xf32>
// CHECK-NEXT:   return %[[AVERAGE_POOL_2D]] : tensor<1x3x3x2xf32>
// CHECK-NEXT: }
func.func @average_without_padding(%x: tensor<1x5x5x2xf32>) -> tensor<1x3x3x2xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %counts = stablehlo.constant dense<[[4.0, 6.0, 4.0], [6.0, 9.0, 6.0], [4.0, 6.0, 4.0]]> : tensor<3x3xf32>
  %sums = "stablehlo.reduce_window"(%x, %zero) <{padding = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi64>, window_dimensions = array<i64: 1, 3, 3, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<1x5x5x2xf32>, tensor<f32>) -> tensor<1x3x3x2xf32>
  %divisors = stablehlo.broadcast_in_dim %counts, dims = [1, 2] : (tensor<3x3xf32>) -> tensor<1x3x3x2xf32>
  %0 = stablehlo.divide %sums, %divisors : tensor<1x3x3x2xf32>
  return %0 : tensor<1x3x3x2xf32>
}

// -----

// CHECK-LABEL: func.func @first_maximum(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<6xi32>) -> tensor<i32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<0> : tensor<1xi32>
// CHECK-NEXT:   %[[ARG_MAX:[^ ,:]+]] = "tfl.arg_max"(%[[ARG0]], %[[CONSTANT]]) : (tensor<6xi32>, tensor<1xi32>) -> tensor<i32>
// CHECK-NEXT:   return %[[ARG_MAX]] : tensor<i32>
// CHECK-NEXT: }
func.func @first_maximum(%x: tensor<6xi32>) -> tensor<i32> {
  %lowest = stablehlo.constant dense<-2147483648> : tensor<i32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %places = stablehlo.iota dim = 0 : tensor<6xi32>
  %0:2 = stablehlo.reduce(%x init: %lowest), (%places init: %zero) across dimensions = [0] : (tensor<6xi32>, tensor<6xi32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
   reducer(%a: tensor<i32>, %b: tensor<i32>) (%i: tensor<i32>, %j: tensor<i32>) {
    %greatest = stablehlo.maximum %a, %b : tensor<i32>
    %tie = stablehlo.compare EQ, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %less = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %first = stablehlo.minimum %i, %j : tensor<i32>
    %winner = stablehlo.select %less, %j, %i : tensor<i1>, tensor<i32>
    %place = stablehlo.select %tie, %first, %winner : tensor<i1>, tensor<i32>
    stablehlo.return %greatest, %place : tensor<i32>, tensor<i32>
  }
  return %0#1 : tensor<i32>
}

// -----

// tfl.arg_max would give the first one.
// CHECK-LABEL: func.func @last_maximum(
// CHECK-NOT: tfl.arg_max
// CHECK: tfl.select_v2
// CHECK-NOT: {{tfl.arg_max|stablehlo}}
func.func @last_maximum(%x: tensor<6xi32>) -> tensor<i32> {
  %lowest = stablehlo.constant dense<-2147483648> : tensor<i32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %places = stablehlo.iota dim = 0 : tensor<6xi32>
  %0:2 = stablehlo.reduce(%x init: %lowest), (%places init: %zero) across dimensions = [0] : (tensor<6xi32>, tensor<6xi32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
   reducer(%a: tensor<i32>, %b: tensor<i32>) (%i: tensor<i32>, %j: tensor<i32>) {
    %greatest = stablehlo.maximum %a, %b : tensor<i32>
    %greater = stablehlo.compare GT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %place = stablehlo.select %greater, %i, %j : tensor<i1>, tensor<i32>
    stablehlo.return %greatest, %place : tensor<i32>, tensor<i32>
  }
  return %0#1 : tensor<i32>
}

// -----

// CHECK-LABEL: func.func @divisor_may_be_zero(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4xi32>, %[[ARG1:[^ ,:]+]]: tensor<4xi32>) -> tensor<4xi32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<1> : tensor<i32>
// CHECK-NEXT:   %[[CONSTANT_2:[^ ,:]+]] = arith.constant dense<-2147483648> : tensor<i32>
// CHECK-NEXT:   %[[CONSTANT_3:[^ ,:]+]] = arith.constant dense<-1> : tensor<i32>
// CHECK-NEXT:   %[[CONSTANT_4:[^ ,:]+]] = arith.constant dense<0> : tensor<i32>
// CHECK-NEXT:   %[[EQUAL:[^ ,:]+]] = "tfl.equal"(%[[ARG1]], %[[CONSTANT_4]]) : (tensor<4xi32>, tensor<i32>) -> tensor<4xi1>
// CHECK-NEXT:   %[[EQUAL_2:[^ ,:]+]] = "tfl.equal"(%[[ARG1]], %[[CONSTANT_3]]) : (tensor<4xi32>, tensor<i32>) -> tensor<4xi1>
// CHECK-NEXT:   %[[EQUAL_3:[^ ,:]+]] = "tfl.equal"(%[[ARG0]], %[[CONSTANT_2]]) : (tensor<4xi32>, tensor<i32>) -> tensor<4xi1>
// CHECK-NEXT:   %[[LOGICAL_AND:[^ ,:]+]] = tfl.logical_and %[[EQUAL_2]], %[[EQUAL_3]] : tensor<4xi1>
// CHECK-NEXT:   %[[LOGICAL_OR:[^ ,:]+]] = tfl.logical_or %[[EQUAL]], %[[LOGICAL_AND]] : tensor<4xi1>
// CHECK-NEXT:   %[[SELECT_V2:[^ ,:]+]] = "tfl.select_v2"(%[[LOGICAL_OR]], %[[CONSTANT]], %[[ARG1]]) : (tensor<4xi1>, tensor<i32>, tensor<4xi32>) -> tensor<4xi32>
// CHECK-NEXT:   %[[DIV:[^ ,:]+]] = tfl.div %[[ARG0]], %[[SELECT_V2]] {fused_activation_function = "NONE"} : tensor<4xi32>
// CHECK-NEXT:   %[[EQUAL_4:[^ ,:]+]] = "tfl.equal"(%[[ARG1]], %[[CONSTANT_4]]) : (tensor<4xi32>, tensor<i32>) -> tensor<4xi1>
// CHECK-NEXT:   %[[SELECT_V2_2:[^ ,:]+]] = "tfl.select_v2"(%[[EQUAL_4]], %[[CONSTANT_3]], %[[DIV]]) : (tensor<4xi1>, tensor<i32>, tensor<4xi32>) -> tensor<4xi32>
// CHECK-NEXT:   return %[[SELECT_V2_2]] : tensor<4xi32>
// CHECK-NEXT: }
func.func @divisor_may_be_zero(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %0 = stablehlo.divide %x, %y : tensor<4xi32>
  return %0 : tensor<4xi32>
}

// -----

// CHECK-LABEL: func.func @channels_first(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x2x7xf32>, %[[ARG1:[^ ,:]+]]: tensor<3x2x2xf32>) -> tensor<1x3x4xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<[1, 4, 3]> : tensor<3xi32>
// CHECK-NEXT:   %[[CONSTANT_2:[^ ,:]+]] = arith.constant dense<0.000000e+00> : tensor<3xf32>
// CHECK-NEXT:   %[[CONSTANT_3:[^ ,:]+]] = arith.constant dense<{{\[\[}}0, 0], [0, 0], [1, 0], [0, 0]]> : tensor<4x2xi32>
// CHECK-NEXT:   %[[CONSTANT_4:[^ ,:]+]] = arith.constant dense<[3, 1, 2, 2]> : tensor<4xi32>
// CHECK-NEXT:   %[[CONSTANT_5:[^ ,:]+]] = arith.constant dense<[1, 1, 7, 2]> : tensor<4xi32>
// CHECK-NEXT:   %[[CONSTANT_6:[^ ,:]+]] = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
// CHECK-NEXT:   %[[TRANSPOSE:[^ ,:]+]] = "tfl.transpose"(%[[ARG0]], %[[CONSTANT_6]]) : (tensor<1x2x7xf32>, tensor<3xi32>) -> tensor<1x7x2xf32>
// CHECK-NEXT:   %[[TRANSPOSE_2:[^ ,:]+]] = "tfl.transpose"(%[[ARG1]], %[[CONSTANT_6]]) : (tensor<3x2x2xf32>, tensor<3xi32>) -> tensor<3x2x2xf32>
// CHECK-NEXT:   %[[RESHAPE:[^ ,:]+]] = "tfl.reshape"(%[[TRANSPOSE]], %[[CONSTANT_5]]) : (tensor<1x7x2xf32>, tensor<4xi32>) -> tensor<1x1x7x2xf32>
// CHECK-NEXT:   %[[RESHAPE_2:[^ ,:]+]] = "tfl.reshape"(%[[TRANSPOSE_2]], %[[CONSTANT_4]]) : (tensor<3x2x2xf32>, tensor<4xi32>) -> tensor<3x1x2x2xf32>
// CHECK-NEXT:   %[[PAD:[^ ,:]+]] = "tfl.pad"(%[[RESHAPE]], %[[CONSTANT_3]]) : (tensor<1x1x7x2xf32>, tensor<4x2xi32>) -> tensor<1x1x8x2xf32>
// CHECK-NEXT:   %[[CONV_2D:[^ ,:]+]] = "tfl.conv_2d"(%[[PAD]], %[[RESHAPE_2]], %[[CONSTANT_2]]) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 2 : i32}> : (tensor<1x1x8x2xf32>, tensor<3x1x2x2xf32>, tensor<3xf32>) -> tensor<1x1x4x3xf32>
// CHECK-NEXT:   %[[RESHAPE_3:[^ ,:]+]] = "tfl.reshape"(%[[CONV_2D]], %[[CONSTANT]]) : (tensor<1x1x4x3xf32>, tensor<3xi32>) -> tensor<1x4x3xf32>
// CHECK-NEXT:   %[[TRANSPOSE_3:[^ ,:]+]] = "tfl.transpose"(%[[RESHAPE_3]], %[[CONSTANT_6]]) : (tensor<1x4x3xf32>, tensor<3xi32>) -> tensor<1x3x4xf32>
// CHECK-NEXT:   return %[[TRANSPOSE_3]] : tensor<1x3x4xf32>
// CHECK-NEXT: }
func.func @channels_first(%x: tensor<1x2x7xf32>, %filter: tensor<3x2x2xf32>) -> tensor<1x3x4xf32> {
  %0 = stablehlo.convolution(%x, %filter) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [2], pad = [[1, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x7xf32>, tensor<3x2x2xf32>) -> tensor<1x3x4xf32>
  return %0 : tensor<1x3x4xf32>
}

// -----

// CHECK-LABEL: func.func @transposed(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x3x3x2xf32>, %[[ARG1:[^ ,:]+]]: tensor<4x3x3x2xf32>) -> tensor<1x6x6x4xf32> {
// CHECK-NEXT:   %[[NO_VALUE:[^ ,:]+]] = "tfl.no_value"() <{value}> : () -> none
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<2> : tensor<1xi32>
// CHECK-NEXT:   %[[CONSTANT_2:[^ ,:]+]] = arith.constant dense<1> : tensor<1xi32>
// CHECK-NEXT:   %[[CONSTANT_3:[^ ,:]+]] = arith.constant dense<[1, 6, 6, 4]> : tensor<4xi32>
// CHECK-NEXT:   %[[REVERSE_V2:[^ ,:]+]] = "tfl.reverse_v2"(%[[ARG1]], %[[CONSTANT_2]]) : (tensor<4x3x3x2xf32>, tensor<1xi32>) -> tensor<4x3x3x2xf32>
// CHECK-NEXT:   %[[REVERSE_V2_2:[^ ,:]+]] = "tfl.reverse_v2"(%[[REVERSE_V2]], %[[CONSTANT]]) : (tensor<4x3x3x2xf32>, tensor<1xi32>) -> tensor<4x3x3x2xf32>
// CHECK-NEXT:   %[[TRANSPOSE_CONV:[^ ,:]+]] = "tfl.transpose_conv"(%[[CONSTANT_3]], %[[REVERSE_V2_2]], %[[ARG0]], %[[NO_VALUE]]) <{fused_activation_function = "NONE", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<4xi32>, tensor<4x3x3x2xf32>, tensor<1x3x3x2xf32>, none) -> tensor<1x6x6x4xf32>
// CHECK-NEXT:   return %[[TRANSPOSE_CONV]] : tensor<1x6x6x4xf32>
// CHECK-NEXT: }
func.func @transposed(%x: tensor<1x3x3x2xf32>, %filter: tensor<4x3x3x2xf32>) -> tensor<1x6x6x4xf32> {
  %0 = stablehlo.convolution(%x, %filter) dim_numbers = [b, 0, 1, f]x[o, 0, 1, i]->[b, 0, 1, f], window = {pad = [[2, 1], [2, 1]], lhs_dilate = [2, 2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x3x3x2xf32>, tensor<4x3x3x2xf32>) -> tensor<1x6x6x4xf32>
  return %0 : tensor<1x6x6x4xf32>
}

// -----

// CHECK-LABEL: func.func @flooring(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<8xi32>) -> (tensor<8xi32>, tensor<8xi32>) {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<3> : tensor<i32>
// CHECK-NEXT:   %[[FLOOR_DIV:[^ ,:]+]] = tfl.floor_div(%[[ARG0]], %[[CONSTANT]]) : (tensor<8xi32>, tensor<i32>) -> tensor<8xi32>
// CHECK-NEXT:   %[[FLOOR_MOD:[^ ,:]+]] = "tfl.floor_mod"(%[[ARG0]], %[[CONSTANT]]) : (tensor<8xi32>, tensor<i32>) -> tensor<8xi32>
// CHECK-NEXT:   return %[[FLOOR_DIV]], %[[FLOOR_MOD]] : tensor<8xi32>, tensor<8xi32>
// CHECK-NEXT: }
func.func @flooring(%x: tensor<8xi32>) -> (tensor<8xi32>, tensor<8xi32>) {
  %zero = stablehlo.constant dense<0> : tensor<8xi32>
  %one = stablehlo.constant dense<1> : tensor<8xi32>
  %three = stablehlo.constant dense<3> : tensor<8xi32>
  %quotient = stablehlo.divide %x, %three : tensor<8xi32>
  %rest = stablehlo.remainder %x, %three : tensor<8xi32>
  %sign = stablehlo.sign %x : tensor<8xi32>
  %differs = stablehlo.compare NE, %sign, %one : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
  %inexact = stablehlo.compare NE, %rest, %zero : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
  %went_up = stablehlo.and %differs, %inexact : tensor<8xi1>
  %lower = stablehlo.subtract %quotient, %one : tensor<8xi32>
  %higher = stablehlo.add %rest, %three : tensor<8xi32>
  %0 = stablehlo.select %went_up, %lower, %quotient : tensor<8xi1>, tensor<8xi32>
  %1 = stablehlo.select %went_up, %higher, %rest : tensor<8xi1>, tensor<8xi32>
  return %0, %1 : tensor<8xi32>, tensor<8xi32>
}

// RUN: sluice-opt %s --split-input-file --composite-lowering | FileCheck %s

// CHECK-LABEL: func.func private @gelu(
// CHECK-SAME: tensor<4xf32>) -> tensor<4xf32>
func.func private @gelu(tensor<4xf32>) -> tensor<4xf32>
// CHECK-LABEL: func.func private @own(
// CHECK-SAME: tensor<4xf32>) -> tensor<4xf32>
func.func private @own(tensor<4xf32>) -> tensor<4xf32>

// CHECK-LABEL: func.func @known_and_unknown(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:   %[[GELU:[^ ,:]+]] = "tfl.gelu"(%[[ARG0]]) <{approximate = true}> : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:   %[[CALL:[^ ,:]+]] = call @own(%[[GELU]]) : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT:   return %[[CALL]] : tensor<4xf32>
// CHECK-NEXT: }
func.func @known_and_unknown(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.composite "aten.gelu.default" %x {composite_attributes = {approximate = "tanh"}, decomposition = @gelu} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = stablehlo.composite "my.activation" %0 {decomposition = @own} : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func.func private @pool(
// CHECK-SAME: tensor<1x2x2x5xf32>) -> tensor<1x2x1x3xf32>
func.func private @pool(tensor<1x2x2x5xf32>) -> tensor<1x2x1x3xf32>

// The last window holds one column, so its average is doubled.
// CHECK-LABEL: func.func @ceil_mode(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x2x2x5xf32>) -> tensor<1x2x1x3xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<[0, 2, 3, 1]> : tensor<4xi32>
// CHECK-NEXT:   %[[TRANSPOSE:[^ ,:]+]] = "tfl.transpose"(%[[ARG0]], %[[CONSTANT]]) : (tensor<1x2x2x5xf32>, tensor<4xi32>) -> tensor<1x2x5x2xf32>
// CHECK-NEXT:   %[[CONSTANT_2:[^ ,:]+]] = arith.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT:   %[[CONSTANT_3:[^ ,:]+]] = arith.constant dense<{{\[\[}}0, 0], [0, 0], [0, 1], [0, 0]]> : tensor<4x2xi32>
// CHECK-NEXT:   %[[PAD:[^ ,:]+]] = "tfl.pad"(%[[TRANSPOSE]], %[[CONSTANT_3]]) : (tensor<1x2x5x2xf32>, tensor<4x2xi32>) -> tensor<1x2x6x2xf32>
// CHECK-NEXT:   %[[AVERAGE_POOL_2D:[^ ,:]+]] = "tfl.average_pool_2d"(%[[PAD]]) <{filter_height = 2 : i32, filter_width = 2 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x2x6x2xf32>) -> tensor<1x1x3x2xf32>
// CHECK-NEXT:   %[[CONSTANT_4:[^ ,:]+]] = arith.constant dense<{{\[\[\[}}1.000000e+00], [1.000000e+00], [2.000000e+00]]]> : tensor<1x3x1xf32>
// CHECK-NEXT:   %[[MUL:[^ ,:]+]] = tfl.mul(%[[AVERAGE_POOL_2D]], %[[CONSTANT_4]]) <{fused_activation_function = "NONE"}> : (tensor<1x1x3x2xf32>, tensor<1x3x1xf32>) -> tensor<1x1x3x2xf32>
// CHECK-NEXT:   %[[CONSTANT_5:[^ ,:]+]] = arith.constant dense<[0, 3, 1, 2]> : tensor<4xi32>
// CHECK-NEXT:   %[[TRANSPOSE_2:[^ ,:]+]] = "tfl.transpose"(%[[MUL]], %[[CONSTANT_5]]) : (tensor<1x1x3x2xf32>, tensor<4xi32>) -> tensor<1x2x1x3xf32>
// CHECK-NEXT:   return %[[TRANSPOSE_2]] : tensor<1x2x1x3xf32>
// CHECK-NEXT: }
func.func @ceil_mode(%x: tensor<1x2x2x5xf32>) -> tensor<1x2x1x3xf32> {
  %0 = stablehlo.composite "aten.avg_pool2d.default" %x {composite_attributes = {ceil_mode = true, count_include_pad = true, kernel_size = dense<2> : tensor<2xi64>, padding = dense<0> : tensor<2xi64>, stride = dense<2> : tensor<2xi64>}, decomposition = @pool} : (tensor<1x2x2x5xf32>) -> tensor<1x2x1x3xf32>
  return %0 : tensor<1x2x1x3xf32>
}

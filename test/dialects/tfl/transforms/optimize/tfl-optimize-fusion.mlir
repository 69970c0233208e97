// RUN: sluice-opt %s --split-input-file --tfl-optimize --check-numerics 2>&1 | FileCheck %s --implicit-check-not=warning

// CHECK-LABEL: @normalized_input
// CHECK: "tfl.fully_connected"(%arg0
// CHECK-NEXT: return
func.func @normalized_input(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %mean = arith.constant dense<[0.5, -1.0]> : tensor<2xf32>
  %scale = arith.constant dense<[3.0, 0.25]> : tensor<2xf32>
  %w = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %bias = arith.constant dense<[5.0, 6.0]> : tensor<2xf32>
  %0 = tfl.sub(%x, %mean) <{fused_activation_function = "NONE"}> : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %1 = tfl.mul(%0, %scale) <{fused_activation_function = "NONE"}> : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %2 = "tfl.fully_connected"(%1, %w, %bias) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// -----

// The zeros that SAME padding adds are not shifted.
// CHECK-LABEL: @shift_before_padding
// CHECK: %[[SHIFTED:.*]] = tfl.add
// CHECK-NEXT: "tfl.conv_2d"(%[[SHIFTED]]
func.func @shift_before_padding(%x: tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32> {
  %shift = arith.constant dense<2.0> : tensor<f32>
  %w = arith.constant dense<0.5> : tensor<1x3x3x1xf32>
  %bias = arith.constant dense<1.0> : tensor<1xf32>
  %0 = tfl.add(%x, %shift) <{fused_activation_function = "NONE"}> : (tensor<1x4x4x1xf32>, tensor<f32>) -> tensor<1x4x4x1xf32>
  %1 = "tfl.conv_2d"(%0, %w, %bias) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x4x4x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  return %1 : tensor<1x4x4x1xf32>
}

// -----

// With this stride, SAME pads only at the end.
// CHECK-LABEL: @explicit_padding
// CHECK: "tfl.conv_2d"(%arg0, {{.*}}padding = "SAME"
// CHECK: %[[PADDED:.*]] = "tfl.pad"
// CHECK: "tfl.conv_2d"(%[[PADDED]], {{.*}}padding = "VALID"
func.func @explicit_padding(%x: tensor<1x4x4x1xf32>, %w: tensor<1x3x3x1xf32>, %bias: tensor<1xf32>) -> (tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>) {
  %end = arith.constant dense<[[0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi32>
  %start = arith.constant dense<[[0, 0], [1, 0], [1, 0], [0, 0]]> : tensor<4x2xi32>
  %0 = "tfl.pad"(%x, %end) : (tensor<1x4x4x1xf32>, tensor<4x2xi32>) -> tensor<1x5x5x1xf32>
  %1 = "tfl.conv_2d"(%0, %w, %bias) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x5x5x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  %2 = "tfl.pad"(%x, %start) : (tensor<1x4x4x1xf32>, tensor<4x2xi32>) -> tensor<1x5x5x1xf32>
  %3 = "tfl.conv_2d"(%2, %w, %bias) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x5x5x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  return %1, %3 : tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>
}

// -----

// CHECK-LABEL: @bias_with_channels_first
// CHECK: %[[BIAS:.*]] = arith.constant dense<[4.{{0*}}e+00, 6.{{0*}}e+00]>
// CHECK: %[[IMAGE:.*]] = "tfl.conv_2d"(%arg0, %arg1, %[[BIAS]])
// CHECK-NEXT: "tfl.transpose"(%[[IMAGE]]
// CHECK-NEXT: return
func.func @bias_with_channels_first(%x: tensor<1x2x2x3xf32>, %w: tensor<2x1x1x3xf32>) -> tensor<1x2x2x2xf32> {
  %bias = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %order = arith.constant dense<[0, 3, 1, 2]> : tensor<4xi32>
  %shift = arith.constant dense<[[[3.0]], [[4.0]]]> : tensor<2x1x1xf32>
  %0 = "tfl.conv_2d"(%x, %w, %bias) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x2x2x3xf32>, tensor<2x1x1x3xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %1 = "tfl.transpose"(%0, %order) : (tensor<1x2x2x2xf32>, tensor<4xi32>) -> tensor<1x2x2x2xf32>
  %2 = tfl.add(%1, %shift) <{fused_activation_function = "NONE"}> : (tensor<1x2x2x2xf32>, tensor<2x1x1xf32>) -> tensor<1x2x2x2xf32>
  return %2 : tensor<1x2x2x2xf32>
}

// -----

// As part of the bias, this mean would cancel the product and take its digits.
// CHECK-LABEL: @large_mean
// CHECK: %[[CENTERED:.*]] = tfl.sub
// CHECK-NEXT: "tfl.fully_connected"(%[[CENTERED]]
func.func @large_mean(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %mean = arith.constant dense<[0.5, 2.0e6]> : tensor<2xf32>
  %w = arith.constant dense<[[0.1, 0.2], [0.3, 0.4]]> : tensor<2x2xf32>
  %bias = arith.constant dense<[5.0, 6.0]> : tensor<2xf32>
  %0 = tfl.sub(%x, %mean) <{fused_activation_function = "NONE"}> : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %1 = "tfl.fully_connected"(%0, %w, %bias) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// RUN: sluice-opt %s --split-input-file --tfl-to-tosa-pipeline --check-numerics --verify-diagnostics | FileCheck %s --implicit-check-not=tfl.

// Each function is evaluated before and after, and must give the same result.

// CHECK-LABEL: @transpose_conv(
// CHECK: tosa.transpose_conv2d
func.func @transpose_conv(%a1: tensor<2x3x3x4xf32>, %a2: tensor<1x4x4x4xf32>, %a3: tensor<2xf32>) -> (tensor<1x8x7x2xf32>) {
  %c0 = arith.constant dense<[1, 8, 7, 2]> : tensor<4xi32>
  %r0 = "tfl.transpose_conv"(%c0, %a1, %a2, %a3) {fused_activation_function = "RELU", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<4xi32>, tensor<2x3x3x4xf32>, tensor<1x4x4x4xf32>, tensor<2xf32>) -> (tensor<1x8x7x2xf32>)
  return %r0 : tensor<1x8x7x2xf32>
}

// -----

!a = !quant.uniform<i8:f32, 0.02:-5>
!b = !quant.uniform<i8:f32, 0.05:9>
!p = !quant.uniform<i8:f32:0, {0.001, 0.002}>

// CHECK-LABEL: @transpose_conv_int8(
// CHECK: tosa.transpose_conv2d
func.func @transpose_conv_int8(%a1: tensor<2x3x3x4x!p>, %a2: tensor<1x4x4x4x!a>) -> (tensor<1x10x9x2x!b>) {
  %c0 = arith.constant dense<[1, 10, 9, 2]> : tensor<4xi32>
  %c3 = "tfl.no_value"() {value} : () -> none
  %r0 = "tfl.transpose_conv"(%c0, %a1, %a2, %c3) {fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<4xi32>, tensor<2x3x3x4x!p>, tensor<1x4x4x4x!a>, none) -> (tensor<1x10x9x2x!b>)
  return %r0 : tensor<1x10x9x2x!b>
}

// -----

!u = !quant.uniform<u8:f32, 0.02:120>
!v = !quant.uniform<u8:f32, 0.3:99>

// CHECK-LABEL: @conv_uint8(
// CHECK: tosa.conv2d
func.func @conv_uint8(%a0: tensor<1x6x6x2x!u>, %a1: tensor<3x3x3x2x!u>) -> (tensor<1x3x3x3x!v>) {
  %c2 = "tfl.no_value"() {value} : () -> none
  %r0 = "tfl.conv_2d"(%a0, %a1, %c2) {fused_activation_function = "NONE", dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<1x6x6x2x!u>, tensor<3x3x3x2x!u>, none) -> (tensor<1x3x3x3x!v>)
  return %r0 : tensor<1x3x3x3x!v>
}

// -----

!a = !quant.uniform<i8:f32, 0.02:-5>

// CHECK-LABEL: @average_int8(
// CHECK: tosa.avg_pool2d
func.func @average_int8(%a0: tensor<1x7x7x4x!a>) -> (tensor<1x4x4x4x!a>) {
  %r0 = "tfl.average_pool_2d"(%a0) {fused_activation_function = "NONE", filter_height = 2 : i32, filter_width = 3 : i32, padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<1x7x7x4x!a>) -> (tensor<1x4x4x4x!a>)
  return %r0 : tensor<1x4x4x4x!a>
}

// -----

!u = !quant.uniform<u8:f32, 0.02:120>

// CHECK-LABEL: @average_uint8(
// CHECK: tosa.avg_pool2d
func.func @average_uint8(%a0: tensor<1x7x7x4x!u>) -> (tensor<1x4x4x4x!u>) {
  %r0 = "tfl.average_pool_2d"(%a0) {fused_activation_function = "NONE", filter_height = 2 : i32, filter_width = 2 : i32, padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<1x7x7x4x!u>) -> (tensor<1x4x4x4x!u>)
  return %r0 : tensor<1x4x4x4x!u>
}

// -----

!h = !quant.uniform<i16:f32, 0.0001>
!k = !quant.uniform<i16:f32, 0.001>

// CHECK-LABEL: @matmul_int16(
// CHECK: i48
func.func @matmul_int16(%a0: tensor<2x3x4x!h>, %a1: tensor<2x4x5x!h>) -> (tensor<2x3x5x!k>) {
  %r0 = "tfl.batch_matmul"(%a0, %a1) {adj_x = false, adj_y = false} : (tensor<2x3x4x!h>, tensor<2x4x5x!h>) -> (tensor<2x3x5x!k>)
  return %r0 : tensor<2x3x5x!k>
}

// -----

!a = !quant.uniform<i8:f32, 0.02:-5>
!b = !quant.uniform<i8:f32, 0.05:9>

// CHECK-LABEL: @mean_int8(
// CHECK: tosa.rescale
func.func @mean_int8(%a0: tensor<2x5x3x!a>) -> (tensor<2x3x!b>) {
  %c1 = arith.constant dense<1> : tensor<1xi32>
  %r0 = "tfl.mean"(%a0, %c1) {keep_dims = false} : (tensor<2x5x3x!a>, tensor<1xi32>) -> (tensor<2x3x!b>)
  return %r0 : tensor<2x3x!b>
}

// -----

// CHECK-LABEL: @mean_dynamic(
// CHECK: tosa.reduce_sum
func.func @mean_dynamic(%a0: tensor<2x?xf32>) -> (tensor<2xf32>) {
  %c1 = arith.constant dense<1> : tensor<1xi32>
  %r0 = "tfl.mean"(%a0, %c1) {keep_dims = false} : (tensor<2x?xf32>, tensor<1xi32>) -> (tensor<2xf32>)
  return %r0 : tensor<2xf32>
}

// -----

!h = !quant.uniform<i16:f32, 0.0001>

// CHECK-LABEL: @softmax_int16(
// CHECK: tosa.exp
func.func @softmax_int16(%a0: tensor<2x5x!h>) -> (tensor<2x5x!h>) {
  %r0 = "tfl.softmax"(%a0) {beta = 1.0 : f32} : (tensor<2x5x!h>) -> (tensor<2x5x!h>)
  return %r0 : tensor<2x5x!h>
}

// -----

!h = !quant.uniform<i16:f32, 0.0001>

// CHECK-LABEL: @logistic_int16(
// CHECK: tosa.table
func.func @logistic_int16(%a0: tensor<64x!h>) -> (tensor<64x!h>) {
  %r0 = "tfl.logistic"(%a0) : (tensor<64x!h>) -> (tensor<64x!h>)
  return %r0 : tensor<64x!h>
}

// -----

!u = !quant.uniform<u8:f32, 0.02:120>

// CHECK-LABEL: @hard_swish_uint8(
// CHECK: tosa.table
func.func @hard_swish_uint8(%a0: tensor<64x!u>) -> (tensor<64x!u>) {
  %r0 = "tfl.hard_swish"(%a0) : (tensor<64x!u>) -> (tensor<64x!u>)
  return %r0 : tensor<64x!u>
}

// -----

!a = !quant.uniform<i8:f32, 0.02:-5>
!b = !quant.uniform<i8:f32, 0.05:9>

// CHECK-LABEL: @less_int8(
// CHECK: tosa.greater
func.func @less_int8(%a0: tensor<64x!a>, %a1: tensor<64x!b>) -> (tensor<64xi1>) {
  %r0 = "tfl.less"(%a0, %a1) : (tensor<64x!a>, tensor<64x!b>) -> (tensor<64xi1>)
  return %r0 : tensor<64xi1>
}

// -----

!a = !quant.uniform<i8:f32, 0.02:-5>
!b = !quant.uniform<i8:f32, 0.05:9>

// CHECK-LABEL: @concat_rescales(
// CHECK: tosa.concat
func.func @concat_rescales(%a0: tensor<3x!a>, %a1: tensor<2x!b>) -> (tensor<5x!b>) {
  %r0 = "tfl.concatenation"(%a0, %a1) {fused_activation_function = "NONE", axis = 0 : i32} : (tensor<3x!a>, tensor<2x!b>) -> (tensor<5x!b>)
  return %r0 : tensor<5x!b>
}

// -----

!u = !quant.uniform<u8:f32, 0.02:120>

// CHECK-LABEL: @pad_uint8(
// CHECK: tosa.pad
func.func @pad_uint8(%a0: tensor<3x!u>) -> (tensor<6x!u>) {
  %c1 = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %r0 = "tfl.pad"(%a0, %c1) : (tensor<3x!u>, tensor<1x2xi32>) -> (tensor<6x!u>)
  return %r0 : tensor<6x!u>
}

// -----

// CHECK-LABEL: @log_softmax(
// CHECK: tosa.log
func.func @log_softmax(%a0: tensor<2x5xf32>) -> (tensor<2x5xf32>) {
  %r0 = "tfl.log_softmax"(%a0) : (tensor<2x5xf32>) -> (tensor<2x5xf32>)
  return %r0 : tensor<2x5xf32>
}

// -----

// CHECK-LABEL: @gelu(
// CHECK: tosa.tanh
func.func @gelu(%a0: tensor<9xf32>) -> (tensor<9xf32>) {
  %r0 = "tfl.gelu"(%a0) {approximate = true} : (tensor<9xf32>) -> (tensor<9xf32>)
  return %r0 : tensor<9xf32>
}

// -----

// CHECK-LABEL: @round(
// CHECK: tosa.floor
func.func @round(%a0: tensor<64xf32>) -> (tensor<64xf32>) {
  %r0 = "tfl.round"(%a0) : (tensor<64xf32>) -> (tensor<64xf32>)
  return %r0 : tensor<64xf32>
}

// -----

// CHECK-LABEL: @floor_mod(
// CHECK: tosa.floor
func.func @floor_mod(%a0: tensor<64xf32>, %a1: tensor<64xf32>) -> (tensor<64xf32>) {
  %r0 = "tfl.floor_mod"(%a0, %a1) : (tensor<64xf32>, tensor<64xf32>) -> (tensor<64xf32>)
  return %r0 : tensor<64xf32>
}

// -----

// CHECK-LABEL: @truncate(
// CHECK: tosa.ceil
func.func @truncate(%a0: tensor<64xf32>) -> (tensor<64xi32>) {
  %r0 = "tfl.cast"(%a0) : (tensor<64xf32>) -> (tensor<64xi32>)
  return %r0 : tensor<64xi32>
}

// -----

// CHECK-LABEL: @reflect(
// CHECK: tosa.reverse
func.func @reflect(%a0: tensor<4x3xf32>) -> (tensor<7x5xf32>) {
  %c1 = arith.constant dense<[[2, 1], [0, 2]]> : tensor<2x2xi32>
  %r0 = "tfl.mirror_pad"(%a0, %c1) {mode = #tfl<mirror_pad_attr REFLECT>} : (tensor<4x3xf32>, tensor<2x2xi32>) -> (tensor<7x5xf32>)
  return %r0 : tensor<7x5xf32>
}

// -----

// CHECK-LABEL: @unpack(
// CHECK: tosa.slice
func.func @unpack(%a0: tensor<3x2xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %r0, %r1 = "tfl.unpack"(%a0) {axis = 1 : i32, num = 2 : i32} : (tensor<3x2xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  return %r0, %r1 : tensor<3xf32>, tensor<3xf32>
}

// -----

// CHECK-LABEL: @split_v(
// CHECK: tosa.slice
func.func @split_v(%a0: tensor<5x2xf32>) -> (tensor<2x2xf32>, tensor<3x2xf32>) {
  %c1 = arith.constant dense<[2, -1]> : tensor<2xi32>
  %c2 = arith.constant dense<0> : tensor<i32>
  %r0, %r1 = "tfl.split_v"(%a0, %c1, %c2) {num_splits = 2 : i32} : (tensor<5x2xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<2x2xf32>, tensor<3x2xf32>)
  return %r0, %r1 : tensor<2x2xf32>, tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @backward_slice(
// CHECK: tosa.reverse
func.func @backward_slice(%a0: tensor<9x2xf32>) -> (tensor<3x2xf32>) {
  %c1 = arith.constant dense<7> : tensor<1xi32>
  %c2 = arith.constant dense<1> : tensor<1xi32>
  %c3 = arith.constant dense<-2> : tensor<1xi32>
  %r0 = "tfl.strided_slice"(%a0, %c1, %c2, %c3) {begin_mask = 0 : i32, end_mask = 0 : i32, ellipsis_mask = 0 : i32, new_axis_mask = 0 : i32, shrink_axis_mask = 0 : i32, offset = false} : (tensor<9x2xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> (tensor<3x2xf32>)
  return %r0 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @update(
// CHECK: tosa.select
func.func @update(%a0: tensor<5x4xf32>, %a1: tensor<2x3xf32>, %a2: tensor<2xi32>) -> (tensor<5x4xf32>) {
  %r0 = "tfl.dynamic_update_slice"(%a0, %a1, %a2) : (tensor<5x4xf32>, tensor<2x3xf32>, tensor<2xi32>) -> (tensor<5x4xf32>)
  return %r0 : tensor<5x4xf32>
}

// -----

// CHECK-LABEL: @gather_inner(
// CHECK: tosa.gather
func.func @gather_inner(%a0: tensor<2x5x3xi1>) -> (tensor<2x2x3xi1>) {
  %c1 = arith.constant dense<[4, 0]> : tensor<2xi32>
  %r0 = "tfl.gather"(%a0, %c1) {axis = 1 : i32} : (tensor<2x5x3xi1>, tensor<2xi32>) -> (tensor<2x2x3xi1>)
  return %r0 : tensor<2x2x3xi1>
}

// -----

// CHECK-LABEL: @scatter_adds(
// CHECK: tosa.reduce_sum
func.func @scatter_adds(%a1: tensor<3x2xf32>) -> (tensor<4x2xf32>) {
  %c0 = arith.constant dense<[[1], [1], [0]]> : tensor<3x1xi32>
  %c2 = arith.constant dense<[4, 2]> : tensor<2xi32>
  %r0 = "tfl.scatter_nd"(%c0, %a1, %c2) : (tensor<3x1xi32>, tensor<3x2xf32>, tensor<2xi32>) -> (tensor<4x2xf32>)
  return %r0 : tensor<4x2xf32>
}

// -----

// CHECK-LABEL: @cumsum(
// CHECK: tosa.pad
func.func @cumsum(%a0: tensor<2x7xi32>) -> (tensor<2x7xi32>) {
  %c1 = arith.constant dense<1> : tensor<i32>
  %r0 = "tfl.cumsum"(%a0, %c1) {exclusive = true, reverse = true} : (tensor<2x7xi32>, tensor<i32>) -> (tensor<2x7xi32>)
  return %r0 : tensor<2x7xi32>
}

// -----

// CHECK-LABEL: @top_k(
// CHECK: tosa.gather
func.func @top_k(%a0: tensor<2x9xi32>) -> (tensor<2x9xi32>, tensor<2x9xi32>) {
  %c1 = arith.constant dense<9> : tensor<i32>
  %r0, %r1 = "tfl.topk_v2"(%a0, %c1) : (tensor<2x9xi32>, tensor<i32>) -> (tensor<2x9xi32>, tensor<2x9xi32>)
  return %r0, %r1 : tensor<2x9xi32>, tensor<2x9xi32>
}

// -----

// CHECK-LABEL: @nearest(
// CHECK: tosa.resize
func.func @nearest(%a0: tensor<1x3x4x2xf32>) -> (tensor<1x6x16x2xf32>) {
  %c1 = arith.constant dense<[6, 16]> : tensor<2xi32>
  %r0 = "tfl.resize_nearest_neighbor"(%a0, %c1) {align_corners = false, half_pixel_centers = false} : (tensor<1x3x4x2xf32>, tensor<2xi32>) -> (tensor<1x6x16x2xf32>)
  return %r0 : tensor<1x6x16x2xf32>
}

// -----

// CHECK-LABEL: @nearest_uneven(
// CHECK: tosa.gather
func.func @nearest_uneven(%a0: tensor<1x3x4x2xf32>) -> (tensor<1x7x3x2xf32>) {
  %c1 = arith.constant dense<[7, 3]> : tensor<2xi32>
  %r0 = "tfl.resize_nearest_neighbor"(%a0, %c1) {align_corners = true, half_pixel_centers = false} : (tensor<1x3x4x2xf32>, tensor<2xi32>) -> (tensor<1x7x3x2xf32>)
  return %r0 : tensor<1x7x3x2xf32>
}

// -----

// CHECK-LABEL: @bilinear(
// CHECK: tosa.resize
func.func @bilinear(%a0: tensor<1x3x7x2xf32>) -> (tensor<1x7x3x2xf32>) {
  %c1 = arith.constant dense<[7, 3]> : tensor<2xi32>
  %r0 = "tfl.resize_bilinear"(%a0, %c1) {align_corners = false, half_pixel_centers = true} : (tensor<1x3x7x2xf32>, tensor<2xi32>) -> (tensor<1x7x3x2xf32>)
  return %r0 : tensor<1x7x3x2xf32>
}

// -----

// CHECK-LABEL: @response(
// CHECK: tosa.pow
func.func @response(%a0: tensor<1x1x2x5xf32>) -> (tensor<1x1x2x5xf32>) {
  %r0 = "tfl.local_response_normalization"(%a0) {radius = 1 : i32, bias = 1.0 : f32, alpha = 0.5 : f32, beta = 0.75 : f32} : (tensor<1x1x2x5xf32>) -> (tensor<1x1x2x5xf32>)
  return %r0 : tensor<1x1x2x5xf32>
}

// -----

// CHECK-LABEL: @fourier({{.*}} -> tensor<1x4x5x2xf32>
// CHECK: tosa.rfft2d
func.func @fourier(%x: tensor<1x5x6xf32>) -> tensor<1x4x5xcomplex<f32>> {
  %lengths = arith.constant dense<[4, 8]> : tensor<2xi32>
  %0 = "tfl.rfft2d"(%x, %lengths) : (tensor<1x5x6xf32>, tensor<2xi32>) -> tensor<1x4x5xcomplex<f32>>
  return %0 : tensor<1x4x5xcomplex<f32>>
}

// Each conversion falls back on these expansions. A warning would mean that a
// result could not be compared.
// RUN: sluice-opt %s --tfl-legalize-hlo --check-numerics 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: sluice-opt %s --stablehlo-legalize-to-linalg --check-numerics 2>&1 | FileCheck %s --implicit-check-not=warning

// CHECK-LABEL: func.func @einsum(
// CHECK-NOT: stablehlo
func.func @einsum(%x: tensor<2x3x3xf32>, %y: tensor<3x4xf32>) -> tensor<4x2xf32> {
  %0 = stablehlo.einsum %x, %y, config = "abb,bc->ca" : (tensor<2x3x3xf32>, tensor<3x4xf32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @unary_einsum(
// CHECK-NOT: stablehlo
func.func @unary_einsum(%x: tensor<2x3xf32>) -> tensor<3xf32> {
  %0 = stablehlo.unary_einsum %x, config = "ab->b" : (tensor<2x3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @broadcast(
// CHECK-NOT: stablehlo
func.func @broadcast(%x: tensor<2xf32>) -> tensor<3x2xf32> {
  %0 = stablehlo.broadcast %x, sizes = [3] : (tensor<2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @dot(
// CHECK-NOT: stablehlo
func.func @dot(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2xf32> {
  %0 = stablehlo.dot %x, %y : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @index_select(
// CHECK-NOT: stablehlo
func.func @index_select(%x: tensor<2x3xf32>) -> tensor<2xf32> {
  %at = stablehlo.constant dense<[2, 0]> : tensor<2xi32>
  %0 = "stablehlo.torch_index_select"(%x, %at) {dim = 1, batch_dims = 1} : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @map(
// CHECK-NOT: stablehlo
func.func @map(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "stablehlo.map"(%x, %y) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) {dimensions = array<i64: 0>} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @batch_groups(
// CHECK-NOT: stablehlo
func.func @batch_groups(%x: tensor<4x2x5xf32>, %y: tensor<6x2x2xf32>) -> tensor<2x6x4xf32> {
  %0 = stablehlo.convolution(%x, %y) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 2 : i64, feature_group_count = 1 : i64} : (tensor<4x2x5xf32>, tensor<6x2x2xf32>) -> tensor<2x6x4xf32>
  return %0 : tensor<2x6x4xf32>
}

// CHECK-LABEL: func.func @dynamic_conv(
// CHECK-NOT: stablehlo
func.func @dynamic_conv(%x: tensor<1x4x2xf32>, %y: tensor<2x2x3xf32>) -> tensor<1x7x3xf32> {
  %pad = stablehlo.constant dense<[[2, -1]]> : tensor<1x2xi32>
  %0 = "stablehlo.dynamic_conv"(%x, %y, %pad) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, lhs_dilation = array<i64: 2>, batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x2xf32>, tensor<2x2x3xf32>, tensor<1x2xi32>) -> tensor<1x7x3xf32>
  return %0 : tensor<1x7x3xf32>
}

// CHECK-LABEL: func.func @dynamic_pad(
// CHECK-NOT: stablehlo
func.func @dynamic_pad(%x: tensor<?xf32>, %y: tensor<f32>) -> tensor<?xf32> {
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %less = stablehlo.constant dense<-1> : tensor<1xi32>
  %0 = stablehlo.dynamic_pad %x, %y, %less, %one, %one : (tensor<?xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @norm_training(
// CHECK-NOT: stablehlo
func.func @norm_training(%x: tensor<4x3xf32>, %y: tensor<3xf32>, %z: tensor<3xf32>) -> (tensor<4x3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %0:3 = "stablehlo.batch_norm_training"(%x, %y, %z) {epsilon = 0.1 : f32, feature_index = 1 : i64} : (tensor<4x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<4x3xf32>, tensor<3xf32>, tensor<3xf32>)
  return %0#0, %0#1, %0#2 : tensor<4x3xf32>, tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func.func @norm_gradient(
// CHECK-NOT: stablehlo
func.func @norm_gradient(%x: tensor<4x3xf32>, %y: tensor<3xf32>, %z: tensor<3xf32>, %u: tensor<3xf32>, %v: tensor<4x3xf32>) -> (tensor<4x3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %0:3 = "stablehlo.batch_norm_grad"(%x, %y, %z, %u, %v) {epsilon = 50.0 : f32, feature_index = 1 : i64} : (tensor<4x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<4x3xf32>) -> (tensor<4x3xf32>, tensor<3xf32>, tensor<3xf32>)
  return %0#0, %0#1, %0#2 : tensor<4x3xf32>, tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func.func @reduce_precision(
// CHECK-NOT: stablehlo
func.func @reduce_precision(%x: tensor<64xf32>) -> tensor<64xf32> {
  %0 = stablehlo.reduce_precision %x, format = e2m1 : tensor<64xf32>
  return %0 : tensor<64xf32>
}

// CHECK-LABEL: func.func @wider_bits(
// CHECK-NOT: stablehlo
func.func @wider_bits(%x: tensor<3x4xui8>) -> tensor<3xi32> {
  %0 = stablehlo.bitcast_convert %x : (tensor<3x4xui8>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func.func @narrower_bits(
// CHECK-NOT: stablehlo
func.func @narrower_bits(%x: tensor<3xf32>) -> tensor<3x2xi16> {
  %0 = stablehlo.bitcast_convert %x : (tensor<3xf32>) -> tensor<3x2xi16>
  return %0 : tensor<3x2xi16>
}

// CHECK-LABEL: func.func @wide_and(
// CHECK-NOT: stablehlo
func.func @wide_and(%x: tensor<5xi64>, %y: tensor<5xi64>) -> tensor<5xi64> {
  %0 = stablehlo.and %x, %y : tensor<5xi64>
  return %0 : tensor<5xi64>
}

// CHECK-LABEL: func.func @reduce_xor(
// CHECK-NOT: stablehlo
func.func @reduce_xor(%x: tensor<3x5x2xi32>, %y: tensor<i32>) -> tensor<3xi32> {
  %0 = stablehlo.reduce(%x init: %y) applies stablehlo.xor across dimensions = [2, 1] : (tensor<3x5x2xi32>, tensor<i32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func.func @select_and_scatter(
// CHECK-NOT: stablehlo
func.func @select_and_scatter(%x: tensor<7xf32>, %y: tensor<4xf32>) -> tensor<7xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = "stablehlo.select_and_scatter"(%x, %y, %zero) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.compare GE, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %c : tensor<i1>
  }, {
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) {window_dimensions = array<i64: 3>, window_strides = array<i64: 2>, padding = dense<1> : tensor<1x2xi64>} : (tensor<7xf32>, tensor<4xf32>, tensor<f32>) -> tensor<7xf32>
  return %0 : tensor<7xf32>
}

// CHECK-LABEL: func.func @long_fourier(
// CHECK-NOT: stablehlo
func.func @long_fourier(%x: tensor<2x222xf32>) -> tensor<2x112xcomplex<f32>> {
  %0 = stablehlo.fft %x, type = RFFT, length = [222] : (tensor<2x222xf32>) -> tensor<2x112xcomplex<f32>>
  return %0 : tensor<2x112xcomplex<f32>>
}

// CHECK-LABEL: func.func @inverse_fourier(
// CHECK-NOT: stablehlo
func.func @inverse_fourier(%x: tensor<3x3xcomplex<f32>>) -> tensor<3x5xf32> {
  %0 = stablehlo.fft %x, type = IRFFT, length = [3, 5] : (tensor<3x3xcomplex<f32>>) -> tensor<3x5xf32>
  return %0 : tensor<3x5xf32>
}

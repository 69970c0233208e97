// RUN: sluice-opt %s --split-input-file --tfl-quantize | FileCheck %s

// CHECK-LABEL: func.func @has_kernel(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>> {
// CHECK-NEXT:   %[[RELU:[^ ,:]+]] = "tfl.relu"(%[[ARG0]]) : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT:   return %[[RELU]] : tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT: }
func.func @has_kernel(%x: tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>> {
  %0 = "tfl.dequantize"(%x) : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2xf32>
  %1 = "tfl.relu"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  %2 = "tfl.quantize"(%1) {qtype = tensor<2x!quant.uniform<i8:f32, 0.5>>} : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return %2 : tensor<2x!quant.uniform<i8:f32, 0.5>>
}

// -----

// CHECK-LABEL: func.func @no_kernel(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>> {
// CHECK-NEXT:   %[[DEQUANTIZE:[^ ,:]+]] = "tfl.dequantize"(%[[ARG0]]) : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[COS:[^ ,:]+]] = "tfl.cos"(%[[DEQUANTIZE]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[QUANTIZE:[^ ,:]+]] = "tfl.quantize"(%[[COS]]) <{qtype = tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>}> : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT:   return %[[QUANTIZE]] : tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT: }
func.func @no_kernel(%x: tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>> {
  %0 = "tfl.dequantize"(%x) : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2xf32>
  %1 = "tfl.cos"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  %2 = "tfl.quantize"(%1) {qtype = tensor<2x!quant.uniform<i8:f32, 0.5>>} : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return %2 : tensor<2x!quant.uniform<i8:f32, 0.5>>
}

// -----

// CHECK-LABEL: func.func @constant(
// CHECK-SAME: ) -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01>> {
// CHECK-NEXT:   %[[PSEUDO_QCONST:[^ ,:]+]] = "tfl.pseudo_qconst"() <{qtype = tensor<3x!quant.uniform<i8:f32, 5.000000e-01>>, value = dense<[-2, 1, 127]> : tensor<3xi8>}> : () -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT:   return %[[PSEUDO_QCONST]] : tensor<3x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT: }
func.func @constant() -> tensor<3x!quant.uniform<i8:f32, 0.5>> {
  %c = arith.constant dense<[-0.75, 0.7, 100.0]> : tensor<3xf32>
  %0 = "tfl.quantize"(%c) {qtype = tensor<3x!quant.uniform<i8:f32, 0.5>>} : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32, 0.5>>
  return %0 : tensor<3x!quant.uniform<i8:f32, 0.5>>
}

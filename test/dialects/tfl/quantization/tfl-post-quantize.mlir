// RUN: sluice-opt %s --tfl-post-quantize | FileCheck %s

// CHECK-LABEL: func.func @ports(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>> {
// CHECK-NEXT:   %[[RELU:[^ ,:]+]] = "tfl.relu"(%[[ARG0]]) : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT:   return %[[RELU]] : tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT: }
func.func @ports(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.quantize"(%x) {qtype = tensor<2x!quant.uniform<i8:f32, 0.5>>} : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  %1 = "tfl.relu"(%0) : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  %2 = "tfl.dequantize"(%1) : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

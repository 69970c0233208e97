// RUN: sluice-opt %s --tfl-default-quant='default-min=0 default-max=255' | FileCheck %s

// CHECK-LABEL: func.func @relu(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[QUANTIZE:[^ ,:]+]] = "tfl.quantize"(%[[ARG0]]) <{qtype = tensor<2x!quant.uniform<u8:f32, 1.000000e+00>>}> : (tensor<2xf32>) -> tensor<2x!quant.uniform<u8:f32, 1.000000e+00>>
// CHECK-NEXT:   %[[DEQUANTIZE:[^ ,:]+]] = "tfl.dequantize"(%[[QUANTIZE]]) : (tensor<2x!quant.uniform<u8:f32, 1.000000e+00>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[RELU:[^ ,:]+]] = "tfl.relu"(%[[DEQUANTIZE]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[QUANTIZE_2:[^ ,:]+]] = "tfl.quantize"(%[[RELU]]) <{qtype = tensor<2x!quant.uniform<u8:f32, 1.000000e+00>>}> : (tensor<2xf32>) -> tensor<2x!quant.uniform<u8:f32, 1.000000e+00>>
// CHECK-NEXT:   %[[DEQUANTIZE_2:[^ ,:]+]] = "tfl.dequantize"(%[[QUANTIZE_2]]) : (tensor<2x!quant.uniform<u8:f32, 1.000000e+00>>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[DEQUANTIZE_2]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @relu(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.relu"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

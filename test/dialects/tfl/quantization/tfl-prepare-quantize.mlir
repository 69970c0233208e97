// RUN: sluice-opt %s --split-input-file --tfl-prepare-quantize='quantize-signed=true post-training-quantize=true' | FileCheck %s

// CHECK-LABEL: func.func @dense(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x2xf32>) -> tensor<1x2xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<{{\[\[}}1.000000e+00, -1.270000e+02], [6.350000e+01, 2.000000e+00]]> : tensor<2x2xf32>
// CHECK-NEXT:   %[[QUANTIZE:[^ ,:]+]] = "tfl.quantize"(%[[CONSTANT]]) <{qtype = tensor<2x2x!quant.uniform<i8<-127:127>:f32:0, {1.000000e+00,5.000000e-01}>>}> {volatile} : (tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<i8<-127:127>:f32:0, {1.000000e+00,5.000000e-01}>>
// CHECK-NEXT:   %[[DEQUANTIZE:[^ ,:]+]] = "tfl.dequantize"(%[[QUANTIZE]]) : (tensor<2x2x!quant.uniform<i8<-127:127>:f32:0, {1.000000e+00,5.000000e-01}>>) -> tensor<2x2xf32>
// CHECK-NEXT:   %[[CONSTANT_2:[^ ,:]+]] = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT:   %[[QUANTIZE_2:[^ ,:]+]] = "tfl.quantize"(%[[CONSTANT_2]]) <{qtype = tensor<2x!quant.uniform<i32:f32:0, {1.000000e+00,5.000000e-01}>>}> {volatile} : (tensor<2xf32>) -> tensor<2x!quant.uniform<i32:f32:0, {1.000000e+00,5.000000e-01}>>
// CHECK-NEXT:   %[[DEQUANTIZE_2:[^ ,:]+]] = "tfl.dequantize"(%[[QUANTIZE_2]]) : (tensor<2x!quant.uniform<i32:f32:0, {1.000000e+00,5.000000e-01}>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[QUANTIZE_3:[^ ,:]+]] = "tfl.quantize"(%[[ARG0]]) <{qtype = tensor<1x2x!quant.uniform<i8:f32, 1.000000e+00>>}> {volatile} : (tensor<1x2xf32>) -> tensor<1x2x!quant.uniform<i8:f32, 1.000000e+00>>
// CHECK-NEXT:   %[[DEQUANTIZE_3:[^ ,:]+]] = "tfl.dequantize"(%[[QUANTIZE_3]]) : (tensor<1x2x!quant.uniform<i8:f32, 1.000000e+00>>) -> tensor<1x2xf32>
// CHECK-NEXT:   %[[FULLY_CONNECTED:[^ ,:]+]] = "tfl.fully_connected"(%[[DEQUANTIZE_3]], %[[DEQUANTIZE]], %[[DEQUANTIZE_2]]) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
// CHECK-NEXT:   return %[[FULLY_CONNECTED]] : tensor<1x2xf32>
// CHECK-NEXT: }
func.func @dense(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = arith.constant dense<[[1.0, -127.0], [63.5, 2.0]]> : tensor<2x2xf32>
  %b = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "quantfork.stats"(%x) {layerStats = dense<[-128.0, 127.0]> : tensor<2xf32>} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %1 = "tfl.fully_connected"(%0, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %1 : tensor<1x2xf32>
}

// -----

// CHECK-LABEL: func.func @fixed_range(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[LOGISTIC:[^ ,:]+]] = "tfl.logistic"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[QUANTIZE:[^ ,:]+]] = "tfl.quantize"(%[[LOGISTIC]]) <{qtype = tensor<2x!quant.uniform<i8:f32, 3.906250e-03:-128>>}> {volatile} : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 3.906250e-03:-128>>
// CHECK-NEXT:   %[[DEQUANTIZE:[^ ,:]+]] = "tfl.dequantize"(%[[QUANTIZE]]) : (tensor<2x!quant.uniform<i8:f32, 3.906250e-03:-128>>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[DEQUANTIZE]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @fixed_range(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.logistic"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "quantfork.stats"(%0) {layerStats = dense<[0.2, 0.3]> : tensor<2xf32>} : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

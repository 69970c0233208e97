// RUN: sluice-opt %s --tfl-prepare-quantize-dynamic-range=min-elements-for-weights=4 | FileCheck %s

// CHECK-LABEL: func.func @dense(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x2xf32>) -> tensor<1x2xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<{{\[\[}}1.000000e+00, -1.270000e+02], [6.350000e+01, 2.000000e+00]]> : tensor<2x2xf32>
// CHECK-NEXT:   %[[CONSTANT_2:[^ ,:]+]] = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT:   %[[QUANTIZE:[^ ,:]+]] = "tfl.quantize"(%[[CONSTANT]]) <{qtype = tensor<2x2x!quant.uniform<i8<-127:127>:f32:0, {1.000000e+00,5.000000e-01}>>}> : (tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<i8<-127:127>:f32:0, {1.000000e+00,5.000000e-01}>>
// CHECK-NEXT:   %[[DEQUANTIZE:[^ ,:]+]] = "tfl.dequantize"(%[[QUANTIZE]]) : (tensor<2x2x!quant.uniform<i8<-127:127>:f32:0, {1.000000e+00,5.000000e-01}>>) -> tensor<2x2xf32>
// CHECK-NEXT:   %[[FULLY_CONNECTED:[^ ,:]+]] = "tfl.fully_connected"(%[[ARG0]], %[[DEQUANTIZE]], %[[CONSTANT_2]]) <{asymmetric_quantize_inputs = true, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
// CHECK-NEXT:   return %[[FULLY_CONNECTED]] : tensor<1x2xf32>
// CHECK-NEXT: }
func.func @dense(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = arith.constant dense<[[1.0, -127.0], [63.5, 2.0]]> : tensor<2x2xf32>
  %b = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

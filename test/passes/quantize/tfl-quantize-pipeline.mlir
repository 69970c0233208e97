// RUN: sluice-opt %s --tfl-quantize-pipeline=mode=float16 | FileCheck %s

// CHECK-LABEL: func.func @dense(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x2xf32>) -> tensor<1x2xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<{{\[\[}}1.000000e+00, -1.270000e+02], [6.350000e+01, 2.000000e+00]]> : tensor<2x2xf16>
// CHECK-NEXT:   %[[CONSTANT_2:[^ ,:]+]] = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf16>
// CHECK-NEXT:   %[[DEQUANTIZE:[^ ,:]+]] = "tfl.dequantize"(%[[CONSTANT]]) : (tensor<2x2xf16>) -> tensor<2x2xf32>
// CHECK-NEXT:   %[[DEQUANTIZE_2:[^ ,:]+]] = "tfl.dequantize"(%[[CONSTANT_2]]) : (tensor<2xf16>) -> tensor<2xf32>
// CHECK-NEXT:   %[[FULLY_CONNECTED:[^ ,:]+]] = "tfl.fully_connected"(%[[ARG0]], %[[DEQUANTIZE]], %[[DEQUANTIZE_2]]) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
// CHECK-NEXT:   return %[[FULLY_CONNECTED]] : tensor<1x2xf32>
// CHECK-NEXT: }
func.func @dense(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = arith.constant dense<[[1.0, -127.0], [63.5, 2.0]]> : tensor<2x2xf32>
  %b = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// RUN: sluice-opt %s --tfl-calibrate='algorithm=min-max data=%S/Inputs/samples.npy' | FileCheck %s

// CHECK-LABEL: func.func @dense(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x2xf32>) -> tensor<1x2xf32> {
// CHECK-NEXT:   %[[STATS:[^ ,:]+]] = "quantfork.stats"(%[[ARG0]]) <{layerStats = dense<[-1.000000e+00, 1.000000e+00]> : tensor<2xf32>}> : (tensor<1x2xf32>) -> tensor<1x2xf32>
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<{{\[\[}}1.000000e+00, -1.270000e+02], [6.350000e+01, 2.000000e+00]]> : tensor<2x2xf32>
// CHECK-NEXT:   %[[CONSTANT_2:[^ ,:]+]] = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT:   %[[FULLY_CONNECTED:[^ ,:]+]] = "tfl.fully_connected"(%[[STATS]], %[[CONSTANT]], %[[CONSTANT_2]]) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
// CHECK-NEXT:   %[[STATS_2:[^ ,:]+]] = "quantfork.stats"(%[[FULLY_CONNECTED]]) <{layerStats = dense<[-1.260000e+02, 6.550000e+01]> : tensor<2xf32>}> : (tensor<1x2xf32>) -> tensor<1x2xf32>
// CHECK-NEXT:   return %[[STATS_2]] : tensor<1x2xf32>
// CHECK-NEXT: }
func.func @dense(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = arith.constant dense<[[1.0, -127.0], [63.5, 2.0]]> : tensor<2x2xf32>
  %b = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// RUN: sluice-opt %s --tfl-quantize-pipeline=mode=float16 --check-numerics 2>&1 | FileCheck %s

// CHECK: remark: 'layer': 'tfl.fully_connected' has a signal-to-noise ratio of {{[6-9][0-9]}}.{{[0-9]}} dB
// CHECK: remark: the layers that add the most noise are layer
func.func @dense(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = arith.constant dense<[[1.0, -1.27], [63.33, 2.0]]> : tensor<2x2xf32>
  %b = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32> loc("layer")
  return %0 : tensor<1x2xf32>
}

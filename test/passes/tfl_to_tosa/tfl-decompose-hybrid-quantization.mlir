// RUN: sluice-opt %s --split-input-file --tfl-decompose-hybrid-quantization --check-numerics | FileCheck %s

// CHECK-LABEL: @quantized_weights
// CHECK: %[[REAL:.*]] = "tfl.dequantize"(%arg1)
// CHECK: "tfl.batch_matmul"(%arg0, %[[REAL]])
func.func @quantized_weights(%x: tensor<2x4xf32>, %w: tensor<4x3x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x3xf32> {
  %0 = "tfl.batch_matmul"(%x, %w) {adj_x = false, adj_y = false} : (tensor<2x4xf32>, tensor<4x3x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>

// CHECK-LABEL: @all_quantized
// CHECK-NEXT: "tfl.batch_matmul"(%arg0, %arg0)
// CHECK-NEXT: return
func.func @all_quantized(%x: tensor<2x2x!q>) -> tensor<2x2x!q> {
  %0 = "tfl.batch_matmul"(%x, %x) {adj_x = false, adj_y = false} : (tensor<2x2x!q>, tensor<2x2x!q>) -> tensor<2x2x!q>
  return %0 : tensor<2x2x!q>
}

// RUN: sluice-opt %s --split-input-file --tfl-optimize-op-order | FileCheck %s

!table = tensor<100x8x!quant.uniform<i8:f32, 0.5>>
// CHECK: %[[ROWS:.*]] = "tfl.gather"(%arg0, %arg1)
// CHECK: "tfl.dequantize"(%[[ROWS]])
func.func @lookup(%table: !table, %ids: tensor<2xi32>) -> tensor<2x8xf32> {
  %0 = "tfl.dequantize"(%table) : (!table) -> tensor<100x8xf32>
  %1 = "tfl.gather"(%0, %ids) <{axis = 0 : i32}> : (tensor<100x8xf32>, tensor<2xi32>) -> tensor<2x8xf32>
  return %1 : tensor<2x8xf32>
}

// RUN: sluice-opt %s --split-input-file --tfl-optimize-batch-matmul --check-numerics | FileCheck %s

// CHECK: arith.constant dense<{{.*}}> : tensor<1x2xf32>
// CHECK: "tfl.fully_connected"(%arg0, {{.*}}keep_num_dims = true
func.func @weights(%x: tensor<4x3x2xf32>) -> tensor<4x3x1xf32> {
  %w = arith.constant dense<[[1.0], [2.0]]> : tensor<2x1xf32>
  %0 = "tfl.batch_matmul"(%x, %w) : (tensor<4x3x2xf32>, tensor<2x1xf32>) -> tensor<4x3x1xf32>
  return %0 : tensor<4x3x1xf32>
}

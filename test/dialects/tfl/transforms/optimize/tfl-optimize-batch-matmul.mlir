// RUN: sluice-opt %s --split-input-file --tfl-optimize-batch-matmul --check-numerics | FileCheck %s

// CHECK: arith.constant dense<{{.*}}> : tensor<1x2xf32>
// CHECK: "tfl.fully_connected"(%arg0, {{.*}}keep_num_dims = true
func.func @weights(%x: tensor<4x3x2xf32>) -> tensor<4x3x1xf32> {
  %w = arith.constant dense<[[1.0], [2.0]]> : tensor<2x1xf32>
  %0 = "tfl.batch_matmul"(%x, %w) : (tensor<4x3x2xf32>, tensor<2x1xf32>) -> tensor<4x3x1xf32>
  return %0 : tensor<4x3x1xf32>
}

// -----

// CHECK-LABEL: @row_of_ones
// CHECK: "tfl.sum"(%arg0, {{.*}} -> tensor<2x1x4xf32>
func.func @row_of_ones(%y: tensor<2x3x4xf32>) -> tensor<2x1x4xf32> {
  %ones = arith.constant dense<1.0> : tensor<1x3xf32>
  %0 = "tfl.batch_matmul"(%ones, %y) : (tensor<1x3xf32>, tensor<2x3x4xf32>) -> tensor<2x1x4xf32>
  return %0 : tensor<2x1x4xf32>
}

// -----

// CHECK-LABEL: @transposed_product_on_the_left
// CHECK-NEXT: %[[SWAPPED:.*]] = "tfl.batch_matmul"(%arg1, %arg0) <{adj_x = true, adj_y = true
// CHECK-NEXT: "tfl.batch_matmul"(%[[SWAPPED]], %arg2) <{adj_x = false, adj_y = false
func.func @transposed_product_on_the_left(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %c: tensor<2x5xf32>) -> tensor<4x5xf32> {
  %0 = "tfl.batch_matmul"(%a, %b) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %1 = "tfl.batch_matmul"(%0, %c) <{adj_x = true, adj_y = false}> : (tensor<2x4xf32>, tensor<2x5xf32>) -> tensor<4x5xf32>
  return %1 : tensor<4x5xf32>
}

// -----

// CHECK-LABEL: @dense_of_transposed_input
// CHECK-NEXT: "tfl.batch_matmul"(%arg0, %arg1) <{adj_x = true, adj_y = true
func.func @dense_of_transposed_input(%x: tensor<3x2xf32>, %y: tensor<4x3xf32>) -> tensor<2x4xf32> {
  %order = arith.constant dense<[1, 0]> : tensor<2xi32>
  %none = "tfl.no_value"() <{value}> : () -> none
  %0 = "tfl.transpose"(%x, %order) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %1 = "tfl.fully_connected"(%0, %y, %none) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<2x3xf32>, tensor<4x3xf32>, none) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

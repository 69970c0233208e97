// RUN: sluice-opt %s --split-input-file --tfl-optimize --check-numerics 2>&1 | FileCheck %s --implicit-check-not=warning

// CHECK-LABEL: @dense_between_reshapes
// CHECK-NEXT: "tfl.fully_connected"(%arg0, {{.*}}keep_num_dims = true
// CHECK-NEXT: return
func.func @dense_between_reshapes(%x: tensor<2x3x4xf32>, %w: tensor<5x4xf32>, %bias: tensor<5xf32>) -> tensor<2x3x5xf32> {
  %flat = arith.constant dense<[6, 4]> : tensor<2xi32>
  %batched = arith.constant dense<[2, 3, 5]> : tensor<3xi32>
  %0 = "tfl.reshape"(%x, %flat) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %1 = "tfl.fully_connected"(%0, %w, %bias) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<6x4xf32>, tensor<5x4xf32>, tensor<5xf32>) -> tensor<6x5xf32>
  %2 = "tfl.reshape"(%1, %batched) : (tensor<6x5xf32>, tensor<3xi32>) -> tensor<2x3x5xf32>
  return %2 : tensor<2x3x5xf32>
}

// -----

// CHECK-LABEL: @constant_input
// CHECK: %[[SWAPPED:.*]] = "tfl.fully_connected"(%arg0
// CHECK-NEXT: "tfl.transpose"(%[[SWAPPED]]
func.func @constant_input(%w: tensor<3x2xf32>) -> tensor<2x3xf32> {
  %x = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %none = "tfl.no_value"() <{value}> : () -> none
  %0 = "tfl.fully_connected"(%x, %w, %none) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<2x2xf32>, tensor<3x2xf32>, none) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @outer_product
// CHECK: tfl.mul(%arg0
// CHECK-NEXT: return
func.func @outer_product(%x: tensor<3x1xf32>) -> tensor<3x2xf32> {
  %w = arith.constant dense<[[2.0], [3.0]]> : tensor<2x1xf32>
  %none = "tfl.no_value"() <{value}> : () -> none
  %0 = "tfl.fully_connected"(%x, %w, %none) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<3x1xf32>, tensor<2x1xf32>, none) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @transposed_operand
// CHECK-NEXT: "tfl.batch_matmul"(%arg0, %arg1) <{adj_x = false, adj_y = true
func.func @transposed_operand(%x: tensor<2x3x3xf32>, %y: tensor<2x3x3xf32>) -> tensor<2x3x3xf32> {
  %order = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %0 = "tfl.transpose"(%y, %order) : (tensor<2x3x3xf32>, tensor<3xi32>) -> tensor<2x3x3xf32>
  %1 = "tfl.batch_matmul"(%x, %0) : (tensor<2x3x3xf32>, tensor<2x3x3xf32>) -> tensor<2x3x3xf32>
  return %1 : tensor<2x3x3xf32>
}

// -----

// CHECK-LABEL: @transposed_batch
// CHECK: tfl.transpose
func.func @transposed_batch(%x: tensor<3x3x3xf32>, %y: tensor<3x3x3xf32>) -> tensor<3x3x3xf32> {
  %order = arith.constant dense<[1, 0, 2]> : tensor<3xi32>
  %0 = "tfl.transpose"(%y, %order) : (tensor<3x3x3xf32>, tensor<3xi32>) -> tensor<3x3x3xf32>
  %1 = "tfl.batch_matmul"(%x, %0) : (tensor<3x3x3xf32>, tensor<3x3x3xf32>) -> tensor<3x3x3xf32>
  return %1 : tensor<3x3x3xf32>
}

// -----

// CHECK-LABEL: @transposed_result
// CHECK-NEXT: "tfl.batch_matmul"(%arg1, %arg0) <{adj_x = true, adj_y = true
// CHECK-NEXT: return
func.func @transposed_result(%x: tensor<2x3x4xf32>, %y: tensor<2x4x5xf32>) -> tensor<2x5x3xf32> {
  %order = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %0 = "tfl.batch_matmul"(%x, %y) : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  %1 = "tfl.transpose"(%0, %order) : (tensor<2x3x5xf32>, tensor<3xi32>) -> tensor<2x5x3xf32>
  return %1 : tensor<2x5x3xf32>
}

// -----

// CHECK-LABEL: @flattened_transpose
// CHECK: %[[MATRIX:.*]] = "tfl.reshape"(%arg1, {{.*}} -> tensor<2x12xf32>
// CHECK-NEXT: "tfl.batch_matmul"(%arg0, %[[MATRIX]]) <{adj_y = true}>
func.func @flattened_transpose(%x: tensor<5x12xf32>, %y: tensor<2x3x4xf32>) -> tensor<5x2xf32> {
  %order = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %shape = arith.constant dense<[12, 2]> : tensor<2xi32>
  %0 = "tfl.transpose"(%y, %order) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
  %1 = "tfl.reshape"(%0, %shape) : (tensor<3x4x2xf32>, tensor<2xi32>) -> tensor<12x2xf32>
  %2 = "tfl.batch_matmul"(%x, %1) : (tensor<5x12xf32>, tensor<12x2xf32>) -> tensor<5x2xf32>
  return %2 : tensor<5x2xf32>
}

// -----

// CHECK-LABEL: @unflattened_product
// CHECK-NEXT: "tfl.batch_matmul"(%arg1, %arg0) <{adj_x = false, adj_y = true
// CHECK-NEXT: return
func.func @unflattened_product(%x: tensor<5x4xf32>, %y: tensor<2x3x4xf32>) -> tensor<2x3x5xf32> {
  %flat = arith.constant dense<[6, 4]> : tensor<2xi32>
  %unflat = arith.constant dense<[5, 2, 3]> : tensor<3xi32>
  %order = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %0 = "tfl.reshape"(%y, %flat) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %1 = "tfl.batch_matmul"(%x, %0) <{adj_x = false, adj_y = true}> : (tensor<5x4xf32>, tensor<6x4xf32>) -> tensor<5x6xf32>
  %2 = "tfl.reshape"(%1, %unflat) : (tensor<5x6xf32>, tensor<3xi32>) -> tensor<5x2x3xf32>
  %3 = "tfl.transpose"(%2, %order) : (tensor<5x2x3xf32>, tensor<3xi32>) -> tensor<2x3x5xf32>
  return %3 : tensor<2x3x5xf32>
}

// -----

// CHECK-LABEL: @constant_on_the_left
// CHECK: %[[SWAPPED:.*]] = "tfl.batch_matmul"(%arg0
// CHECK-NEXT: "tfl.transpose"(%[[SWAPPED]]
func.func @constant_on_the_left(%y: tensor<4x2x3xf32>) -> tensor<4x2x3xf32> {
  %x = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %0 = "tfl.batch_matmul"(%x, %y) : (tensor<2x2xf32>, tensor<4x2x3xf32>) -> tensor<4x2x3xf32>
  return %0 : tensor<4x2x3xf32>
}

// -----

// CHECK-LABEL: @product_between_reshapes
// CHECK-NEXT: "tfl.batch_matmul"(%arg0, %arg1)
// CHECK-NEXT: return
func.func @product_between_reshapes(%x: tensor<2x3x4xf32>, %y: tensor<4x5xf32>) -> tensor<2x3x5xf32> {
  %flat = arith.constant dense<[6, 4]> : tensor<2xi32>
  %batched = arith.constant dense<[2, 3, 5]> : tensor<3xi32>
  %0 = "tfl.reshape"(%x, %flat) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %1 = "tfl.batch_matmul"(%0, %y) : (tensor<6x4xf32>, tensor<4x5xf32>) -> tensor<6x5xf32>
  %2 = "tfl.reshape"(%1, %batched) : (tensor<6x5xf32>, tensor<3xi32>) -> tensor<2x3x5xf32>
  return %2 : tensor<2x3x5xf32>
}

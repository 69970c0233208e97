// RUN: sluice-opt %s --split-input-file --tfl-optimize --check-numerics 2>&1 | FileCheck %s --implicit-check-not=warning

// CHECK-LABEL: @unit_dimensions
// CHECK: "tfl.reshape"(%arg0, {{.*}} -> tensor<1x3x1x2xf32>
// CHECK: "tfl.reshape"(%arg0, {{.*}} -> tensor<3x2xf32>
func.func @unit_dimensions(%x: tensor<3x1x2xf32>) -> (tensor<1x3x1x2xf32>, tensor<3x2xf32>) {
  %axis = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.expand_dims"(%x, %axis) : (tensor<3x1x2xf32>, tensor<i32>) -> tensor<1x3x1x2xf32>
  %1 = "tfl.squeeze"(%x) <{squeeze_dims = [1]}> : (tensor<3x1x2xf32>) -> tensor<3x2xf32>
  return %0, %1 : tensor<1x3x1x2xf32>, tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @squeeze_of_transpose
// CHECK: %[[MATRIX:.*]] = "tfl.reshape"(%arg0, {{.*}} -> tensor<3x2xf32>
// CHECK-NEXT: "tfl.transpose"(%[[MATRIX]], {{.*}} -> tensor<2x3xf32>
func.func @squeeze_of_transpose(%x: tensor<3x1x2xf32>) -> tensor<2x3xf32> {
  %order = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %order) : (tensor<3x1x2xf32>, tensor<3xi32>) -> tensor<1x2x3xf32>
  %1 = "tfl.squeeze"(%0) <{squeeze_dims = [0]}> : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// -----

// These two permutations do not commute.
// CHECK-LABEL: @two_transposes
// CHECK-NEXT: %[[ORDER:.*]] = arith.constant dense<[1, 2, 0]>
// CHECK-NEXT: "tfl.transpose"(%arg0, %[[ORDER]])
func.func @two_transposes(%x: tensor<3x3x3xf32>) -> tensor<3x3x3xf32> {
  %first = arith.constant dense<[1, 0, 2]> : tensor<3xi32>
  %second = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %first) : (tensor<3x3x3xf32>, tensor<3xi32>) -> tensor<3x3x3xf32>
  %1 = "tfl.transpose"(%0, %second) : (tensor<3x3x3xf32>, tensor<3xi32>) -> tensor<3x3x3xf32>
  return %1 : tensor<3x3x3xf32>
}

// -----

// CHECK-LABEL: @transposes_around_a_squeeze
// CHECK: %[[MATRIX:.*]] = "tfl.reshape"(%arg0
// CHECK-NEXT: return %[[MATRIX]]
func.func @transposes_around_a_squeeze(%x: tensor<1x2x3xf32>) -> tensor<2x3xf32> {
  %first = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %shape = arith.constant dense<[3, 2]> : tensor<2xi32>
  %second = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %first) : (tensor<1x2x3xf32>, tensor<3xi32>) -> tensor<1x3x2xf32>
  %1 = "tfl.reshape"(%0, %shape) : (tensor<1x3x2xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %2 = "tfl.transpose"(%1, %second) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @transposes_around_a_regrouping
// CHECK-COUNT-2: tfl.transpose
func.func @transposes_around_a_regrouping(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %order = arith.constant dense<[1, 0]> : tensor<2xi32>
  %shape = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %order) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %1 = "tfl.reshape"(%0, %shape) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %2 = "tfl.transpose"(%1, %order) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @reduced_dimension_restored
// CHECK: %[[MEAN:.*]] = "tfl.mean"{{.*}}keep_dims = true
// CHECK-NEXT: return %[[MEAN]]
func.func @reduced_dimension_restored(%x: tensor<2x3x4xf32>) -> tensor<2x1x4xf32> {
  %axis = arith.constant dense<1> : tensor<1xi32>
  %shape = arith.constant dense<[2, 1, 4]> : tensor<3xi32>
  %0 = "tfl.mean"(%x, %axis) <{keep_dims = false}> : (tensor<2x3x4xf32>, tensor<1xi32>) -> tensor<2x4xf32>
  %1 = "tfl.reshape"(%0, %shape) : (tensor<2x4xf32>, tensor<3xi32>) -> tensor<2x1x4xf32>
  return %1 : tensor<2x1x4xf32>
}

// -----

// CHECK-LABEL: @activation_after_reshape
// CHECK: %[[SUM:.*]] = tfl.add {{.*}}"RELU6"
// CHECK-NEXT: "tfl.reshape"(%[[SUM]]
// CHECK-NEXT: return
func.func @activation_after_reshape(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<6xf32> {
  %shape = arith.constant dense<6> : tensor<1xi32>
  %0 = tfl.add %x, %y {fused_activation_function = "NONE"} : tensor<2x3xf32>
  %1 = "tfl.reshape"(%0, %shape) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %2 = "tfl.relu6"(%1) : (tensor<6xf32>) -> tensor<6xf32>
  return %2 : tensor<6xf32>
}

// -----

// CHECK-LABEL: @constant_with_the_same_period
// CHECK: %[[PRODUCT:.*]] = tfl.mul(%arg0
// CHECK-NEXT: "tfl.reshape"(%[[PRODUCT]]
func.func @constant_with_the_same_period(%x: tensor<2x2x3xf32>) -> tensor<4x3xf32> {
  %shape = arith.constant dense<[4, 3]> : tensor<2xi32>
  %scale = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %0 = "tfl.reshape"(%x, %shape) : (tensor<2x2x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %1 = tfl.mul(%0, %scale) <{fused_activation_function = "NONE"}> : (tensor<4x3xf32>, tensor<3xf32>) -> tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// -----

// CHECK-LABEL: @constant_with_another_period
// CHECK: %[[ROWS:.*]] = "tfl.reshape"(%arg0
// CHECK-NEXT: tfl.mul(%[[ROWS]]
func.func @constant_with_another_period(%x: tensor<3x4xf32>) -> tensor<4x3xf32> {
  %shape = arith.constant dense<[4, 3]> : tensor<2xi32>
  %scale = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %0 = "tfl.reshape"(%x, %shape) : (tensor<3x4xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %1 = tfl.mul(%0, %scale) <{fused_activation_function = "NONE"}> : (tensor<4x3xf32>, tensor<3xf32>) -> tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// -----

// Only a tile of a dimension of size 1 is a broadcast.
// CHECK-LABEL: @tiles
// CHECK: tfl.add(%arg0, %arg1)
// CHECK: %[[TILED:.*]] = "tfl.tile"(%arg2
// CHECK: tfl.add %arg0, %[[TILED]]
func.func @tiles(%x: tensor<4x3xf32>, %row: tensor<1x3xf32>, %rows: tensor<2x3xf32>) -> (tensor<4x3xf32>, tensor<4x3xf32>) {
  %four = arith.constant dense<[4, 1]> : tensor<2xi32>
  %two = arith.constant dense<[2, 1]> : tensor<2xi32>
  %0 = "tfl.tile"(%row, %four) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %1 = tfl.add %x, %0 {fused_activation_function = "NONE"} : tensor<4x3xf32>
  %2 = "tfl.tile"(%rows, %two) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %3 = tfl.add %x, %2 {fused_activation_function = "NONE"} : tensor<4x3xf32>
  return %1, %3 : tensor<4x3xf32>, tensor<4x3xf32>
}

// -----

// CHECK-LABEL: @gather_of_cast
// CHECK: %[[ROWS:.*]] = "tfl.gather"(%arg0
// CHECK-NEXT: "tfl.cast"(%[[ROWS]])
func.func @gather_of_cast(%table: tensor<8x2xi32>) -> tensor<2x2xf32> {
  %indices = arith.constant dense<[5, 1]> : tensor<2xi32>
  %0 = "tfl.cast"(%table) : (tensor<8x2xi32>) -> tensor<8x2xf32>
  %1 = "tfl.gather"(%0, %indices) <{axis = 0 : i32, batch_dims = 0 : i32}> : (tensor<8x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

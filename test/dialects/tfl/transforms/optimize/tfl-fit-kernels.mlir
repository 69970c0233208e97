// RUN: sluice-opt %s --split-input-file --tfl-fit-kernels --check-numerics | FileCheck %s

// CHECK-LABEL: func @reverse_apart
// CHECK-COUNT-2: "tfl.reverse_v2"{{.*}}tensor<1xi32>
func.func @reverse_apart(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %axes = arith.constant dense<[0, -1]> : tensor<2xi32>
  %0 = "tfl.reverse_v2"(%x, %axes) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: func @reverse_adjacent_or_none
// CHECK: %[[REVERSED:.*]] = "tfl.reverse_v2"{{.*}}tensor<2xi32>
// CHECK-NEXT: return %[[REVERSED]]
func.func @reverse_adjacent_or_none(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %axes = arith.constant dense<[-1, 1]> : tensor<2xi32>
  %none = arith.constant dense<> : tensor<0xi32>
  %0 = "tfl.reverse_v2"(%x, %axes) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<2x3x4xf32>
  %1 = "tfl.reverse_v2"(%0, %none) : (tensor<2x3x4xf32>, tensor<0xi32>) -> tensor<2x3x4xf32>
  return %1 : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: func @empty_slice
// CHECK: %[[EMPTY:.*]] = arith.constant dense<> : tensor<0xf32>
// CHECK: return %[[EMPTY]]
func.func @empty_slice(%x: tensor<4xf32>) -> tensor<0xf32> {
  %zero = arith.constant dense<0> : tensor<1xi32>
  %0 = "tfl.slice"(%x, %zero, %zero) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<0xf32>
  return %0 : tensor<0xf32>
}

// -----

// CHECK-LABEL: func @segments
// CHECK: "tfl.segment_sum"
// CHECK: "tfl.unsorted_segment_sum"
// CHECK: "tfl.unsorted_segment_max"{{.*}}(tensor<1x3xf32>, tensor<1xi32>, tensor<i32>)
func.func @segments(%x: tensor<3xf32>) -> (tensor<2xf32>, tensor<4xf32>, tensor<2x3xf32>) {
  %dense = arith.constant dense<[0, 0, 1]> : tensor<3xi32>
  %gaps = arith.constant dense<[1, 1, 3]> : tensor<3xi32>
  %one = arith.constant dense<1> : tensor<i32>
  %two = arith.constant dense<2> : tensor<i32>
  %0 = "tfl.segment_sum"(%x, %dense) : (tensor<3xf32>, tensor<3xi32>) -> tensor<2xf32>
  %1 = "tfl.segment_sum"(%x, %gaps) : (tensor<3xf32>, tensor<3xi32>) -> tensor<4xf32>
  %2 = "tfl.unsorted_segment_max"(%x, %one, %two) : (tensor<3xf32>, tensor<i32>, tensor<i32>) -> tensor<2x3xf32>
  return %0, %1, %2 : tensor<2xf32>, tensor<4xf32>, tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func @pad_booleans
// CHECK: "tfl.padv2"{{.*}} -> tensor<5xi32>
func.func @pad_booleans(%x: tensor<3xi1>, %filler: tensor<i1>) -> tensor<5xi1> {
  %amounts = arith.constant dense<1> : tensor<1x2xi32>
  %0 = "tfl.padv2"(%x, %amounts, %filler) : (tensor<3xi1>, tensor<1x2xi32>, tensor<i1>) -> tensor<5xi1>
  return %0 : tensor<5xi1>
}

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

// -----

// CHECK-LABEL: func @empty_argument
// CHECK: %[[ZEROS:.*]] = arith.constant dense<0.000000e+00> : tensor<2xf32>
// CHECK: return %[[ZEROS]]
func.func @empty_argument(%x: tensor<0x2xf32>) -> tensor<2xf32> {
  %axis = arith.constant dense<0> : tensor<1xi32>
  %0 = "tfl.sum"(%x, %axis) <{keep_dims = false}> : (tensor<0x2xf32>, tensor<1xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// x[..., :n, 1] of a matrix
// CHECK-LABEL: func @ellipsis_for_no_axis
// CHECK: "tfl.strided_slice"{{.*}}begin_mask = 1 : i32, ellipsis_mask = 0 : i32{{.*}}shrink_axis_mask = 2 : i32
func.func @ellipsis_for_no_axis(%x: tensor<4x3xf32>, %end: tensor<3xi32>) -> tensor<?xf32> {
  %begin = arith.constant dense<[0, 0, 1]> : tensor<3xi32>
  %ones = arith.constant dense<1> : tensor<3xi32>
  %0 = "tfl.strided_slice"(%x, %begin, %end, %ones) <{begin_mask = 6 : i32, ellipsis_mask = 1 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 4 : i32}> : (tensor<4x3xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// x[-9:3] and x[-2:]
// CHECK-LABEL: func @bound_out_of_range
// CHECK: "tfl.strided_slice"{{.*}}ellipsis_mask = 2 : i32
// CHECK: "tfl.strided_slice"{{.*}}ellipsis_mask = 0 : i32
func.func @bound_out_of_range(%x: tensor<4xf32>) -> (tensor<3xf32>, tensor<2xf32>) {
  %three = arith.constant dense<3> : tensor<1xi32>
  %far = arith.constant dense<-9> : tensor<1xi32>
  %near = arith.constant dense<-2> : tensor<1xi32>
  %one = arith.constant dense<1> : tensor<1xi32>
  %0 = "tfl.strided_slice"(%x, %far, %three, %one) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xf32>
  %1 = "tfl.strided_slice"(%x, %near, %one, %one) <{begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 1 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  return %0, %1 : tensor<3xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: func @bytes
// CHECK: "tfl.equal"{{.*}} : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
func.func @bytes(%x: tensor<4xui8>, %y: tensor<4xui8>) -> tensor<4xi1> {
  %0 = "tfl.equal"(%x, %y) : (tensor<4xui8>, tensor<4xui8>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// -----

// CHECK-LABEL: func @floor_division
// CHECK: %[[QUOTIENT:.*]] = tfl.div %arg0, %arg1
// CHECK: "tfl.floor"(%[[QUOTIENT]])
func.func @floor_division(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tfl.floor_div %x, %y : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func @comparison_in_five_dimensions
// CHECK: %[[REPEATED:.*]] = "tfl.broadcast_to"(%arg1
// CHECK: tfl.less(%arg0, %[[REPEATED]])
func.func @comparison_in_five_dimensions(%x: tensor<2x1x2x1x2xf32>, %y: tensor<f32>) -> tensor<2x1x2x1x2xi1> {
  %0 = tfl.less(%x, %y) : (tensor<2x1x2x1x2xf32>, tensor<f32>) -> tensor<2x1x2x1x2xi1>
  return %0 : tensor<2x1x2x1x2xi1>
}

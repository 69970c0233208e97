// RUN: sluice-opt %s --split-input-file --tf-stablehlo --cse | FileCheck %s

// CHECK-LABEL: func.func @dense(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<4x3xf32>, %[[ARG2:[^ ,:]+]]: tensor<4xf32>) -> tensor<2x4xf32> {
// CHECK-NEXT:   %[[DOT_GENERAL:[^ ,:]+]] = stablehlo.dot_general %[[ARG0]], %[[ARG1]], contracting_dims = [1] x [1] : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
// CHECK-NEXT:   %[[BROADCAST_IN_DIM:[^ ,:]+]] = stablehlo.broadcast_in_dim %[[ARG2]], dims = [1] : (tensor<4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT:   %[[ADD:[^ ,:]+]] = stablehlo.add %[[DOT_GENERAL]], %[[BROADCAST_IN_DIM]] : tensor<2x4xf32>
// CHECK-NEXT:   return %[[ADD]] : tensor<2x4xf32>
// CHECK-NEXT: }
func.func @dense(%x: tensor<2x3xf32>, %w: tensor<4x3xf32>, %b: tensor<4xf32>) -> tensor<2x4xf32> {
  %0 = "tf.MatMul"(%x, %w) {transpose_b = true} : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
  %1 = "tf.BiasAdd"(%0, %b) : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: func.func @dynamic_batch(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<3xf32>) -> tensor<?x3xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = stablehlo.constant dense<3> : tensor<1xi64>
// CHECK-NEXT:   %[[GET_DIMENSION_SIZE:[^ ,:]+]] = stablehlo.get_dimension_size %[[ARG0]], dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
// CHECK-NEXT:   %[[CONVERT:[^ ,:]+]] = stablehlo.convert %[[GET_DIMENSION_SIZE]] : (tensor<i32>) -> tensor<i64>
// CHECK-NEXT:   %[[RESHAPE:[^ ,:]+]] = stablehlo.reshape %[[CONVERT]] : (tensor<i64>) -> tensor<1xi64>
// CHECK-NEXT:   %[[CONCATENATE:[^ ,:]+]] = stablehlo.concatenate %[[RESHAPE]], %[[CONSTANT]], dim = 0 : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
// CHECK-NEXT:   %[[DYNAMIC_BROADCAST_IN_DIM:[^ ,:]+]] = stablehlo.dynamic_broadcast_in_dim %[[ARG1]], %[[CONCATENATE]], dims = [1] {known_nonexpanding_dimensions = array<i64: 0>} : (tensor<3xf32>, tensor<2xi64>) -> tensor<?x3xf32>
// CHECK-NEXT:   %[[MULTIPLY:[^ ,:]+]] = stablehlo.multiply %[[ARG0]], %[[DYNAMIC_BROADCAST_IN_DIM]] : tensor<?x3xf32>
// CHECK-NEXT:   return %[[MULTIPLY]] : tensor<?x3xf32>
// CHECK-NEXT: }
func.func @dynamic_batch(%x: tensor<?x3xf32>, %y: tensor<3xf32>) -> tensor<?x3xf32> {
  %0 = "tf.Mul"(%x, %y) : (tensor<?x3xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: func.func @backward_slice(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<7xi32>) -> tensor<3xi32> {
// CHECK-NEXT:   %[[REVERSE:[^ ,:]+]] = stablehlo.reverse %[[ARG0]], dims = [0] : tensor<7xi32>
// CHECK-NEXT:   %[[SLICE:[^ ,:]+]] = stablehlo.slice %[[REVERSE]] [1:6:2] : (tensor<7xi32>) -> tensor<3xi32>
// CHECK-NEXT:   return %[[SLICE]] : tensor<3xi32>
// CHECK-NEXT: }
func.func @backward_slice(%x: tensor<7xi32>) -> tensor<3xi32> {
  %begin = "tf.Const"() {value = dense<[-2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.StridedSlice"(%x, %begin, %begin, %begin) {end_mask = 1 : i64} : (tensor<7xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// -----

// CHECK-LABEL: func.func @branch(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<i1>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>) -> tensor<?xf32> {
// CHECK-NEXT:   %[[IF:[^ ,:]+]] = "stablehlo.if"(%[[ARG0]]) ({
// CHECK-NEXT:     %[[CONVERT:[^ ,:]+]] = stablehlo.convert %[[ARG1]] : (tensor<2xf32>) -> tensor<?xf32>
// CHECK-NEXT:     stablehlo.return %[[CONVERT]] : tensor<?xf32>
// CHECK-NEXT:   }, {
// CHECK-NEXT:     %[[NEGATE:[^ ,:]+]] = stablehlo.negate %[[ARG1]] : tensor<2xf32>
// CHECK-NEXT:     %[[CONVERT_2:[^ ,:]+]] = stablehlo.convert %[[NEGATE]] : (tensor<2xf32>) -> tensor<?xf32>
// CHECK-NEXT:     stablehlo.return %[[CONVERT_2]] : tensor<?xf32>
// CHECK-NEXT:   }) : (tensor<i1>) -> tensor<?xf32>
// CHECK-NEXT:   return %[[IF]] : tensor<?xf32>
// CHECK-NEXT: }
func.func @branch(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<?xf32> {
  %0 = "tf.IfRegion"(%c) ({
    "tf.Yield"(%x) : (tensor<2xf32>) -> ()
  }, {
    %1 = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    "tf.Yield"(%1) : (tensor<2xf32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// RUN: sluice-opt %s --split-input-file --stablehlo-legalize-to-linalg | FileCheck %s

// CHECK-LABEL: func.func @product(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<3x4xf32>) -> tensor<?x4xf32> {
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:   %[[CONSTANT_2:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:   %[[DIM:[^ ,:]+]] = tensor.dim %[[ARG0]], %[[CONSTANT_2]] : tensor<?x3xf32>
// CHECK-NEXT:   %[[EMPTY:[^ ,:]+]] = tensor.empty(%[[DIM]]) : tensor<?x4xf32>
// CHECK-NEXT:   %[[FILL:[^ ,:]+]] = linalg.fill ins(%[[CONSTANT]] : f32) outs(%[[EMPTY]] : tensor<?x4xf32>) -> tensor<?x4xf32>
// CHECK-NEXT:   %[[MATMUL:[^ ,:]+]] = linalg.matmul ins(%[[ARG0]], %[[ARG1]] : tensor<?x3xf32>, tensor<3x4xf32>) outs(%[[FILL]] : tensor<?x4xf32>) -> tensor<?x4xf32>
// CHECK-NEXT:   return %[[MATMUL]] : tensor<?x4xf32>
// CHECK-NEXT: }
func.func @product(%x: tensor<?x3xf32>, %y: tensor<3x4xf32>) -> tensor<?x4xf32> {
  %0 = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0] : (tensor<?x3xf32>, tensor<3x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

// -----

// CHECK: #map = affine_map<(d0) -> (d0)>
// CHECK-LABEL: func.func @unsigned(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xui8>, %[[ARG1:[^ ,:]+]]: tensor<2xui8>) -> tensor<2xui8> {
// CHECK-NEXT:   %[[BITCAST:[^ ,:]+]] = tensor.bitcast %[[ARG0]] : tensor<2xui8> to tensor<2xi8>
// CHECK-NEXT:   %[[BITCAST_2:[^ ,:]+]] = tensor.bitcast %[[ARG1]] : tensor<2xui8> to tensor<2xi8>
// CHECK-NEXT:   %[[EMPTY:[^ ,:]+]] = tensor.empty() : tensor<2xi8>
// CHECK-NEXT:   %[[GENERIC:[^ ,:]+]] = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%[[BITCAST]], %[[BITCAST_2]] : tensor<2xi8>, tensor<2xi8>) outs(%[[EMPTY]] : tensor<2xi8>) {
// CHECK-NEXT:   ^bb0(%[[IN:[^ ,:]+]]: i8, %[[IN_0:[^ ,:]+]]: i8, %[[OUT:[^ ,:]+]]: i8):
// CHECK-NEXT:     %[[MAXUI:[^ ,:]+]] = arith.maxui %[[IN]], %[[IN_0]] : i8
// CHECK-NEXT:     linalg.yield %[[MAXUI]] : i8
// CHECK-NEXT:   } -> tensor<2xi8>
// CHECK-NEXT:   %[[BITCAST_3:[^ ,:]+]] = tensor.bitcast %[[ARG1]] : tensor<2xui8> to tensor<2xi8>
// CHECK-NEXT:   %[[EMPTY_2:[^ ,:]+]] = tensor.empty() : tensor<2xi8>
// CHECK-NEXT:   %[[GENERIC_2:[^ ,:]+]] = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%[[GENERIC]], %[[BITCAST_3]] : tensor<2xi8>, tensor<2xi8>) outs(%[[EMPTY_2]] : tensor<2xi8>) {
// CHECK-NEXT:   ^bb0(%[[IN_2:[^ ,:]+]]: i8, %[[IN_0_2:[^ ,:]+]]: i8, %[[OUT_2:[^ ,:]+]]: i8):
// CHECK-NEXT:     %[[ADDI:[^ ,:]+]] = arith.addi %[[IN_2]], %[[IN_0_2]] : i8
// CHECK-NEXT:     linalg.yield %[[ADDI]] : i8
// CHECK-NEXT:   } -> tensor<2xi8>
// CHECK-NEXT:   %[[BITCAST_4:[^ ,:]+]] = tensor.bitcast %[[GENERIC_2]] : tensor<2xi8> to tensor<2xui8>
// CHECK-NEXT:   return %[[BITCAST_4]] : tensor<2xui8>
// CHECK-NEXT: }
func.func @unsigned(%x: tensor<2xui8>, %y: tensor<2xui8>) -> tensor<2xui8> {
  %0 = stablehlo.maximum %x, %y : tensor<2xui8>
  %1 = stablehlo.add %0, %y : tensor<2xui8>
  return %1 : tensor<2xui8>
}

// -----

// CHECK-LABEL: func.func @cut_and_spread(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4xf32>, %[[ARG1:[^ ,:]+]]: tensor<f32>) -> tensor<8xf32> {
// CHECK-NEXT:   %[[EXTRACT:[^ ,:]+]] = tensor.extract %[[ARG1]][] : tensor<f32>
// CHECK-NEXT:   %[[EMPTY:[^ ,:]+]] = tensor.empty() : tensor<9xf32>
// CHECK-NEXT:   %[[FILL:[^ ,:]+]] = linalg.fill ins(%[[EXTRACT]] : f32) outs(%[[EMPTY]] : tensor<9xf32>) -> tensor<9xf32>
// CHECK-NEXT:   %[[INSERT_SLICE:[^ ,:]+]] = tensor.insert_slice %[[ARG0]] into %[[FILL]][0] [4] [2] : tensor<4xf32> into tensor<9xf32>
// CHECK-NEXT:   %[[EXTRACT_SLICE:[^ ,:]+]] = tensor.extract_slice %[[INSERT_SLICE]][1] [8] [1] : tensor<9xf32> to tensor<8xf32>
// CHECK-NEXT:   return %[[EXTRACT_SLICE]] : tensor<8xf32>
// CHECK-NEXT: }
func.func @cut_and_spread(%x: tensor<4xf32>, %filler: tensor<f32>) -> tensor<8xf32> {
  %0 = stablehlo.pad %x, %filler, low = [-1], high = [2], interior = [1] : (tensor<4xf32>, tensor<f32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

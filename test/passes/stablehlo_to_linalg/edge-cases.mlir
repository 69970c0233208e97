// A warning would mean that a result could not be compared.
// RUN: sluice-opt %s --split-input-file --stablehlo-legalize-to-linalg --check-numerics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning --implicit-check-not=stablehlo.

// CHECK-LABEL: func.func @widening_sum(
func.func @widening_sum(%x: tensor<4xi32>) -> tensor<ui32> {
  %bytes = stablehlo.convert %x : (tensor<4xi32>) -> tensor<4xui8>
  %zero = stablehlo.constant dense<0> : tensor<ui8>
  %0 = stablehlo.reduce(%bytes init: %zero) across dimensions = [0] : (tensor<4xui8>, tensor<ui8>) -> tensor<ui32>
    reducer(%a: tensor<ui32>, %b: tensor<ui32>) {
      %sum = stablehlo.add %a, %b : tensor<ui32>
      stablehlo.return %sum : tensor<ui32>
    }
  return %0 : tensor<ui32>
}

// -----

// CHECK-LABEL: func.func @unsigned_power(
func.func @unsigned_power(%x: tensor<16xui8>, %y: tensor<16xi32>) -> tensor<16xui8> {
  %exponents = stablehlo.convert %y : (tensor<16xi32>) -> tensor<16xui8>
  %0 = stablehlo.power %x, %exponents : tensor<16xui8>
  return %0 : tensor<16xui8>
}

// -----

// CHECK-LABEL: func.func @partly_outside(
func.func @partly_outside(%x: tensor<4xf32>, %updates: tensor<3x2xf32>) -> tensor<4xf32> {
  %starts = stablehlo.constant dense<[[-1], [1], [3]]> : tensor<3x1xi32>
  %0 = "stablehlo.scatter"(%x, %starts, %updates) ({
  ^bb0(%old: tensor<f32>, %new: tensor<f32>):
    stablehlo.return %new : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}
    : (tensor<4xf32>, tensor<3x1xi32>, tensor<3x2xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func.func @empty_collapsed_slice(
func.func @empty_collapsed_slice(%x: tensor<3x2xf32>) -> tensor<2x2xf32> {
  %starts = stablehlo.constant dense<[[1], [7]]> : tensor<2x1xi32>
  %0 = "stablehlo.gather"(%x, %starts) {slice_sizes = array<i64: 0, 2>,
    dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}
    : (tensor<3x2xf32>, tensor<2x1xi32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

// The check must not try sizes that the ops forbid: the last must be 4.
// CHECK-LABEL: func.func @constrained_sizes(
func.func @constrained_sizes(%x: tensor<?x?x?x?xf32>) -> tensor<?x?x?x3xcomplex<f32>> {
  %0 = stablehlo.fft %x, type = RFFT, length = [4] : (tensor<?x?x?x?xf32>) -> tensor<?x?x?x3xcomplex<f32>>
  return %0 : tensor<?x?x?x3xcomplex<f32>>
}

// A warning would mean that a result could not be compared.
// RUN: sluice-opt %s --stablehlo-legalize-to-linalg --check-numerics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning --implicit-check-not=stablehlo.

// CHECK-LABEL: func.func @cholesky(
// CHECK-COUNT-2: scf.while
func.func @cholesky(%x: tensor<2x3x3xcomplex<f32>>) -> (tensor<2x3x3xcomplex<f32>>, tensor<2x3x3xcomplex<f32>>) {
  // A large diagonal makes the matrices positive definite.
  %diagonal = stablehlo.constant dense<[[(50.0, 0.0), (0.0, 0.0), (0.0, 0.0)], [(0.0, 0.0), (50.0, 0.0), (0.0, 0.0)], [(0.0, 0.0), (0.0, 0.0), (50.0, 0.0)]]> : tensor<3x3xcomplex<f32>>
  %diagonals = stablehlo.broadcast_in_dim %diagonal, dims = [1, 2] : (tensor<3x3xcomplex<f32>>) -> tensor<2x3x3xcomplex<f32>>
  %a = stablehlo.add %x, %diagonals : tensor<2x3x3xcomplex<f32>>
  %lower = stablehlo.cholesky %a, lower = true : tensor<2x3x3xcomplex<f32>>
  %upper = stablehlo.cholesky %a : tensor<2x3x3xcomplex<f32>>
  return %lower, %upper : tensor<2x3x3xcomplex<f32>>, tensor<2x3x3xcomplex<f32>>
}

// CHECK-LABEL: func.func @solve_lower(
// CHECK: scf.while
func.func @solve_lower(%a: tensor<2x4x4xf32>, %b: tensor<2x4x3xf32>) -> tensor<2x4x3xf32> {
  %0 = "stablehlo.triangular_solve"(%a, %b) {left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}
    : (tensor<2x4x4xf32>, tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
  return %0 : tensor<2x4x3xf32>
}

// CHECK-LABEL: func.func @solve_upper_dynamic(
// CHECK: scf.while
func.func @solve_upper_dynamic(%a: tensor<?x?xf64>, %b: tensor<?x2xf64>) -> tensor<?x2xf64> {
  %0 = "stablehlo.triangular_solve"(%a, %b) {left_side = true, lower = false, unit_diagonal = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}
    : (tensor<?x?xf64>, tensor<?x2xf64>) -> tensor<?x2xf64>
  return %0 : tensor<?x2xf64>
}

// CHECK-LABEL: func.func @solve_right(
// CHECK: scf.while
func.func @solve_right(%a: tensor<4x4xf32>, %b: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = "stablehlo.triangular_solve"(%a, %b) {left_side = false, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}
    : (tensor<4x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @solve_adjoint(
// CHECK: scf.while
func.func @solve_adjoint(%a: tensor<3x3xcomplex<f64>>, %b: tensor<2x3xcomplex<f64>>) -> tensor<2x3xcomplex<f64>> {
  %0 = "stablehlo.triangular_solve"(%a, %b) {left_side = false, lower = false, unit_diagonal = false, transpose_a = #stablehlo<transpose ADJOINT>}
    : (tensor<3x3xcomplex<f64>>, tensor<2x3xcomplex<f64>>) -> tensor<2x3xcomplex<f64>>
  return %0 : tensor<2x3xcomplex<f64>>
}

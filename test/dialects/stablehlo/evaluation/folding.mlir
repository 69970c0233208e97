// RUN: sluice-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @division_is_total
// CHECK-DAG: dense<[-1, -2147483648, -2]>
// CHECK-DAG: dense<[5, 0, -1]>
func.func @division_is_total() -> (tensor<3xi32>, tensor<3xi32>) {
  %x = stablehlo.constant dense<[5, -2147483648, -7]> : tensor<3xi32>
  %y = stablehlo.constant dense<[0, -1, 3]> : tensor<3xi32>
  %0 = stablehlo.divide %x, %y : tensor<3xi32>
  %1 = stablehlo.remainder %x, %y : tensor<3xi32>
  return %0, %1 : tensor<3xi32>, tensor<3xi32>
}

// CHECK-LABEL: @gather_moves_slices_to_fit
// CHECK: dense<{{\[\[}}0, 1], [2, 3], [3, 4]]>
func.func @gather_moves_slices_to_fit() -> tensor<3x2xi32> {
  %x = stablehlo.iota dim = 0 : tensor<5xi32>
  %starts = stablehlo.constant dense<[-4, 2, 9]> : tensor<3xi32>
  %0 = "stablehlo.gather"(%x, %starts) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2>}> : (tensor<5xi32>, tensor<3xi32>) -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}

// CHECK-LABEL: @total_order
// CHECK: dense<[true, true, false]>
func.func @total_order() -> tensor<3xi1> {
  %x = stablehlo.constant dense<[-0.0, 0x7F800000, -1.0]> : tensor<3xf32>
  %y = stablehlo.constant dense<[0.0, 0x7FC00000, -2.0]> : tensor<3xf32>
  %0 = stablehlo.compare LT, %x, %y, TOTALORDER : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

// CHECK-LABEL: @cholesky
// CHECK: dense<{{\[\[}}2.000000e+00, 1.000000e+00], [0.000000e+00, 3.000000e+00]]>
func.func @cholesky() -> tensor<2x2xf32> {
  %a = stablehlo.constant dense<[[4.0, 2.0], [2.0, 10.0]]> : tensor<2x2xf32>
  %0 = stablehlo.cholesky %a : tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: @batch_norm
// CHECK-DAG: dense<{{\[\[}}7.000000e+00], [1.300000e+01]]>
// CHECK-DAG: dense<4.000000e+00> : tensor<1xf32>
func.func @batch_norm() -> (tensor<2x1xf32>, tensor<1xf32>) {
  %x = stablehlo.constant dense<[[1.0], [5.0]]> : tensor<2x1xf32>
  %scale = stablehlo.constant dense<3.0> : tensor<1xf32>
  %offset = stablehlo.constant dense<10.0> : tensor<1xf32>
  %0:3 = "stablehlo.batch_norm_training"(%x, %scale, %offset) <{epsilon = 0.0 : f32, feature_index = 1 : i64}> : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>)
  return %0#0, %0#2 : tensor<2x1xf32>, tensor<1xf32>
}

// RUN: sluice-opt %s --split-input-file --tfl-get-arithmetic-count | FileCheck %s

// Each of the 6 outputs takes 5 products, 5 sums and the bias.
// CHECK: tfl.fully_connected{{.*}}_arithmetic_count = 66
func.func @dense(%x: tensor<2x5xf32>, %w: tensor<3x5xf32>, %b: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.fully_connected"(%x, %w, %b) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<2x5xf32>, tensor<3x5xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

// CHECK: tfl.tanh{{.*}}_arithmetic_count = -1
// CHECK-NOT: _arithmetic_count
func.func @unknown(%x: tensor<?xf32>) -> tensor<1xi32> {
  %0 = "tfl.tanh"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "tfl.shape"(%0) : (tensor<?xf32>) -> tensor<1xi32>
  return %1 : tensor<1xi32>
}

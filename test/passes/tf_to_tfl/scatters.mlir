// RUN: sluice-opt %s --split-input-file --tfl-legalize-tf --check-numerics 2>&1 | FileCheck %s --implicit-check-not=warning

// CHECK-LABEL: func @subtract
// CHECK: %[[SUMS:.*]] = "tfl.scatter_nd"
// CHECK: tfl.sub %arg0, %[[SUMS]]
func.func @subtract(%x: tensor<?x2xf32>, %rows: tensor<2x2xf32>) -> tensor<?x2xf32> {
  %indices = "tf.Const"() <{value = dense<0> : tensor<2x1xi64>}> : () -> tensor<2x1xi64>
  %0 = "tf.TensorScatterSub"(%x, %indices, %rows) : (tensor<?x2xf32>, tensor<2x1xi64>, tensor<2x2xf32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// -----

// The last update of a repeated index counts.
// CHECK-LABEL: func @update
// CHECK: %[[WINNERS:.*]] = "tfl.unsorted_segment_max"
// CHECK: "tfl.gather"(%{{.*}}, %[[WINNERS]])
func.func @update(%x: tensor<?x3x2xf32>, %rows: tensor<3x2xf32>) -> tensor<?x3x2xf32> {
  %indices = "tf.Const"() <{value = dense<[[0, 2], [0, 0], [0, 2]]> : tensor<3x2xi32>}> : () -> tensor<3x2xi32>
  %0 = "tf.TensorScatterUpdate"(%x, %indices, %rows) : (tensor<?x3x2xf32>, tensor<3x2xi32>, tensor<3x2xf32>) -> tensor<?x3x2xf32>
  return %0 : tensor<?x3x2xf32>
}

// CHECK-LABEL: func private @one_scalar_for_all
// CHECK: tf.TensorScatterUpdate
func.func private @one_scalar_for_all(%x: tensor<3x2xf32>, %indices: tensor<2x1xi32>, %value: tensor<f32>) -> tensor<3x2xf32> {
  %0 = "tf.TensorScatterUpdate"(%x, %indices, %value) : (tensor<3x2xf32>, tensor<2x1xi32>, tensor<f32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

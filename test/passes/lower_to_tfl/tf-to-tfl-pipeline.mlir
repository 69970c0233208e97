// RUN: sluice-opt %s --split-input-file --tf-to-tfl-pipeline --check-numerics | FileCheck %s

// CHECK-LABEL: func @main
// CHECK: "tfl.fully_connected"(%arg0, {{.*}}fused_activation_function = "RELU"
// CHECK-NEXT: return
func.func @main(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %b = "tf.Const"() <{value = dense<[0.5, -0.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tf.MatMul"(%x, %w) : (tensor<?x2xf32>, tensor<2x2xf32>) -> tensor<?x2xf32>
  %1 = "tf.BiasAdd"(%0, %b) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %2 = "tf.Relu"(%1) : (tensor<?x2xf32>) -> tensor<?x2xf32>
  return %2 : tensor<?x2xf32>
}

// -----

// The last window ends before the last column, which XNNPACK gets wrong as SAME.
// CHECK-LABEL: func @short_window
// CHECK: tfl.pad
// CHECK: tfl.conv_2d{{.*}}"VALID"
func.func @short_window(%x: tensor<1x3x2x1xf32>, %w: tensor<2x1x1x1xf32>) -> tensor<1x2x1x1xf32> {
  %0 = "tf.Conv2D"(%x, %w) <{padding = "SAME", strides = [1, 2, 2, 1]}> : (tensor<1x3x2x1xf32>, tensor<2x1x1x1xf32>) -> tensor<1x2x1x1xf32>
  return %0 : tensor<1x2x1x1xf32>
}

// RUN: sluice-opt %s --split-input-file --quant-prepare-lifting --check-numerics | FileCheck %s

// CHECK-LABEL: func @scale_and_shift
// CHECK: %[[WEIGHTS:.*]] = "tf.Const"() <{value = dense<{{\[\[}}2.000000e+00, 1.000000e+00], [6.000000e+00, 2.000000e+00]]>
// CHECK: %[[PRODUCT:.*]] = "tf.MatMul"(%arg0, %[[WEIGHTS]])
// CHECK: %[[BIAS:.*]] = "tf.Const"() <{value = dense<[4.000000e+00, 2.500000e-01]>
// CHECK: %[[SUM:.*]] = "tf.BiasAdd"(%[[PRODUCT]], %[[BIAS]])
// CHECK: return %[[SUM]]
func.func @scale_and_shift(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %c = "tf.Const"() <{value = dense<[2.0, 0.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tf.MatMul"(%x, %w) : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %1 = "tf.AddV2"(%0, %c) : (tensor<1x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  %2 = "tf.Mul"(%c, %1) : (tensor<2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>
  return %2 : tensor<1x2xf32>
}

// -----

!v = tensor<4xf32>
!image = tensor<1x3x3x4xf32>

// CHECK-LABEL: func @normalized_depthwise
// CHECK: "tf.DepthwiseConv2dNative"
// CHECK-NOT: FusedBatchNorm
// CHECK: "tf.BiasAdd"
func.func @normalized_depthwise(%x: tensor<1x3x3x2xf32>) -> !image {
  %w = "tf.Const"() <{value = dense<[[[[1.0, 2.0], [3.0, 4.0]]]]> : tensor<1x1x2x2xf32>}> : () -> tensor<1x1x2x2xf32>
  %a = "tf.Const"() <{value = dense<[2.0, 0.5, 3.0, 7.0]> : !v}> : () -> !v
  %b = "tf.Const"() <{value = dense<[1.0, 4.0, 9.0, 0.25]> : !v}> : () -> !v
  %0 = "tf.DepthwiseConv2dNative"(%x, %w) <{padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x3x3x2xf32>, tensor<1x1x2x2xf32>) -> !image
  %1:6 = "tf.FusedBatchNormV3"(%0, %a, %b, %a, %b) <{epsilon = 0.01 : f32, is_training = false}> : (!image, !v, !v, !v, !v) -> (!image, !v, !v, !v, !v, tensor<*xf32>)
  return %1#0 : !image
}

// -----

// A factor for each row is none for each channel, and a constant less x is no shift.
// CHECK-LABEL: func @not_by_channel
// CHECK-NOT: BiasAdd
func.func @not_by_channel(%x: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %rows = "tf.Const"() <{value = dense<[[2.0], [0.5]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.MatMul"(%x, %w) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "tf.Mul"(%0, %rows) : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  %2 = "tf.MatMul"(%x, %w) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %3 = "tf.Sub"(%one, %2) : (tensor<f32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %1, %3 : tensor<2x2xf32>, tensor<2x2xf32>
}

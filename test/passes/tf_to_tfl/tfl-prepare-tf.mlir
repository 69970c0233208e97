// RUN: sluice-opt %s --split-input-file --tfl-prepare-tf --check-numerics | FileCheck %s

// CHECK-LABEL: func @convolution
// CHECK-DAG: %[[FILTER:.*]] = arith.constant dense<{{.*}}> : tensor<2x1x1x1xf32>
// CHECK-DAG: %[[BIAS:.*]] = arith.constant dense<0.{{.*}}> : tensor<2xf32>
// CHECK: "tfl.conv_2d"(%arg0, %[[FILTER]], %[[BIAS]])
// CHECK-NEXT: return
func.func @convolution(%x: tensor<1x4x4x1xf32>) -> tensor<1x4x4x2xf32> {
  %filter = "tf.Const"() <{value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
  %0 = "tf.Conv2D"(%x, %filter) <{padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x4x4x1xf32>, tensor<1x1x1x2xf32>) -> tensor<1x4x4x2xf32>
  %1 = "tf.Identity"(%0) : (tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  return %1 : tensor<1x4x4x2xf32>
}

// -----

// The masks of x[..., :2, 1:] move with their entries.
// CHECK-LABEL: func @ellipsis
// CHECK: "tf.StridedSlice"{{.*}}begin_mask = 7 : i64, ellipsis_mask = 0 : i64, end_mask = 11 : i64
func.func @ellipsis(%x: tensor<2x2x3x4xf32>) -> tensor<2x2x2x3xf32> {
  %begin = arith.constant dense<[0, 0, 1]> : tensor<3xi32>
  %end = arith.constant dense<[0, 2, 0]> : tensor<3xi32>
  %strides = arith.constant dense<1> : tensor<3xi32>
  %0 = "tf.StridedSlice"(%x, %begin, %end, %strides) <{begin_mask = 2, ellipsis_mask = 1, end_mask = 4}> : (tensor<2x2x3x4xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<2x2x2x3xf32>
  return %0 : tensor<2x2x2x3xf32>
}

// -----

!v = tensor<3xf32>
// CHECK-LABEL: func @channels_first
// CHECK: "tf.Mul"{{.*}}tensor<3x1x1xf32>
// CHECK-NOT: FusedBatchNorm
func.func @channels_first(%x: tensor<2x3x2x3xf32>, %scale: !v, %offset: !v) -> tensor<2x3x2x3xf32> {
  %0:6 = "tf.FusedBatchNormV3"(%x, %scale, %offset, %scale, %scale) <{data_format = "NCHW", is_training = true}> : (tensor<2x3x2x3xf32>, !v, !v, !v, !v) -> (tensor<2x3x2x3xf32>, !v, !v, !v, !v, tensor<*xf32>)
  return %0#0 : tensor<2x3x2x3xf32>
}

// -----

// CHECK-LABEL: func @fake_quantization
// CHECK: %[[FAKE:.*]] = "tf.FakeQuantWithMinMaxArgs"(%arg0)
// CHECK: "tfl.quantize"(%[[FAKE]]) <{qtype = tensor<4x!quant.uniform<u8:f32, 1.000000e+00:55>>}>
// CHECK: "tfl.dequantize"
func.func @fake_quantization(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.FakeQuantWithMinMaxArgs"(%x) <{min = -55.0 : f32, max = 200.0 : f32}> : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func @fake_quantization_without_range
// CHECK: %[[MOVED:.*]] = "tf.Reshape"(%arg0,
// CHECK: %[[FAKE:.*]] = "tf.FakeQuantWithMinMaxVars"(%[[MOVED]], %arg1, %arg2)
// CHECK: return %[[FAKE]]
func.func @fake_quantization_without_range(%x: tensor<4xf32>, %min: tensor<f32>, %max: tensor<f32>) -> tensor<2x2xf32> {
  %sizes = arith.constant dense<2> : tensor<2xi32>
  %0 = "tf.FakeQuantWithMinMaxVars"(%x, %min, %max) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  %1 = "tf.Reshape"(%0, %sizes) : (tensor<4xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// -----

// The last window may stop short of the edge, so the padding is computed.
// CHECK-LABEL: @window_smaller_than_stride
// CHECK: "tf.Pad"{{.*}} -> tensor<1x?x?x1xf32>
// CHECK: "tfl.conv_2d"
// CHECK-SAME: padding = "VALID"
func.func @window_smaller_than_stride(%x: tensor<1x?x?x1xf32>, %w: tensor<3x2x1x2xf32>) -> tensor<1x?x?x2xf32> {
  %0 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 4, 3, 1]}
      : (tensor<1x?x?x1xf32>, tensor<3x2x1x2xf32>) -> tensor<1x?x?x2xf32>
  return %0 : tensor<1x?x?x2xf32>
}

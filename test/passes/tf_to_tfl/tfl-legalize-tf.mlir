// RUN: sluice-opt %s --split-input-file --tfl-legalize-tf --check-numerics | FileCheck %s

// CHECK-LABEL: func @dense
// CHECK: %[[PRODUCT:.*]] = "tfl.fully_connected"(%arg0, %arg1, %{{.*}})
// CHECK: "tfl.logistic"(%[[PRODUCT]])
func.func @dense(%x: tensor<2x3xf32>, %w: tensor<4x3xf32>) -> tensor<2x4xf32> {
  %0 = "tf.MatMul"(%x, %w) <{transpose_b = true}> : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
  %1 = "tf.Sigmoid"(%0) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: func @no_kernel
// CHECK-NEXT: tf.Cos
// CHECK-NEXT: return
func.func @no_kernel(%x: tensor<2xf64>) -> tensor<2xf64> {
  %0 = "tf.Cos"(%x) : (tensor<2xf64>) -> tensor<2xf64>
  return %0 : tensor<2xf64>
}

// -----

// CHECK-LABEL: func @wide_bounds
// CHECK: "tfl.minimum"(%arg1
// CHECK: dense<2147483647> : tensor<1xi32>
// CHECK: tfl.strided_slice
func.func @wide_bounds(%x: tensor<6xf32>, %begin: tensor<1xi64>) -> tensor<?xf32> {
  %end = arith.constant dense<9223372036854775807> : tensor<1xi64>
  %one = arith.constant dense<1> : tensor<1xi64>
  %0 = "tf.StridedSlice"(%x, %begin, %end, %one) : (tensor<6xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @high_rank
// CHECK-COUNT-2: tfl.broadcast_to
// CHECK: tfl.less
func.func @high_rank(%a: tensor<2x1x1x1x1xf32>, %b: tensor<3xf32>) -> tensor<2x1x1x1x3xi1> {
  %0 = "tf.Less"(%a, %b) : (tensor<2x1x1x1x1xf32>, tensor<3xf32>) -> tensor<2x1x1x1x3xi1>
  return %0 : tensor<2x1x1x1x3xi1>
}

// -----

!t = tensor<4xf32>
// CHECK-LABEL: func @extreme_arguments
// CHECK-NOT: "tf.
func.func @extreme_arguments() -> (!t, !t) {
  %x = arith.constant dense<[1.0e-20, -0.5, 240.0, 3.0e38]> : !t
  %0 = "tf.Softplus"(%x) : (!t) -> !t
  %1 = "tf.Log1p"(%x) : (!t) -> !t
  return %0, %1 : !t, !t
}

// -----

// CHECK-LABEL: func @unpadded_suppression
// CHECK: tfl.non_max_suppression_v4
// CHECK: tfl.slice
func.func @unpadded_suppression(%boxes: tensor<3x4xf32>, %scores: tensor<3xf32>) -> tensor<?xi32> {
  %count = arith.constant dense<5> : tensor<i32>
  %half = arith.constant dense<0.5> : tensor<f32>
  %0 = "tf.NonMaxSuppressionV3"(%boxes, %scores, %count, %half, %half) : (tensor<3x4xf32>, tensor<3xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// -----

// Volumes are pooled over their height and width, and then over their depth.
// CHECK-LABEL: func @pool_volumes
// CHECK: "tfl.average_pool_2d"{{.*}} -> tensor<?x2x3x2xf32>
// CHECK: "tfl.average_pool_2d"{{.*}} -> tensor<?x3x6x2xf32>
// CHECK-COUNT-2: "tfl.max_pool_2d"
func.func @pool_volumes(%x: tensor<?x5x4x3x2xf32>) -> (tensor<?x3x2x3x2xf32>, tensor<?x2x2x2x2xf32>) {
  %0 = "tf.AvgPool3D"(%x) <{ksize = [1, 3, 3, 2, 1], strides = [1, 2, 2, 1, 1], padding = "SAME"}> : (tensor<?x5x4x3x2xf32>) -> tensor<?x3x2x3x2xf32>
  %1 = "tf.MaxPool3D"(%x) <{ksize = [1, 2, 2, 2, 1], strides = [1, 2, 2, 1, 1], padding = "VALID"}> : (tensor<?x5x4x3x2xf32>) -> tensor<?x2x2x2x2xf32>
  return %0, %1 : tensor<?x3x2x3x2xf32>, tensor<?x2x2x2x2xf32>
}

// -----

// The kernels need a block for each spatial axis, and for no other. The one for
// Fourier transforms is wrong for rows of one element.
// CHECK-LABEL: func @kernel_limits
// CHECK: "tfl.space_to_batch_nd"{{.*}}tensor<2xi32>, tensor<2x2xi32>
// CHECK: "tf.BatchToSpaceND"
// CHECK: "tf.RFFT2D"
func.func @kernel_limits(%x: tensor<1x4x3x2xf32>, %y: tensor<2x3xf32>) -> (tensor<2x3x3x2xf32>, tensor<1x4xf32>, tensor<1x1xcomplex<f32>>) {
  %block = arith.constant dense<2> : tensor<1xi32>
  %amounts = arith.constant dense<1> : tensor<1x2xi32>
  %lengths = arith.constant dense<1> : tensor<2xi32>
  %0 = "tf.SpaceToBatchND"(%x, %block, %amounts) : (tensor<1x4x3x2xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<2x3x3x2xf32>
  %1 = "tf.BatchToSpaceND"(%y, %block, %amounts) : (tensor<2x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<1x4xf32>
  %2 = "tf.RFFT2D"(%y, %lengths) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<1x1xcomplex<f32>>
  return %0, %1, %2 : tensor<2x3x3x2xf32>, tensor<1x4xf32>, tensor<1x1xcomplex<f32>>
}

// -----

// CHECK-LABEL: func.func @concat_scalars(
// CHECK: "tf.ConcatV2"
func.func @concat_scalars(%x: tensor<f32>, %y: tensor<f32>) -> tensor<2xf32> {
  %axis = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.ConcatV2"(%x, %y, %axis) : (tensor<f32>, tensor<f32>, tensor<i32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

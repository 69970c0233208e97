// RUN: sluice-opt %s --split-input-file --tf-gpu-op-fusion --check-numerics | FileCheck %s

!image = tensor<1x2x2x3xf32>
!stat = tensor<3xf32>
// CHECK-LABEL: func.func @residual(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x2x2x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<1x2x2x3xf32>, %[[ARG2:[^ ,:]+]]: tensor<3xf32>) -> tensor<1x2x2x3xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<3xf32>}> : () -> tensor<3xf32>
// CHECK-NEXT:   %[[FUSED_BATCH_NORM_EX:[^ ,:]+]], %[[FUSED_BATCH_NORM_EX_2:[^ ,:]+]], %[[FUSED_BATCH_NORM_EX_3:[^ ,:]+]], %[[FUSED_BATCH_NORM_EX_4:[^ ,:]+]], %[[FUSED_BATCH_NORM_EX_5:[^ ,:]+]], %[[FUSED_BATCH_NORM_EX_6:[^ ,:]+]] = "tf._FusedBatchNormEx"(%[[ARG0]], %[[ARG2]], %[[ARG2]], %[[ARG2]], %[[CONST]], %[[ARG1]]) <{activation_mode = "Relu", data_format = "NHWC", epsilon = 9.99999974E-5 : f32, exponential_avg_factor = 1.000000e+00 : f32, is_training = false}> : (tensor<1x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<1x2x2x3xf32>) -> (tensor<1x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<*xf32>)
// CHECK-NEXT:   return %[[FUSED_BATCH_NORM_EX]] : tensor<1x2x2x3xf32>
// CHECK-NEXT: }
func.func @residual(%x: !image, %skip: !image, %s: !stat) -> !image {
  %variance = "tf.Const"() {value = dense<2.0> : tensor<3xf32>} : () -> tensor<3xf32>
  %0:6 = "tf.FusedBatchNormV3"(%x, %s, %s, %s, %variance) {is_training = false}
      : (!image, !stat, !stat, !stat, !stat) -> (!image, !stat, !stat, !stat, !stat, tensor<*xf32>)
  %1 = "tf.AddV2"(%skip, %0#0) : (!image, !image) -> !image
  %2 = "tf.Relu"(%1) : (!image) -> !image
  return %2 : !image
}

// RUN: sluice-opt %s --tf-quantize-pipeline='calibration-data=%S/../quantize/Inputs/samples.npy' | FileCheck %s
// RUN: sluice-opt %s --tf-quantize-pipeline='calibration-data=%S/../quantize/Inputs/samples.npy' --check-numerics 2>&1 | FileCheck %s --check-prefix=LOSS
// RUN: not sluice-opt %s --tf-quantize-pipeline 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not sluice-opt %s --tf-quantize-pipeline='mode=weight-only calibration-data=x.npy' 2>&1 | FileCheck %s --check-prefix=NEEDLESS

// LOSS: remark: 'tf.Relu' has a signal-to-noise ratio of
// MISSING: error: there is no calibration data for input 0
// NEEDLESS: error: only the mode 'int8' takes calibration data

// CHECK-LABEL: func @main
// CHECK: "tf.PartitionedCall"({{.*}}@quantized_matmul_with_bias_and_relu_fn_1}> : (tensor<1x2xi8>, tensor<2x2xi8>, tensor<2xf32>) -> tensor<1x2xf32>
func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, -127.0], [63.5, 2.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %b = "tf.Const"() <{value = dense<[300.0, 400.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tf.MatMul"(%x, %w) : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %1 = "tf.AddV2"(%0, %b) : (tensor<1x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  %2 = "tf.Relu"(%1) : (tensor<1x2xf32>) -> tensor<1x2xf32>
  return %2 : tensor<1x2xf32>
}

// RUN: sluice-opt %s --quant-calibrate-composite-functions='algorithm=min-max data=%S/../quantize/Inputs/samples.npy' | FileCheck %s

// CHECK-LABEL: func @main
// CHECK-NEXT: %[[STATS:.*]] = "quantfork.stats"(%arg0) <{layerStats = dense<[-1.000000e+00, 1.000000e+00]>
// CHECK: "tf.PartitionedCall"(%[[STATS]],
// CHECK-NOT: quantfork.stats
func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, -127.0], [63.5, 2.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %0 = "tf.PartitionedCall"(%x, %w) <{f = @composite_matmul_fn_1}> {_tfl_quant_trait = "fully_quantizable"} : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
func.func private @composite_matmul_fn_1(%x: tensor<1x2xf32>, %w: tensor<2x2xf32>) -> tensor<1x2xf32> attributes {tf_quant.composite_function} {
  %0 = "tf.MatMul"(%x, %w) <{transpose_b = true}> {attr_map = "0:transpose_a,1:transpose_b"} : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

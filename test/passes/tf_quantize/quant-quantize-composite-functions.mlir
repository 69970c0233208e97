// RUN: sluice-opt %s --split-input-file --quant-quantize-composite-functions | FileCheck %s
// RUN: sluice-opt %s --split-input-file --quant-quantize-composite-functions='mode=weight-only min-elements-for-weights=4' | FileCheck %s --check-prefix=WEIGHTS
// RUN: sluice-opt %s --split-input-file --quant-quantize-composite-functions='mode=dynamic-range min-elements-for-weights=4' | FileCheck %s --check-prefix=DYNAMIC
// RUN: not sluice-opt %s --split-input-file --quant-quantize-composite-functions=mode=int4 2>&1 | FileCheck %s --check-prefix=MODE

// MODE: error: there is no mode 'int4'

// CHECK-LABEL: func @main
// CHECK: %[[X:.*]] = "tf.Cast"({{.*}} -> tensor<1x2xi8>
// CHECK: %[[W:.*]] = "tf.Const"() <{value = dense<{{\[\[}}1, -127], [127, 4]]> : tensor<2x2xi8>
// CHECK: "tf.PartitionedCall"(%[[X]], %[[W]]) {{.*}}@quantized_matmul_fn_1
// CHECK: func private @quantized_matmul_fn_1(%arg0: tensor<1x2xi8>, %arg1: tensor<2x2xi8>) -> tensor<1x2xf32>
// CHECK: dense<-128> : tensor<i32>
// CHECK: dense<[2.000000e+00, 1.000000e+00]>
// CHECK: "tf.MatMul"({{.*}}transpose_b = true{{.*}} -> tensor<1x2xi32>
// CHECK-NOT: @composite

// WEIGHTS: func private @quantized_matmul_fn_1(%arg0: tensor<1x2xf32>, %arg1: tensor<2x2xi8>)
// WEIGHTS: dense<{{\[\[}}1.000000e+00], [5.000000e-01]]>
// WEIGHTS: "tf.MatMul"(%arg0, {{.*}} -> tensor<1x2xf32>

// DYNAMIC: func private @quantized_matmul_fn_1(%arg0: tensor<1x2xf32>, %arg1: tensor<2x2xi8>)
// DYNAMIC: "tf.Min"
// DYNAMIC: "tf.MatMul"({{.*}} -> tensor<1x2xi32>
func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %0 = "quantfork.stats"(%x) <{layerStats = dense<[0.0, 510.0]> : tensor<2xf32>}> : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %w = "tf.Const"() <{value = dense<[[1.0, -127.0], [63.5, 2.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %1 = "tf.PartitionedCall"(%0, %w) <{f = @composite_matmul_fn_1}> {_tfl_quant_trait = "fully_quantizable"} : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  return %1 : tensor<1x2xf32>
}
func.func private @composite_matmul_fn_1(%x: tensor<1x2xf32>, %w: tensor<2x2xf32>) -> tensor<1x2xf32> attributes {tf_quant.composite_function} {
  %0 = "tf.MatMul"(%x, %w) <{transpose_b = true}> {attr_map = "0:transpose_a,1:transpose_b"} : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// -----

// Integers pass from one quantized function to the next, which share their
// weights. A product whose input has no range stays in floats.
// CHECK-LABEL: func @chain
// CHECK: %[[FIRST:.*]] = "tf.PartitionedCall"(%{{.*}}, %[[W:[a-z_0-9]*]]) {{.*}} -> tensor<1x2xi8>
// CHECK-NEXT: %[[SECOND:.*]] = "tf.PartitionedCall"(%[[FIRST]], %[[W]]) {{.*}} -> tensor<1x2xf32>
// CHECK-NEXT: "tf.PartitionedCall"(%[[SECOND]], {{.*}}@composite_matmul_fn_1
func.func @chain(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, -127.0], [63.5, 2.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %0 = "quantfork.stats"(%x) <{layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>}> : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %1 = "tf.PartitionedCall"(%0, %w) <{f = @composite_matmul_fn_1}> {_tfl_quant_trait = "fully_quantizable"} : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %2 = "quantfork.stats"(%1) <{layerStats = dense<[-128.0, 128.0]> : tensor<2xf32>}> : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %3 = "tf.PartitionedCall"(%2, %w) <{f = @composite_matmul_fn_1}> {_tfl_quant_trait = "fully_quantizable"} : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %4 = "tf.PartitionedCall"(%3, %w) <{f = @composite_matmul_fn_1}> {_tfl_quant_trait = "fully_quantizable"} : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  return %4 : tensor<1x2xf32>
}
func.func private @composite_matmul_fn_1(%x: tensor<1x2xf32>, %w: tensor<2x2xf32>) -> tensor<1x2xf32> attributes {tf_quant.composite_function} {
  %0 = "tf.MatMul"(%x, %w) <{transpose_b = true}> {attr_map = "0:transpose_a,1:transpose_b"} : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// RUN: sluice-opt %s --tf-to-tfl-pipeline --check-numerics | FileCheck %s

// Each op leaves one pair with its own levels, also where the pair is moved.
// CHECK-LABEL: func @main
// CHECK: "tfl.minimum"
// CHECK: "tfl.quantize"{{.*}}u8<0:31>:f32, 1.250000e-01:8>
// CHECK-NOT: "tfl.quantize"
// CHECK: "tfl.transpose"
// CHECK: "tfl.quantize"{{.*}}u8<0:7>:f32:0, {2.500000e-01:4,5.000000e-01:2}>
// CHECK-NOT: "tfl.quantize"
func.func @main(%x: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2x3xf32>) {
  %min = "tf.Const"() <{value = dense<-1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %max = "tf.Const"() <{value = dense<[0.75, 2.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %order = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.FakeQuantWithMinMaxArgs"(%x) <{min = -1.0 : f32, max = 2.875 : f32, num_bits = 5}> : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %1 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%x, %min, %max) <{num_bits = 3}> : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %2 = "tf.Transpose"(%1, %order) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0, %2 : tensor<3x2xf32>, tensor<2x3xf32>
}

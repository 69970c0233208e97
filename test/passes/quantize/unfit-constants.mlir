// RUN: sluice-opt %s --tfl-quantize-pipeline=mode=float16 | FileCheck %s

// In f16, the epsilon would be 0 and the offset 65504.
// CHECK-DAG: dense<9.99999996E-13> : tensor<2xf32>
// CHECK-DAG: dense<1.000000e+06> : tensor<2xf32>
// CHECK-DAG: dense<3.000000e+00> : tensor<2xf16>
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %epsilon = arith.constant dense<1.0e-12> : tensor<2xf32>
  %scale = arith.constant dense<3.0> : tensor<2xf32>
  %offset = arith.constant dense<1.0e6> : tensor<2xf32>
  %0 = tfl.add %x, %epsilon {fused_activation_function = "NONE"} : tensor<2xf32>
  %1 = tfl.mul %0, %scale {fused_activation_function = "NONE"} : tensor<2xf32>
  %2 = tfl.add %1, %offset {fused_activation_function = "NONE"} : tensor<2xf32>
  return %2 : tensor<2xf32>
}

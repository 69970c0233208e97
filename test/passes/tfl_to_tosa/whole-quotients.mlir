// RUN: sluice-opt %s --tfl-legalize-to-tosa | sluice-run - | FileCheck %s

// In f32, 41 times its reciprocal is less than 1.
// CHECK: dense<[1.000000e+00, 2.000000e+00]>
func.func @main() -> tensor<2xf32> {
  %x = arith.constant dense<[41.0, 82.0]> : tensor<2xf32>
  %y = arith.constant dense<41.0> : tensor<2xf32>
  %0 = tfl.div %x, %y {fused_activation_function = "NONE"} : tensor<2xf32>
  %1 = "tfl.floor"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// RUN: sluice-run %s | FileCheck %s

// Compiled code keeps what 1 + x would lose.
// CHECK: dense<[1.000000e-10, 2.000000e-10]>
func.func @main() -> tensor<2xf32> {
  %x = arith.constant dense<[1.0e-10, 2.0e-10]> : tensor<2xf32>
  %0 = math.expm1 %x : tensor<2xf32>
  %1 = math.log1p %0 : tensor<2xf32>
  return %1 : tensor<2xf32>
}

// RUN: sluice-opt %s --tfl-legalize-to-tosa -o %t.mlir
// RUN: FileCheck %s --input-file=%t.mlir --check-prefix=TOSA
// RUN: sluice-run %s | FileCheck %s
// RUN: sluice-run %t.mlir | FileCheck %s

// tosa.pow gets only operands for which it is defined, and no whole constant.
// TOSA: %[[SIZE:.*]] = tosa.abs
// TOSA: %[[BASE:.*]] = tosa.select %{{.*}}, %[[SIZE]],
// TOSA: tosa.pow %[[BASE]],
// TOSA-NOT: tosa.pow

// CHECK: dense<[-8.000000e+00, 2.500000e-01, 0x{{[7F]}}FC00000, 1.000000e+00, 0xFF800000, 0.000000e+00, 1.000000e+00, 0x7F800000]>
// CHECK: dense<[-8.000000e+00, -8.000000e+00, -8.000000e+00, 0.000000e+00, -0.000000e+00, 1.250000e-01, -1.000000e+00, 0xFF800000]>
func.func @main() -> (tensor<8xf32>, tensor<8xf32>) {
  %x = arith.constant dense<[-2.0, -2.0, -2.0, 0.0, -0.0, 0.5, -1.0, 0xFF800000]> : tensor<8xf32>
  %y = arith.constant dense<[3.0, -2.0, 0.5, 0.0, -1.0, 0x7F800000, 0x7F800000, 0.5]> : tensor<8xf32>
  %three = arith.constant dense<3.0> : tensor<f32>
  %0 = tfl.pow %x, %y : tensor<8xf32>
  %1 = tfl.pow(%x, %three) : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  return %0, %1 : tensor<8xf32>, tensor<8xf32>
}

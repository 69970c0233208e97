// RUN: sluice-opt %s --xla-legalize-tf=device-type=XLA_CPU_JIT | FileCheck %s

// CHECK-LABEL: func.func @decomposed(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[SUBTRACT:[^ ,:]+]] = stablehlo.subtract %[[ARG0]], %[[ARG1]] : tensor<2xf32>
// CHECK-NEXT:   %[[MULTIPLY:[^ ,:]+]] = stablehlo.multiply %[[SUBTRACT]], %[[SUBTRACT]] : tensor<2xf32>
// CHECK-NEXT:   return %[[MULTIPLY]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @decomposed(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.SquaredDifference"(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

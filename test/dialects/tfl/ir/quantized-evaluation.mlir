// RUN: sluice-run %s | FileCheck %s

!half = !quant.uniform<i8:f32, 0.5:-3>
!unit = !quant.uniform<i8:f32, 1.0>
!sum = !quant.uniform<i32:f32, 0.5>

// Ties round away from zero, and values saturate.
// CHECK: dense<{{\[\[}}-4, -2, 2, 127]]> : tensor<1x4xi8>
// CHECK: dense<{{\[\[}}0, 1, 5, 6]]> : tensor<1x4xi8>
// CHECK: dense<9> : tensor<1x1xi8>
// Padding is the zero point.
// CHECK: dense<{{\[\[}}-3, -4, -2, 2, 127]]> : tensor<1x5xi8>
func.func @main() -> (tensor<1x4x!half>, tensor<1x4x!unit>, tensor<1x1x!unit>, tensor<1x5x!half>) {
  %real = arith.constant dense<[[-0.25, 0.25, 2.5, 900.0]]> : tensor<1x4xf32>
  %x = "tfl.quantize"(%real) {qtype = tensor<1x4x!half>} : (tensor<1x4xf32>) -> tensor<1x4x!half>
  %twice = "tfl.add"(%x, %x) {fused_activation_function = "RELU6"} : (tensor<1x4x!half>, tensor<1x4x!half>) -> tensor<1x4x!unit>
  %filter = "tfl.pseudo_qconst"() {qtype = tensor<1x4x!unit>, value = dense<[[1, 2, 3, 0]]> : tensor<1x4xi8>} : () -> tensor<1x4x!unit>
  %bias = "tfl.pseudo_qconst"() {qtype = tensor<1x!sum>, value = dense<2> : tensor<1xi32>} : () -> tensor<1x!sum>
  %dot = "tfl.fully_connected"(%x, %filter, %bias) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x4x!half>, tensor<1x4x!unit>, tensor<1x!sum>) -> tensor<1x1x!unit>
  %edges = arith.constant dense<[[0, 0], [1, 0]]> : tensor<2x2xi32>
  %padded = "tfl.pad"(%x, %edges) : (tensor<1x4x!half>, tensor<2x2xi32>) -> tensor<1x5x!half>
  return %x, %twice, %dot, %padded : tensor<1x4x!half>, tensor<1x4x!unit>, tensor<1x1x!unit>, tensor<1x5x!half>
}

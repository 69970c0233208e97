// RUN: sluice-opt %s --split-input-file --tfl-optimize-functional-ops --check-numerics | FileCheck %s

// CHECK-LABEL: func @main
// CHECK-NEXT: "tf.Neg"(%arg0)
// CHECK-NEXT: return
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %no = arith.constant dense<false> : tensor<i1>
  %0 = "tf.If"(%no, %x) <{then_branch = @keep, else_branch = @negate, is_stateless = true}> : (tensor<i1>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
func.func private @keep(%x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}
func.func private @negate(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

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

// -----

// Inlining a branch that runs itself would never end.
// CHECK-LABEL: func private @enter
// CHECK: "tf.If"
func.func private @enter(%x: tensor<f32>) -> tensor<f32> {
  %yes = arith.constant dense<true> : tensor<i1>
  %0 = "tf.If"(%yes, %x) <{then_branch = @again, else_branch = @again, is_stateless = false}> : (tensor<i1>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
func.func private @again(%x: tensor<f32>) -> tensor<f32> {
  %yes = arith.constant dense<true> : tensor<i1>
  %0 = "tf.If"(%yes, %x) <{then_branch = @again, else_branch = @again, is_stateless = false}> : (tensor<i1>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

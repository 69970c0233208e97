// RUN: sluice-opt %s --split-input-file --tf-remove-unused-arguments | FileCheck %s

// CHECK: @callee(%arg0: tensor<f32>) -> tensor<f32>
// CHECK: %[[EXP:.*]] = call @callee(%arg1)
// CHECK-NEXT: return %[[EXP]], %arg2
func.func private @callee(%unused: tensor<f32>, %x: tensor<f32>, %echo: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %0 = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
  return %0, %echo : tensor<f32>, tensor<f32>
}
func.func @caller(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %0:2 = call @callee(%a, %b, %c) : (tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return %0#0, %0#1 : tensor<f32>, tensor<f32>
}

// -----

// CHECK: @branch(%arg0: tensor<f32>)
func.func private @branch(%unused: tensor<f32>) {
  return
}
func.func @choose(%p: tensor<i1>, %x: tensor<f32>) {
  "tf.If"(%p, %x) <{then_branch = @branch, else_branch = @branch, is_stateless = true}> : (tensor<i1>, tensor<f32>) -> ()
  return
}

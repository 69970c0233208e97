// RUN: sluice-opt %s --split-input-file --tf-region-control-flow-to-functional --check-numerics | FileCheck %s

// CHECK-LABEL: func.func private @tf.IfRegion_else(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT:   return %[[CONST]] : tensor<2xf32>
// CHECK-NEXT: }
// CHECK-LABEL: func.func private @tf.IfRegion_then(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[EXP:[^ ,:]+]] = "tf.Exp"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[EXP]] : tensor<2xf32>
// CHECK-NEXT: }
// CHECK-LABEL: func.func @choose(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<i1>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT:   %[[IF:[^ ,:]+]] = "tf.If"(%[[ARG0]], %[[ARG1]]) <{else_branch = @tf.IfRegion_else, is_stateless = true, then_branch = @tf.IfRegion_then}> {_xla_propagate_compile_time_consts = true} : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[IF]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @choose(%p: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %zeros = "tf.Const"() {value = dense<0.0> : tensor<2xf32>} : () -> tensor<2xf32>
  %0 = "tf.IfRegion"(%p) ({
    %1 = "tf.Exp"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    "tf.Yield"(%1) : (tensor<2xf32>) -> ()
  }, {
    "tf.Yield"(%zeros) : (tensor<2xf32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// A captured value becomes one more value of the loop.
// CHECK-LABEL: func.func private @doubling_body(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<f32>, %[[ARG1:[^ ,:]+]]: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:   %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[ARG0]], %[[ARG0]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:   return %[[ADD_V2]], %[[ARG1]] : tensor<f32>, tensor<f32>
// CHECK-NEXT: }
// CHECK-LABEL: func.func private @doubling_cond(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<f32>, %[[ARG1:[^ ,:]+]]: tensor<f32>) -> tensor<i1> {
// CHECK-NEXT:   %[[LESS:[^ ,:]+]] = "tf.Less"(%[[ARG0]], %[[ARG1]]) : (tensor<f32>, tensor<f32>) -> tensor<i1>
// CHECK-NEXT:   return %[[LESS]] : tensor<i1>
// CHECK-NEXT: }
// CHECK-LABEL: func.func @double_up_to(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:   %[[WHILE:[^ ,:]+]]:2 = "tf.While"(%[[CONST]], %[[ARG0]]) <{body = @doubling_body, cond = @doubling_cond, is_stateless = false, parallel_iterations = 10 : i64}> {_xla_propagate_compile_time_consts = true} : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT:   return %[[WHILE]]#0 : tensor<f32>
// CHECK-NEXT: }
func.func @double_up_to(%limit: tensor<f32>) -> tensor<f32> {
  %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.WhileRegion"(%one) ({
  ^bb0(%x: tensor<f32>):
    %1 = "tf.Less"(%x, %limit) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    "tf.Yield"(%1, %x) : (tensor<i1>, tensor<f32>) -> ()
  }, {
  ^bb0(%x: tensor<f32>):
    %1 = "tf.AddV2"(%x, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "tf.Yield"(%1) : (tensor<f32>) -> ()
  }) : (tensor<f32>) -> tensor<f32> loc("doubling")
  return %0 : tensor<f32>
}

// -----

// CHECK-LABEL: func.func private @half(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<*xf32>) -> tensor<*xf32> {
// CHECK-NEXT:   return %[[ARG0]] : tensor<*xf32>
// CHECK-NEXT: }
func.func private @half(%x: tensor<*xf32>) -> tensor<*xf32> {
  return %x : tensor<*xf32>
}
// CHECK-LABEL: func.func @plain_calls(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<i1>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>) -> tensor<*xf32> {
// CHECK-NEXT:   %[[IF:[^ ,:]+]] = "tf.If"(%[[ARG0]], %[[ARG1]]) <{else_branch = @half, is_stateless = true, then_branch = @half}> {_xla_propagate_compile_time_consts = true} : (tensor<i1>, tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT:   return %[[IF]] : tensor<*xf32>
// CHECK-NEXT: }
func.func @plain_calls(%p: tensor<i1>, %x: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.IfRegion"(%p) ({
    %1 = "tf.Cast"(%x) : (tensor<2xf32>) -> tensor<*xf32>
    %2 = func.call @half(%1) : (tensor<*xf32>) -> tensor<*xf32>
    "tf.Yield"(%2) : (tensor<*xf32>) -> ()
  }, {
    %1 = "tf.Cast"(%x) : (tensor<2xf32>) -> tensor<*xf32>
    %2 = func.call @half(%1) : (tensor<*xf32>) -> tensor<*xf32>
    "tf.Yield"(%2) : (tensor<*xf32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

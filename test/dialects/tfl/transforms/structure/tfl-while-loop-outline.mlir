// RUN: sluice-opt %s --split-input-file --tfl-while-loop-outline | FileCheck %s

// CHECK: "tfl.while"(%arg0, %arg1)
// CHECK: call @tfl.while_cond
// CHECK: call @tfl.while_body
// CHECK: func private @tfl.while_cond(%arg0: tensor<f32>, %arg1: tensor<f32>)
// CHECK: tfl.less(%arg0, %arg1)
// CHECK: func private @tfl.while_body
// CHECK: arith.constant dense<2.0
// CHECK: return %{{.*}}, %arg1
func.func @double(%x: tensor<f32>, %limit: tensor<f32>) -> tensor<f32> {
  %two = arith.constant dense<2.0> : tensor<f32>
  %0 = "tfl.while"(%x) ({
  ^bb0(%a: tensor<f32>):
    %1 = tfl.less(%a, %limit) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    "tfl.yield"(%1) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<f32>):
    %1 = tfl.mul %a, %two {fused_activation_function = "NONE"} : tensor<f32>
    "tfl.yield"(%1) : (tensor<f32>) -> ()
  }) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

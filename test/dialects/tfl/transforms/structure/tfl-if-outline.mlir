// RUN: sluice-opt %s --split-input-file --tfl-if-outline | FileCheck %s

// CHECK: call @tfl.if_then(%arg1, %arg2)
// CHECK: call @tfl.if_else(%arg1, %arg2)
// CHECK: func private @tfl.if_then
// CHECK: "tfl.abs"(%arg0)
// CHECK: func private @tfl.if_else
// CHECK: return %arg1
func.func @choose(%c: tensor<i1>, %x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %0 = "tfl.if"(%c) ({
    %1 = "tfl.abs"(%x) : (tensor<f32>) -> tensor<f32>
    "tfl.yield"(%1) : (tensor<f32>) -> ()
  }, {
    "tfl.yield"(%y) : (tensor<f32>) -> ()
  }) : (tensor<i1>) -> tensor<f32>
  return %0 : tensor<f32>
}

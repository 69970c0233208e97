// RUN: sluice-opt %s --split-input-file --tf-remove-unused-while-results --check-numerics | FileCheck %s

// The second value feeds the first; the third only feeds itself.
// CHECK-LABEL: func.func @loop(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<5.000000e+01> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:   %[[WHILE_REGION:[^ ,:]+]]:2 = "tf.WhileRegion"(%[[CONST]], %[[CONST]]) ({
// CHECK-NEXT:   ^bb0(%[[ARG1:[^ ,:]+]]: tensor<f32>, %[[ARG2:[^ ,:]+]]: tensor<f32>):
// CHECK-NEXT:     %[[LESS:[^ ,:]+]] = "tf.Less"(%[[ARG1]], %[[CONST_2]]) : (tensor<f32>, tensor<f32>) -> tensor<i1>
// CHECK-NEXT:     "tf.Yield"(%[[LESS]], %[[ARG1]], %[[ARG2]]) : (tensor<i1>, tensor<f32>, tensor<f32>) -> ()
// CHECK-NEXT:   }, {
// CHECK-NEXT:   ^bb0(%[[ARG1_2:[^ ,:]+]]: tensor<f32>, %[[ARG2_2:[^ ,:]+]]: tensor<f32>):
// CHECK-NEXT:     %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[ARG1_2]], %[[ARG2_2]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:     "tf.Yield"(%[[ADD_V2]], %[[ARG1_2]]) : (tensor<f32>, tensor<f32>) -> ()
// CHECK-NEXT:   }) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT:   return %[[WHILE_REGION]]#0 : tensor<f32>
// CHECK-NEXT: }
func.func @loop(%seed: tensor<f32>) -> tensor<f32> {
  %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %limit = "tf.Const"() {value = dense<50.0> : tensor<f32>} : () -> tensor<f32>
  %0:3 = "tf.WhileRegion"(%one, %one, %seed) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<f32>):
    %1 = "tf.Less"(%a, %limit) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    "tf.Yield"(%1, %a, %b, %c) : (tensor<i1>, tensor<f32>, tensor<f32>, tensor<f32>) -> ()
  }, {
  ^bb0(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<f32>):
    %1 = "tf.AddV2"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %2 = "tf.Sin"(%c) : (tensor<f32>) -> tensor<f32>
    %3 = "tf.Mul"(%2, %a) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "tf.Yield"(%1, %a, %3) : (tensor<f32>, tensor<f32>, tensor<f32>) -> ()
  }) : (tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>)
  return %0#0 : tensor<f32>
}

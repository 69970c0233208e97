// RUN: sluice-opt %s --split-input-file --convert-tf-control-flow-to-scf --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @choose(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<i1>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>) -> tensor<?xf32> {
// CHECK-NEXT:   %[[EXTRACT:[^ ,:]+]] = tensor.extract %[[ARG0]][] : tensor<i1>
// CHECK-NEXT:   %[[IF:[^ ,:]+]] = scf.if %[[EXTRACT]] -> (tensor<?xf32>) {
// CHECK-NEXT:     %[[EXP:[^ ,:]+]] = "tf.Exp"(%[[ARG1]]) : (tensor<2xf32>) -> tensor<?xf32>
// CHECK-NEXT:     scf.yield %[[EXP]] : tensor<?xf32>
// CHECK-NEXT:   } else {
// CHECK-NEXT:     %[[CAST:[^ ,:]+]] = "tf.Cast"(%[[ARG1]]) <{Truncate = false}> : (tensor<2xf32>) -> tensor<?xf32>
// CHECK-NEXT:     scf.yield %[[CAST]] : tensor<?xf32>
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[IF]] : tensor<?xf32>
// CHECK-NEXT: }
func.func @choose(%p: tensor<i1>, %x: tensor<2xf32>) -> tensor<?xf32> {
  %0 = "tf.IfRegion"(%p) ({
    %1 = "tf.Exp"(%x) : (tensor<2xf32>) -> tensor<?xf32>
    "tf.Yield"(%1) : (tensor<?xf32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<2xf32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func.func @loop(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:   %[[WHILE:[^ ,:]+]] = scf.while (%[[ARG1:[^ ,:]+]] = %[[CONST]]) : (tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:     %[[LESS:[^ ,:]+]] = "tf.Less"(%[[ARG1]], %[[ARG0]]) : (tensor<f32>, tensor<f32>) -> tensor<i1>
// CHECK-NEXT:     %[[EXTRACT:[^ ,:]+]] = tensor.extract %[[LESS]][] : tensor<i1>
// CHECK-NEXT:     scf.condition(%[[EXTRACT]]) %[[ARG1]] : tensor<f32>
// CHECK-NEXT:   } do {
// CHECK-NEXT:   ^bb0(%[[ARG1_2:[^ ,:]+]]: tensor<f32>):
// CHECK-NEXT:     %[[CAST:[^ ,:]+]] = "tf.Cast"(%[[ARG1_2]]) <{Truncate = false}> : (tensor<f32>) -> tensor<*xf32>
// CHECK-NEXT:     %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[CAST]], %[[CAST]]) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
// CHECK-NEXT:     %[[CAST_2:[^ ,:]+]] = "tf.Cast"(%[[ADD_V2]]) <{Truncate = false}> : (tensor<*xf32>) -> tensor<f32>
// CHECK-NEXT:     scf.yield %[[CAST_2]] : tensor<f32>
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[WHILE]] : tensor<f32>
// CHECK-NEXT: }
func.func @loop(%limit: tensor<f32>) -> tensor<f32> {
  %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.WhileRegion"(%one) ({
  ^bb0(%x: tensor<f32>):
    %1 = "tf.Less"(%x, %limit) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    "tf.Yield"(%1) : (tensor<i1>) -> ()
  }, {
  ^bb0(%x: tensor<*xf32>):
    %1 = "tf.AddV2"(%x, %x) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
    "tf.Yield"(%1) : (tensor<*xf32>) -> ()
  }) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// CHECK-LABEL: func.func @switch(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<i32>, %[[ARG1:[^ ,:]+]]: tensor<f32>, %[[ARG2:[^ ,:]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:   %[[EXTRACT:[^ ,:]+]] = tensor.extract %[[ARG0]][] : tensor<i32>
// CHECK-NEXT:   %[[INDEX_CAST:[^ ,:]+]] = arith.index_cast %[[EXTRACT]] : i32 to index
// CHECK-NEXT:   %[[INDEX_SWITCH:[^ ,:]+]] = scf.index_switch %[[INDEX_CAST]] -> tensor<f32> 
// CHECK-NEXT:   case 0 {
// CHECK-NEXT:     %[[NEG:[^ ,:]+]] = "tf.Neg"(%[[ARG1]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:     scf.yield %[[NEG]] : tensor<f32>
// CHECK-NEXT:   }
// CHECK-NEXT:   default {
// CHECK-NEXT:     scf.yield %[[ARG2]] : tensor<f32>
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[INDEX_SWITCH]] : tensor<f32>
// CHECK-NEXT: }
func.func @switch(%index: tensor<i32>, %x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %0 = "tf.CaseRegion"(%index) ({
    %1 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    "tf.Yield"(%1) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%y) : (tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<i32>) -> tensor<f32>
  return %0 : tensor<f32>
}

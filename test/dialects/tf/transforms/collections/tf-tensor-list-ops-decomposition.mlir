// RUN: sluice-opt %s --split-input-file --tf-tensor-list-ops-decomposition --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<i32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONST_3:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CAST:[^ ,:]+]] = "tf.Cast"(%[[CONST_3]]) : (tensor<i32>) -> tensor<f32>
// CHECK-NEXT:   %[[CONST_4:[^ ,:]+]] = "tf.Const"() <{value = dense<[4, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[BROADCAST_TO:[^ ,:]+]] = "tf.BroadcastTo"(%[[CAST]], %[[CONST_4]]) : (tensor<f32>, tensor<2xi32>) -> tensor<4x2xf32>
// CHECK-NEXT:   %[[CONST_5:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_6:[^ ,:]+]] = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[RESHAPE:[^ ,:]+]] = "tf.Reshape"(%[[ARG0]], %[[CONST_6]]) : (tensor<2xf32>, tensor<2xi32>) -> tensor<1x2xf32>
// CHECK-NEXT:   %[[CONST_7:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_8:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONCAT_V2:[^ ,:]+]] = "tf.ConcatV2"(%[[CONST_5]], %[[CONST_7]], %[[CONST_8]]) : (tensor<1xi32>, tensor<1xi32>, tensor<i32>) -> tensor<2xi32>
// CHECK-NEXT:   %[[XLA_DYNAMIC_UPDATE_SLICE:[^ ,:]+]] = "tf.XlaDynamicUpdateSlice"(%[[BROADCAST_TO]], %[[RESHAPE]], %[[CONCAT_V2]]) : (tensor<4x2xf32>, tensor<1x2xf32>, tensor<2xi32>) -> tensor<4x2xf32>
// CHECK-NEXT:   %[[CONST_9:[^ ,:]+]] = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[CONST_5]], %[[CONST_9]]) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_10:[^ ,:]+]] = "tf.Const"() <{value = dense<> : tensor<0xi32>}> : () -> tensor<0xi32>
// CHECK-NEXT:   %[[RESHAPE_2:[^ ,:]+]] = "tf.Reshape"(%[[ADD_V2]], %[[CONST_10]]) : (tensor<1xi32>, tensor<0xi32>) -> tensor<i32>
// CHECK-NEXT:   return %[[RESHAPE_2]] : tensor<i32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<i32> {
  %shape = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %limit = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %empty = "tf.EmptyTensorList"(%shape, %limit) {element_dtype = f32} : (tensor<1xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
  %list = "tf.TensorListPushBack"(%empty, %x) : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<2xf32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
  %length = "tf.TensorListLength"(%list) : (tensor<!tf_type.variant<tensor<2xf32>>>) -> tensor<i32>
  return %length : tensor<i32>
}

// -----

// Only the items that were pushed are stacked.
// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<?x2xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONST_3:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CAST:[^ ,:]+]] = "tf.Cast"(%[[CONST_3]]) : (tensor<i32>) -> tensor<f32>
// CHECK-NEXT:   %[[CONST_4:[^ ,:]+]] = "tf.Const"() <{value = dense<[4, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[BROADCAST_TO:[^ ,:]+]] = "tf.BroadcastTo"(%[[CAST]], %[[CONST_4]]) : (tensor<f32>, tensor<2xi32>) -> tensor<4x2xf32>
// CHECK-NEXT:   %[[CONST_5:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_6:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONST_7:[^ ,:]+]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONST_8:[^ ,:]+]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[WHILE_REGION:[^ ,:]+]]:3 = "tf.WhileRegion"(%[[CONST_6]], %[[BROADCAST_TO]], %[[CONST_5]]) ({
// CHECK-NEXT:   ^bb0(%[[ARG1:[^ ,:]+]]: tensor<i32>, %[[ARG2:[^ ,:]+]]: tensor<4x2xf32>, %[[ARG3:[^ ,:]+]]: tensor<1xi32>):
// CHECK-NEXT:     %[[LESS:[^ ,:]+]] = "tf.Less"(%[[ARG1]], %[[CONST_8]]) : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK-NEXT:     "tf.Yield"(%[[LESS]]) : (tensor<i1>) -> ()
// CHECK-NEXT:   }, {
// CHECK-NEXT:   ^bb0(%[[ARG1_2:[^ ,:]+]]: tensor<i32>, %[[ARG2_2:[^ ,:]+]]: tensor<4x2xf32>, %[[ARG3_2:[^ ,:]+]]: tensor<1xi32>):
// CHECK-NEXT:     %[[CONST_9:[^ ,:]+]] = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:     %[[RESHAPE:[^ ,:]+]] = "tf.Reshape"(%[[ARG0]], %[[CONST_9]]) : (tensor<2xf32>, tensor<2xi32>) -> tensor<1x2xf32>
// CHECK-NEXT:     %[[CONST_10:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:     %[[CONST_11:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:     %[[CONCAT_V2:[^ ,:]+]] = "tf.ConcatV2"(%[[ARG3_2]], %[[CONST_10]], %[[CONST_11]]) : (tensor<1xi32>, tensor<1xi32>, tensor<i32>) -> tensor<2xi32>
// CHECK-NEXT:     %[[XLA_DYNAMIC_UPDATE_SLICE:[^ ,:]+]] = "tf.XlaDynamicUpdateSlice"(%[[ARG2_2]], %[[RESHAPE]], %[[CONCAT_V2]]) : (tensor<4x2xf32>, tensor<1x2xf32>, tensor<2xi32>) -> tensor<4x2xf32>
// CHECK-NEXT:     %[[CONST_12:[^ ,:]+]] = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:     %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[ARG3_2]], %[[CONST_12]]) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
// CHECK-NEXT:     %[[ADD_V2_2:[^ ,:]+]] = "tf.AddV2"(%[[ARG1_2]], %[[CONST_7]]) : (tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT:     "tf.Yield"(%[[ADD_V2_2]], %[[XLA_DYNAMIC_UPDATE_SLICE]], %[[ADD_V2]]) : (tensor<i32>, tensor<4x2xf32>, tensor<1xi32>) -> ()
// CHECK-NEXT:   }) : (tensor<i32>, tensor<4x2xf32>, tensor<1xi32>) -> (tensor<i32>, tensor<4x2xf32>, tensor<1xi32>)
// CHECK-NEXT:   %[[CONST_13:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[CONST_14:[^ ,:]+]] = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_15:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONCAT_V2_2:[^ ,:]+]] = "tf.ConcatV2"(%[[WHILE_REGION]]#2, %[[CONST_14]], %[[CONST_15]]) : (tensor<1xi32>, tensor<1xi32>, tensor<i32>) -> tensor<2xi32>
// CHECK-NEXT:   %[[SLICE:[^ ,:]+]] = "tf.Slice"(%[[WHILE_REGION]]#1, %[[CONST_13]], %[[CONCAT_V2_2]]) : (tensor<4x2xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x2xf32>
// CHECK-NEXT:   return %[[SLICE]] : tensor<?x2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<?x2xf32> {
  %shape = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %limit = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %empty = "tf.EmptyTensorList"(%shape, %limit) {element_dtype = f32} : (tensor<1xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %loop:2 = "tf.WhileRegion"(%zero, %empty) ({
  ^bb0(%i: tensor<i32>, %list: tensor<!tf_type.variant<tensor<2xf32>>>):
    %more = "tf.Less"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %list: tensor<!tf_type.variant<tensor<2xf32>>>):
    %longer = "tf.TensorListPushBack"(%list, %x) : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<2xf32>) -> tensor<!tf_type.variant<tensor<2xf32>>>
    %j = "tf.AddV2"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    "tf.Yield"(%j, %longer) : (tensor<i32>, tensor<!tf_type.variant<tensor<2xf32>>>) -> ()
  }) : (tensor<i32>, tensor<!tf_type.variant<tensor<2xf32>>>) -> (tensor<i32>, tensor<!tf_type.variant<tensor<2xf32>>>)
  %y = "tf.TensorListStack"(%loop#1, %shape) : (tensor<!tf_type.variant<tensor<2xf32>>>, tensor<1xi32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

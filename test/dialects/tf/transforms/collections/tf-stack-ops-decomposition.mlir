// RUN: sluice-opt %s --split-input-file --tf-stack-ops-decomposition --check-numerics --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CAST:[^ ,:]+]] = "tf.Cast"(%[[CONST_2]]) : (tensor<i32>) -> tensor<f32>
// CHECK-NEXT:   %[[CONST_3:[^ ,:]+]] = "tf.Const"() <{value = dense<[4, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[BROADCAST_TO:[^ ,:]+]] = "tf.BroadcastTo"(%[[CAST]], %[[CONST_3]]) : (tensor<f32>, tensor<2xi32>) -> tensor<4x2xf32>
// CHECK-NEXT:   %[[MLIR_LOCAL_VAR_OP:[^ ,:]+]] = "tf.MlirLocalVarOp"() : () -> tensor<!tf_type.resource<tensor<4x2xf32>>>
// CHECK-NEXT:   %[[MLIR_LOCAL_VAR_OP_2:[^ ,:]+]] = "tf.MlirLocalVarOp"() : () -> tensor<!tf_type.resource<tensor<1xi32>>>
// CHECK-NEXT:   %[[CONST_4:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[MLIR_LOCAL_VAR_OP_2]], %[[CONST_4]]) : (tensor<!tf_type.resource<tensor<1xi32>>>, tensor<1xi32>) -> ()
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[MLIR_LOCAL_VAR_OP]], %[[BROADCAST_TO]]) : (tensor<!tf_type.resource<tensor<4x2xf32>>>, tensor<4x2xf32>) -> ()
// CHECK-NEXT:   %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[MLIR_LOCAL_VAR_OP]]) : (tensor<!tf_type.resource<tensor<4x2xf32>>>) -> tensor<4x2xf32>
// CHECK-NEXT:   %[[READ_VARIABLE_OP_2:[^ ,:]+]] = "tf.ReadVariableOp"(%[[MLIR_LOCAL_VAR_OP_2]]) : (tensor<!tf_type.resource<tensor<1xi32>>>) -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_5:[^ ,:]+]] = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[RESHAPE:[^ ,:]+]] = "tf.Reshape"(%[[ARG0]], %[[CONST_5]]) : (tensor<2xf32>, tensor<2xi32>) -> tensor<1x2xf32>
// CHECK-NEXT:   %[[CONST_6:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_7:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONCAT_V2:[^ ,:]+]] = "tf.ConcatV2"(%[[READ_VARIABLE_OP_2]], %[[CONST_6]], %[[CONST_7]]) : (tensor<1xi32>, tensor<1xi32>, tensor<i32>) -> tensor<2xi32>
// CHECK-NEXT:   %[[XLA_DYNAMIC_UPDATE_SLICE:[^ ,:]+]] = "tf.XlaDynamicUpdateSlice"(%[[READ_VARIABLE_OP]], %[[RESHAPE]], %[[CONCAT_V2]]) : (tensor<4x2xf32>, tensor<1x2xf32>, tensor<2xi32>) -> tensor<4x2xf32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[MLIR_LOCAL_VAR_OP]], %[[XLA_DYNAMIC_UPDATE_SLICE]]) : (tensor<!tf_type.resource<tensor<4x2xf32>>>, tensor<4x2xf32>) -> ()
// CHECK-NEXT:   %[[CONST_8:[^ ,:]+]] = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[READ_VARIABLE_OP_2]], %[[CONST_8]]) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[MLIR_LOCAL_VAR_OP_2]], %[[ADD_V2]]) : (tensor<!tf_type.resource<tensor<1xi32>>>, tensor<1xi32>) -> ()
// CHECK-NEXT:   %[[READ_VARIABLE_OP_3:[^ ,:]+]] = "tf.ReadVariableOp"(%[[MLIR_LOCAL_VAR_OP]]) : (tensor<!tf_type.resource<tensor<4x2xf32>>>) -> tensor<4x2xf32>
// CHECK-NEXT:   %[[READ_VARIABLE_OP_4:[^ ,:]+]] = "tf.ReadVariableOp"(%[[MLIR_LOCAL_VAR_OP_2]]) : (tensor<!tf_type.resource<tensor<1xi32>>>) -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_9:[^ ,:]+]] = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[SUB:[^ ,:]+]] = "tf.Sub"(%[[READ_VARIABLE_OP_4]], %[[CONST_9]]) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_10:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_11:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONCAT_V2_2:[^ ,:]+]] = "tf.ConcatV2"(%[[SUB]], %[[CONST_10]], %[[CONST_11]]) : (tensor<1xi32>, tensor<1xi32>, tensor<i32>) -> tensor<2xi32>
// CHECK-NEXT:   %[[CONST_12:[^ ,:]+]] = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[SLICE:[^ ,:]+]] = "tf.Slice"(%[[READ_VARIABLE_OP_3]], %[[CONCAT_V2_2]], %[[CONST_12]]) : (tensor<4x2xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x2xf32>
// CHECK-NEXT:   %[[CONST_13:[^ ,:]+]] = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[RESHAPE_2:[^ ,:]+]] = "tf.Reshape"(%[[SLICE]], %[[CONST_13]]) : (tensor<1x2xf32>, tensor<1xi32>) -> tensor<2xf32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[MLIR_LOCAL_VAR_OP_2]], %[[SUB]]) : (tensor<!tf_type.resource<tensor<1xi32>>>, tensor<1xi32>) -> ()
// CHECK-NEXT:   return %[[RESHAPE_2]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %limit = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %stack = "tf.StackV2"(%limit) {elem_type = f32} : (tensor<i32>) -> tensor<!tf_type.resource>
  %pushed = "tf.StackPushV2"(%stack, %x) : (tensor<!tf_type.resource>, tensor<2xf32>) -> tensor<2xf32>
  %y = "tf.StackPopV2"(%stack) : (tensor<!tf_type.resource>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

func.func @main(%x: tensor<2xf32>, %limit: tensor<i32>) -> tensor<2xf32> {
  // expected-error @below {{needs a constant limit}}
  %stack = "tf.StackV2"(%limit) {elem_type = f32} : (tensor<i32>) -> tensor<!tf_type.resource>
  %pushed = "tf.StackPushV2"(%stack, %x) : (tensor<!tf_type.resource>, tensor<2xf32>) -> tensor<2xf32>
  %y = "tf.StackPopV2"(%stack) : (tensor<!tf_type.resource>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

func.func @main(%wide: tensor<2x3xf32>, %tall: tensor<3x2xf32>) -> tensor<*xf32> {
  %limit = arith.constant dense<4> : tensor<i32>
  %stack = "tf.StackV2"(%limit) {elem_type = f32} : (tensor<i32>) -> tensor<!tf_type.resource>
  %0 = "tf.StackPushV2"(%stack, %wide) : (tensor<!tf_type.resource>, tensor<2x3xf32>) -> tensor<2x3xf32>
  // expected-error @below {{needs all items to have one shape, but adds [3, 2] to [2, 3]}}
  %1 = "tf.StackPushV2"(%stack, %tall) : (tensor<!tf_type.resource>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %top = "tf.StackPopV2"(%stack) : (tensor<!tf_type.resource>) -> tensor<*xf32>
  return %top : tensor<*xf32>
}

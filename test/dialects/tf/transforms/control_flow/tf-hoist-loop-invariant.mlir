// RUN: sluice-opt %s --split-input-file --tf-hoist-loop-invariant | FileCheck %s

// Only the variable that the function does not write is read before the loop.
// CHECK-LABEL: func.func @accumulate(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<i1>) {
// CHECK-NEXT:   %[[VAR_HANDLE_OP:[^ ,:]+]] = "tf.VarHandleOp"() <{container = "", shared_name = "step"}> : () -> tensor<!tf_type.resource<tensor<f32>>>
// CHECK-NEXT:   %[[VAR_HANDLE_OP_2:[^ ,:]+]] = "tf.VarHandleOp"() <{container = "", shared_name = "sum"}> : () -> tensor<!tf_type.resource<tensor<f32>>>
// CHECK-NEXT:   %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[VAR_HANDLE_OP]]) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:   "tf.WhileRegion"() ({
// CHECK-NEXT:     "tf.Yield"(%[[ARG0]]) : (tensor<i1>) -> ()
// CHECK-NEXT:   }, {
// CHECK-NEXT:     %[[READ_VARIABLE_OP_2:[^ ,:]+]] = "tf.ReadVariableOp"(%[[VAR_HANDLE_OP_2]]) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:     %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[READ_VARIABLE_OP]], %[[READ_VARIABLE_OP_2]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:     "tf.AssignVariableOp"(%[[VAR_HANDLE_OP_2]], %[[ADD_V2]]) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:     "tf.Yield"() : () -> ()
// CHECK-NEXT:   }) : () -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @accumulate(%go: tensor<i1>) {
  %step = "tf.VarHandleOp"() {shared_name = "step"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  %sum = "tf.VarHandleOp"() {shared_name = "sum"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %0 = "tf.ReadVariableOp"(%step) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    %1 = "tf.ReadVariableOp"(%sum) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    %2 = "tf.AddV2"(%0, %1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "tf.AssignVariableOp"(%sum, %2) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    "tf.Yield"() : () -> ()
  }) : () -> ()
  return
}

// -----

// A callee may write any variable, and a loop that never runs must not divide.
// CHECK-LABEL: func.func private @opaque(
// CHECK-SAME: )
func.func private @opaque()
// CHECK-LABEL: func.func @stays(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<i1>, %[[ARG1:[^ ,:]+]]: tensor<i32>) {
// CHECK-NEXT:   %[[VAR_HANDLE_OP:[^ ,:]+]] = "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<i32>>>
// CHECK-NEXT:   "tf.WhileRegion"() ({
// CHECK-NEXT:     "tf.Yield"(%[[ARG0]]) : (tensor<i1>) -> ()
// CHECK-NEXT:   }, {
// CHECK-NEXT:     %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[VAR_HANDLE_OP]]) : (tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i32>
// CHECK-NEXT:     %[[FLOOR_DIV:[^ ,:]+]] = "tf.FloorDiv"(%[[ARG1]], %[[ARG1]]) : (tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT:     func.call @opaque() : () -> ()
// CHECK-NEXT:     "tf.Yield"() : () -> ()
// CHECK-NEXT:   }) : () -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @stays(%go: tensor<i1>, %i: tensor<i32>) {
  %v = "tf.VarHandleOp"() {shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<i32>>>
  "tf.WhileRegion"() ({
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i32>
    %1 = "tf.FloorDiv"(%i, %i) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    func.call @opaque() : () -> ()
    "tf.Yield"() : () -> ()
  }) : () -> ()
  return
}

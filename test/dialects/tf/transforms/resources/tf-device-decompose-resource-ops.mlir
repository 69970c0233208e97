// RUN: sluice-opt %s --split-input-file --tf-device-decompose-resource-ops --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>) {
// CHECK-NEXT:   %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[READ_VARIABLE_OP]], %[[ARG0]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG1]], %[[ADD_V2]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>) {
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  return
}

// -----

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>, %[[ARG1:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>, %[[ARG2:[^ ,:]+]]: tensor<f32>, %[[ARG3:[^ ,:]+]]: tensor<2xf32>, %[[ARG4:[^ ,:]+]]: tensor<f32>) {
// CHECK-NEXT:   %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[MUL:[^ ,:]+]] = "tf.Mul"(%[[READ_VARIABLE_OP]], %[[ARG4]]) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[MUL]], %[[ARG3]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG1]], %[[ADD_V2]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   %[[MUL_2:[^ ,:]+]] = "tf.Mul"(%[[ARG3]], %[[ARG2]]) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[MUL_3:[^ ,:]+]] = "tf.Mul"(%[[ARG4]], %[[ARG2]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:   %[[MUL_4:[^ ,:]+]] = "tf.Mul"(%[[ADD_V2]], %[[MUL_3]]) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[ADD_V2_2:[^ ,:]+]] = "tf.AddV2"(%[[MUL_2]], %[[MUL_4]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[READ_VARIABLE_OP_2:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[SUB:[^ ,:]+]] = "tf.Sub"(%[[READ_VARIABLE_OP_2]], %[[ADD_V2_2]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG0]], %[[SUB]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @main(%v: tensor<!tf_type.resource<tensor<2xf32>>>, %velocity: tensor<!tf_type.resource<tensor<2xf32>>>, %lr: tensor<f32>, %grad: tensor<2xf32>, %momentum: tensor<f32>) {
  "tf.ResourceApplyMomentum"(%v, %velocity, %lr, %grad, %momentum) {use_nesterov = true} : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<!tf_type.resource<tensor<2xf32>>>, tensor<f32>, tensor<2xf32>, tensor<f32>) -> ()
  return
}

// -----

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>, %[[ARG1:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>, %[[ARG2:[^ ,:]+]]: tensor<f32>, %[[ARG3:[^ ,:]+]]: tensor<2xf32>, %[[ARG4:[^ ,:]+]]: tensor<f32>) {
// CHECK-NEXT:   %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[MUL:[^ ,:]+]] = "tf.Mul"(%[[READ_VARIABLE_OP]], %[[ARG4]]) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[MUL_2:[^ ,:]+]] = "tf.Mul"(%[[ARG3]], %[[ARG2]]) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[SUB:[^ ,:]+]] = "tf.Sub"(%[[MUL]], %[[MUL_2]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG1]], %[[SUB]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   %[[MUL_3:[^ ,:]+]] = "tf.Mul"(%[[SUB]], %[[ARG4]]) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[SUB_2:[^ ,:]+]] = "tf.Sub"(%[[MUL_3]], %[[MUL_2]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[READ_VARIABLE_OP_2:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[READ_VARIABLE_OP_2]], %[[SUB_2]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG0]], %[[ADD_V2]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @main(%v: tensor<!tf_type.resource<tensor<2xf32>>>, %velocity: tensor<!tf_type.resource<tensor<2xf32>>>, %lr: tensor<f32>, %grad: tensor<2xf32>, %momentum: tensor<f32>) {
  "tf.ResourceApplyKerasMomentum"(%v, %velocity, %lr, %grad, %momentum) {use_nesterov = true} : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<!tf_type.resource<tensor<2xf32>>>, tensor<f32>, tensor<2xf32>, tensor<f32>) -> ()
  return
}

// -----

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>, %[[ARG1:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>, %[[ARG2:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>, %[[ARG3:[^ ,:]+]]: tensor<f32>, %[[ARG4:[^ ,:]+]]: tensor<f32>, %[[ARG5:[^ ,:]+]]: tensor<f32>, %[[ARG6:[^ ,:]+]]: tensor<f32>, %[[ARG7:[^ ,:]+]]: tensor<f32>, %[[ARG8:[^ ,:]+]]: tensor<f32>, %[[ARG9:[^ ,:]+]]: tensor<2xf32>) {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:   %[[SUB:[^ ,:]+]] = "tf.Sub"(%[[CONST]], %[[ARG4]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:   %[[SQRT:[^ ,:]+]] = "tf.Sqrt"(%[[SUB]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:   %[[SUB_2:[^ ,:]+]] = "tf.Sub"(%[[CONST]], %[[ARG3]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:   %[[DIV:[^ ,:]+]] = "tf.Div"(%[[SQRT]], %[[SUB_2]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:   %[[MUL:[^ ,:]+]] = "tf.Mul"(%[[ARG5]], %[[DIV]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:   %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[MUL_2:[^ ,:]+]] = "tf.Mul"(%[[ARG6]], %[[READ_VARIABLE_OP]]) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[SUB_3:[^ ,:]+]] = "tf.Sub"(%[[CONST]], %[[ARG6]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:   %[[MUL_3:[^ ,:]+]] = "tf.Mul"(%[[SUB_3]], %[[ARG9]]) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[MUL_2]], %[[MUL_3]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[READ_VARIABLE_OP_2:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG2]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[MUL_4:[^ ,:]+]] = "tf.Mul"(%[[ARG7]], %[[READ_VARIABLE_OP_2]]) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[SUB_4:[^ ,:]+]] = "tf.Sub"(%[[CONST]], %[[ARG7]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:   %[[SQUARE:[^ ,:]+]] = "tf.Square"(%[[ARG9]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[MUL_5:[^ ,:]+]] = "tf.Mul"(%[[SUB_4]], %[[SQUARE]]) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[ADD_V2_2:[^ ,:]+]] = "tf.AddV2"(%[[MUL_4]], %[[MUL_5]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[MUL_6:[^ ,:]+]] = "tf.Mul"(%[[ADD_V2]], %[[ARG6]]) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[SUB_5:[^ ,:]+]] = "tf.Sub"(%[[CONST]], %[[ARG6]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:   %[[MUL_7:[^ ,:]+]] = "tf.Mul"(%[[SUB_5]], %[[ARG9]]) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[ADD_V2_3:[^ ,:]+]] = "tf.AddV2"(%[[MUL_6]], %[[MUL_7]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[MUL_8:[^ ,:]+]] = "tf.Mul"(%[[MUL]], %[[ADD_V2_3]]) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[SQRT_2:[^ ,:]+]] = "tf.Sqrt"(%[[ADD_V2_2]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[ADD_V2_4:[^ ,:]+]] = "tf.AddV2"(%[[SQRT_2]], %[[ARG8]]) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[DIV_2:[^ ,:]+]] = "tf.Div"(%[[MUL_8]], %[[ADD_V2_4]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[READ_VARIABLE_OP_3:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[SUB_6:[^ ,:]+]] = "tf.Sub"(%[[READ_VARIABLE_OP_3]], %[[DIV_2]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG0]], %[[SUB_6]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG1]], %[[ADD_V2]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG2]], %[[ADD_V2_2]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @main(%v: tensor<!tf_type.resource<tensor<2xf32>>>, %vm: tensor<!tf_type.resource<tensor<2xf32>>>, %vv: tensor<!tf_type.resource<tensor<2xf32>>>, %p1: tensor<f32>, %p2: tensor<f32>, %lr: tensor<f32>, %b1: tensor<f32>, %b2: tensor<f32>, %epsilon: tensor<f32>, %grad: tensor<2xf32>) {
  "tf.ResourceApplyAdam"(%v, %vm, %vv, %p1, %p2, %lr, %b1, %b2, %epsilon, %grad) {use_nesterov = true} : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<!tf_type.resource<tensor<2xf32>>>, tensor<!tf_type.resource<tensor<2xf32>>>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<2xf32>) -> ()
  return
}

// -----

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>, %[[ARG1:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>, %[[ARG2:[^ ,:]+]]: tensor<f32>, %[[ARG3:[^ ,:]+]]: tensor<2xf32>) {
// CHECK-NEXT:   %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[MUL:[^ ,:]+]] = "tf.Mul"(%[[ARG2]], %[[ARG3]]) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[SQRT:[^ ,:]+]] = "tf.Sqrt"(%[[READ_VARIABLE_OP]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[DIV:[^ ,:]+]] = "tf.Div"(%[[MUL]], %[[SQRT]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[READ_VARIABLE_OP_2:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[SUB:[^ ,:]+]] = "tf.Sub"(%[[READ_VARIABLE_OP_2]], %[[DIV]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG0]], %[[SUB]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @main(%v: tensor<!tf_type.resource<tensor<2xf32>>>, %vsum: tensor<!tf_type.resource<tensor<2xf32>>>, %lr: tensor<f32>, %grad: tensor<2xf32>) {
  "tf.ResourceApplyAdagrad"(%v, %vsum, %lr, %grad) {update_slots = false} : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<!tf_type.resource<tensor<2xf32>>>, tensor<f32>, tensor<2xf32>) -> ()
  return
}

// -----

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>, %[[ARG1:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>, %[[ARG2:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>, %[[ARG3:[^ ,:]+]]: tensor<f32>, %[[ARG4:[^ ,:]+]]: tensor<f32>, %[[ARG5:[^ ,:]+]]: tensor<f32>, %[[ARG6:[^ ,:]+]]: tensor<f32>, %[[ARG7:[^ ,:]+]]: tensor<2xf32>) {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:   %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[MUL:[^ ,:]+]] = "tf.Mul"(%[[READ_VARIABLE_OP]], %[[ARG4]]) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[SQUARE:[^ ,:]+]] = "tf.Square"(%[[ARG7]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[SUB:[^ ,:]+]] = "tf.Sub"(%[[CONST]], %[[ARG4]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:   %[[MUL_2:[^ ,:]+]] = "tf.Mul"(%[[SQUARE]], %[[SUB]]) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[MUL]], %[[MUL_2]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG1]], %[[ADD_V2]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   %[[READ_VARIABLE_OP_2:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG2]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[MUL_3:[^ ,:]+]] = "tf.Mul"(%[[ARG5]], %[[READ_VARIABLE_OP_2]]) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[MUL_4:[^ ,:]+]] = "tf.Mul"(%[[ARG3]], %[[ARG7]]) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[ADD_V2_2:[^ ,:]+]] = "tf.AddV2"(%[[ADD_V2]], %[[ARG6]]) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[SQRT:[^ ,:]+]] = "tf.Sqrt"(%[[ADD_V2_2]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[DIV:[^ ,:]+]] = "tf.Div"(%[[MUL_4]], %[[SQRT]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[ADD_V2_3:[^ ,:]+]] = "tf.AddV2"(%[[MUL_3]], %[[DIV]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG2]], %[[ADD_V2_3]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   %[[READ_VARIABLE_OP_3:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[SUB_2:[^ ,:]+]] = "tf.Sub"(%[[READ_VARIABLE_OP_3]], %[[ADD_V2_3]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG0]], %[[SUB_2]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @main(%v: tensor<!tf_type.resource<tensor<2xf32>>>, %vms: tensor<!tf_type.resource<tensor<2xf32>>>, %vmom: tensor<!tf_type.resource<tensor<2xf32>>>, %lr: tensor<f32>, %rho: tensor<f32>, %momentum: tensor<f32>, %epsilon: tensor<f32>, %grad: tensor<2xf32>) {
  "tf.ResourceApplyRMSProp"(%v, %vms, %vmom, %lr, %rho, %momentum, %epsilon, %grad) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<!tf_type.resource<tensor<2xf32>>>, tensor<!tf_type.resource<tensor<2xf32>>>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<2xf32>) -> ()
  return
}

// -----

// A scalar stands for all updates, which tf.TensorScatterAdd does not allow.
// CHECK-LABEL: @scalar_update
// CHECK: %[[UPDATES:.*]] = "tf.Fill"{{.*}} -> tensor<2x3xf32>
// CHECK: "tf.TensorScatterAdd"({{.*}}, %[[UPDATES]])
func.func @scalar_update(%v: tensor<!tf_type.resource<tensor<4x3xf32>>>, %x: tensor<f32>) {
  %rows = "tf.Const"() {value = dense<[3, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  "tf.ResourceScatterAdd"(%v, %rows, %x)
      : (tensor<!tf_type.resource<tensor<4x3xf32>>>, tensor<2xi32>, tensor<f32>) -> ()
  return
}

// -----

// A variable that is its own slot sees the slot's update first.
// CHECK-LABEL: func.func @own_slot(
// CHECK: tf.AssignVariableOp
// CHECK: tf.ReadVariableOp
// CHECK: tf.AssignVariableOp
func.func @own_slot(%v: tensor<!tf_type.resource<tensor<2xf32>>>, %rate: tensor<f32>, %gradient: tensor<2xf32>) {
  "tf.ResourceApplyMomentum"(%v, %v, %rate, %gradient, %rate) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<!tf_type.resource<tensor<2xf32>>>, tensor<f32>, tensor<2xf32>, tensor<f32>) -> ()
  return
}

// -----

!table = tensor<!tf_type.resource<tensor<4x2xf32>>>

// A repeated index is subtracted from twice.
// CHECK-LABEL: @rows
// CHECK: "tf.TensorScatterSub"
// CHECK: "tf.TensorScatterUpdate"
// CHECK: "tf.GatherV2"
// CHECK: "tf.Shape"
func.func @rows(%table: !table, %rows: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2xi32>) {
  %repeated = "tf.Const"() <{value = dense<[3, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %distinct = "tf.Const"() <{value = dense<[2, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  "tf.ResourceScatterSub"(%table, %repeated, %rows) : (!table, tensor<2xi32>, tensor<2x2xf32>) -> ()
  "tf.ResourceScatterUpdate"(%table, %distinct, %rows) : (!table, tensor<2xi32>, tensor<2x2xf32>) -> ()
  %0 = "tf.ResourceGather"(%table, %repeated) : (!table, tensor<2xi32>) -> tensor<2x2xf32>
  %1 = "tf.VariableShape"(%table) : (!table) -> tensor<2xi32>
  return %0, %1 : tensor<2x2xf32>, tensor<2xi32>
}

// -----

!table = tensor<!tf_type.resource<tensor<4x2xf32>>>

// CHECK-LABEL: @slices
// CHECK: "tf.TensorScatterAdd"
// CHECK: "tf.TensorStridedSliceUpdate"{{.*}}shrink_axis_mask = 1
// CHECK: "tf.TensorScatterMax"
// CHECK: "tf.GatherNd"
func.func @slices(%table: !table, %row: tensor<2xf32>, %rows: tensor<1x2xf32>) -> tensor<2xf32> {
  %pairs = "tf.Const"() <{value = dense<[[3, 1], [0, 0]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %one = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %two = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  "tf.ResourceScatterNdAdd"(%table, %pairs, %row) : (!table, tensor<2x2xi32>, tensor<2xf32>) -> ()
  "tf.ResourceStridedSliceAssign"(%table, %one, %two, %one, %row) {shrink_axis_mask = 1 : i64} : (!table, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<2xf32>) -> ()
  "tf.ResourceScatterMax"(%table, %two, %rows) : (!table, tensor<1xi32>, tensor<1x2xf32>) -> ()
  %0 = "tf.ResourceGatherNd"(%table, %pairs) : (!table, tensor<2x2xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

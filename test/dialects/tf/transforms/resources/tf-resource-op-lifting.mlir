// RUN: sluice-opt %s --split-input-file --tf-resource-op-lifting --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[CLUSTER:[^ ,:]+]]:2 = "tf_device.cluster"() ({
// CHECK-NEXT:     %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[READ_VARIABLE_OP]], %[[ARG0]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:     tf_device.return %[[ADD_V2]], %[[ADD_V2]] : tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT:   }) : () -> (tensor<2xf32>, tensor<2xf32>)
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG1]], %[[CLUSTER]]#1) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   return %[[CLUSTER]]#0 : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
  %y = "tf_device.cluster"() ({
    %old = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    %r = "tf.AddV2"(%old, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    "tf.AssignVariableOp"(%v, %r) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    tf_device.return %r : tensor<2xf32>
  }) : () -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[CLUSTER:[^ ,:]+]]:2 = "tf_device.cluster"() ({
// CHECK-NEXT:     %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:     %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:     %[[CONST_3:[^ ,:]+]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:     %[[WHILE_REGION:[^ ,:]+]]:2 = "tf.WhileRegion"(%[[CONST]], %[[READ_VARIABLE_OP]]) ({
// CHECK-NEXT:     ^bb0(%[[ARG2:[^ ,:]+]]: tensor<i32>, %[[ARG3:[^ ,:]+]]: tensor<2xf32>):
// CHECK-NEXT:       %[[LESS:[^ ,:]+]] = "tf.Less"(%[[ARG2]], %[[CONST_3]]) : (tensor<i32>, tensor<i32>) -> tensor<i1>
// CHECK-NEXT:       "tf.Yield"(%[[LESS]]) : (tensor<i1>) -> ()
// CHECK-NEXT:     }, {
// CHECK-NEXT:     ^bb0(%[[ARG2_2:[^ ,:]+]]: tensor<i32>, %[[ARG3_2:[^ ,:]+]]: tensor<2xf32>):
// CHECK-NEXT:       %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[ARG3_2]], %[[ARG0]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:       %[[ADD_V2_2:[^ ,:]+]] = "tf.AddV2"(%[[ARG2_2]], %[[CONST_2]]) : (tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT:       "tf.Yield"(%[[ADD_V2_2]], %[[ADD_V2]]) : (tensor<i32>, tensor<2xf32>) -> ()
// CHECK-NEXT:     }) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>)
// CHECK-NEXT:     tf_device.return %[[WHILE_REGION]]#1, %[[WHILE_REGION]]#1 : tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT:   }) : () -> (tensor<2xf32>, tensor<2xf32>)
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG1]], %[[CLUSTER]]#1) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   return %[[CLUSTER]]#0 : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
  %y = "tf_device.cluster"() ({
    %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
    %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
    %loop:2 = "tf.WhileRegion"(%zero, %v) ({
    ^bb0(%i: tensor<i32>, %h: tensor<!tf_type.resource<tensor<2xf32>>>):
      %more = "tf.Less"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i1>
      "tf.Yield"(%more) : (tensor<i1>) -> ()
    }, {
    ^bb0(%i: tensor<i32>, %h: tensor<!tf_type.resource<tensor<2xf32>>>):
      %old = "tf.ReadVariableOp"(%h) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
      %sum = "tf.AddV2"(%old, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
      "tf.AssignVariableOp"(%v, %sum) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
      %j = "tf.AddV2"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      "tf.Yield"(%j, %h) : (tensor<i32>, tensor<!tf_type.resource<tensor<2xf32>>>) -> ()
    }) : (tensor<i32>, tensor<!tf_type.resource<tensor<2xf32>>>) -> (tensor<i32>, tensor<!tf_type.resource<tensor<2xf32>>>)
    %r = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    tf_device.return %r : tensor<2xf32>
  }) : () -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// Both arguments are one variable.
// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[CLUSTER:[^ ,:]+]]:2 = "tf_device.cluster"() ({
// CHECK-NEXT:     %[[STATEFUL_PARTITIONED_CALL:[^ ,:]+]]:2 = "tf.StatefulPartitionedCall"(%[[ARG0]], %[[READ_VARIABLE_OP]]) <{f = @callee}> : (tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
// CHECK-NEXT:     tf_device.return %[[STATEFUL_PARTITIONED_CALL]]#0, %[[STATEFUL_PARTITIONED_CALL]]#1 : tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT:   }) : () -> (tensor<2xf32>, tensor<2xf32>)
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG1]], %[[CLUSTER]]#1) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   return %[[CLUSTER]]#0 : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
  %y = "tf_device.cluster"() ({
    %r = "tf.StatefulPartitionedCall"(%x, %v, %v) {f = @callee} : (tensor<2xf32>, tensor<!tf_type.resource<tensor<2xf32>>>, tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    tf_device.return %r : tensor<2xf32>
  }) : () -> tensor<2xf32>
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func.func private @callee(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
// CHECK-NEXT:   return %[[ARG0]], %[[ARG0]] : tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT: }
func.func private @callee(%x: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>, %w: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  %y = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// The callee assigns to the variable by its name.
// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[VAR_HANDLE_OP:[^ ,:]+]] = "tf.VarHandleOp"() <{container = "", shared_name = "total"}> : () -> tensor<!tf_type.resource<tensor<2xf32>>>
// CHECK-NEXT:   %[[CLUSTER:[^ ,:]+]] = "tf_device.cluster"() ({
// CHECK-NEXT:     func.call @callee(%[[ARG0]]) : (tensor<2xf32>) -> ()
// CHECK-NEXT:     %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[VAR_HANDLE_OP]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:     tf_device.return %[[READ_VARIABLE_OP]] : tensor<2xf32>
// CHECK-NEXT:   }) : () -> tensor<2xf32>
// CHECK-NEXT:   return %[[CLUSTER]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %v = "tf.VarHandleOp"() {shared_name = "total"} : () -> tensor<!tf_type.resource<tensor<2xf32>>>
  %y = "tf_device.cluster"() ({
    func.call @callee(%x) : (tensor<2xf32>) -> ()
    %r = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    tf_device.return %r : tensor<2xf32>
  }) : () -> tensor<2xf32>
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func.func private @callee(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) {
// CHECK-NEXT:   %[[VAR_HANDLE_OP:[^ ,:]+]] = "tf.VarHandleOp"() <{container = "", shared_name = "total"}> : () -> tensor<!tf_type.resource<tensor<2xf32>>>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[VAR_HANDLE_OP]], %[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func private @callee(%x: tensor<2xf32>) {
  %v = "tf.VarHandleOp"() {shared_name = "total"} : () -> tensor<!tf_type.resource<tensor<2xf32>>>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  return
}

// -----

// A handle and its copy name one variable.
// CHECK-LABEL: @main
// CHECK: tf_device.cluster
// CHECK-NEXT: tf_device.return %arg0, %arg0
func.func @main(%x: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
  %copy = "tf.Identity"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<!tf_type.resource<tensor<2xf32>>>
  %r = "tf_device.cluster"() ({
    "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    %read = "tf.ReadVariableOp"(%copy) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    tf_device.return %read : tensor<2xf32>
  }) : () -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// A chosen handle may name either variable, so the accesses stay in order.
// CHECK-LABEL: @main
// CHECK: tf_device.cluster
// CHECK-NEXT: tf.AssignVariableOp
// CHECK-NEXT: tf.ReadVariableOp
func.func @main(%x: tensor<2xf32>, %flag: tensor<i1>, %v: tensor<!tf_type.resource<tensor<2xf32>>>, %w: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
  %chosen = "tf.IfRegion"(%flag) ({
    "tf.Yield"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> ()
  }, {
    "tf.Yield"(%w) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<!tf_type.resource<tensor<2xf32>>>
  %r = "tf_device.cluster"() ({
    "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    %read = "tf.ReadVariableOp"(%chosen) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    tf_device.return %read : tensor<2xf32>
  }) : () -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// The variable has no value, so it must not be read.
// CHECK-LABEL: @main
// CHECK: tf.VarIsInitializedOp
// CHECK-NEXT: tf.IfRegion
// CHECK-NEXT: tf.ReadVariableOp
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %v = "tf.VarHandleOp"() {shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<2xf32>>>
  %r = "tf_device.cluster"() ({
    %flag = "tf.VarIsInitializedOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<i1>
    %value = "tf.IfRegion"(%flag) ({
      %read = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
      "tf.Yield"(%read) : (tensor<2xf32>) -> ()
    }, {
      "tf.Yield"(%x) : (tensor<2xf32>) -> ()
    }) {is_stateless = false} : (tensor<i1>) -> tensor<2xf32>
    tf_device.return %value : tensor<2xf32>
  }) : () -> tensor<2xf32>
  return %r : tensor<2xf32>
}

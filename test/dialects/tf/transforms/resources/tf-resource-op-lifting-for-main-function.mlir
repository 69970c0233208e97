// RUN: sluice-opt %s --split-input-file --tf-resource-op-lifting-for-main-function --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>, %[[ARG2:[^ ,:]+]]: tensor<i1>) {
// CHECK-NEXT:   %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[IF_REGION:[^ ,:]+]] = "tf.IfRegion"(%[[ARG2]]) <{is_stateless = false}> ({
// CHECK-NEXT:     %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[READ_VARIABLE_OP]], %[[ARG0]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:     "tf.Yield"(%[[ADD_V2]]) : (tensor<2xf32>) -> ()
// CHECK-NEXT:   }, {
// CHECK-NEXT:     "tf.Yield"(%[[READ_VARIABLE_OP]]) : (tensor<2xf32>) -> ()
// CHECK-NEXT:   }) : (tensor<i1>) -> tensor<2xf32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG1]], %[[IF_REGION]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>, %go: tensor<i1>) {
  "tf.IfRegion"(%go) <{is_stateless = false}> ({
    %old = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    %r = "tf.AddV2"(%old, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    "tf.AssignVariableOp"(%v, %r) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) : (tensor<i1>) -> ()
  return
}

// -----

// A local variable is not read before it is sure to have a value.
// CHECK-LABEL: func.func @main(
// CHECK-NOT: tf.ReadVariableOp
// CHECK-COUNT-2: tf.AssignVariableOp
// CHECK: tf.ReadVariableOp
// CHECK-NEXT: return
func.func @main(%x: tensor<2xf32>, %y: tensor<2xf32>, %go: tensor<i1>) -> tensor<2xf32> {
  %v = "tf.MlirLocalVarOp"() : () -> tensor<!tf_type.resource<tensor<2xf32>>>
  %stop = "tf.LogicalNot"(%go) : (tensor<i1>) -> tensor<i1>
  "tf.IfRegion"(%go) <{is_stateless = false}> ({
    "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) : (tensor<i1>) -> ()
  "tf.IfRegion"(%stop) <{is_stateless = false}> ({
    "tf.AssignVariableOp"(%v, %y) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) : (tensor<i1>) -> ()
  %r = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// It has one once every branch has assigned to it.
// CHECK-LABEL: func.func @main(
// CHECK-NOT: Var
// CHECK: return
func.func @main(%x: tensor<2xf32>, %y: tensor<2xf32>, %go: tensor<i1>) -> tensor<2xf32> {
  %v = "tf.MlirLocalVarOp"() : () -> tensor<!tf_type.resource<tensor<2xf32>>>
  "tf.IfRegion"(%go) <{is_stateless = false}> ({
    "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    "tf.Yield"() : () -> ()
  }, {
    "tf.AssignVariableOp"(%v, %y) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    "tf.Yield"() : () -> ()
  }) : (tensor<i1>) -> ()
  "tf.IfRegion"(%go) <{is_stateless = false}> ({
    "tf.AssignVariableOp"(%v, %y) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) : (tensor<i1>) -> ()
  %r = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// A callee that gives it its first value keeps the handle.
// CHECK-LABEL: func.func @main(
// CHECK-NEXT: %[[HANDLE:.*]] = "tf.MlirLocalVarOp"
// CHECK-NEXT: call @initialize(%[[HANDLE]],
func.func @main(%x: tensor<2xf32>, %y: tensor<2xf32>, %go: tensor<i1>) -> tensor<2xf32> {
  %v = "tf.MlirLocalVarOp"() : () -> tensor<!tf_type.resource<tensor<2xf32>>>
  call @initialize(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  %r = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
func.func private @initialize(%v: tensor<!tf_type.resource<tensor<2xf32>>>, %x: tensor<2xf32>) {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  return
}

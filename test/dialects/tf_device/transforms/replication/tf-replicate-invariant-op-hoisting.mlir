// RUN: sluice-opt %s --split-input-file --tf-replicate-invariant-op-hoisting --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[EXP:[^ ,:]+]] = "tf.Exp"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[REPLICATE:[^ ,:]+]]:2 = tf_device.replicate([%[[ARG0]], %[[ARG1]]] as %[[ARG2:[^ ,:]+]]: tensor<2xf32>) {n = 2 : i32} {
// CHECK-NEXT:     %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[ARG2]], %[[EXP]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:     tf_device.return %[[ADD_V2]] : tensor<2xf32>
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[REPLICATE]]#1 : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %z: tensor<2xf32>) -> tensor<2xf32> {
  %r:2 = tf_device.replicate([%x, %z] as %own: tensor<2xf32>) {n = 2 : i32} {
    %shared = "tf.Exp"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    %each = "tf.AddV2"(%own, %shared) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    tf_device.return %each : tensor<2xf32>
  }
  return %r#1 : tensor<2xf32>
}

// -----

// Each replica adds to the variable.
// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>, %[[ARG2:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[REPLICATE:[^ ,:]+]]:2 = tf_device.replicate([%[[ARG0]], %[[ARG1]]] as %[[ARG3:[^ ,:]+]]: tensor<2xf32>) {n = 2 : i32} {
// CHECK-NEXT:     "tf.AssignAddVariableOp"(%[[ARG2]], %[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:     %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG2]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:     tf_device.return %[[READ_VARIABLE_OP]] : tensor<2xf32>
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[REPLICATE]]#1 : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %z: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
  %r:2 = tf_device.replicate([%x, %z] as %own: tensor<2xf32>) {n = 2 : i32} {
    "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    %each = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    tf_device.return %each : tensor<2xf32>
  }
  return %r#1 : tensor<2xf32>
}

// -----

// Replicas may have inputs of different shapes.
// CHECK-LABEL: @main
// CHECK-NEXT: tf_device.replicate
// CHECK-NEXT: tf.Shape
func.func @main(%x: tensor<?xf32>, %z: tensor<?xf32>) -> tensor<1xi32> {
  %r:2 = tf_device.replicate([%x, %z] as %own: tensor<?xf32>) {n = 2 : i32} {
    %shape = "tf.Shape"(%own) : (tensor<?xf32>) -> tensor<1xi32>
    tf_device.return %shape : tensor<1xi32>
  }
  return %r#1 : tensor<1xi32>
}

// -----

// A callee may write a variable that it is not given.
// CHECK-LABEL: @main
// CHECK: tf_device.replicate
// CHECK: tf.ReadVariableOp
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %v = "tf.VarHandleOp"() {shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<2xf32>>>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  %r:2 = tf_device.replicate([%x, %x] as %own: tensor<2xf32>) {n = 2 : i32} {
    "tf.StatefulPartitionedCall"(%own) {f = @add} : (tensor<2xf32>) -> ()
    %each = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    tf_device.return %each : tensor<2xf32>
  }
  return %r#1 : tensor<2xf32>
}

func.func private @add(%x: tensor<2xf32>) {
  %v = "tf.VarHandleOp"() {shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<2xf32>>>
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  return
}

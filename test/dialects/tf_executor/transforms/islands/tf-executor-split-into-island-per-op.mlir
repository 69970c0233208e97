// RUN: sluice-opt %s --split-input-file --tf-executor-split-into-island-per-op --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[GRAPH:[^ ,:]+]] = tf_executor.graph {
// CHECK-NEXT:     %[[READ_VARIABLE_OP:[^ ,:]+]], %[[READ_VARIABLE_OP_2:[^ ,:]+]] = tf_executor.island wraps "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:     %[[ASSIGN_VARIABLE_OP:[^ ,:]+]] = tf_executor.island(%[[READ_VARIABLE_OP_2]]) wraps "tf.AssignVariableOp"(%[[ARG1]], %[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:     %[[NEG:[^ ,:]+]], %[[NEG_2:[^ ,:]+]] = tf_executor.island wraps "tf.Neg"(%[[READ_VARIABLE_OP]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:     tf_executor.fetch %[[NEG]], %[[ASSIGN_VARIABLE_OP]] : tensor<2xf32>, !tf_executor.control
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[GRAPH]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
  %result = tf_executor.graph {
    %y, %done = tf_executor.island {
      %old = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
      "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
      %r = "tf.Neg"(%old) : (tensor<2xf32>) -> tensor<2xf32>
      tf_executor.yield %r : tensor<2xf32>
    }
    tf_executor.fetch %y : tensor<2xf32>
  }
  return %result : tensor<2xf32>
}

// -----

// expected-error @below {{one tf_executor.graph}}
func.func @main() {
  return
}

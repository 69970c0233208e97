// RUN: sluice-opt %s --split-input-file --tf-executor-update-control-dependencies | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[GRAPH:[^ ,:]+]] = tf_executor.graph {
// CHECK-NEXT:     %[[READ_VARIABLE_OP:[^ ,:]+]], %[[READ_VARIABLE_OP_2:[^ ,:]+]] = tf_executor.island wraps "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:     %[[ISLAND:[^ ,:]+]] = tf_executor.island(%[[READ_VARIABLE_OP_2]]) wraps "tf.AssignVariableOp"(%[[ARG1]], %[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:     tf_executor.fetch %[[READ_VARIABLE_OP]], %[[ISLAND]] : tensor<2xf32>, !tf_executor.control
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[GRAPH]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
  %result = tf_executor.graph {
    %y, %read = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    %assigned = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    tf_executor.fetch %y : tensor<2xf32>
  }
  return %result : tensor<2xf32>
}

// -----

// Branches wait for what came before, and what follows waits for both.
// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>, %[[ARG2:[^ ,:]+]]: tensor<!tf_type.string>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[GRAPH:[^ ,:]+]] = tf_executor.graph {
// CHECK-NEXT:     %[[ASSIGN_VARIABLE_OP:[^ ,:]+]] = tf_executor.island wraps "tf.AssignVariableOp"(%[[ARG1]], %[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:     %[[ISLAND:[^ ,:]+]] = tf_executor.island(%[[ASSIGN_VARIABLE_OP]]) wraps "tf.PrintV2"(%[[ARG2]]) {_parallel_execution_ids = "p0:0"} : (tensor<!tf_type.string>) -> ()
// CHECK-NEXT:     %[[ISLAND_2:[^ ,:]+]] = tf_executor.island(%[[ASSIGN_VARIABLE_OP]]) wraps "tf.PrintV2"(%[[ARG2]]) {_parallel_execution_ids = "p0:1"} : (tensor<!tf_type.string>) -> ()
// CHECK-NEXT:     %[[ISLAND_3:[^ ,:]+]], %[[ISLAND_4:[^ ,:]+]] = tf_executor.island(%[[ISLAND]], %[[ISLAND_2]]) wraps "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:     tf_executor.fetch %[[ISLAND_3]], %[[ISLAND_4]] : tensor<2xf32>, !tf_executor.control
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[GRAPH]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>, %text: tensor<!tf_type.string>) -> tensor<2xf32> {
  %result = tf_executor.graph {
    %assigned = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    %c0 = tf_executor.island wraps "tf.PrintV2"(%text) {_parallel_execution_ids = "p0:0"} : (tensor<!tf_type.string>) -> ()
    %c1 = tf_executor.island wraps "tf.PrintV2"(%text) {_parallel_execution_ids = "p0:1"} : (tensor<!tf_type.string>) -> ()
    %y, %read = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    tf_executor.fetch %y : tensor<2xf32>
  }
  return %result : tensor<2xf32>
}

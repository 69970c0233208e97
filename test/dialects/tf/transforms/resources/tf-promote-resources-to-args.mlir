// RUN: sluice-opt %s --split-input-file --tf-promote-resources-to-args --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<2xf32> {tf.aliasing_output = 1 : i64, tf.resource_name = "total"}) -> (tensor<2xf32>, tensor<2xf32>) {
// CHECK-NEXT:   %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[ARG1]], %[[ARG0]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[ARG1]], %[[ADD_V2]] : tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %v = "tf.VarHandleOp"() {shared_name = "total"} : () -> tensor<!tf_type.resource<tensor<2xf32>>>
  %old = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
  %r = "tf.AddV2"(%old, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  "tf.AssignVariableOp"(%v, %r) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  return %old : tensor<2xf32>
}

// -----

// expected-error @below {{not only read and assigned}}
func.func @main(%x: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>) {
  // expected-note @below {{uses it}}
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  return
}

// -----

// expected-error @below {{two arguments that name one variable}}
func.func @main(%v: tensor<!tf_type.resource<tensor<2xf32>>> {tf._resource_arg_unique_id = 0},
                %w: tensor<!tf_type.resource<tensor<2xf32>>> {tf._resource_arg_unique_id = 0}) {
  return
}

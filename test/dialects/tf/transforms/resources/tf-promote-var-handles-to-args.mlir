// RUN: sluice-opt %s --split-input-file --tf-promote-var-handles-to-args | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>> {tf.resource_name = "total"}) {
// CHECK-NEXT:   "tf.AssignAddVariableOp"(%[[ARG1]], %[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) {
  %v = "tf.VarHandleOp"() {shared_name = "total"} : () -> tensor<!tf_type.resource<tensor<2xf32>>>
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  return
}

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

// RUN: sluice-opt %s --split-input-file --tf-device-mark-input-output-aliases | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>) {
// CHECK-NEXT:   %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   %[[CLUSTER_FUNC:[^ ,:]+]] = "tf_device.cluster_func"(%[[READ_VARIABLE_OP]]) <{func = @callee}> : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG0]], %[[CLUSTER_FUNC]]) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @main(%v: tensor<!tf_type.resource<tensor<2xf32>>>) {
  %old = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
  %new = "tf_device.cluster_func"(%old) {func = @callee} : (tensor<2xf32>) -> tensor<2xf32>
  "tf.AssignVariableOp"(%v, %new) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  return
}
// CHECK-LABEL: func.func private @callee(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32> {tf.aliasing_output = 0 : i64}) -> tensor<2xf32> {
// CHECK-NEXT:   %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[ABS]] : tensor<2xf32>
// CHECK-NEXT: }
func.func private @callee(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "tf.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

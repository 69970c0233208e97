// RUN: sluice-opt %s --split-input-file --tf-device-decompose-resource-ops-in-cluster --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
// CHECK-NEXT:   "tf.AssignAddVariableOp"(%[[ARG1]], %[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   %[[CLUSTER:[^ ,:]+]] = "tf_device.cluster"() ({
// CHECK-NEXT:     %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:     %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[READ_VARIABLE_OP]], %[[ARG0]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:     "tf.AssignVariableOp"(%[[ARG1]], %[[ADD_V2]]) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:     %[[READ_VARIABLE_OP_2:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:     tf_device.return %[[READ_VARIABLE_OP_2]] : tensor<2xf32>
// CHECK-NEXT:   }) : () -> tensor<2xf32>
// CHECK-NEXT:   return %[[CLUSTER]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  %y = "tf_device.cluster"() ({
    "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
    %r = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    tf_device.return %r : tensor<2xf32>
  }) : () -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// RUN: sluice-opt %s --split-input-file --tf-merge-variable-reads --check-numerics | FileCheck %s

// CHECK: %[[BEFORE:.*]] = "tf.ReadVariableOp"
// CHECK-NEXT: "tf.AssignAddVariableOp"(%arg0, %[[BEFORE]])
// CHECK-NEXT: %[[AFTER:.*]] = "tf.ReadVariableOp"
// CHECK-NEXT: return %[[BEFORE]], %[[AFTER]]
func.func @main(%v: tensor<!tf_type.resource<tensor<2xf32>>>) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
  %1 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
  "tf.AssignAddVariableOp"(%v, %1) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  %2 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
  return %0, %2 : tensor<2xf32>, tensor<2xf32>
}

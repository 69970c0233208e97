// RUN: sluice-opt %s --split-input-file --cse | FileCheck %s

// Stateless ops of the registry merge, with or without a class. Stateful ops, ops
// that write through a reference, unknown ops and stand-ins for tests do not.
// CHECK-LABEL: @ops_without_a_class
// CHECK-COUNT-1: tf.StringLength
// CHECK-COUNT-2: tf.RandomGamma
// CHECK-COUNT-2: tf.AssignAdd
// CHECK-COUNT-2: tf.Invented
// CHECK-COUNT-2: "tf.A"
// CHECK-NOT: tf.
func.func @ops_without_a_class(%s: tensor<!tf_type.string>, %x: tensor<f32>, %r: tensor<!tf_type.f32ref>)
    -> (tensor<i32>, tensor<i32>) {
  %0 = "tf.StringLength"(%s) : (tensor<!tf_type.string>) -> tensor<i32>
  %1 = "tf.StringLength"(%s) : (tensor<!tf_type.string>) -> tensor<i32>
  %2 = "tf.RandomGamma"(%0, %x) : (tensor<i32>, tensor<f32>) -> tensor<f32>
  %3 = "tf.RandomGamma"(%0, %x) : (tensor<i32>, tensor<f32>) -> tensor<f32>
  %4 = "tf.AssignAdd"(%r, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
  %5 = "tf.AssignAdd"(%r, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
  %6 = "tf.Invented"() : () -> tensor<f32>
  %7 = "tf.Invented"() : () -> tensor<f32>
  %8 = "tf.A"() : () -> tensor<f32>
  %9 = "tf.A"() : () -> tensor<f32>
  return %0, %1 : tensor<i32>, tensor<i32>
}

// -----

// CHECK-LABEL: @reads_merge_up_to_a_write
// CHECK-NEXT: %[[BEFORE:.*]] = "tf.ReadVariableOp"
// CHECK-NEXT: tf.AssignAddVariableOp
// CHECK-NEXT: %[[AFTER:.*]] = "tf.ReadVariableOp"
// CHECK-NEXT: return %[[BEFORE]], %[[AFTER]]
func.func @reads_merge_up_to_a_write(%v: tensor<!tf_type.resource>) -> (tensor<f32>, tensor<f32>) {
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  %1 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  "tf.AssignAddVariableOp"(%v, %0) : (tensor<!tf_type.resource>, tensor<f32>) -> ()
  %2 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32>
  return %1, %2 : tensor<f32>, tensor<f32>
}

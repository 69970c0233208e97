// RUN: sluice-opt %s --split-input-file --tf-xla-rewrite | FileCheck %s

// CHECK: "tf.XlaLaunch"(%arg1, %arg0) <{function = @step, operandSegmentSizes = array<i32: 0, 1, 1>}>
// CHECK: @step(%arg0: tensor<f32>, %arg1: tensor<!tf_type.resource<tensor<f32>>>)
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %arg0)
func.func @main(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  "tf_device.cluster_func"(%v, %x) <{func = @step}> : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}
func.func private @step(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}

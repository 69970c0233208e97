// RUN: sluice-opt %s --split-input-file --tfl-legalize-variables-tf --check-numerics | FileCheck %s

!handle = tensor<!tf_type.resource<tensor<f32>>>
// CHECK: %[[V:.*]] = "tfl.var_handle"() <{container = "", shared_name = "v"}>
// CHECK: "tfl.assign_variable"(%[[V]], %arg0)
// CHECK: "tfl.read_variable"(%[[V]])
func.func @store(%x: tensor<f32>) -> tensor<f32> {
  %v = "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> !handle
  "tf.AssignVariableOp"(%v, %x) : (!handle, tensor<f32>) -> ()
  %0 = "tf.ReadVariableOp"(%v) : (!handle) -> tensor<f32>
  return %0 : tensor<f32>
}

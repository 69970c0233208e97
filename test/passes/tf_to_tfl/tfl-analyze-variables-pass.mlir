// RUN: sluice-opt %s --split-input-file --tfl-analyze-variables-pass | FileCheck %s

!handle = tensor<!tf_type.resource<tensor<f32>>>
// CHECK: tfl._legalize_tfl_variables = true
func.func @read(%v: !handle) -> tensor<f32> {
  %0 = "tf.ReadVariableOp"(%v) : (!handle) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

!handle = tensor<!tf_type.resource<tensor<f32>>>
// CHECK: tfl._legalize_tfl_variables = false
func.func @destroy(%v: !handle) {
  "tf.DestroyResourceOp"(%v) : (!handle) -> ()
  return
}

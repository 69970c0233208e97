// RUN: sluice-opt %s --split-input-file --tfl-lower-global-tensors | FileCheck %s

!handle = tensor<!tf_type.resource<tensor<f32>>>
// CHECK-NOT: global_tensor"
// CHECK: func @count()
// CHECK-NEXT: "tf.VarHandleOp"() <{container = "", shared_name = "total"}>
// CHECK: func @initialize_variables()
// CHECK: dense<7.0
// CHECK: tf.AssignVariableOp
// CHECK: initializers = [@initialize_variables]
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "total", type = tensor<f32>, value = dense<7.0> : tensor<f32>}> : () -> ()
  func.func @count(%v: !handle {tf_saved_model.bound_input = @total}) attributes {tf_saved_model.exported_names = ["count"]} {
    %one = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
    "tf.AssignAddVariableOp"(%v, %one) : (!handle, tensor<f32>) -> ()
    return
  }
}

// RUN: sluice-opt %s --split-input-file --tf-localize-var-handles | FileCheck %s

// CHECK: %[[HANDLE:.*]] = "tf.VarHandleOp"() {{.*}}shared_name = "w"
// CHECK-NEXT: "tf.ReadVariableOp"(%[[HANDLE]])
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<f32>, value = dense<1.5> : tensor<f32>}> : () -> ()
  func.func @get(%w: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @w})
      -> (tensor<f32> {tf_saved_model.index_path = [0]}) attributes {tf_saved_model.exported_names = ["get"]} {
    %0 = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}

// -----

// Callers outside the module may pass another variable.
// CHECK-LABEL: @public_callee
// CHECK-NEXT: "tf.ReadVariableOp"(%arg0)
func.func @public_callee(%v: tensor<!tf_type.resource<tensor<f32>>>) {
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return
}
func.func @caller() {
  %v = "tf.VarHandleOp"() <{shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<f32>>>
  call @public_callee(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> ()
  return
}

// RUN: sluice-opt %s --split-input-file --tf-strip-saved-module-metadata | FileCheck %s

// CHECK: module {
// CHECK: func.func @get(%arg0: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> {
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{sym_name = "w", type = tensor<f32>, value = dense<1.5> : tensor<f32>}> : () -> ()
  func.func @get(%w: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @w})
      -> (tensor<f32> {tf_saved_model.index_path = [0]}) attributes {tf_saved_model.exported_names = ["get"]} {
    %0 = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}

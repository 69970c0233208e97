// RUN: sluice-opt %s --split-input-file --tf-saved-model-optimize-global-tensors | FileCheck %s

// CHECK: "tf_saved_model.global_tensor"() <{sym_name = "w"
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<f32>, value = dense<1.5> : tensor<f32>}> : () -> ()
  func.func @get(%w: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @w})
      -> (tensor<f32> {tf_saved_model.index_path = [0]}) attributes {tf_saved_model.exported_names = ["get"]} {
    %0 = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}

// -----

// CHECK: <{sym_name = "r"
// CHECK: <{is_mutable, sym_name = "w"
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "r", type = tensor<f32>, value = dense<1.5> : tensor<f32>}> : () -> ()
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<f32>, value = dense<2.5> : tensor<f32>}> : () -> ()
  func.func @f(%r: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @r},
               %w: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @w})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %0:2 = "tf.While"(%r, %w) <{cond = @cond, body = @body}> : (tensor<!tf_type.resource<tensor<f32>>>, tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<!tf_type.resource<tensor<f32>>>, tensor<!tf_type.resource<tensor<f32>>>)
    return
  }
  func.func private @cond(%r: tensor<!tf_type.resource<tensor<f32>>>, %w: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<i1> {
    %0 = "tf.Go"() : () -> tensor<i1>
    return %0 : tensor<i1>
  }
  func.func private @body(%r: tensor<!tf_type.resource<tensor<f32>>>, %w: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<!tf_type.resource<tensor<f32>>>, tensor<!tf_type.resource<tensor<f32>>>) {
    %0 = "tf.ReadVariableOp"(%r) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    %alias = "tf.Identity"(%w) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<!tf_type.resource<tensor<f32>>>
    "tf.AssignAddVariableOp"(%alias, %0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    return %r, %w : tensor<!tf_type.resource<tensor<f32>>>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

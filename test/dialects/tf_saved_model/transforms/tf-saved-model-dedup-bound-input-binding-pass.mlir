// RUN: sluice-opt %s --split-input-file --tf-saved-model-dedup-bound-input-binding-pass | FileCheck %s

// CHECK: func.func @f(%arg0: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @w}) attributes
// CHECK-NEXT: "tf.Use"(%arg0, %arg0)
module attributes {tf_saved_model.semantics, tf_saved_model.under_construction} {
  "tf_saved_model.global_tensor"() <{sym_name = "w", type = tensor<f32>, value = dense<1.5> : tensor<f32>}> : () -> ()
  func.func @f(%a: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @w},
               %b: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @w})
      attributes {tf_saved_model.exported_names = ["f"]} {
    "tf.Use"(%a, %b) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<!tf_type.resource<tensor<f32>>>) -> ()
    return
  }
}

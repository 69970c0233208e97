// RUN: sluice-opt %s --split-input-file --tf-saved-model-add-functions-for-exported-names | FileCheck %s

// CHECK: func.func @predict(%arg0: tensor<f32> {tf_saved_model.index_path
// CHECK-NEXT: call @inference_7(%arg0)
// CHECK: func.func private @inference_7(%arg0: tensor<f32>) -> tensor<f32> {
module attributes {tf_saved_model.semantics} {
  func.func @inference_7(%x: tensor<f32> {tf_saved_model.index_path = [0]}) -> (tensor<f32> {tf_saved_model.index_path = [0]})
      attributes {tf_saved_model.exported_names = ["predict"]} {
    return %x : tensor<f32>
  }
}

// -----

// CHECK: initializers = [@setup]
// CHECK: func.func private @setup_internal()
// CHECK: func.func @setup()
// CHECK-NEXT: call @init()
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
  func.func private @setup()
  func.func @init() attributes {tf_saved_model.exported_names = ["setup"]} {
    return
  }
}

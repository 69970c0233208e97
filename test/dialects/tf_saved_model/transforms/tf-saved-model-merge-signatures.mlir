// RUN: sluice-opt %s --split-input-file --check-numerics --verify-diagnostics --tf-saved-model-merge-signatures | FileCheck %s

// CHECK-LABEL: module
// CHECK: func.func @serve(
// CHECK-SAME: tf_saved_model.exported_names = ["serve", "serving_default"]
// CHECK-SAME: tf_saved_model.merged = [{sym_name = "serve", tf_saved_model.exported_names = ["serve"]}, {sym_name = "serving_default", tf_saved_model.exported_names = ["serving_default"]}]
// CHECK-NOT: func.func
module attributes {tf_saved_model.semantics} {
  func.func @serve(%x: tensor<f32> {tf_saved_model.index_path = ["x"]}) -> (tensor<f32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["serve"]} {
    %0 = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
  func.func @serving_default(%x: tensor<f32> {tf_saved_model.index_path = ["x"]}) -> (tensor<f32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["serving_default"]} {
    %0 = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}

// -----

// These differ in the order of operands, or in the name of a port.
// CHECK-LABEL: module
// CHECK-NOT: tf_saved_model.merged
module attributes {tf_saved_model.semantics} {
  func.func @a(%x: tensor<f32> {tf_saved_model.index_path = ["x"]}) -> (tensor<f32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["a"]} {
    %0 = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    %1 = "tf.Sub"(%x, %0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    return %1 : tensor<f32>
  }
  func.func @b(%x: tensor<f32> {tf_saved_model.index_path = ["x"]}) -> (tensor<f32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["b"]} {
    %0 = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    %1 = "tf.Sub"(%0, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    return %1 : tensor<f32>
  }
  func.func @c(%x: tensor<f32> {tf_saved_model.index_path = ["x"]}) -> (tensor<f32> {tf_saved_model.index_path = ["z"]})
      attributes {tf_saved_model.exported_names = ["c"]} {
    %0 = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    %1 = "tf.Sub"(%x, %0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    return %1 : tensor<f32>
  }
}

// -----

// An initializer keeps its role.
// CHECK-LABEL: module
// CHECK-NOT: tf_saved_model.merged
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
  func.func @f() attributes {tf_saved_model.exported_names = ["f"]} {
    return
  }
  func.func @init() attributes {tf_saved_model.exported_names = ["init"]} {
    return
  }
}

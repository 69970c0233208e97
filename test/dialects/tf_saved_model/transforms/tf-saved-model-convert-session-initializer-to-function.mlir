// RUN: sluice-opt %s --split-input-file --tf-saved-model-convert-session-initializer-to-function | FileCheck %s

// CHECK-NOT: tf_saved_model.session_initializer
// CHECK: func.func @session_initializer(%arg0: tensor<!tf_type.string> {tf_saved_model.bound_input = @words})
// CHECK-NEXT: call @init(%arg0)
// CHECK: func.func private @init(%arg0: tensor<!tf_type.string>) {
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
  "tf_saved_model.asset"() <{filename = "assets/words.txt", sym_name = "words"}> : () -> ()
  func.func @init(%path: tensor<!tf_type.string> {tf_saved_model.bound_input = @words})
      attributes {tf_saved_model.exported_names = ["init"]} {
    %table = "tf.HashTableV2"() <{key_dtype = !tf_type.string, value_dtype = i64}> : () -> tensor<!tf_type.resource>
    "tf.InitializeTableFromTextFileV2"(%table, %path) <{key_index = -2, value_index = -1}>
        : (tensor<!tf_type.resource>, tensor<!tf_type.string>) -> ()
    return
  }
}

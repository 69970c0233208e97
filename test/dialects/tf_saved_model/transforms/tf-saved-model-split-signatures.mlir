// RUN: sluice-opt %s --split-input-file --verify-diagnostics --tf-saved-model-split-signatures | FileCheck %s

// CHECK: func.func @a() attributes {tf_saved_model.exported_names = ["a"]} {
// CHECK-NEXT: tf.NoOp
// CHECK: func.func @b() attributes {tf.entry_function = {inputs = ""}, tf_saved_model.exported_names = ["b", "c"]} {
// CHECK-NEXT: tf.NoOp
module attributes {tf_saved_model.semantics} {
  func.func @a() attributes {
      tf_saved_model.exported_names = ["a", "b", "c"],
      tf_saved_model.merged = [
        {sym_name = "a", tf_saved_model.exported_names = ["a"]},
        {sym_name = "b", tf_saved_model.exported_names = ["b", "c"], tf.entry_function = {inputs = ""}}]} {
    "tf.NoOp"() : () -> ()
    return
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @below {{share this one's exported names out}}
  func.func @a() attributes {
      tf_saved_model.exported_names = ["a", "b"],
      tf_saved_model.merged = [{sym_name = "a", tf_saved_model.exported_names = ["a"]}]} {
    return
  }
}

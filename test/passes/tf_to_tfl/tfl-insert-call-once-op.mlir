// RUN: sluice-opt %s --split-input-file --tfl-insert-call-once-op | FileCheck %s

// CHECK-LABEL: func @serve
// CHECK-NEXT: "tfl.call_once"() <{session_init_function = "start"}>
// CHECK-NOT: call_once
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() <{initializers = [@start]}> : () -> ()
  func.func @serve() attributes {tf_saved_model.exported_names = ["serve"]} {
    return
  }
  func.func @start() attributes {tf_saved_model.exported_names = ["start"]} {
    "tf.Prepare"() : () -> ()
    return
  }
}

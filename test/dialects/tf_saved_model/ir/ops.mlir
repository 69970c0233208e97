// RUN: sluice-opt %s --split-input-file --verify-diagnostics --canonicalize | FileCheck %s

// CHECK: module
// CHECK-NEXT: initializers = [@busy]
// CHECK-NOT: @idle
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() <{initializers = [@idle, @busy]}> : () -> ()
  func.func @idle() attributes {tf_saved_model.exported_names = ["idle"]} {
    return
  }
  func.func @busy() attributes {tf_saved_model.exported_names = ["busy"]} {
    "tf.Work"() : () -> ()
    return
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{sym_name = "w", type = tensor<f32>, value = dense<1.5> : tensor<f32>}> : () -> ()
  // expected-error @below {{but its binding needs}}
  func.func @f(%w: tensor<f32> {tf_saved_model.bound_input = @w}) attributes {tf_saved_model.exported_names = ["f"]} {
    return
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-note @below {{exported here}}
  func.func @f() attributes {tf_saved_model.exported_names = ["f"]} {
    // expected-error @below {{cannot refer to its exported function @f}}
    "tf.PartitionedCall"() <{f = @f}> : () -> ()
    return
  }
}

// -----

// expected-error @below {{cannot hold a value of type 'tensor<i32>'}}
"tf_saved_model.global_tensor"() <{sym_name = "w", type = tensor<f32>, value = dense<1> : tensor<i32>}> : () -> ()

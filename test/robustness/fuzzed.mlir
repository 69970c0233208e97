// Kinds of input that fuzzing found a fault with.
// RUN: sluice-opt %s --split-input-file --verify-diagnostics --verify-roundtrip | sluice-opt --split-input-file | FileCheck %s

// CHECK: tf_executor.ControlTrigger {}
func.func @trigger_without_operands() {
  tf_executor.graph {
    %first = tf_executor.ControlTrigger {}
    %second = tf_executor.ControlTrigger %first
    tf_executor.fetch %second : !tf_executor.control
  }
  return
}

// -----

module attributes {tf_saved_model.semantics} {
  func.func private @call_without_callee() {
    // expected-error @below {{requires attribute 'f'}}
    "tf.PartitionedCall"() : () -> ()
    return
  }
}

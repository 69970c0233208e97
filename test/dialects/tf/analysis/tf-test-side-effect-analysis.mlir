// RUN: sluice-opt %s --split-input-file --tf-test-side-effect-analysis --verify-diagnostics

// expected-remark @below {{ID: 5}}
func.func @main(%x: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>, %w: tensor<!tf_type.resource<tensor<2xf32>>>) {
  // expected-remark @below {{ID: 0}}
  // expected-remark @below {{Successors: {2}}}
  %old = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
  // expected-remark @below {{ID: 1}}
  // expected-remark @below {{Successors: {3}}}
  "tf.AssignVariableOp"(%w, %old) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  // expected-remark @below {{ID: 2}}
  // expected-remark @below {{Predecessors: {0}}}
  // expected-remark @below {{Successors: {3}}}
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  // expected-remark @below {{ID: 3}}
  // expected-remark @below {{Predecessors: {1,2}}}
  "tf.Anything"() : () -> ()
  // expected-remark @below {{ID: 4}}
  // expected-remark @below {{Sinks: {3}}}
  return
}

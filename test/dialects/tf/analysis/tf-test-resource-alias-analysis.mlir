// RUN: sluice-opt %s --split-input-file --tf-test-resource-alias-analysis --verify-diagnostics

func.func @main() {
  // expected-remark @below {{Result #0, ID 0 : 0, 1}}
  %a = "tf.VarHandleOp"() {shared_name = "a"} : () -> tensor<!tf_type.resource<tensor<2xf32>>>
  // expected-remark @below {{Result #0, ID 1 : 0, 1}}
  %same = "tf.VarHandleOp"() {shared_name = "a"} : () -> tensor<!tf_type.resource<tensor<2xf32>>>
  // expected-remark @below {{Result #0, ID 2 : 2}}
  %b = "tf.VarHandleOp"() {shared_name = "b"} : () -> tensor<!tf_type.resource<tensor<2xf32>>>
  return
}

// -----

// A loop's arguments are its operands.
// expected-remark @below {{Region #0, Arg #0, ID 3 : 0, 1, 2, 3}}
func.func @main(%v: tensor<!tf_type.resource<tensor<2xf32>>>, %go: tensor<i1>) {
  // expected-remark @below {{Region #0, Arg #0, ID 0 : 0, 1, 2, 3}}
  // expected-remark @below {{Region #1, Arg #0, ID 1 : 0, 1, 2, 3}}
  // expected-remark @below {{Result #0, ID 2 : 0, 1, 2, 3}}
  %w = "tf.WhileRegion"(%v) ({
  ^bb0(%c: tensor<!tf_type.resource<tensor<2xf32>>>):
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%b: tensor<!tf_type.resource<tensor<2xf32>>>):
    "tf.Yield"(%b) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> ()
  }) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<!tf_type.resource<tensor<2xf32>>>
  return
}

// RUN: sluice-opt %s --split-input-file --tf-readonly-references-to-resources | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: ) -> tensor<2xf32> {
// CHECK-NEXT:   %[[VAR_HANDLE_OP:[^ ,:]+]] = "tf.VarHandleOp"() <{container = "", shared_name = "bias"}> : () -> tensor<!tf_type.resource<tensor<2xf32>>>
// CHECK-NEXT:   %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[VAR_HANDLE_OP]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[READ_VARIABLE_OP]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main() -> tensor<2xf32> {
  %ref = "tf.VariableV2"() {shape = #tf_type.shape<2>, shared_name = "bias"} : () -> tensor<2x!tf_type.f32ref>
  %y = "tf.Identity"(%ref) : (tensor<2x!tf_type.f32ref>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// RUN: sluice-opt %s --check-numerics --tfl-default-quant -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=error

// The loss is measured with the check's own inputs and made-up variables.
// CHECK: remark: 'tfl.add' has a signal-to-noise ratio
func.func @main(%given: tensor<!tf_type.resource<tensor<8xf32>>>) -> tensor<8xf32> {
  %named = "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<8xf32>>>
  %x = "tf.ReadVariableOp"(%given) : (tensor<!tf_type.resource<tensor<8xf32>>>) -> tensor<8xf32>
  %y = "tf.ReadVariableOp"(%named) : (tensor<!tf_type.resource<tensor<8xf32>>>) -> tensor<8xf32>
  %sum = tfl.add %x, %y {fused_activation_function = "NONE"} : tensor<8xf32>
  return %sum : tensor<8xf32>
}

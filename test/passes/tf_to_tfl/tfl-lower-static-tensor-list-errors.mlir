// RUN: sluice-opt %s --tfl-lower-static-tensor-list --verify-diagnostics
// RUN: sluice-opt %s --tfl-lower-static-tensor-list=allow-tensorlist-pass-through | FileCheck %s

// CHECK: tf.TensorListLength
func.func private @from_outside(%list: tensor<!tf_type.variant>) -> tensor<i32> {
  // expected-error@+1 {{the list is not made by an op that can be lowered}}
  %0 = "tf.TensorListLength"(%list) : (tensor<!tf_type.variant>) -> tensor<i32>
  return %0 : tensor<i32>
}

// RUN: sluice-opt %s --split-input-file --tf-resource-device-inference | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>> {tf.device = "gpu"}) {
// CHECK-NEXT:   call @callee(%[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @main(%v: tensor<!tf_type.resource<tensor<2xf32>>> {tf.device = "gpu"}) {
  call @callee(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> ()
  return
}
// CHECK-LABEL: func.func private @callee(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>> {tf.device = "gpu"}) {
// CHECK-NEXT:   %[[IDENTITY:[^ ,:]+]] = "tf.Identity"(%[[ARG0]]) {device = "gpu"} : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<!tf_type.resource<tensor<2xf32>>>
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func private @callee(%v: tensor<!tf_type.resource<tensor<2xf32>>>) {
  %same = "tf.Identity"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<!tf_type.resource<tensor<2xf32>>>
  return
}

// RUN: sluice-opt %s --split-input-file --tf-xla-validate-inputs --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> attributes {tf.entry_function = {}} {
// CHECK-NEXT:   %[[PARTITIONED_CALL:[^ ,:]+]] = "tf.PartitionedCall"(%[[ARG0]]) <{f = @callee}> {_xla_compile_device_type = "CPU"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[PARTITIONED_CALL]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> attributes {tf.entry_function = {}} {
  %y = "tf.PartitionedCall"(%x) {f = @callee, _xla_compile_device_type = "CPU"} : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func.func private @callee(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[ABS]] : tensor<2xf32>
// CHECK-NEXT: }
func.func private @callee(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "tf.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// expected-error @below {{calls another entry function}}
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> attributes {tf.entry_function = {}} {
  // expected-note @below {{the call is here}}
  %y = "tf.PartitionedCall"(%x) {f = @callee, _xla_compile_device_type = "CPU"} : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
func.func @callee(%x: tensor<2xf32>) -> tensor<2xf32> attributes {tf.entry_function = {}} {
  return %x : tensor<2xf32>
}

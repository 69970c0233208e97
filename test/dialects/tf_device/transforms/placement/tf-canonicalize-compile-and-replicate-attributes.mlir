// RUN: sluice-opt %s --split-input-file --tf-canonicalize-compile-and-replicate-attributes | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[ARG0]]) {_replication_info = "step", _xla_compile_device_type = "TPU"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[NEG:[^ ,:]+]] = "tf.Neg"(%[[ABS]]) {_xla_compile_device_type = "GPU", device = "/device:GPU:1"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[NEG]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "tf.Abs"(%x) {_tpu_replicate = "step"} : (tensor<2xf32>) -> tensor<2xf32>
  %y = "tf.Neg"(%a) {_XlaMustCompile = true, device = "/device:GPU:1"} : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

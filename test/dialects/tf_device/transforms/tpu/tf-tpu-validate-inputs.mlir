// RUN: sluice-opt %s --split-input-file --tf-tpu-validate-inputs --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[GRAPH:[^ ,:]+]] = tf_executor.graph {
// CHECK-NEXT:     %[[TPUREPLICATE_METADATA:[^ ,:]+]] = tf_executor.island wraps "tf.TPUReplicateMetadata"() <{num_replicas = 2 : i64}> {_replication_info = "step", _xla_compile_device_type = "TPU"} : () -> ()
// CHECK-NEXT:     %[[TPUREPLICATED_INPUT:[^ ,:]+]], %[[TPUREPLICATED_INPUT_2:[^ ,:]+]] = tf_executor.island wraps "tf.TPUReplicatedInput"(%[[ARG0]], %[[ARG1]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:     %[[ABS:[^ ,:]+]], %[[ABS_2:[^ ,:]+]] = tf_executor.island wraps "tf.Abs"(%[[TPUREPLICATED_INPUT]]) {_replication_info = "step", _xla_compile_device_type = "TPU"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:     tf_executor.fetch %[[ABS]] : tensor<2xf32>
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[GRAPH]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %z: tensor<2xf32>) -> tensor<2xf32> {
  %result = tf_executor.graph {
    %described = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_replication_info = "step", _xla_compile_device_type = "TPU", num_replicas = 2} : () -> ()
    %own, %c0 = tf_executor.island wraps "tf.TPUReplicatedInput"(%x, %z) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %y, %c1 = tf_executor.island wraps "tf.Abs"(%own) {_replication_info = "step", _xla_compile_device_type = "TPU"} : (tensor<2xf32>) -> tensor<2xf32>
    tf_executor.fetch %y : tensor<2xf32>
  }
  return %result : tensor<2xf32>
}

// -----

func.func @main(%x: tensor<2xf32>, %z: tensor<2xf32>) -> tensor<2xf32> {
  %result = tf_executor.graph {
    // expected-note @below {{described here}}
    %described = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_replication_info = "step", _xla_compile_device_type = "TPU", num_replicas = 3} : () -> ()
    // expected-error @below {{has 2 operands, but its cluster needs 3}}
    %own, %c0 = tf_executor.island wraps "tf.TPUReplicatedInput"(%x, %z) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %y, %c1 = tf_executor.island wraps "tf.Abs"(%own) {_replication_info = "step", _xla_compile_device_type = "TPU"} : (tensor<2xf32>) -> tensor<2xf32>
    tf_executor.fetch %y : tensor<2xf32>
  }
  return %result : tensor<2xf32>
}

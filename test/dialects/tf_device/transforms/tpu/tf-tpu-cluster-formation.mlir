// RUN: sluice-opt %s --split-input-file --tf-tpu-cluster-formation --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[REPLICATE:[^ ,:]+]]:2 = tf_device.replicate([%[[ARG0]], %[[ARG1]]] as %[[ARG2:[^ ,:]+]]: tensor<2xf32>) {n = 2 : i32} {
// CHECK-NEXT:     %[[CLUSTER:[^ ,:]+]] = "tf_device.cluster"() ({
// CHECK-NEXT:       %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[ARG2]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:       tf_device.return %[[ABS]] : tensor<2xf32>
// CHECK-NEXT:     }) {_replication_info = "step", _xla_compile_device_type = "TPU"} : () -> tensor<2xf32>
// CHECK-NEXT:     tf_device.return %[[CLUSTER]] : tensor<2xf32>
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[REPLICATE]]#1 : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %z: tensor<2xf32>) -> tensor<2xf32> {
  "tf.TPUReplicateMetadata"() {_replication_info = "step", _xla_compile_device_type = "TPU", num_replicas = 2} : () -> ()
  %own = "tf.TPUReplicatedInput"(%x, %z) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %abs = "tf.Abs"(%own) {_replication_info = "step", _xla_compile_device_type = "TPU"} : (tensor<2xf32>) -> tensor<2xf32>
  %y:2 = "tf.TPUReplicatedOutput"(%abs) : (tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  return %y#1 : tensor<2xf32>
}

// -----

func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  "tf.TPUReplicateMetadata"() {_replication_info = "step", _xla_compile_device_type = "TPU", num_replicas = 1} : () -> ()
  %a = "tf.Abs"(%x) {_replication_info = "step", _xla_compile_device_type = "TPU"} : (tensor<2xf32>) -> tensor<2xf32>
  // expected-error @below {{must run between two of its ops}}
  %b = "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  // expected-note @below {{depends on it}}
  %y = "tf.Exp"(%b) {_replication_info = "step", _xla_compile_device_type = "TPU"} : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// An unknown op does not hide the order of the known ones around it.
func.func @main(%x: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
  "tf.TPUReplicateMetadata"() {_replication_info = "a", _xla_compile_device_type = "TPU", num_replicas = 1} : () -> ()
  "tf.AssignVariableOp"(%v, %x) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  // expected-error @below {{must run between two of its ops}}
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  "tf.Invented"() : () -> ()
  // expected-note @below {{depends on it}}
  %read = "tf.ReadVariableOp"(%v) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
  return %read : tensor<2xf32>
}

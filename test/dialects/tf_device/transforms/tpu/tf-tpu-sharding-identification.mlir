// RUN: sluice-opt %s --split-input-file --tf-tpu-sharding-identification | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[CLUSTER_FUNC:[^ ,:]+]] = "tf_device.cluster_func"(%[[ARG0]]) <{func = @callee}> {input_sharding_configuration = ["{devices=[2]0,1}"], num_cores_per_replica = 2 : i64, output_sharding_configuration = ["{devices=[2]0,1}"], use_spmd_for_xla_partitioning = true} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[CLUSTER_FUNC]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "tf_device.cluster_func"(%x) {func = @callee, num_cores_per_replica = 2, use_spmd_for_xla_partitioning = true} : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
// CHECK-LABEL: func.func private @callee(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32> {mhlo.sharding = "{devices=[2]0,1}"}) -> (tensor<2xf32> {mhlo.sharding = "{devices=[2]0,1}"}) {
// CHECK-NEXT:   %[[XLA_SHARDING:[^ ,:]+]] = "tf.XlaSharding"(%[[ARG0]]) <{_XlaSharding = "{devices=[2]0,1}"}> : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[XLA_SHARDING]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[ABS]] : tensor<2xf32>
// CHECK-NEXT: }
func.func private @callee(%x: tensor<2xf32>) -> tensor<2xf32> {
  %split = "tf.XlaSharding"(%x) {_XlaSharding = "{devices=[2]0,1}"} : (tensor<2xf32>) -> tensor<2xf32>
  %y = "tf.Abs"(%split) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// RUN: sluice-opt %s --split-input-file --tf-annotate-parameter-replication | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[REPLICATE:[^ ,:]+]]:2 = tf_device.replicate([%[[ARG0]], %[[ARG1]]] as %[[ARG2:[^ ,:]+]]: tensor<2xf32>) {n = 2 : i32} {
// CHECK-NEXT:     %[[CLUSTER_FUNC:[^ ,:]+]] = "tf_device.cluster_func"(%[[ARG2]], %[[ARG0]]) <{func = @add}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:     tf_device.return %[[CLUSTER_FUNC]] : tensor<2xf32>
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[REPLICATE]]#1 : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %z: tensor<2xf32>) -> tensor<2xf32> {
  %r:2 = tf_device.replicate([%x, %z] as %own: tensor<2xf32>) {n = 2 : i32} {
    %each = "tf_device.cluster_func"(%own, %x) {func = @add} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    tf_device.return %each : tensor<2xf32>
  }
  return %r#1 : tensor<2xf32>
}
// CHECK-LABEL: func.func private @add(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<2xf32> {mhlo.is_same_data_across_replicas = true}) -> tensor<2xf32> {
// CHECK-NEXT:   %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[ARG0]], %[[ARG1]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[ADD_V2]] : tensor<2xf32>
// CHECK-NEXT: }
func.func private @add(%x: tensor<2xf32>, %z: tensor<2xf32>) -> tensor<2xf32> {
  %y = "tf.AddV2"(%x, %z) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

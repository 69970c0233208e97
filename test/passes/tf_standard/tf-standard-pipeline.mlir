// RUN: sluice-opt %s --split-input-file --tf-standard-pipeline=enable-inliner --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT:   %[[GRAPH:[^ ,:]+]] = tf_executor.graph {
// CHECK-NEXT:     %[[EXP:[^ ,:]+]], %[[EXP_2:[^ ,:]+]] = tf_executor.island wraps "tf.Exp"(%[[ARG0]]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:     %[[ISLAND:[^ ,:]+]], %[[ISLAND_2:[^ ,:]+]] = tf_executor.island {
// CHECK-NEXT:       %[[MUL:[^ ,:]+]] = "tf.Mul"(%[[ARG0]], %[[ARG0]]) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:       %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[MUL]], %[[ARG0]]) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:       tf_executor.yield %[[ADD_V2]] : tensor<2x3xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     tf_executor.fetch %[[ISLAND]] : tensor<2x3xf32>
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[GRAPH]] : tensor<2x3xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = tf_executor.graph {
    %1:2 = tf_executor.island wraps "tf.PartitionedCall"(%x) {f = @square} : (tensor<2x3xf32>) -> tensor<*xf32>
    %unused:2 = tf_executor.island wraps "tf.Exp"(%x) : (tensor<2x3xf32>) -> tensor<*xf32>
    %2:2 = tf_executor.island wraps "tf.Add"(%1#0, %x) : (tensor<*xf32>, tensor<2x3xf32>) -> tensor<*xf32>
    tf_executor.fetch %2#0 : tensor<*xf32>
  }
  return %0 : tensor<*xf32>
}
func.func private @square(%x: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.Mul"(%x, %x) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

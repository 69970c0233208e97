// RUN: sluice-opt %s --split-input-file --tf-functional-to-executor-conversion | FileCheck %s

// CHECK-LABEL: @plain
// CHECK-NEXT: %[[GRAPH:.*]] = tf_executor.graph
// CHECK-NEXT: %[[OUT:.*]], %{{.*}} = tf_executor.island
// CHECK-NEXT: tf.Neg
// CHECK: tf_executor.fetch %[[OUT]] :
// CHECK: return %[[GRAPH]]
func.func @plain(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// CHECK-LABEL: @external
// CHECK-NOT: tf_executor
func.func private @external()

// RUN: sluice-opt %s --split-input-file --tf-executor-island-coarsening | FileCheck %s

// CHECK-LABEL: @chain
// CHECK: tf_executor.island {
// CHECK-NEXT: tf.Exp
// CHECK-NEXT: tf.Neg
// CHECK-NOT: tf_executor.island
func.func @chain(%x: tensor<f32>) -> tensor<f32> {
  %0 = tf_executor.graph {
    %exp, %c0 = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    %neg, %c1 = tf_executor.island wraps "tf.Neg"(%exp) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %neg : tensor<f32>
  }
  return %0 : tensor<f32>
}

// -----

// Merged with the product, the Exp would be dead whenever %p is false.
// CHECK-LABEL: @different_liveness
// CHECK: wraps "tf.Exp"
// CHECK: wraps "tf.Mul"
func.func @different_liveness(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %0 = tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %p : tensor<f32>
    %exp, %c1 = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    %mul, %c2 = tf_executor.island wraps "tf.Mul"(%exp, %yes) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %any, %index, %c3 = tf_executor.Merge %mul, %no : tensor<f32>
    %sum, %c4 = tf_executor.island wraps "tf.AddV2"(%exp, %any) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.fetch %sum : tensor<f32>
  }
  return %0 : tensor<f32>
}

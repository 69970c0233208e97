// RUN: sluice-opt %s --split-input-file --tf-executor-graph-pruning=ops-to-preserve=tf.Keep | FileCheck %s

// CHECK-LABEL: @unfetched
// CHECK-NOT: tf.Exp
// CHECK: tf.Neg
// CHECK-NOT: tf.Exp
func.func @unfetched(%x: tensor<f32>) -> tensor<f32> {
  %0 = tf_executor.graph {
    %exp, %c0 = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    %neg, %c1 = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %neg : tensor<f32>
  }
  return %0 : tensor<f32>
}

// -----

// CHECK-LABEL: @preserved_and_back_edge
// CHECK: NextIteration.Source
// CHECK: tf.Exp
// CHECK: NextIteration.Sink
// CHECK: tf.Keep
func.func @preserved_and_back_edge(%x: tensor<f32>) {
  tf_executor.graph {
    %back, %token, %c0 = tf_executor.NextIteration.Source : tensor<f32>
    %exp, %c1 = tf_executor.island wraps "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink[%token] %exp : tensor<f32>
    %c2 = tf_executor.island(%c0) wraps "tf.Keep"() : () -> ()
  }
  return
}

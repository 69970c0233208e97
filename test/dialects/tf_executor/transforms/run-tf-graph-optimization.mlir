// RUN: sluice-opt %s --split-input-file --run-tf-graph-optimization=graph-passes=FunctionalizeControlFlowForXlaPass | FileCheck %s
// RUN: not sluice-opt %s --run-tf-graph-optimization=graph-passes=Other 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// CHECK-NOT: Switch
// CHECK: "tf.If"
// UNKNOWN: error: unknown graph pass 'Other'; the known ones are: FunctionalizeControlFlowForXlaPass
func.func @abs(%x: tensor<f32>, %negative: tensor<i1>) -> tensor<f32> {
  %0 = tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %negative : tensor<f32>
    %neg, %c1 = tf_executor.island wraps "tf.Neg"(%yes) : (tensor<f32>) -> tensor<f32>
    %out, %index, %c2 = tf_executor.Merge %no, %neg : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %0 : tensor<f32>
}

// RUN: sluice-opt %s -o %t.dot
// RUN: FileCheck %s --input-file=%t.dot --implicit-check-not=tf.Const

// CHECK: label="@a\"b\\N&amp;lt;"
// CHECK: [[ARG:n[0-9]+]] [label="arg0"
// CHECK: [[SUM:n[0-9]+]] [label="tf.AddV2\nconst f32"
// CHECK: [[FETCH:n[0-9]+]] [label="tf_executor.fetch"
// CHECK: [[ARG]] -> [[SUM]] [label=" 2xf32"]
// CHECK: [[SUM]] -> [[FETCH]] [style=dashed]
func.func @"a\"b\\N&lt;"(%x: tensor<2xf32>) -> tensor<2xf32> {
  %result = tf_executor.graph {
    %one, %c0 = tf_executor.island wraps "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
    %sum, %c1 = tf_executor.island wraps "tf.AddV2"(%x, %one) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
    tf_executor.fetch %sum, %c1 : tensor<2xf32>, !tf_executor.control
  }
  return %result : tensor<2xf32>
}

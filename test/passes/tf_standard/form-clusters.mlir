// RUN: sluice-opt %s --tf-standard-pipeline=form-clusters --check-numerics | FileCheck %s

// CHECK: %[[GPU:.*]] = "tf_device.launch"() <{device = "/GPU:0"}>
// CHECK-NEXT: tf.Tanh
// CHECK-NEXT: tf.Mul
// CHECK: "tf_device.launch"() <{device = "/CPU:0"}>
// CHECK-NEXT: "tf.Neg"(%[[GPU]]) : (tensor<2xf32>) -> tensor<2xf32>
func.func @serve(%x: tensor<2xf32>) -> tensor<*xf32> {
  %0 = tf_executor.graph {
    %1:2 = tf_executor.island wraps "tf.Tanh"(%x) {device = "/GPU:0"} : (tensor<2xf32>) -> tensor<*xf32>
    %2:2 = tf_executor.island wraps "tf.Mul"(%1#0, %x) {device = "/GPU:0"} : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32>
    %3:2 = tf_executor.island wraps "tf.Neg"(%2#0) {device = "/CPU:0"} : (tensor<*xf32>) -> tensor<*xf32>
    tf_executor.fetch %3#0 : tensor<*xf32>
  }
  return %0 : tensor<*xf32>
}

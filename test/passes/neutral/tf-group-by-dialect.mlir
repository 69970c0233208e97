// RUN: sluice-opt %s --split-input-file --tf-group-by-dialect | FileCheck %s

// CHECK: %[[EXP:.*]] = call @tf0(%arg0)
// CHECK-NEXT: call @arith1(%arg0)
// CHECK-NEXT: call @tf2(%[[EXP]])
// CHECK: func.func @tf0({{.*}} attributes {dialect = "tf"}
// CHECK-NEXT: tf.Exp
func.func @mixed(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %0 = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
  %1 = arith.negf %x : tensor<f32>
  %2 = "tf.Log"(%0) : (tensor<f32>) -> tensor<f32>
  return %1, %2 : tensor<f32>, tensor<f32>
}

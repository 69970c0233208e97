// RUN: sluice-opt %s --split-input-file --tf-order-by-dialect | FileCheck %s

// CHECK-LABEL: @mixed
// CHECK-NEXT: tf.Exp
// CHECK-NEXT: tf.Log
// CHECK-NEXT: arith.negf
func.func @mixed(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %0 = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
  %1 = arith.negf %x : tensor<f32>
  %2 = "tf.Log"(%0) : (tensor<f32>) -> tensor<f32>
  return %1, %2 : tensor<f32>, tensor<f32>
}

// -----

// CHECK-LABEL: @effects
// CHECK-NEXT: tf.First
// CHECK-NEXT: memref.store
// CHECK-NEXT: tf.Second
func.func @effects(%x: f32, %m: memref<f32>) {
  "tf.First"() : () -> ()
  memref.store %x, %m[] : memref<f32>
  "tf.Second"() : () -> ()
  return
}

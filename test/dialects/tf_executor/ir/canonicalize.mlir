// RUN: sluice-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @one_island
// CHECK-NEXT: %[[NEG:.*]] = "tf.Neg"(%arg0)
// CHECK-NEXT: return %[[NEG]]
func.func @one_island(%x: tensor<f32>) -> tensor<f32> {
  %0 = tf_executor.graph {
    %trigger = tf_executor.ControlTrigger {}
    %relay = tf_executor.island(%trigger) {}
    %same, %c0 = tf_executor.island { tf_executor.yield %x : tensor<f32> }
    %neg, %c1 = tf_executor.island(%relay) wraps "tf.Neg"(%same) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %neg : tensor<f32>
  }
  return %0 : tensor<f32>
}

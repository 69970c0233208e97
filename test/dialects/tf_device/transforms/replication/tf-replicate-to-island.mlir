// RUN: sluice-opt %s --split-input-file --tf-replicate-to-island --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[GRAPH:[^ ,:]+]] = tf_executor.graph {
// CHECK-NEXT:     %[[ISLAND:[^ ,:]+]], %[[ISLAND_2:[^ ,:]+]] = tf_executor.island {
// CHECK-NEXT:       %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[ARG0]]) {device = "/device:GPU:0"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:       tf_executor.yield %[[ABS]] : tensor<2xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %[[ISLAND_3:[^ ,:]+]], %[[ISLAND_4:[^ ,:]+]] = tf_executor.island {
// CHECK-NEXT:       %[[ABS_2:[^ ,:]+]] = "tf.Abs"(%[[ARG1]]) {device = "/device:GPU:1"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:       tf_executor.yield %[[ABS_2]] : tensor<2xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     tf_executor.fetch %[[ISLAND_3]], %[[ISLAND_2]] : tensor<2xf32>, !tf_executor.control
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[GRAPH]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %z: tensor<2xf32>) -> tensor<2xf32> {
  %result = tf_executor.graph {
    %y:2, %done = tf_executor.island {
      %r:2 = tf_device.replicate([%x, %z] as %own: tensor<2xf32>) {n = 2 : i32, devices = {CORE = ["/device:GPU:0", "/device:GPU:1"]}} {
        %each = "tf.Abs"(%own) {device = "CORE"} : (tensor<2xf32>) -> tensor<2xf32>
        tf_device.return %each : tensor<2xf32>
      }
      tf_executor.yield %r#0, %r#1 : tensor<2xf32>, tensor<2xf32>
    }
    tf_executor.fetch %y#1 : tensor<2xf32>
  }
  return %result : tensor<2xf32>
}

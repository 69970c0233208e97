// RUN: sluice-opt %s --split-input-file --tf-parallel-execute-to-islands --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[GRAPH:[^ ,:]+]] = tf_executor.graph {
// CHECK-NEXT:     %[[ISLAND:[^ ,:]+]], %[[ISLAND_2:[^ ,:]+]] = tf_executor.island {
// CHECK-NEXT:       %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:       tf_executor.yield %[[ABS]] : tensor<2xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %[[ISLAND_3:[^ ,:]+]], %[[ISLAND_4:[^ ,:]+]] = tf_executor.island {
// CHECK-NEXT:       %[[NEG:[^ ,:]+]] = "tf.Neg"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:       tf_executor.yield %[[NEG]] : tensor<2xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     tf_executor.fetch %[[ISLAND_3]], %[[ISLAND_2]] : tensor<2xf32>, !tf_executor.control
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[GRAPH]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %result = tf_executor.graph {
    %y:2, %done = tf_executor.island {
      %r:2 = "tf_device.parallel_execute"() ({
        %a = "tf.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
        tf_device.return %a : tensor<2xf32>
      }, {
        %b = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
        tf_device.return %b : tensor<2xf32>
      }) : () -> (tensor<2xf32>, tensor<2xf32>)
      tf_executor.yield %r#0, %r#1 : tensor<2xf32>, tensor<2xf32>
    }
    tf_executor.fetch %y#1 : tensor<2xf32>
  }
  return %result : tensor<2xf32>
}

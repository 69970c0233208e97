// RUN: sluice-opt %s --split-input-file --tf-verify-for-export --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[GRAPH:[^ ,:]+]] = tf_executor.graph {
// CHECK-NEXT:     %[[ABS:[^ ,:]+]], %[[ABS_2:[^ ,:]+]] = tf_executor.island wraps "tf.Abs"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:     tf_executor.fetch %[[ABS]] : tensor<2xf32>
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[GRAPH]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %result = tf_executor.graph {
    %y, %done = tf_executor.island wraps "tf.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    tf_executor.fetch %y : tensor<2xf32>
  }
  return %result : tensor<2xf32>
}

// -----

func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %result = tf_executor.graph {
    // expected-error @below {{exactly one op}}
    %y, %done = tf_executor.island {
      %a = "tf.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
      %r = "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
      tf_executor.yield %r : tensor<2xf32>
    }
    tf_executor.fetch %y : tensor<2xf32>
  }
  return %result : tensor<2xf32>
}

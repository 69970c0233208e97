// RUN: sluice-opt %s --split-input-file --tf-graph-export-pipeline --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>, %[[ARG2:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[GRAPH:[^ ,:]+]] = tf_executor.graph {
// CHECK-NEXT:     %[[ISLAND:[^ ,:]+]], %[[ISLAND_2:[^ ,:]+]] = tf_executor.island {
// CHECK-NEXT:       %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[ARG0]]) {device = "/device:GPU:0"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:       tf_executor.yield %[[ABS]] : tensor<2xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %[[ISLAND_3:[^ ,:]+]], %[[ISLAND_4:[^ ,:]+]] = tf_executor.island {
// CHECK-NEXT:       %[[ABS_2:[^ ,:]+]] = "tf.Abs"(%[[ARG1]]) {device = "/device:GPU:1"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:       tf_executor.yield %[[ABS_2]] : tensor<2xf32>
// CHECK-NEXT:     }
// CHECK-NEXT:     %[[READ_VARIABLE_OP:[^ ,:]+]], %[[READ_VARIABLE_OP_2:[^ ,:]+]] = tf_executor.island wraps "tf.ReadVariableOp"(%[[ARG2]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:     %[[ISLAND_5:[^ ,:]+]] = tf_executor.island(%[[READ_VARIABLE_OP_2]]) wraps "tf.AssignVariableOp"(%[[ARG2]], %[[ISLAND_3]]) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:     tf_executor.fetch %[[READ_VARIABLE_OP]], %[[ISLAND_5]], %[[ISLAND_2]] : tensor<2xf32>, !tf_executor.control, !tf_executor.control
// CHECK-NEXT:   }
// CHECK-NEXT:   return %[[GRAPH]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %z: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
  %r:2 = tf_device.replicate([%x, %z] as %own: tensor<2xf32>) {n = 2 : i32, devices = {CORE = ["/device:GPU:0", "/device:GPU:1"]}} {
    %each = "tf_device.launch"() <{device = "CORE"}> ({
      %abs = "tf.Abs"(%own) : (tensor<2xf32>) -> tensor<2xf32>
      tf_device.return %abs : tensor<2xf32>
    }) : () -> tensor<2xf32>
    tf_device.return %each : tensor<2xf32>
  }
  %old = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
  "tf.AssignVariableOp"(%v, %r#1) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  return %old : tensor<2xf32>
}

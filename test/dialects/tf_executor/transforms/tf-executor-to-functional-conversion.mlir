// RUN: sluice-opt %s --split-input-file --tf-executor-to-functional-conversion --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @ordered
// CHECK-NEXT: "tf.AssignVariableOp"
// CHECK-NEXT: %[[READ:.*]] = "tf.ReadVariableOp"
// CHECK-NEXT: return %[[READ]]
func.func @ordered(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) -> tensor<f32> {
  %0 = tf_executor.graph {
    %c0 = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    %read, %c1 = tf_executor.island(%c0) wraps "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    tf_executor.fetch %read, %c0 : tensor<f32>, !tf_executor.control
  }
  return %0 : tensor<f32>
}

// -----

func.func @switch(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    // expected-error @below {{has no functional form}}
    %0:3 = tf_executor.Switch %x, %p : tensor<f32>
  }
  return
}

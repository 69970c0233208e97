// RUN: sluice-opt %s --split-input-file --tfl-lower-static-tensor-list=enable-dynamic-update-slice --check-numerics | FileCheck %s

!list = tensor<!tf_type.variant<tensor<2xf32>>>
// CHECK-LABEL: func @set
// CHECK: %[[ZEROS:.*]] = "tf.Fill"{{.*}} -> tensor<3x2xf32>
// CHECK: %[[SET:.*]] = "tf.XlaDynamicUpdateSlice"(%[[ZEROS]]
// CHECK: return %[[SET]]
func.func @set(%item: tensor<2xf32>) -> tensor<3x2xf32> {
  %shape = arith.constant dense<2> : tensor<1xi32>
  %one = arith.constant dense<1> : tensor<i32>
  %three = arith.constant dense<3> : tensor<i32>
  %0 = "tf.TensorListReserve"(%shape, %three) : (tensor<1xi32>, tensor<i32>) -> !list
  %1 = "tf.TensorListSetItem"(%0, %one, %item) : (!list, tensor<i32>, tensor<2xf32>) -> !list
  %2 = "tf.TensorListStack"(%1, %shape) : (!list, tensor<1xi32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// -----

!list = tensor<!tf_type.variant<tensor<?xf32>>>
// CHECK-LABEL: func @unknown_size
// CHECK-NOT: variant
// CHECK: tf.BroadcastTo
func.func @unknown_size(%item: tensor<?xf32>) -> tensor<?x?xf32> {
  %shape = arith.constant dense<-1> : tensor<1xi32>
  %none = arith.constant dense<-1> : tensor<i32>
  %four = arith.constant dense<4> : tensor<i32>
  %0 = "tf.EmptyTensorList"(%shape, %none) : (tensor<1xi32>, tensor<i32>) -> !list
  %1 = "tf.TensorListPushBack"(%0, %item) : (!list, tensor<?xf32>) -> !list
  %2 = "tf.TensorListResize"(%1, %four) : (!list, tensor<i32>) -> !list
  %3 = "tf.TensorListStack"(%2, %shape) : (!list, tensor<1xi32>) -> tensor<?x?xf32>
  return %3 : tensor<?x?xf32>
}

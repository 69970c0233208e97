// RUN: sluice-opt %s --split-input-file --tf-drop-while-shape-invariant-in-device-cluster | FileCheck %s

// CHECK-LABEL: func.func private @test(
// CHECK-SAME: tensor<*xf32>) -> tensor<i1>
func.func private @test(tensor<*xf32>) -> tensor<i1>
// CHECK-LABEL: func.func private @step(
// CHECK-SAME: tensor<*xf32>) -> tensor<*xf32>
func.func private @step(tensor<*xf32>) -> tensor<*xf32>
// CHECK-LABEL: func.func @loops(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<*xf32> {
// CHECK-NEXT:   %[[WHILE:[^ ,:]+]] = "tf.While"(%[[ARG0]]) <{body = @step, cond = @test, shape_invariant}> : (tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT:   %[[CLUSTER:[^ ,:]+]] = "tf_device.cluster"() ({
// CHECK-NEXT:     %[[WHILE_2:[^ ,:]+]] = "tf.While"(%[[WHILE]]) <{body = @step, cond = @test}> : (tensor<*xf32>) -> tensor<*xf32>
// CHECK-NEXT:     tf_device.return %[[WHILE_2]] : tensor<*xf32>
// CHECK-NEXT:   }) : () -> tensor<*xf32>
// CHECK-NEXT:   return %[[CLUSTER]] : tensor<*xf32>
// CHECK-NEXT: }
func.func @loops(%x: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.While"(%x) {cond = @test, body = @step, shape_invariant} : (tensor<2xf32>) -> tensor<*xf32>
  %1 = "tf_device.cluster"() ({
    %2 = "tf.While"(%0) {cond = @test, body = @step, shape_invariant} : (tensor<*xf32>) -> tensor<*xf32>
    tf_device.return %2 : tensor<*xf32>
  }) : () -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// RUN: sluice-opt %s --split-input-file --tf-drop-while-shape-invariant | FileCheck %s

// CHECK-LABEL: func.func private @test(
// CHECK-SAME: tensor<*xf32>) -> tensor<i1>
func.func private @test(tensor<*xf32>) -> tensor<i1>
// CHECK-LABEL: func.func private @step(
// CHECK-SAME: tensor<*xf32>) -> tensor<*xf32>
func.func private @step(tensor<*xf32>) -> tensor<*xf32>
// The second loop is known to change its shape.
// CHECK-LABEL: func.func @loops(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> (tensor<*xf32>, tensor<5xf32>) {
// CHECK-NEXT:   %[[WHILE:[^ ,:]+]] = "tf.While"(%[[ARG0]]) <{body = @step, cond = @test}> : (tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT:   %[[WHILE_2:[^ ,:]+]] = "tf.While"(%[[ARG0]]) <{body = @step, cond = @test, shape_invariant}> : (tensor<2xf32>) -> tensor<5xf32>
// CHECK-NEXT:   return %[[WHILE]], %[[WHILE_2]] : tensor<*xf32>, tensor<5xf32>
// CHECK-NEXT: }
func.func @loops(%x: tensor<2xf32>) -> (tensor<*xf32>, tensor<5xf32>) {
  %0 = "tf.While"(%x) {cond = @test, body = @step, shape_invariant} : (tensor<2xf32>) -> tensor<*xf32>
  %1 = "tf.While"(%x) {cond = @test, body = @step, shape_invariant} : (tensor<2xf32>) -> tensor<5xf32>
  return %0, %1 : tensor<*xf32>, tensor<5xf32>
}

// RUN: sluice-opt %s --split-input-file --tfl-legalize-tf-through-stablehlo --check-numerics | FileCheck %s

// CHECK-LABEL: func @clip
// CHECK-NEXT: %[[CAPPED:.*]] = "tfl.minimum"(%arg0, %arg2)
// CHECK-NEXT: %[[CLIPPED:.*]] = "tfl.maximum"(%[[CAPPED]], %arg1)
// CHECK-NEXT: return %[[CLIPPED]]
func.func @clip(%x: tensor<4xf32>, %low: tensor<f32>, %high: tensor<f32>) -> tensor<4xf32> {
  %0 = "tf.ClipByValue"(%x, %low, %high) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// The axis must be known to the lowering.
// CHECK-LABEL: func @constant_operand
// CHECK-NOT: "tf.
func.func @constant_operand(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %axis = arith.constant dense<1> : tensor<i32>
  %0 = "tf.Cumprod"(%x, %axis) : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func @no_kernel_for_doubles
// CHECK-NEXT: "tf.Cosh"
// CHECK-NEXT: return
// CHECK-NOT: module
func.func @no_kernel_for_doubles(%x: tensor<4xf64>) -> tensor<4xf64> {
  %0 = "tf.Cosh"(%x) : (tensor<4xf64>) -> tensor<4xf64>
  return %0 : tensor<4xf64>
}

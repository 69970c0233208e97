// RUN: sluice-opt %s --split-input-file --tfl-legalize-tf-through-stablehlo --check-numerics | FileCheck %s

// CHECK-LABEL: func @invert
// CHECK-NEXT: %[[ONES:.*]] = arith.constant dense<-1>
// CHECK-NEXT: %[[INVERTED:.*]] = "tfl.bitwise_xor"(%arg0, %[[ONES]])
// CHECK-NEXT: return %[[INVERTED]]
func.func @invert(%x: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tf.Invert"(%x) : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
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

// RUN: sluice-opt %s --split-input-file --set-input-shapes=shapes=8x3,scalar --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @main(%arg0: tensor<8x3xf32>, %arg1: tensor<f32>) -> tensor<8x3xf32>
// CHECK-NEXT: "tf.Mul"(%arg0, %arg1) : (tensor<8x3xf32>, tensor<f32>) -> tensor<8x3xf32>
func.func @main(%x: tensor<?x3xf32>, %scale: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.Mul"(%x, %scale) : (tensor<?x3xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// expected-error @+1 {{input #0 of type 'tensor<?x4xf32>' cannot have shape [8, 3]}}
func.func @main(%x: tensor<?x4xf32>, %scale: tensor<f32>) {
  return
}

// -----

// expected-error @+1 {{'only' has 1 input(s), but 2 shape(s) are given}}
func.func @only(%x: tensor<?x3xf32>) {
  return
}

// -----

// expected-error @+1 {{cannot tell the entry function, so it must be named; the public ones are 'f', 'g'}}
module {
  func.func @f() { return }
  func.func @g() { return }
}

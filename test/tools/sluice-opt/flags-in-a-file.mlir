// RUN: echo '"--set-input-shapes=shapes=2x3" --tf-shape-inference' > %t
// RUN: sluice-opt %s @%t | FileCheck %s

// CHECK: @main(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32>
func.func @main(%x: tensor<*xf32>) -> tensor<*xf32> {
  return %x : tensor<*xf32>
}

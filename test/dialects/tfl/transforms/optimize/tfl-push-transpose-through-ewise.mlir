// RUN: sluice-opt %s --split-input-file --tfl-push-transpose-through-ewise --check-numerics | FileCheck %s

// CHECK: %[[DIFFERENCE:.*]] = tfl.sub(%{{.*}}, %arg0) {{.*}} (tensor<1x3xf32>, tensor<2x3xf32>)
// CHECK: "tfl.transpose"(%[[DIFFERENCE]]
func.func @constant(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %swap = arith.constant dense<[1, 0]> : tensor<2xi32>
  %c = arith.constant dense<[[1.0], [2.0], [3.0]]> : tensor<3x1xf32>
  %0 = "tfl.transpose"(%x, %swap) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %1 = tfl.sub(%c, %0) <{fused_activation_function = "NONE"}> : (tensor<3x1xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

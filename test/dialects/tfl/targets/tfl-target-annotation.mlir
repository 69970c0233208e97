// RUN: sluice-opt %s --tfl-target-annotation=device-specs=GPU | FileCheck %s

// CHECK-LABEL: func.func @mixed(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[TANH:[^ ,:]+]] = "tfl.tanh"(%[[ARG0]]) {tac.device = "GPU", tac.inference_type = "FLOAT"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[FLOOR:[^ ,:]+]] = "tfl.floor"(%[[TANH]]) {tac.device = "CPU", tac.inference_type = "FLOAT"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[FLOOR]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @mixed(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.tanh"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tfl.floor"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

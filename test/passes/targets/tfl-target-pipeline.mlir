// RUN: sluice-opt %s --tfl-target-pipeline=device-specs=GPU --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<100xf32>) -> tensor<100xf32> {
// CHECK-NEXT:   %[[TANH:[^ ,:]+]] = "tfl.tanh"(%[[ARG0]]) {tac.device = "GPU", tac.inference_type = "FLOAT"} : (tensor<100xf32>) -> tensor<100xf32>
// CHECK-NEXT:   %[[FLOOR:[^ ,:]+]] = "tfl.floor"(%[[TANH]]) {tac.device = "CPU", tac.inference_type = "FLOAT"} : (tensor<100xf32>) -> tensor<100xf32>
// CHECK-NEXT:   return %[[FLOOR]] : tensor<100xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<100xf32>) -> tensor<100xf32> {
  %0 = "tfl.tanh"(%x) : (tensor<100xf32>) -> tensor<100xf32>
  %1 = "tfl.floor"(%0) : (tensor<100xf32>) -> tensor<100xf32>
  return %1 : tensor<100xf32>
}

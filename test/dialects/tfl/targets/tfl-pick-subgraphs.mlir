// RUN: sluice-opt %s --tfl-pick-subgraphs | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<100xf32>) -> tensor<100xf32> {
// CHECK-NEXT:   %[[CALL:[^ ,:]+]] = call @func_0_GPU_FLOAT(%[[ARG0]]) {tac.device = "GPU", tac.inference_type = "FLOAT", tac.interface_name = "func_0"} : (tensor<100xf32>) -> tensor<100xf32>
// CHECK-NEXT:   return %[[CALL]] : tensor<100xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<100xf32>) -> tensor<100xf32> {
  %0 = call @func_0_CPU_FLOAT(%x) {tac.interface_name = "func_0"} : (tensor<100xf32>) -> tensor<100xf32>
  return %0 : tensor<100xf32>
}
// CHECK-LABEL: func.func private @func_0_CPU_FLOAT(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<100xf32>) -> tensor<100xf32> attributes {tac.cost = 1.000000e+02 : f32, tac.device = "CPU", tac.inference_type = "FLOAT", tac.interface_name = "func_0"} {
// CHECK-NEXT:   %[[TANH:[^ ,:]+]] = "tfl.tanh"(%[[ARG0]]) {tac.device = "CPU", tac.inference_type = "FLOAT"} : (tensor<100xf32>) -> tensor<100xf32>
// CHECK-NEXT:   return %[[TANH]] : tensor<100xf32>
// CHECK-NEXT: }
func.func private @func_0_CPU_FLOAT(%x: tensor<100xf32>) -> tensor<100xf32> attributes {tac.cost = 100.0 : f32, tac.device = "CPU", tac.inference_type = "FLOAT", tac.interface_name = "func_0"} {
  %0 = "tfl.tanh"(%x) {tac.device = "CPU", tac.inference_type = "FLOAT"} : (tensor<100xf32>) -> tensor<100xf32>
  return %0 : tensor<100xf32>
}
// CHECK-LABEL: func.func private @func_0_GPU_FLOAT(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<100xf32>) -> tensor<100xf32> attributes {tac.cost = 2.000000e+01 : f32, tac.device = "GPU", tac.inference_type = "FLOAT", tac.interface_name = "func_0"} {
// CHECK-NEXT:   %[[TANH:[^ ,:]+]] = "tfl.tanh"(%[[ARG0]]) {tac.device = "GPU", tac.inference_type = "FLOAT"} : (tensor<100xf32>) -> tensor<100xf32>
// CHECK-NEXT:   return %[[TANH]] : tensor<100xf32>
// CHECK-NEXT: }
func.func private @func_0_GPU_FLOAT(%x: tensor<100xf32>) -> tensor<100xf32> attributes {tac.cost = 20.0 : f32, tac.device = "GPU", tac.inference_type = "FLOAT", tac.interface_name = "func_0"} {
  %0 = "tfl.tanh"(%x) {tac.device = "GPU", tac.inference_type = "FLOAT"} : (tensor<100xf32>) -> tensor<100xf32>
  return %0 : tensor<100xf32>
}

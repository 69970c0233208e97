// RUN: sluice-opt %s --tfl-compute-cost | FileCheck %s

// CHECK-LABEL: func.func private @func_0_GPU_FLOAT(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<100xf32>) -> tensor<100xf32> attributes {tac.cost = 1.280000e+03 : f32, tac.device = "GPU", tac.inference_type = "FLOAT", tac.interface_name = "func_0"} {
// CHECK-NEXT:   %[[TANH:[^ ,:]+]] = "tfl.tanh"(%[[ARG0]]) {tac.device = "GPU", tac.inference_type = "FLOAT"} : (tensor<100xf32>) -> tensor<100xf32>
// CHECK-NEXT:   return %[[TANH]] : tensor<100xf32>
// CHECK-NEXT: }
func.func private @func_0_GPU_FLOAT(%x: tensor<100xf32>) -> tensor<100xf32> attributes {tac.device = "GPU", tac.inference_type = "FLOAT", tac.interface_name = "func_0"} {
  %0 = "tfl.tanh"(%x) {tac.device = "GPU", tac.inference_type = "FLOAT"} : (tensor<100xf32>) -> tensor<100xf32>
  return %0 : tensor<100xf32>
}

// RUN: sluice-opt %s --tfl-raise-target-subgraphs --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[CALL:[^ ,:]+]] = call @func_0_GPU_FLOAT(%[[ARG0]]) {tac.device = "GPU", tac.inference_type = "FLOAT", tac.interface_name = "func_0"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[CALL_2:[^ ,:]+]] = call @func_2_CPU_FLOAT(%[[CALL]]) {tac.device = "CPU", tac.inference_type = "FLOAT", tac.interface_name = "func_2"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[CALL_3:[^ ,:]+]] = call @func_1_GPU_FLOAT(%[[CALL_2]]) {tac.device = "GPU", tac.inference_type = "FLOAT", tac.interface_name = "func_1"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[CALL_3]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.tanh"(%x) {tac.device = "GPU", tac.inference_type = "FLOAT"} : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tfl.floor"(%0) {tac.device = "CPU", tac.inference_type = "FLOAT"} : (tensor<2xf32>) -> tensor<2xf32>
  %2 = "tfl.abs"(%1) {tac.device = "GPU", tac.inference_type = "FLOAT"} : (tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}
// CHECK-LABEL: func.func private @func_0_GPU_FLOAT(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> attributes {tac.device = "GPU", tac.inference_type = "FLOAT", tac.interface_name = "func_0"} {
// CHECK-NEXT:   %[[TANH:[^ ,:]+]] = "tfl.tanh"(%[[ARG0]]) {tac.device = "GPU", tac.inference_type = "FLOAT"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[TANH]] : tensor<2xf32>
// CHECK-NEXT: }
// CHECK-LABEL: func.func private @func_1_GPU_FLOAT(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> attributes {tac.device = "GPU", tac.inference_type = "FLOAT", tac.interface_name = "func_1"} {
// CHECK-NEXT:   %[[ABS:[^ ,:]+]] = "tfl.abs"(%[[ARG0]]) {tac.device = "GPU", tac.inference_type = "FLOAT"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[ABS]] : tensor<2xf32>
// CHECK-NEXT: }
// CHECK-LABEL: func.func private @func_2_CPU_FLOAT(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> attributes {tac.device = "CPU", tac.inference_type = "FLOAT", tac.interface_name = "func_2"} {
// CHECK-NEXT:   %[[FLOOR:[^ ,:]+]] = "tfl.floor"(%[[ARG0]]) {tac.device = "CPU", tac.inference_type = "FLOAT"} : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[FLOOR]] : tensor<2xf32>
// CHECK-NEXT: }

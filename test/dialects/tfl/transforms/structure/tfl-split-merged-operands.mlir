// RUN: sluice-opt %s --split-input-file --tfl-split-merged-operands | FileCheck %s

!m = tensor<2x2xf32>
// CHECK: %[[FIRST:.*]] = arith.constant
// CHECK: "tfl.rnn"({{.*}}, %[[FIRST]])
// CHECK: %[[SECOND:.*]] = arith.constant
// CHECK: "tfl.rnn"({{.*}}, %[[SECOND]])
func.func @two_layers(%x: !m, %w: !m, %b: tensor<2xf32>) -> !m {
  %state = arith.constant dense<0.0> : !m
  %0 = "tfl.rnn"(%x, %w, %w, %b, %state) <{fused_activation_function = "TANH"}> : (!m, !m, !m, tensor<2xf32>, !m) -> !m
  %1 = "tfl.rnn"(%0, %w, %w, %b, %state) <{fused_activation_function = "TANH"}> : (!m, !m, !m, tensor<2xf32>, !m) -> !m
  return %1 : !m
}

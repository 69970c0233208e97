// RUN: sluice-opt %s --split-input-file --canonicalize --check-numerics | FileCheck %s

// CHECK-LABEL: func @fold
// CHECK-NEXT: dense<[0.000000e+00, 3.000000e+00]>
func.func @fold() -> tensor<2xf32> {
  %a = "tfl.pseudo_const"() <{value = dense<[-4.0, 1.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tfl.add %a, %a {fused_activation_function = "RELU"} : tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// The zeros may broadcast x, and infinity times zero is not zero.
// CHECK-LABEL: func @no_identities
// CHECK: tfl.add
// CHECK: tfl.mul
func.func @no_identities(%x: tensor<?xf32>, %y: tensor<4xf32>) -> (tensor<?xf32>, tensor<4xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<4xf32>
  %0 = tfl.add(%x, %zeros) <{fused_activation_function = "NONE"}> : (tensor<?xf32>, tensor<4xf32>) -> tensor<?xf32>
  %1 = tfl.mul %y, %zeros {fused_activation_function = "NONE"} : tensor<4xf32>
  return %0, %1 : tensor<?xf32>, tensor<4xf32>
}

// -----

// CHECK-LABEL: func @invariant
// CHECK: "tfl.while"(%arg0) (
func.func @invariant(%start: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  %five = arith.constant dense<5> : tensor<i32>
  %0:2 = "tfl.while"(%start, %five) ({
  ^bb0(%i: tensor<i32>, %n: tensor<i32>):
    %1 = tfl.less(%i, %n) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tfl.yield"(%1) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %n: tensor<i32>):
    %1 = tfl.add %i, %n {fused_activation_function = "NONE"} : tensor<i32>
    "tfl.yield"(%1, %n) : (tensor<i32>, tensor<i32>) -> ()
  }) : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
  return %0#0, %0#1 : tensor<i32>, tensor<i32>
}

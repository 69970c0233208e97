// RUN: sluice-opt %s --split-input-file --tfl-runtime-verify --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @supported
// CHECK: tfl.cos
func.func @supported(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.cos"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @every_obstacle(%x: tensor<4xf64>, %a: tensor<2x1x1x1x1xf32>, %b: tensor<3xf32>) {
  // expected-error@+1 {{has no kernel for f64 as operand 0}}
  %0 = "tfl.cos"(%x) : (tensor<4xf64>) -> tensor<4xf64>
  // expected-error@+1 {{broadcast to a rank of at most 4}}
  %1 = tfl.less(%a, %b) : (tensor<2x1x1x1x1xf32>, tensor<3xf32>) -> tensor<2x1x1x1x3xi1>
  return
}

// -----

!a = tensor<4x!quant.uniform<i8:f32, 0.5>>
!b = tensor<4x!quant.uniform<i8:f32, 0.25>>
func.func @scales(%x: !a, %y: !b) {
  // expected-error@+1 {{needs one scale for all values}}
  %0 = "tfl.pack"(%x, %y) <{axis = 0 : i32, values_count = 2 : i32}> : (!a, !b) -> tensor<2x4x!quant.uniform<i8:f32, 0.5>>
  return
}

// RUN: sluice-opt %s --split-input-file --tf-to-tfl-pipeline --check-numerics --verify-diagnostics | FileCheck %s

// The zero point of a symmetric range is a tie, which TensorFlow's kernel
// settles in single precision: its levels run from -0.996 to 1.004.
// CHECK-LABEL: func.func @symmetric_fake_quant(
// CHECK: "tfl.quantize"{{.*}}:127>>
func.func @symmetric_fake_quant(%x: tensor<64xf32>) -> tensor<64xf32> {
  %0 = "tf.FakeQuantWithMinMaxArgs"(%x) <{min = -1.0 : f32, max = 1.0 : f32, num_bits = 8 : i64}> : (tensor<64xf32>) -> tensor<64xf32>
  return %0 : tensor<64xf32>
}

// -----

// CHECK-LABEL: func.func @three_bits(
// CHECK: "tfl.quantize"{{.*}}:3>>
func.func @three_bits(%x: tensor<64xf32>) -> tensor<64xf32> {
  %0 = "tf.FakeQuantWithMinMaxArgs"(%x) <{min = -1.0 : f32, max = 1.0 : f32, num_bits = 3 : i64}> : (tensor<64xf32>) -> tensor<64xf32>
  return %0 : tensor<64xf32>
}

// -----

// CHECK-LABEL: func.func @repeated_splat(
// CHECK: dense<2.000000e+00> : tensor<3xf32>
func.func @repeated_splat(%x: tensor<3xf32>) -> tensor<3xf32> {
  %two = "tf.Const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<3xf32>
  %0 = "tf.Atan2"(%x, %two) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

// The check makes up the same value for the variable before and after.
// CHECK-LABEL: func.func @unassigned_variable(
// CHECK: "tfl.read_variable"
func.func @unassigned_variable() -> tensor<3xf32> {
  %handle = "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<3xf32>>>
  %0 = "tf.ReadVariableOp"(%handle) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @maximum(
// CHECK-NEXT: "tfl.maximum"
// CHECK-NEXT: return
func.func @maximum(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Maximum"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// The runtime's kernel would hide a NaN from the test.
// CHECK-LABEL: func.func @maximum_that_is_tested_for_nan(
// CHECK: "tfl.maximum"
// CHECK-COUNT-2: "tfl.select_v2"
func.func @maximum_that_is_tested_for_nan(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xi1> {
  %0 = "tf.Maximum"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.IsNan"(%0) : (tensor<4xf32>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

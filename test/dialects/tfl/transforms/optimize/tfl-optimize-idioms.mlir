// RUN: sluice-opt %s --split-input-file --tfl-optimize --check-numerics 2>&1 | FileCheck %s --implicit-check-not=warning

// With a slope above 1, the maximum picks the scaled value where it is positive.
// CHECK-LABEL: @leaky_maximum
// CHECK: "tfl.leaky_relu"(%arg0) <{alpha = 2.5{{0*}}e-01
// CHECK: "tfl.maximum"
func.func @leaky_maximum(%x: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %shallow = arith.constant dense<0.25> : tensor<f32>
  %steep = arith.constant dense<4.0> : tensor<f32>
  %0 = tfl.mul(%x, %shallow) <{fused_activation_function = "NONE"}> : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %1 = "tfl.maximum"(%0, %x) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  %2 = tfl.mul(%x, %steep) <{fused_activation_function = "NONE"}> : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %3 = "tfl.maximum"(%2, %x) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %1, %3 : tensor<8xf32>, tensor<8xf32>
}

// -----

// CHECK-LABEL: @elu
// CHECK-NEXT: "tfl.elu"(%arg0)
// CHECK-NEXT: return
func.func @elu(%x: tensor<8xf32>) -> tensor<8xf32> {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %one = arith.constant dense<1.0> : tensor<f32>
  %positive = "tfl.greater"(%x, %zero) : (tensor<8xf32>, tensor<f32>) -> tensor<8xi1>
  %0 = "tfl.select_v2"(%positive, %zero, %x) : (tensor<8xi1>, tensor<f32>, tensor<8xf32>) -> tensor<8xf32>
  %1 = "tfl.exp"(%0) : (tensor<8xf32>) -> tensor<8xf32>
  %2 = tfl.sub(%1, %one) <{fused_activation_function = "NONE"}> : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %3 = "tfl.select_v2"(%positive, %x, %2) : (tensor<8xi1>, tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %3 : tensor<8xf32>
}

// -----

// CHECK-LABEL: @prelu
// CHECK-NEXT: %[[SLOPES:.*]] = arith.constant dense<[5.{{0*}}e-01, -2.{{0*}}e+00]>
// CHECK-NEXT: "tfl.prelu"(%arg0, %[[SLOPES]])
// CHECK-NEXT: return
func.func @prelu(%x: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %slopes = arith.constant dense<[-0.5, 2.0]> : tensor<2xf32>
  %0 = "tfl.relu"(%x) : (tensor<4x2xf32>) -> tensor<4x2xf32>
  %1 = "tfl.neg"(%x) : (tensor<4x2xf32>) -> tensor<4x2xf32>
  %2 = "tfl.relu"(%1) : (tensor<4x2xf32>) -> tensor<4x2xf32>
  %3 = tfl.mul(%2, %slopes) <{fused_activation_function = "NONE"}> : (tensor<4x2xf32>, tensor<2xf32>) -> tensor<4x2xf32>
  %4 = tfl.add %0, %3 {fused_activation_function = "NONE"} : tensor<4x2xf32>
  return %4 : tensor<4x2xf32>
}

// -----

// CHECK-LABEL: @logistic
// CHECK-NEXT: "tfl.logistic"(%arg0)
// CHECK-NEXT: return
func.func @logistic(%x: tensor<8xf32>) -> tensor<8xf32> {
  %one = arith.constant dense<1.0> : tensor<8xf32>
  %0 = "tfl.neg"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  %1 = "tfl.exp"(%0) : (tensor<8xf32>) -> tensor<8xf32>
  %2 = tfl.add %1, %one {fused_activation_function = "NONE"} : tensor<8xf32>
  %3 = tfl.div %one, %2 {fused_activation_function = "NONE"} : tensor<8xf32>
  return %3 : tensor<8xf32>
}

// -----

// CHECK-LABEL: @softmax
// CHECK-NEXT: "tfl.softmax"(%arg0)
// CHECK-NEXT: return
func.func @softmax(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %axis = arith.constant dense<1> : tensor<1xi32>
  %max = "tfl.reduce_max"(%x, %axis) <{keep_dims = true}> : (tensor<3x3xf32>, tensor<1xi32>) -> tensor<3x1xf32>
  %0 = tfl.sub(%x, %max) <{fused_activation_function = "NONE"}> : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %1 = "tfl.exp"(%0) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %sum = "tfl.sum"(%1, %axis) <{keep_dims = true}> : (tensor<3x3xf32>, tensor<1xi32>) -> tensor<3x1xf32>
  %2 = tfl.div(%1, %sum) <{fused_activation_function = "NONE"}> : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  return %2 : tensor<3x3xf32>
}

// -----

// Without its dimension, the sum of each row divides a column.
// CHECK-LABEL: @sums_across_the_rows
// CHECK: tfl.div
func.func @sums_across_the_rows(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %axis = arith.constant dense<1> : tensor<1xi32>
  %0 = "tfl.exp"(%x) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %sum = "tfl.sum"(%0, %axis) <{keep_dims = false}> : (tensor<3x3xf32>, tensor<1xi32>) -> tensor<3xf32>
  %1 = tfl.div(%0, %sum) <{fused_activation_function = "NONE"}> : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  return %1 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @log_softmax
// CHECK-NEXT: "tfl.log_softmax"(%arg0)
// CHECK-NEXT: return
func.func @log_softmax(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %axis = arith.constant dense<-1> : tensor<1xi32>
  %0 = "tfl.exp"(%x) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %sum = "tfl.sum"(%0, %axis) <{keep_dims = true}> : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %log = "tfl.log"(%sum) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %1 = tfl.sub(%x, %log) <{fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

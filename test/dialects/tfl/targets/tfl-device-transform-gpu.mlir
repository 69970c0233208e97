// RUN: sluice-opt %s --split-input-file --tfl-device-transform-gpu --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @dense(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x2xf32>) -> tensor<1x2xf32> {
// CHECK-NEXT:   %[[PSEUDO_CONST:[^ ,:]+]] = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[PSEUDO_CONST_2:[^ ,:]+]] = "tfl.pseudo_const"() <{value = dense<[2, 1, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:   %[[CONSTANT:[^ ,:]+]] = arith.constant dense<{{\[\[}}1.000000e+00, -1.270000e+02], [6.350000e+01, 2.000000e+00]]> : tensor<2x2xf32>
// CHECK-NEXT:   %[[CONSTANT_2:[^ ,:]+]] = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT:   %[[PSEUDO_CONST_3:[^ ,:]+]] = "tfl.pseudo_const"() <{value = dense<[1, 1, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:   %[[RESHAPE:[^ ,:]+]] = "tfl.reshape"(%[[ARG0]], %[[PSEUDO_CONST_3]]) : (tensor<1x2xf32>, tensor<4xi32>) -> tensor<1x1x1x2xf32>
// CHECK-NEXT:   %[[RESHAPE_2:[^ ,:]+]] = "tfl.reshape"(%[[CONSTANT]], %[[PSEUDO_CONST_2]]) : (tensor<2x2xf32>, tensor<4xi32>) -> tensor<2x1x1x2xf32>
// CHECK-NEXT:   %[[CONV_2D:[^ ,:]+]] = "tfl.conv_2d"(%[[RESHAPE]], %[[RESHAPE_2]], %[[CONSTANT_2]]) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x1x1x2xf32>, tensor<2x1x1x2xf32>, tensor<2xf32>) -> tensor<1x1x1x2xf32>
// CHECK-NEXT:   %[[RESHAPE_3:[^ ,:]+]] = "tfl.reshape"(%[[CONV_2D]], %[[PSEUDO_CONST]]) : (tensor<1x1x1x2xf32>, tensor<2xi32>) -> tensor<1x2xf32>
// CHECK-NEXT:   return %[[RESHAPE_3]] : tensor<1x2xf32>
// CHECK-NEXT: }
func.func @dense(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = arith.constant dense<[[1.0, -127.0], [63.5, 2.0]]> : tensor<2x2xf32>
  %b = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// CHECK-LABEL: @pack
// CHECK: "tfl.concatenation"{{.*}}axis = 3{{.*}} -> tensor<1x1x2x6xf32>
// CHECK: "tfl.reshape"{{.*}} -> tensor<2x2x3xf32>
func.func @pack(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x2x3xf32> {
  %0 = "tfl.pack"(%x, %y) <{axis = -2 : i32, values_count = 2 : i32}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2x3xf32>
  return %0 : tensor<2x2x3xf32>
}

// CHECK-LABEL: @split
// CHECK: "tfl.slice"{{.*}} -> tensor<1x1x2x1xf32>
// CHECK: "tfl.slice"{{.*}} -> tensor<1x1x2x3xf32>
func.func @split(%x: tensor<2x4xf32>) -> (tensor<2x1xf32>, tensor<2x3xf32>) {
  %sizes = arith.constant dense<[1, -1]> : tensor<2xi32>
  %axis = arith.constant dense<-1> : tensor<i32>
  %0:2 = "tfl.split_v"(%x, %sizes, %axis) <{num_splits = 2 : i32}> : (tensor<2x4xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<2x1xf32>, tensor<2x3xf32>)
  return %0#0, %0#1 : tensor<2x1xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: @squared_difference
// CHECK: %[[NEGATED:.*]] = tfl.mul(%arg1
// CHECK: %[[DIFFERENCE:.*]] = tfl.add(%arg0, %[[NEGATED]])
// CHECK: tfl.mul %[[DIFFERENCE]], %[[DIFFERENCE]]
func.func @squared_difference(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.squared_difference"(%x, %y) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: @no_bias
// CHECK: %[[BIAS:.*]] = "tfl.pseudo_const"() <{value = dense<0.0{{.*}}> : tensor<2xf32>
// CHECK: "tfl.conv_2d"(%arg0, %arg1, %[[BIAS]])
func.func @no_bias(%x: tensor<1x2x2x3xf32>, %w: tensor<2x1x1x3xf32>) -> tensor<1x2x2x2xf32> {
  %none = "tfl.no_value"() <{value}> : () -> none
  %0 = "tfl.conv_2d"(%x, %w, %none) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x2x2x3xf32>, tensor<2x1x1x3xf32>, none) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// -----

// CHECK-LABEL: @split_along_a_negative_axis
// CHECK: dense<[0, 0, 1, 0]>
func.func @split_along_a_negative_axis(%x: tensor<2x2x2xf32>) -> (tensor<2x1x2xf32>, tensor<2x1x2xf32>) {
  %axis = arith.constant dense<-2> : tensor<i32>
  %0:2 = "tfl.split"(%axis, %x) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<2x2x2xf32>) -> (tensor<2x1x2xf32>, tensor<2x1x2xf32>)
  return %0#0, %0#1 : tensor<2x1x2xf32>, tensor<2x1x2xf32>
}

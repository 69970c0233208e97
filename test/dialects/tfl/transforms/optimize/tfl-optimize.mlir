// RUN: sluice-opt %s --split-input-file --tfl-optimize --check-numerics | FileCheck %s

// CHECK-LABEL: func @scale_and_activation
// CHECK: dense<{{\[\[}}2.{{.*}}, 4.{{.*}}], [-3.{{.*}}, -4.{{.*}}]]>
// CHECK: "tfl.fully_connected"(%arg0, {{.*}}"RELU"
// CHECK-NEXT: return
func.func @scale_and_activation(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %scale = arith.constant dense<[2.0, -1.0]> : tensor<2xf32>
  %none = "tfl.no_value"() <{value}> : () -> none
  %0 = "tfl.fully_connected"(%x, %w, %none) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<2x2xf32>, none) -> tensor<3x2xf32>
  %1 = tfl.mul(%0, %scale) <{fused_activation_function = "NONE"}> : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %2 = "tfl.relu"(%1) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: func @bias_raises_rank
// CHECK: tfl.add
func.func @bias_raises_rank(%x: tensor<3x2xf32>, %w: tensor<2x2xf32>) -> tensor<1x3x2xf32> {
  %bias = arith.constant dense<[[[2.0, -1.0]]]> : tensor<1x1x2xf32>
  %none = "tfl.no_value"() <{value}> : () -> none
  %0 = "tfl.fully_connected"(%x, %w, %none) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<2x2xf32>, none) -> tensor<3x2xf32>
  %1 = tfl.add(%0, %bias) <{fused_activation_function = "NONE"}> : (tensor<3x2xf32>, tensor<1x1x2xf32>) -> tensor<1x3x2xf32>
  return %1 : tensor<1x3x2xf32>
}

// -----

// CHECK-LABEL: func @shift_broadcasts_input
// CHECK: tfl.add
func.func @shift_broadcasts_input(%x: tensor<3x1xf32>) -> tensor<3x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %shift = arith.constant dense<[2.0, -1.0]> : tensor<2xf32>
  %0 = tfl.add(%x, %shift) <{fused_activation_function = "NONE"}> : (tensor<3x1xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %1 = "tfl.fully_connected"(%0, %w, %shift) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: func @maximum_broadcasts_input
// CHECK: tfl.maximum
func.func @maximum_broadcasts_input(%x: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %zeros = arith.constant dense<0.0> : tensor<2x3xf32>
  %0 = "tfl.maximum"(%x, %zeros) : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

!t = tensor<2x3xf32>
// CHECK-LABEL: func @hard_swish
// CHECK-NEXT: "tfl.hard_swish"(%arg0)
func.func @hard_swish(%x: !t) -> !t {
  %three = arith.constant dense<3.0> : !t
  %six = arith.constant dense<6.0> : !t
  %0 = tfl.add %x, %three {fused_activation_function = "RELU6"} : !t
  %1 = tfl.mul %0, %x {fused_activation_function = "NONE"} : !t
  %2 = tfl.div %1, %six {fused_activation_function = "NONE"} : !t
  return %2 : !t
}

// -----

// Only the norms of rows are what the kernel computes.
// CHECK-LABEL: func @norms
// CHECK: tfl.l2_normalization
// CHECK-NOT: tfl.l2_normalization
// CHECK: tfl.rsqrt
func.func @norms(%x: tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<3x3xf32>) {
  %bound = arith.constant dense<1.0e-12> : tensor<f32>
  %last = arith.constant dense<1> : tensor<1xi32>
  %all = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.square"(%x) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = "tfl.sum"(%0, %last) <{keep_dims = true}> : (tensor<3x3xf32>, tensor<1xi32>) -> tensor<3x1xf32>
  %2 = "tfl.maximum"(%1, %bound) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %3 = "tfl.rsqrt"(%2) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %4 = tfl.mul(%x, %3) <{fused_activation_function = "NONE"}> : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %5 = "tfl.square"(%x) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %6 = "tfl.sum"(%5, %all) <{keep_dims = true}> : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<1x1xf32>
  %7 = "tfl.maximum"(%6, %bound) : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>
  %8 = "tfl.rsqrt"(%7) : (tensor<1x1xf32>) -> tensor<1x1xf32>
  %9 = tfl.mul(%x, %8) <{fused_activation_function = "NONE"}> : (tensor<3x3xf32>, tensor<1x1xf32>) -> tensor<3x3xf32>
  return %4, %9 : tensor<3x3xf32>, tensor<3x3xf32>
}

// -----

// Joining the columns end to end transposes.
// CHECK-LABEL: func @rejoined
// CHECK: tfl.concatenation
// CHECK: "tfl.reshape"(%arg0
func.func @rejoined(%x: tensor<2x2xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0:2 = "tfl.unpack"(%x) <{axis = 1 : i32, num = 2 : i32}> : (tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %1 = "tfl.concatenation"(%0#0, %0#1) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %2:2 = "tfl.unpack"(%x) <{axis = 0 : i32, num = 2 : i32}> : (tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %3 = "tfl.concatenation"(%2#0, %2#1) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %1, %3 : tensor<4xf32>, tensor<4xf32>
}

// -----

// CHECK-LABEL: @upscaling
// CHECK-NOT: gather_nd
// CHECK: "tfl.resize_nearest_neighbor"
// CHECK-SAME: half_pixel_centers = true
func.func @upscaling(%x: tensor<2x3x2x5xf32>) -> tensor<3x6x4x5xf32> {
  %rows = arith.constant dense<[[0], [0], [0], [1], [1], [1]]> : tensor<6x1xi32>
  %columns = arith.constant dense<[[0], [0], [1], [1]]> : tensor<4x1xi32>
  %first = arith.constant dense<[2, 1, 0, 3]> : tensor<4xi32>
  %second = arith.constant dense<[1, 2, 0, 3]> : tensor<4xi32>
  %0 = "tfl.gather_nd"(%x, %rows) : (tensor<2x3x2x5xf32>, tensor<6x1xi32>) -> tensor<6x3x2x5xf32>
  %1 = "tfl.transpose"(%0, %first) : (tensor<6x3x2x5xf32>, tensor<4xi32>) -> tensor<2x3x6x5xf32>
  %2 = "tfl.gather_nd"(%1, %columns) : (tensor<2x3x6x5xf32>, tensor<4x1xi32>) -> tensor<4x3x6x5xf32>
  %3 = "tfl.transpose"(%2, %second) : (tensor<4x3x6x5xf32>, tensor<4xi32>) -> tensor<3x6x4x5xf32>
  return %3 : tensor<3x6x4x5xf32>
}

// -----

// CHECK-LABEL: @broadcast_between_reshapes
// CHECK: "tfl.broadcast_to"{{.*}} -> tensor<3x2xf32>
func.func @broadcast_between_reshapes(%x: tensor<3xf32>) -> tensor<6xf32> {
  %narrow = arith.constant dense<[1, 3, 1, 1]> : tensor<4xi32>
  %wide = arith.constant dense<[1, 3, 2, 1]> : tensor<4xi32>
  %flat = arith.constant dense<6> : tensor<1xi32>
  %0 = "tfl.reshape"(%x, %narrow) : (tensor<3xf32>, tensor<4xi32>) -> tensor<1x3x1x1xf32>
  %1 = "tfl.broadcast_to"(%0, %wide) : (tensor<1x3x1x1xf32>, tensor<4xi32>) -> tensor<1x3x2x1xf32>
  %2 = "tfl.reshape"(%1, %flat) : (tensor<1x3x2x1xf32>, tensor<1xi32>) -> tensor<6xf32>
  return %2 : tensor<6xf32>
}

// -----

// CHECK-LABEL: @boolean_below_zero
// CHECK-NEXT: tfl.not_equal %arg0, %arg0
func.func @boolean_below_zero(%x: tensor<?xi1>) -> tensor<?xi1> {
  %zero = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.cast"(%x) : (tensor<?xi1>) -> tensor<?xi32>
  %1 = "tfl.less"(%0, %zero) : (tensor<?xi32>, tensor<i32>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}

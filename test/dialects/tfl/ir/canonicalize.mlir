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

// -----

// CHECK-LABEL: func @reshapes
// CHECK: %[[FLAT:.*]] = "tfl.reshape"(%arg0, {{.*}} -> tensor<6xf32>
// CHECK: %[[PACKED:.*]] = "tfl.reshape"(%arg0, {{.*}} -> tensor<2x1x3xf32>
// CHECK: %[[BATCH:.*]] = "tfl.reshape"(%arg0, {{.*}} -> tensor<1x2x3xf32>
// CHECK: return %[[FLAT]], %[[PACKED]], %[[BATCH]]
func.func @reshapes(%x: tensor<2x3xf32>) -> (tensor<6xf32>, tensor<2x1x3xf32>, tensor<1x2x3xf32>) {
  %columns = arith.constant dense<[3, 2]> : tensor<2xi32>
  %flat = arith.constant dense<6> : tensor<1xi32>
  %batch = arith.constant dense<[1, 2, 3]> : tensor<3xi64>
  %0 = "tfl.reshape"(%x, %columns) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %1 = "tfl.reshape"(%0, %flat) : (tensor<3x2xf32>, tensor<1xi32>) -> tensor<6xf32>
  %2 = "tfl.pack"(%x) <{axis = 1 : i32, values_count = 1 : i32}> : (tensor<2x3xf32>) -> tensor<2x1x3xf32>
  %3 = "tfl.broadcast_to"(%x, %batch) : (tensor<2x3xf32>, tensor<3xi64>) -> tensor<1x2x3xf32>
  return %1, %2, %3 : tensor<6xf32>, tensor<2x1x3xf32>, tensor<1x2x3xf32>
}

// -----

// Packing along another axis transposes.
// CHECK-LABEL: func @repacked
// CHECK: %[[TRANSPOSED:.*]] = "tfl.pack"{{.*}}axis = 1
// CHECK-NEXT: return %arg0, %[[TRANSPOSED]]
func.func @repacked(%x: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %rows:2 = "tfl.unpack"(%x) <{axis = 0 : i32, num = 2 : i32}> : (tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %0 = "tfl.pack"(%rows#0, %rows#1) <{axis = 0 : i32, values_count = 2 : i32}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %1 = "tfl.pack"(%rows#0, %rows#1) <{axis = 1 : i32, values_count = 2 : i32}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %0, %1 : tensor<2x2xf32>, tensor<2x2xf32>
}

// -----

// CHECK-LABEL: func @seven_dimensions
// CHECK: "tfl.transpose"{{.*}} (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
func.func @seven_dimensions(%x: tensor<1x2x1x3x1x4x1xf32>) -> tensor<4x1x2x1x1x3x1xf32> {
  %order = arith.constant dense<[5, 0, 1, 2, 4, 3, 6]> : tensor<7xi32>
  %0 = "tfl.transpose"(%x, %order) : (tensor<1x2x1x3x1x4x1xf32>, tensor<7xi32>) -> tensor<4x1x2x1x1x3x1xf32>
  return %0 : tensor<4x1x2x1x1x3x1xf32>
}

// -----

// CHECK-LABEL: func @wide_indices
// CHECK: "tfl.slice"{{.*}} (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>)
// CHECK: "tfl.pad"{{.*}} (tensor<2xf32>, tensor<1x2xi32>)
func.func @wide_indices(%x: tensor<4xf32>) -> tensor<5xf32> {
  %begin = arith.constant dense<1> : tensor<1xi64>
  %size = arith.constant dense<2> : tensor<1xi64>
  %padding = arith.constant dense<[[1, 2]]> : tensor<1x2xi64>
  %0 = "tfl.slice"(%x, %begin, %size) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  %1 = "tfl.pad"(%0, %padding) : (tensor<2xf32>, tensor<1x2xi64>) -> tensor<5xf32>
  return %1 : tensor<5xf32>
}

// -----

// CHECK-LABEL: func @zero_bias
// CHECK: "tfl.fully_connected"{{.*}} (tensor<1x2xf32>, tensor<3x2xf32>, none)
func.func @zero_bias(%x: tensor<1x2xf32>, %w: tensor<3x2xf32>) -> tensor<1x3xf32> {
  %bias = arith.constant dense<0.0> : tensor<3xf32>
  %0 = "tfl.fully_connected"(%x, %w, %bias) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<1x2xf32>, tensor<3x2xf32>, tensor<3xf32>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}

// -----

// CHECK-LABEL: func @known_branch
// CHECK-NEXT: %[[NEGATED:.*]] = "tfl.neg"(%arg0)
// CHECK-NEXT: return %[[NEGATED]]
func.func @known_branch(%x: tensor<2xf32>) -> tensor<2xf32> {
  %false = arith.constant dense<false> : tensor<i1>
  %0 = "tfl.if"(%false) ({
    "tfl.yield"(%x) : (tensor<2xf32>) -> ()
  }, {
    %1 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    "tfl.yield"(%1) : (tensor<2xf32>) -> ()
  }) : (tensor<i1>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// RUN: sluice-opt %s --split-input-file --canonicalize --mlir-elide-resource-strings-if-larger=8 | FileCheck %s

// CHECK-LABEL: func @chain
// CHECK-NEXT: "tf.Const"() <{value = dense<[-4, 1]> : tensor<2xi32>}>
// CHECK-NEXT: return
func.func @chain() -> tensor<2xi32> {
  %x = "tf.Const"() {value = dense<[[-8, 1], [1, 2]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %axis = arith.constant dense<0> : tensor<i32>
  %two = arith.constant dense<2> : tensor<i32>
  %sum = "tf.Sum"(%x, %axis) : (tensor<2x2xi32>, tensor<i32>) -> tensor<2xi32>
  %half = "tf.FloorDiv"(%sum, %two) : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  return %half : tensor<2xi32>
}

// -----

// What fails at run time is left to fail there.
// CHECK-LABEL: func @invalid
// CHECK: tf.FloorDiv
// CHECK: tf.GatherV2
func.func @invalid() -> (tensor<2xi32>, tensor<2xi32>) {
  %x = arith.constant dense<[7, 0]> : tensor<2xi32>
  %axis = arith.constant dense<0> : tensor<i32>
  %0 = "tf.FloorDiv"(%x, %x) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %1 = "tf.GatherV2"(%x, %x, %axis) : (tensor<2xi32>, tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  return %0, %1 : tensor<2xi32>, tensor<2xi32>
}

// -----

// A splat stays one, and a broadcast is not spelled out.
// CHECK-LABEL: func @sizes
// CHECK: dense<-3.000000e+00> : tensor<5000x5000xf32>
// CHECK: tf.BroadcastTo
// CHECK: tf.Range
func.func @sizes() -> (tensor<5000x5000xf32>, tensor<5000x5000x2xf32>, tensor<?xi64>) {
  %square = arith.constant dense<5000> : tensor<2xi32>
  %three = arith.constant dense<3.0> : tensor<f32>
  %filled = "tf.Fill"(%square, %three) : (tensor<2xi32>, tensor<f32>) -> tensor<5000x5000xf32>
  %negated = "tf.Neg"(%filled) : (tensor<5000x5000xf32>) -> tensor<5000x5000xf32>
  %pair = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %cube = arith.constant dense<[5000, 5000, 2]> : tensor<3xi32>
  %wide = "tf.BroadcastTo"(%pair, %cube) : (tensor<2xf32>, tensor<3xi32>) -> tensor<5000x5000x2xf32>
  %one = arith.constant dense<1> : tensor<i64>
  %far = arith.constant dense<1000000000000> : tensor<i64>
  %range = "tf.Range"(%one, %far, %one) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  return %negated, %wide, %range : tensor<5000x5000xf32>, tensor<5000x5000x2xf32>, tensor<?xi64>
}

// -----

// Blobs are operands, and large results are blobs.
// CHECK-LABEL: func @blobs
// CHECK-NEXT: "tf.Const"() <{value = dense_resource<{{.*}}> : tensor<20002xi32>}>
// CHECK-NEXT: return
func.func @blobs() -> tensor<20002xi32> {
  %blob = "tf.Const"() {value = dense_resource<pair> : tensor<2xi32>} : () -> tensor<2xi32>
  %zeros = arith.constant dense<0> : tensor<20000xi32>
  %axis = arith.constant dense<0> : tensor<i32>
  %0 = "tf.ConcatV2"(%blob, %zeros, %axis) : (tensor<2xi32>, tensor<20000xi32>, tensor<i32>) -> tensor<20002xi32>
  return %0 : tensor<20002xi32>
}

{-# dialect_resources: { builtin: { pair: "0x040000000100000002000000" } } #-}

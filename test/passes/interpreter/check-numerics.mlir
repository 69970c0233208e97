// RUN: sluice-opt %s --split-input-file --check-numerics --canonicalize --verify-diagnostics

// Inputs are found that the function accepts: here, an index in range and no divisor of zero.
func.func @picky(%x: tensor<?xi32>, %index: tensor<8xi32>, %divisor: tensor<8xi32>) -> tensor<8xi32> {
  %axis = arith.constant dense<0> : tensor<i32>
  %0 = "tf.GatherV2"(%x, %index, %axis) : (tensor<?xi32>, tensor<8xi32>, tensor<i32>) -> tensor<8xi32>
  %1 = "tf.FloorDiv"(%0, %divisor) : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi32>
  return %1 : tensor<8xi32>
}

// -----

// expected-warning @below {{cannot check 'clock': it cannot be evaluated}}
func.func @clock() -> tensor<f64> {
  // expected-note @below {{'tf.Timestamp' op cannot be evaluated}}
  %0 = "tf.Timestamp"() : () -> tensor<f64>
  return %0 : tensor<f64>
}

// -----

// expected-warning @below {{cannot check 'opaque': cannot make up a tensor<!tf_type.variant> for input 0}}
func.func @opaque(%list: tensor<!tf_type.variant>) -> tensor<!tf_type.variant> {
  return %list : tensor<!tf_type.variant>
}

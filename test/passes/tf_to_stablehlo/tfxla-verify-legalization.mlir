// RUN: sluice-opt %s --split-input-file --tfxla-verify-legalization --verify-diagnostics

// expected-note @below {{it depends on argument 1 of 'func.func'}}
func.func @axis(%x: tensor<2x2xf32>, %axis: tensor<i32>) -> tensor<2xf32> {
  // expected-error @below {{operand 1 must be a compile-time constant}}
  %0 = "tf.Sum"(%x, %axis) : (tensor<2x2xf32>, tensor<i32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @all_at_once(%x: tensor<2xf32>, %y: tensor<*xf32>) {
  // expected-error @below {{XLA would need dynamic padding}}
  %0 = "tf.Where"(%x) : (tensor<2xf32>) -> tensor<?x1xi64>
  // expected-error @below {{the rank of an operand or result is unknown}}
  %1 = "tf.Abs"(%y) : (tensor<*xf32>) -> tensor<*xf32>
  // expected-error @below {{--tf-stablehlo lowers it}}
  %2 = "tf.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  // expected-error @below {{export StableHLO text instead}}
  %3 = "tf.XlaCallModule"(%x) {Sout = [#tf_type.shape<2>], module = "", version = 9 : i64} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

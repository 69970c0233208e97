// RUN: sluice-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{unknown type in dialect tf_type: f31ref}}
func.func private @unknown_type(tensor<!tf_type.f31ref>)

// -----

// expected-error @+1 {{does not have a TensorFlow data type}}
func.func private @bad_subtype(tensor<!tf_type.resource<tensor<i7>>>)

// -----

// expected-error @+1 {{expected hexadecimal digits}}
module attributes {tf.a = #tf_type<tensor_proto : "0xZZ"> : tensor<f32>} {}

// -----

func.func @operand_type(%x: tensor<2xi32>) {
  // expected-error @+1 {{operand #0 must be tensor of}}
  %0 = "tf.Sqrt"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @identity_makes_no_reference(%x: tensor<f32>) {
  // expected-error @+1 {{cannot give a result of type}}
  %0 = "tf.Identity"(%x) : (tensor<f32>) -> tensor<!tf_type.f32ref>
  return
}

// -----

func.func @constant_type() {
  // expected-error @+1 {{but its value has type}}
  %0 = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<3xi32>
  return
}

// -----

func.func @convolution_result(%x: tensor<1x9x9x2xf32>, %w: tensor<3x3x2x5xf32>) {
  // expected-error @+1 {{result #0 must have shape [1, 4, 4, 5]}}
  %0 = "tf.Conv2D"(%x, %w) {padding = "VALID", strides = [1, 2, 2, 1]}
      : (tensor<1x9x9x2xf32>, tensor<3x3x2x5xf32>) -> tensor<1x5x5x5xf32>
  return
}

// -----

func.func @padding_name(%x: tensor<1x9x9x2xf32>) {
  // expected-error @+1 {{one of the strings SAME, VALID}}
  %0 = "tf.AvgPool"(%x) {ksize = [1, 2, 2, 1], padding = "FULL", strides = [1, 1, 1, 1]}
      : (tensor<1x9x9x2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @stitch_gap(%data: tensor<2xf32>) {
  %rows = "tf.Const"() {value = dense<[0, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @+1 {{must cover all rows from 0 to 2}}
  %0 = "tf.DynamicStitch"(%rows, %data) : (tensor<2xi32>, tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @per_axis_scales(%x: tensor<4x!tf_type.qint8>, %scale: tensor<f32>, %zero: tensor<i32>) {
  // expected-error @+1 {{the scales must have rank 1}}
  %0 = "tf.UniformDequantize"(%x, %scale, %zero)
      {quantization_axis = 0, quantization_min_val = -128, quantization_max_val = 127}
      : (tensor<4x!tf_type.qint8>, tensor<f32>, tensor<i32>) -> tensor<4xf32>
  return
}

// -----

func.func @missing_callee() {
  // expected-error @+1 {{refers to @nowhere, which is no function}}
  "tf.StatefulPartitionedCall"() {f = @nowhere} : () -> ()
  return
}

// -----

func.func private @narrow(tensor<2xf32>) -> tensor<2xf32>
func.func @branch_argument(%p: tensor<i1>, %x: tensor<3xf32>) {
  // expected-error @+1 {{at position 0 of its inputs}}
  %0 = "tf.If"(%p, %x) {then_branch = @narrow, else_branch = @narrow, is_stateless = true}
      : (tensor<i1>, tensor<3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @loop_predicate(%x: tensor<i32>) {
  // expected-error @+1 {{needs a condition that yields a tensor<i1>}}
  %0 = "tf.WhileRegion"(%x) ({
  ^bb0(%i: tensor<i32>):
    "tf.Yield"(%i) : (tensor<i32>) -> ()
  }, {
  ^bb0(%i: tensor<i32>):
    "tf.Yield"(%i) : (tensor<i32>) -> ()
  }) : (tensor<i32>) -> tensor<i32>
  return
}

// -----

func.func @broadcast_with_unranked(%x: tensor<1x3xf32>, %y: tensor<*xf32>) {
  // expected-error @+1 {{its ranked operands broadcast to [1, 3]}}
  %0 = "tf.Mul"(%x, %y) : (tensor<1x3xf32>, tensor<*xf32>) -> tensor<5x4xf32>
  return
}

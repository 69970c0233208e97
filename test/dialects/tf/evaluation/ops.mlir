// The ops that TensorFlow's CPU runtime cannot be compared on.
// RUN: sluice-run %s --function=xla | FileCheck %s --check-prefix=XLA
// RUN: sluice-run %s --function=normalize | FileCheck %s --check-prefix=NORMALIZE
// RUN: sluice-run %s --function=regions | FileCheck %s --check-prefix=REGIONS
// RUN: sluice-run %s --function=unnamed | FileCheck %s --check-prefix=UNNAMED

// XLA{LITERAL}: dense<[2, 3]>
// XLA-NEXT{LITERAL}: dense<[1, 2, 3]>
// XLA-NEXT{LITERAL}: dense<[0, 2, 0, 3, 0]>
// XLA-NEXT{LITERAL}: dense<1.400000e+01>
func.func @xla() -> (tensor<2xi32>, tensor<3xi32>, tensor<5xi32>, tensor<f32>) {
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %far = arith.constant dense<9> : tensor<1xi32>
  %two = arith.constant dense<2> : tensor<1xi32>
  %one = arith.constant dense<1> : tensor<1xi32>
  %minus = arith.constant dense<-1> : tensor<1xi32>
  %zero = arith.constant dense<0> : tensor<i32>
  %0 = "tf.XlaDynamicSlice"(%x, %far, %two) : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %1 = "tf.XlaDynamicUpdateSlice"(%x, %0, %far) : (tensor<3xi32>, tensor<2xi32>, tensor<1xi32>) -> tensor<3xi32>
  %2 = "tf.XlaPad"(%x, %zero, %minus, %one, %one) : (tensor<3xi32>, tensor<i32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
  %f = "tf.Cast"(%x) : (tensor<3xi32>) -> tensor<3xf32>
  %3 = "tf.XlaEinsum"(%f, %f) {equation = "a,a->"} : (tensor<3xf32>, tensor<3xf32>) -> tensor<f32>
  return %0, %1, %2, %3 : tensor<2xi32>, tensor<3xi32>, tensor<5xi32>, tensor<f32>
}

// NORMALIZE{LITERAL}: dense<[[[[0.000000e+00], [1.200000e+01]]]]>
// NORMALIZE-NEXT{LITERAL}: dense<[[[[1.000000e+00], [5.000000e+00]]]]>
func.func @normalize() -> (tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>) {
  %x = arith.constant dense<[[[[-2.0], [6.0]]]]> : tensor<1x1x2x1xf32>
  %two = arith.constant dense<2.0> : tensor<1xf32>
  %three = arith.constant dense<3.0> : tensor<1xf32>
  %0:6 = "tf._FusedBatchNormEx"(%x, %two, %two, %two, %three, %x) {activation_mode = "Relu", epsilon = 1.0 : f32, is_training = false}
      : (tensor<1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1x1x2x1xf32>)
      -> (tensor<1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<*xf32>)
  %1 = "tf.BatchNormWithGlobalNormalization"(%x, %two, %three, %three, %two) {scale_after_normalization = false, variance_epsilon = 1.0 : f32}
      : (tensor<1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2x1xf32>
  return %0#0, %1 : tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>
}

// REGIONS: dense<256>
// REGIONS-NEXT: dense<-256>
func.func @regions() -> (tensor<i32>, tensor<i32>) {
  %two = arith.constant dense<2> : tensor<i32>
  %limit = arith.constant dense<100> : tensor<i32>
  %0 = "tf.WhileRegion"(%two) ({
  ^bb0(%x: tensor<i32>):
    %less = "tf.Less"(%x, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%less) : (tensor<i1>) -> ()
  }, {
  ^bb0(%x: tensor<i32>):
    %square = "tf.Square"(%x) : (tensor<i32>) -> tensor<i32>
    "tf.Yield"(%square) : (tensor<i32>) -> ()
  }) : (tensor<i32>) -> tensor<i32>
  %1 = "tf.CaseRegion"(%limit) ({
    "tf.Yield"(%0) : (tensor<i32>) -> ()
  }, {
    %negated = "tf.Neg"(%0) : (tensor<i32>) -> tensor<i32>
    "tf.Yield"(%negated) : (tensor<i32>) -> ()
  }) {is_stateless = true} : (tensor<i32>) -> tensor<i32>
  return %0, %1 : tensor<i32>, tensor<i32>
}

// Two variables with the empty name are one.
// UNNAMED: dense<7.000000e+00>
func.func @unnamed() -> tensor<f32> {
  %x = arith.constant dense<7.0> : tensor<f32>
  %first = "tf.VarHandleOp"() {container = "", shared_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>>
  %second = "tf.VarHandleOp"() {container = "", shared_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.AssignVariableOp"(%first, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  %0 = "tf.ReadVariableOp"(%second) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return %0 : tensor<f32>
}

// RUN: sluice-opt %s --split-input-file --tf-saved-model-lower-variable-ops-to-mlprogram | FileCheck %s

// CHECK: ml_program.global private mutable @vars.total(dense<0.000000e+00>
// CHECK: func.func @set
// CHECK-NEXT: ml_program.global_store @vars.total = %arg0
func.func @set(%x: tensor<f32>) {
  %v = "tf.VarHandleOp"() <{shared_name = "total"}> : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}

// -----

// Lowering only the read would split the variable in two.
// CHECK-LABEL: @partly_understood
// CHECK: tf.ReadVariableOp
func.func @partly_understood() -> tensor<f32> {
  %v = "tf.VarHandleOp"() <{shared_name = "total"}> : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.Scramble"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> ()
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// Two variables with the empty name are one.
// CHECK-LABEL: func.func @unnamed(
// CHECK: ml_program.global_store [[GLOBAL:@[^ ]+]] =
// CHECK: ml_program.global_load [[GLOBAL]] :
func.func @unnamed() -> tensor<f32> {
  %x = arith.constant dense<7.0> : tensor<f32>
  %first = "tf.VarHandleOp"() {container = "", shared_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>>
  %second = "tf.VarHandleOp"() {container = "", shared_name = ""} : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.AssignVariableOp"(%first, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  %0 = "tf.ReadVariableOp"(%second) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return %0 : tensor<f32>
}

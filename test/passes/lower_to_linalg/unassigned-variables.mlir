// The check must expect zeros, and not the value that it would make up.
// RUN: sluice-opt %s --lower-to-linalg-pipeline --check-numerics | FileCheck %s
// RUN: sluice-opt %s --tf-lower-to-mlprogram-and-hlo --check-numerics | FileCheck %s

// CHECK: ml_program.global {{.*}}@vars.v(dense<0.000000e+00> : tensor<4xf32>)
func.func @main() -> tensor<4xf32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<4xf32>>>
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<4xf32>>>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

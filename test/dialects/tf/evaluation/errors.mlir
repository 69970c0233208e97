// RUN: not sluice-run %s --function=reciprocal 2>&1 | FileCheck %s --check-prefix=RECIPROCAL
// RUN: not sluice-run %s --function=scatter 2>&1 | FileCheck %s --check-prefix=SCATTER

func.func @reciprocal() -> tensor<2xi32> {
  %x = arith.constant dense<[1, 0]> : tensor<2xi32>
  // RECIPROCAL: :[[@LINE+1]]:{{.*}} error: an integer is divided by zero
  %0 = "tf.Reciprocal"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// Only a scalar may stand for several updates.
func.func @scatter() {
  %v = "tf.MlirLocalVarOp"() : () -> tensor<!tf_type.resource<tensor<2xf32>>>
  %x = arith.constant dense<1.0> : tensor<2xf32>
  %rows = arith.constant dense<[0, 1]> : tensor<2xi32>
  %one = arith.constant dense<1.0> : tensor<1xf32>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  // SCATTER: :[[@LINE+1]]:{{.*}} error:
  "tf.ResourceScatterAdd"(%v, %rows, %one) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xi32>, tensor<1xf32>) -> ()
  return
}

// RUN: not sluice-run %s --function=reciprocal 2>&1 | FileCheck %s --check-prefix=RECIPROCAL
// RUN: not sluice-run %s --function=scatter 2>&1 | FileCheck %s --check-prefix=SCATTER
// RUN: not sluice-run %s --function=gradient 2>&1 | FileCheck %s --check-prefix=GRADIENT
// RUN: not sluice-run %s --function=list 2>&1 | FileCheck %s --check-prefix=LIST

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

// A gradient does not broadcast.
func.func @gradient() {
  %one = arith.constant dense<1.0> : tensor<1xf32>
  %two = arith.constant dense<1.0> : tensor<2xf32>
  %dy = tensor.cast %one : tensor<1xf32> to tensor<?xf32>
  // GRADIENT: :[[@LINE+1]]:{{.*}} error:
  %0 = "tf.ReluGrad"(%dy, %two) : (tensor<?xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

func.func @list() {
  %matrix = arith.constant dense<1> : tensor<2x2xi32>
  %shape = tensor.cast %matrix : tensor<2x2xi32> to tensor<*xi32>
  %size = arith.constant dense<3> : tensor<i32>
  // LIST: :[[@LINE+1]]:{{.*}} error: {{.*}} needs a vector or -1
  %0 = "tf.EmptyTensorList"(%shape, %size) : (tensor<*xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
  return
}

// RUN: sluice-run %s --function=upstream --repeat=2 | FileCheck %s
// RUN: not sluice-run %s --function=recurse 2>&1 | FileCheck %s --check-prefix=DEPTH
// RUN: not sluice-run %s --function=huge 2>&1 | FileCheck %s --check-prefix=SIZE
// RUN: not sluice-run %s --function=mistyped 2>&1 | FileCheck %s --check-prefix=TYPE
// RUN: not sluice-run %s --function=unknown 2>&1 | FileCheck %s --check-prefix=UNKNOWN

ml_program.global private mutable @total(dense<3> : tensor<i32>) : tensor<i32>

// The first call doubles the global up to 24, and the second finds it there and negates it.
// CHECK: dense<-24>
func.func @upstream() -> tensor<i32> {
  %limit = arith.constant dense<20> : tensor<i32>
  %start = ml_program.global_load @total : tensor<i32>
  %isDone = "tf.Greater"(%start, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %done = tensor.extract %isDone[] : tensor<i1>
  cf.cond_br %done, ^negate(%start : tensor<i32>), ^double
^double:
  %end = scf.while (%x = %start) : (tensor<i32>) -> tensor<i32> {
    %less = "tf.Less"(%x, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %goesOn = tensor.extract %less[] : tensor<i1>
    scf.condition(%goesOn) %x : tensor<i32>
  } do {
  ^bb0(%x: tensor<i32>):
    %twice = "tf.AddV2"(%x, %x) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    scf.yield %twice : tensor<i32>
  }
  ml_program.global_store @total = %end : tensor<i32>
  return %end : tensor<i32>
^negate(%value: tensor<i32>):
  %negated = "tf.Neg"(%value) : (tensor<i32>) -> tensor<i32>
  return %negated : tensor<i32>
}

// DEPTH: error: calls and regions nest deeper than 10000
func.func @recurse() {
  tf_executor.graph {
    %0 = tf_executor.island wraps "tf.StatefulPartitionedCall"() {f = @recurse} : () -> ()
    tf_executor.fetch %0 : !tf_executor.control
  }
  return
}

// SIZE: error: a tensor of shape [1000000, 1000000] is above the limit
func.func @huge() -> tensor<?x?xi32> {
  %sizes = arith.constant dense<1000000> : tensor<2xi32>
  %one = arith.constant dense<1> : tensor<i32>
  %0 = "tf.Fill"(%sizes, %one) : (tensor<2xi32>, tensor<i32>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

// TYPE: error: 'tensor.cast' op has a result of type 'tensor<3xi32>', but its value is a tensor<2xi32>
func.func @mistyped() -> tensor<3xi32> {
  %0 = arith.constant dense<1> : tensor<2xi32>
  %1 = tensor.cast %0 : tensor<2xi32> to tensor<?xi32>
  %2 = tensor.cast %1 : tensor<?xi32> to tensor<3xi32>
  return %2 : tensor<3xi32>
}

// UNKNOWN: error: 'tf.Timestamp' op cannot be evaluated
func.func @unknown() -> tensor<f64> {
  %0 = "tf.Timestamp"() : () -> tensor<f64>
  return %0 : tensor<f64>
}

// RUN: sluice-opt %s --split-input-file --inline-calls --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[NEG:[^ ,:]+]] = "tf.Neg"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[NEG_2:[^ ,:]+]] = "tf.Neg"(%[[NEG]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[NEG_2]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = call @negate(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.PartitionedCall"(%0) {f = @negate} : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
func.func private @negate(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// A branch stays a function, with its own calls inlined. So does a public callee.
// CHECK-LABEL: func.func @branches(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<i1>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[IF:[^ ,:]+]] = "tf.If"(%[[ARG0]], %[[ARG1]]) <{else_branch = @branch, is_stateless = true, then_branch = @branch}> : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[IF]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @branches(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.If"(%c, %x) {then_branch = @branch, else_branch = @branch, is_stateless = true} : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
// CHECK-LABEL: func.func private @branch(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[CAST:[^ ,:]+]] = "tf.Cast"(%[[ARG0]]) <{Truncate = false}> : (tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT:   %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[CAST]]) : (tensor<*xf32>) -> tensor<*xf32>
// CHECK-NEXT:   %[[CAST_2:[^ ,:]+]] = "tf.Cast"(%[[ABS]]) <{Truncate = false}> : (tensor<*xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[CAST_2]] : tensor<2xf32>
// CHECK-NEXT: }
func.func private @branch(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.PartitionedCall"(%x) {f = @absolute} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
// CHECK-LABEL: func.func @absolute(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<*xf32>) -> tensor<*xf32> {
// CHECK-NEXT:   %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[ARG0]]) : (tensor<*xf32>) -> tensor<*xf32>
// CHECK-NEXT:   return %[[ABS]] : tensor<*xf32>
// CHECK-NEXT: }
func.func @absolute(%x: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.Abs"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// An op that cannot be copied is moved: the dead caller does not count.
// CHECK-LABEL: func.func @moves(
// CHECK-SAME: ) {
// CHECK-NEXT:   "tf.Unheard"() : () -> ()
// CHECK-NEXT:   call @recursive() : () -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @moves() {
  call @opaque() : () -> ()
  call @recursive() : () -> ()
  return
}
func.func private @dead() {
  call @opaque() : () -> ()
  return
}
func.func private @opaque() {
  "tf.Unheard"() : () -> ()
  return
}
// CHECK-LABEL: func.func private @recursive(
// CHECK-SAME: ) {
// CHECK-NEXT:   call @recursive() : () -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func private @recursive() {
  call @recursive() : () -> ()
  return
}

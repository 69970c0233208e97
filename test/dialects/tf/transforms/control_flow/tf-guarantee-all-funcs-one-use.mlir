// RUN: sluice-opt %s --split-input-file --tf-guarantee-all-funcs-one-use --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<i32>) {
// CHECK-NEXT:   "tf.Case"(%[[ARG0]]) <{branches = [@branch, @branch_0], is_stateless = true}> : (tensor<i32>) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func @main(%i: tensor<i32>) {
  "tf.Case"(%i) {branches = [@branch, @branch], is_stateless = true} : (tensor<i32>) -> ()
  return
}
// CHECK-LABEL: func.func private @branch(
// CHECK-SAME: ) {
// CHECK-NEXT:   call @leaf() : () -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func private @branch() {
  func.call @leaf() : () -> ()
  return
}
// CHECK-LABEL: func.func private @leaf(
// CHECK-SAME: ) {
// CHECK-NEXT:   return
// CHECK-NEXT: }
func.func private @leaf() {
  return
}
// CHECK-LABEL: func.func private @branch_0(
// CHECK-SAME: ) {
// CHECK-NEXT:   call @leaf_1() : () -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
// CHECK-LABEL: func.func private @leaf_1(
// CHECK-SAME: ) {
// CHECK-NEXT:   return
// CHECK-NEXT: }

// -----

// expected-error @+1 {{recursive functions cannot be copied for each use}}
module {
  func.func @forever() {
    func.call @forever() : () -> ()
    return
  }
}

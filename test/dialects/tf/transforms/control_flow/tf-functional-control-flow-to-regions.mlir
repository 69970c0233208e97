// RUN: sluice-opt %s --split-input-file --tf-functional-control-flow-to-regions --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @choose(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<i32>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[TO_BOOL:[^ ,:]+]] = "tf.ToBool"(%[[ARG0]]) : (tensor<i32>) -> tensor<i1>
// CHECK-NEXT:   %[[IF_REGION:[^ ,:]+]] = "tf.IfRegion"(%[[TO_BOOL]]) <{_else_func_name = "negate", _then_func_name = "negate", is_stateless = true}> ({
// CHECK-NEXT:     %[[CAST:[^ ,:]+]] = "tf.Cast"(%[[ARG1]]) <{Truncate = false}> : (tensor<2xf32>) -> tensor<?xf32>
// CHECK-NEXT:     %[[CALL:[^ ,:]+]] = func.call @negate(%[[CAST]]) : (tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT:     "tf.Yield"(%[[CALL]]) : (tensor<?xf32>) -> ()
// CHECK-NEXT:   }, {
// CHECK-NEXT:     %[[CAST_2:[^ ,:]+]] = "tf.Cast"(%[[ARG1]]) <{Truncate = false}> : (tensor<2xf32>) -> tensor<?xf32>
// CHECK-NEXT:     %[[CALL_2:[^ ,:]+]] = func.call @negate(%[[CAST_2]]) : (tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT:     "tf.Yield"(%[[CALL_2]]) : (tensor<?xf32>) -> ()
// CHECK-NEXT:   }) : (tensor<i1>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[IF_REGION]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @choose(%p: tensor<i32>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.If"(%p, %x) {then_branch = @negate, else_branch = @negate, is_stateless = true}
      : (tensor<i32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
// CHECK-LABEL: func.func private @negate(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?xf32>) -> tensor<?xf32> {
// CHECK-NEXT:   %[[NEG:[^ ,:]+]] = "tf.Neg"(%[[ARG0]]) : (tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT:   return %[[NEG]] : tensor<?xf32>
// CHECK-NEXT: }
func.func private @negate(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "tf.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func.func @count_down(
// CHECK-SAME: ) -> tensor<i32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[WHILE_REGION:[^ ,:]+]] = "tf.WhileRegion"(%[[CONST]]) <{is_stateless = true, parallel_iterations = 10 : i64}> ({
// CHECK-NEXT:   ^bb0(%[[ARG0:[^ ,:]+]]: tensor<i32>):
// CHECK-NEXT:     %[[CALL:[^ ,:]+]] = func.call @itself(%[[ARG0]]) : (tensor<i32>) -> tensor<i32>
// CHECK-NEXT:     %[[TO_BOOL:[^ ,:]+]] = "tf.ToBool"(%[[CALL]]) : (tensor<i32>) -> tensor<i1>
// CHECK-NEXT:     "tf.Yield"(%[[TO_BOOL]]) : (tensor<i1>) -> ()
// CHECK-NEXT:   }, {
// CHECK-NEXT:   ^bb0(%[[ARG0_2:[^ ,:]+]]: tensor<i32>):
// CHECK-NEXT:     %[[CALL_2:[^ ,:]+]] = func.call @decrement(%[[ARG0_2]]) : (tensor<i32>) -> tensor<i32>
// CHECK-NEXT:     "tf.Yield"(%[[CALL_2]]) : (tensor<i32>) -> ()
// CHECK-NEXT:   }) {device = "/CPU:0"} : (tensor<i32>) -> tensor<i32>
// CHECK-NEXT:   return %[[WHILE_REGION]] : tensor<i32>
// CHECK-NEXT: }
func.func @count_down() -> tensor<i32> {
  %start = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.While"(%start) {cond = @itself, body = @decrement, is_stateless = true, device = "/CPU:0"}
      : (tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}
// CHECK-LABEL: func.func private @itself(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<i32>) -> tensor<i32> {
// CHECK-NEXT:   return %[[ARG0]] : tensor<i32>
// CHECK-NEXT: }
func.func private @itself(%i: tensor<i32>) -> tensor<i32> {
  return %i : tensor<i32>
}
// CHECK-LABEL: func.func private @decrement(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<i32>) -> tensor<i32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[SUB:[^ ,:]+]] = "tf.Sub"(%[[ARG0]], %[[CONST]]) : (tensor<i32>, tensor<i32>) -> tensor<i32>
// CHECK-NEXT:   return %[[SUB]] : tensor<i32>
// CHECK-NEXT: }
func.func private @decrement(%i: tensor<i32>) -> tensor<i32> {
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Sub"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

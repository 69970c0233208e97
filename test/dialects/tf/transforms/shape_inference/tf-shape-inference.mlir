// RUN: sluice-opt %s --split-input-file --tf-shape-inference --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @through_a_partly_known_shape(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x6x4xf32>) -> tensor<?x8x3xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_3:[^ ,:]+]] = "tf.Const"() <{value = dense<[8, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[CONST_4:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[SHAPE:[^ ,:]+]] = "tf.Shape"(%[[ARG0]]) : (tensor<?x6x4xf32>) -> tensor<3xi32>
// CHECK-NEXT:   %[[SLICE:[^ ,:]+]] = "tf.Slice"(%[[SHAPE]], %[[CONST]], %[[CONST_2]]) : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
// CHECK-NEXT:   %[[CONCAT_V2:[^ ,:]+]] = "tf.ConcatV2"(%[[SLICE]], %[[CONST_3]], %[[CONST_4]]) : (tensor<1xi32>, tensor<2xi32>, tensor<i32>) -> tensor<3xi32>
// CHECK-NEXT:   %[[RESHAPE:[^ ,:]+]] = "tf.Reshape"(%[[ARG0]], %[[CONCAT_V2]]) : (tensor<?x6x4xf32>, tensor<3xi32>) -> tensor<?x8x3xf32>
// CHECK-NEXT:   return %[[RESHAPE]] : tensor<?x8x3xf32>
// CHECK-NEXT: }
func.func @through_a_partly_known_shape(%x: tensor<?x6x4xf32>) -> tensor<*xf32> {
  %first = "tf.Const"() {value = dense<[0]> : tensor<1xi32>} : () -> tensor<1xi32>
  %second = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %rest = "tf.Const"() {value = dense<[8, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Shape"(%x) : (tensor<?x6x4xf32>) -> tensor<?xi32>
  %1 = "tf.Slice"(%0, %first, %second) : (tensor<?xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xi32>
  %2 = "tf.ConcatV2"(%1, %rest, %axis) : (tensor<*xi32>, tensor<2xi32>, tensor<i32>) -> tensor<*xi32>
  %3 = "tf.Reshape"(%x, %2) : (tensor<?x6x4xf32>, tensor<*xi32>) -> tensor<*xf32>
  return %3 : tensor<*xf32>
}

// -----

// A private function gets what its callers have in common.
// CHECK-LABEL: func.func @two_callers(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<5x3xf32>) -> (tensor<?x3xf32>, tensor<?x3xf32>) {
// CHECK-NEXT:   %[[PARTITIONED_CALL:[^ ,:]+]] = "tf.PartitionedCall"(%[[ARG0]]) <{f = @shared}> : (tensor<2x3xf32>) -> tensor<?x3xf32>
// CHECK-NEXT:   %[[PARTITIONED_CALL_2:[^ ,:]+]] = "tf.PartitionedCall"(%[[ARG1]]) <{f = @shared}> : (tensor<5x3xf32>) -> tensor<?x3xf32>
// CHECK-NEXT:   return %[[PARTITIONED_CALL]], %[[PARTITIONED_CALL_2]] : tensor<?x3xf32>, tensor<?x3xf32>
// CHECK-NEXT: }
func.func @two_callers(%a: tensor<2x3xf32>, %b: tensor<5x3xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %0 = "tf.PartitionedCall"(%a) {f = @shared} : (tensor<2x3xf32>) -> tensor<*xf32>
  %1 = "tf.PartitionedCall"(%b) {f = @shared} : (tensor<5x3xf32>) -> tensor<*xf32>
  return %0, %1 : tensor<*xf32>, tensor<*xf32>
}
// CHECK-LABEL: func.func private @shared(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x3xf32>) -> tensor<?x3xf32> {
// CHECK-NEXT:   %[[TANH:[^ ,:]+]] = "tf.Tanh"(%[[ARG0]]) : (tensor<?x3xf32>) -> tensor<?x3xf32>
// CHECK-NEXT:   return %[[TANH]] : tensor<?x3xf32>
// CHECK-NEXT: }
func.func private @shared(%x: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.Tanh"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// The first value keeps its shape, and the second grows.
// CHECK-LABEL: func.func @loop(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<i1>, %[[ARG1:[^ ,:]+]]: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<?x3xf32>) {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[WHILE_REGION:[^ ,:]+]]:2 = "tf.WhileRegion"(%[[ARG1]], %[[ARG1]]) <{shape_invariant}> ({
// CHECK-NEXT:   ^bb0(%[[ARG2:[^ ,:]+]]: tensor<2x3xf32>, %[[ARG3:[^ ,:]+]]: tensor<?x3xf32>):
// CHECK-NEXT:     "tf.Yield"(%[[ARG0]]) : (tensor<i1>) -> ()
// CHECK-NEXT:   }, {
// CHECK-NEXT:   ^bb0(%[[ARG2_2:[^ ,:]+]]: tensor<2x3xf32>, %[[ARG3_2:[^ ,:]+]]: tensor<?x3xf32>):
// CHECK-NEXT:     %[[NEG:[^ ,:]+]] = "tf.Neg"(%[[ARG2_2]]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:     %[[CONCAT_V2:[^ ,:]+]] = "tf.ConcatV2"(%[[ARG3_2]], %[[ARG2_2]], %[[CONST]]) : (tensor<?x3xf32>, tensor<2x3xf32>, tensor<i32>) -> tensor<?x3xf32>
// CHECK-NEXT:     "tf.Yield"(%[[NEG]], %[[CONCAT_V2]]) : (tensor<2x3xf32>, tensor<?x3xf32>) -> ()
// CHECK-NEXT:   }) : (tensor<2x3xf32>, tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<?x3xf32>)
// CHECK-NEXT:   return %[[WHILE_REGION]]#0, %[[WHILE_REGION]]#1 : tensor<2x3xf32>, tensor<?x3xf32>
// CHECK-NEXT: }
func.func @loop(%go: tensor<i1>, %a: tensor<2x3xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.WhileRegion"(%a, %a) ({
  ^bb0(%x: tensor<*xf32>, %y: tensor<*xf32>):
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%x: tensor<*xf32>, %y: tensor<*xf32>):
    %1 = "tf.Neg"(%x) : (tensor<*xf32>) -> tensor<*xf32>
    %2 = "tf.ConcatV2"(%y, %x, %axis) : (tensor<*xf32>, tensor<*xf32>, tensor<i32>) -> tensor<*xf32>
    "tf.Yield"(%1, %2) : (tensor<*xf32>, tensor<*xf32>) -> ()
  }) {shape_invariant} : (tensor<2x3xf32>, tensor<2x3xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %0#0, %0#1 : tensor<*xf32>, tensor<*xf32>
}

// -----

// CHECK-LABEL: func.func @list_from_its_items(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4x2xf32>) -> tensor<?x4x2xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[EMPTY_TENSOR_LIST:[^ ,:]+]] = "tf.EmptyTensorList"(%[[CONST]], %[[CONST]]) : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<4x2xf32>>>
// CHECK-NEXT:   %[[TENSOR_LIST_PUSH_BACK:[^ ,:]+]] = "tf.TensorListPushBack"(%[[EMPTY_TENSOR_LIST]], %[[ARG0]]) : (tensor<!tf_type.variant<tensor<4x2xf32>>>, tensor<4x2xf32>) -> tensor<!tf_type.variant<tensor<4x2xf32>>>
// CHECK-NEXT:   %[[TENSOR_LIST_STACK:[^ ,:]+]] = "tf.TensorListStack"(%[[TENSOR_LIST_PUSH_BACK]], %[[CONST]]) : (tensor<!tf_type.variant<tensor<4x2xf32>>>, tensor<i32>) -> tensor<?x4x2xf32>
// CHECK-NEXT:   return %[[TENSOR_LIST_STACK]] : tensor<?x4x2xf32>
// CHECK-NEXT: }
func.func @list_from_its_items(%item: tensor<4x2xf32>) -> tensor<*xf32> {
  %unknown = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.EmptyTensorList"(%unknown, %unknown) : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
  %1 = "tf.TensorListPushBack"(%0, %item) : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<4x2xf32>) -> tensor<!tf_type.variant>
  %2 = "tf.TensorListStack"(%1, %unknown) : (tensor<!tf_type.variant>, tensor<i32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// -----

// CHECK-LABEL: func.func @recursive(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<3xf32>) -> tensor<3xf32> {
// CHECK-NEXT:   %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[ARG0]]) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:   %[[CALL:[^ ,:]+]] = call @step(%[[ABS]]) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:   return %[[CALL]] : tensor<3xf32>
// CHECK-NEXT: }
func.func @recursive(%x: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tf.Abs"(%x) : (tensor<3xf32>) -> tensor<*xf32>
  %1 = func.call @step(%0) : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
// CHECK-LABEL: func.func private @step(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<3xf32>) -> tensor<3xf32> {
// CHECK-NEXT:   %[[CALL:[^ ,:]+]] = call @step(%[[ARG0]]) : (tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT:   return %[[ARG0]] : tensor<3xf32>
// CHECK-NEXT: }
func.func private @step(%x: tensor<*xf32>) -> tensor<*xf32> {
  %0 = func.call @step(%x) : (tensor<*xf32>) -> tensor<*xf32>
  return %x : tensor<*xf32>
}

// -----

// The op may be in a branch that never runs, so the module stays valid.
// CHECK-LABEL: func.func @contradiction(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<3xf32>) -> tensor<*xf32> {
// CHECK-NEXT:   %[[NEG:[^ ,:]+]] = "tf.Neg"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[CAST:[^ ,:]+]] = "tf.Cast"(%[[NEG]]) <{Truncate = false}> : (tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT:   %[[MUL:[^ ,:]+]] = "tf.Mul"(%[[CAST]], %[[ARG1]]) : (tensor<*xf32>, tensor<3xf32>) -> tensor<*xf32>
// CHECK-NEXT:   return %[[MUL]] : tensor<*xf32>
// CHECK-NEXT: }
func.func @contradiction(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<*xf32>
  // expected-warning @+1 {{cannot run on operands of types}}
  %1 = "tf.Mul"(%0, %b) : (tensor<*xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// -----

// What is assigned to a variable says nothing of its namesake in another container.
// CHECK-LABEL: func.func @two_containers(
// CHECK-SAME: -> tensor<?xf32>
func.func @two_containers(%x: tensor<2xf32>) -> tensor<?xf32> {
  %a = "tf.VarHandleOp"() {container = "a", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<?xf32>>>
  %b = "tf.VarHandleOp"() {container = "b", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<?xf32>>>
  "tf.AssignVariableOp"(%a, %x) : (tensor<!tf_type.resource<tensor<?xf32>>>, tensor<2xf32>) -> ()
  %0 = "tf.ReadVariableOp"(%b) : (tensor<!tf_type.resource<tensor<?xf32>>>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// Nor does it say anything of the value that a global tensor starts with.
// CHECK-LABEL: func.func @saved_value(
// CHECK-SAME: -> tensor<?xf32>
"tf_saved_model.global_tensor"() {is_mutable, sym_name = "v", type = tensor<?xf32>, value = dense<1.0> : tensor<3xf32>} : () -> ()
func.func @saved_value(%x: tensor<2xf32>) -> tensor<?xf32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<?xf32>>>
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<?xf32>>>) -> tensor<?xf32>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<?xf32>>>, tensor<2xf32>) -> ()
  return %0 : tensor<?xf32>
}

// RUN: sluice-opt %s --split-input-file --canonicalize --check-numerics | FileCheck %s

// New ops keep the device and the underscored attributes.
// CHECK-LABEL: func.func @older_ops(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<3xf32>) -> tensor<4x3xf32> {
// CHECK-NEXT:   %[[SUB:[^ ,:]+]] = "tf.Sub"(%[[ARG0]], %[[ARG1]]) {_scope = "a", device = "/CPU:0"} : (tensor<4x3xf32>, tensor<3xf32>) -> tensor<4x3xf32>
// CHECK-NEXT:   return %[[SUB]] : tensor<4x3xf32>
// CHECK-NEXT: }
func.func @older_ops(%x: tensor<4x3xf32>, %y: tensor<3xf32>) -> tensor<4x3xf32> {
  %0 = "tf.Neg"(%y) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tf.Add"(%x, %0) {_scope = "a", device = "/CPU:0", note = 1} : (tensor<4x3xf32>, tensor<3xf32>) -> tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// -----

// A NaN makes both an ordering and its opposite false.
// CHECK-LABEL: func.func @negated_ordering(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4xi32>, %[[ARG1:[^ ,:]+]]: tensor<4xi32>, %[[ARG2:[^ ,:]+]]: tensor<4xf32>, %[[ARG3:[^ ,:]+]]: tensor<4xf32>) -> (tensor<4xi1>, tensor<4xi1>) {
// CHECK-NEXT:   %[[GREATER_EQUAL:[^ ,:]+]] = "tf.GreaterEqual"(%[[ARG0]], %[[ARG1]]) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
// CHECK-NEXT:   %[[LESS:[^ ,:]+]] = "tf.Less"(%[[ARG2]], %[[ARG3]]) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
// CHECK-NEXT:   %[[LOGICAL_NOT:[^ ,:]+]] = "tf.LogicalNot"(%[[LESS]]) : (tensor<4xi1>) -> tensor<4xi1>
// CHECK-NEXT:   return %[[GREATER_EQUAL]], %[[LOGICAL_NOT]] : tensor<4xi1>, tensor<4xi1>
// CHECK-NEXT: }
func.func @negated_ordering(%i: tensor<4xi32>, %j: tensor<4xi32>, %x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xi1>, tensor<4xi1>) {
  %0 = "tf.Less"(%i, %j) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  %1 = "tf.LogicalNot"(%0) : (tensor<4xi1>) -> tensor<4xi1>
  %2 = "tf.Less"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %3 = "tf.LogicalNot"(%2) : (tensor<4xi1>) -> tensor<4xi1>
  return %1, %3 : tensor<4xi1>, tensor<4xi1>
}

// -----

// CHECK-LABEL: func.func @only_exact_reciprocals(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<4.900000e+01> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<1.250000e-01> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:   %[[MUL:[^ ,:]+]] = "tf.Mul"(%[[ARG0]], %[[CONST_2]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:   %[[REAL_DIV:[^ ,:]+]] = "tf.RealDiv"(%[[ARG0]], %[[CONST]]) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// CHECK-NEXT:   return %[[MUL]], %[[REAL_DIV]] : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT: }
func.func @only_exact_reciprocals(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %eight = "tf.Const"() {value = dense<8.0> : tensor<f32>} : () -> tensor<f32>
  %odd = "tf.Const"() {value = dense<49.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.RealDiv"(%x, %eight) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %1 = "tf.RealDiv"(%x, %odd) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// -----

// A constant that enlarges the other operand is no identity.
// CHECK-LABEL: func.func @broadcasting_constants(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<3xf32>) -> (tensor<?x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
// CHECK-NEXT:   %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[ARG1]], %[[CONST]]) : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:   %[[MAXIMUM:[^ ,:]+]] = "tf.Maximum"(%[[ARG1]], %[[CONST]]) : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT:   return %[[ARG0]], %[[ADD_V2]], %[[MAXIMUM]] : tensor<?x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
// CHECK-NEXT: }
func.func @broadcasting_constants(%x: tensor<?x3xf32>, %row: tensor<3xf32>) -> (tensor<?x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %ones = "tf.Const"() {value = dense<1.0> : tensor<3xf32>} : () -> tensor<3xf32>
  %zeros = "tf.Const"() {value = dense<0.0> : tensor<2x3xf32>} : () -> tensor<2x3xf32>
  %0 = "tf.Mul"(%ones, %x) : (tensor<3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %1 = "tf.AddV2"(%row, %zeros) : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = "tf.Maximum"(%row, %zeros) : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0, %1, %2 : tensor<?x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @static_sizes_of_a_dynamic_shape(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x5x7xf32>) -> (tensor<2xi32>, tensor<i32>, tensor<i32>) {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<7> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<[5, 7]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[SHAPE:[^ ,:]+]] = "tf.Shape"(%[[ARG0]]) : (tensor<?x5x7xf32>) -> tensor<3xi32>
// CHECK-NEXT:   %[[UNPACK:[^ ,:]+]]:3 = "tf.Unpack"(%[[SHAPE]]) : (tensor<3xi32>) -> (tensor<i32>, tensor<i32>, tensor<i32>)
// CHECK-NEXT:   return %[[CONST_2]], %[[UNPACK]]#0, %[[CONST]] : tensor<2xi32>, tensor<i32>, tensor<i32>
// CHECK-NEXT: }
func.func @static_sizes_of_a_dynamic_shape(%x: tensor<?x5x7xf32>) -> (tensor<2xi32>, tensor<i32>, tensor<i32>) {
  %one = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %shape = "tf.Shape"(%x) : (tensor<?x5x7xf32>) -> tensor<3xi32>
  %0 = "tf.StridedSlice"(%shape, %one, %one, %one) {end_mask = 1}
      : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %1:3 = "tf.Unpack"(%shape) : (tensor<3xi32>) -> (tensor<i32>, tensor<i32>, tensor<i32>)
  return %0, %1#0, %1#2 : tensor<2xi32>, tensor<i32>, tensor<i32>
}

// -----

// CHECK-LABEL: func.func @tile_into_broadcast(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<4x3xf32>) -> (tensor<4x3xf32>, tensor<4x3xf32>) {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<[4, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[TILE:[^ ,:]+]] = "tf.Tile"(%[[ARG0]], %[[CONST]]) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
// CHECK-NEXT:   %[[SUB:[^ ,:]+]] = "tf.Sub"(%[[ARG0]], %[[ARG1]]) : (tensor<1x3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
// CHECK-NEXT:   %[[MUL:[^ ,:]+]] = "tf.Mul"(%[[TILE]], %[[TILE]]) : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
// CHECK-NEXT:   return %[[SUB]], %[[MUL]] : tensor<4x3xf32>, tensor<4x3xf32>
// CHECK-NEXT: }
func.func @tile_into_broadcast(%x: tensor<1x3xf32>, %y: tensor<4x3xf32>) -> (tensor<4x3xf32>, tensor<4x3xf32>) {
  %times = "tf.Const"() {value = dense<[4, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Tile"(%x, %times) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %1 = "tf.Sub"(%0, %y) : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  %2 = "tf.Mul"(%0, %0) : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  return %1, %2 : tensor<4x3xf32>, tensor<4x3xf32>
}

// -----

// CHECK-LABEL: func.func @columns_times_scalars(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4x1xf32>, %[[ARG1:[^ ,:]+]]: tensor<4x1xf32>, %[[ARG2:[^ ,:]+]]: tensor<f32>, %[[ARG3:[^ ,:]+]]: tensor<f32>) -> tensor<4x2xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[PACK:[^ ,:]+]] = "tf.Pack"(%[[ARG2]], %[[ARG3]]) <{axis = 0 : i64}> : (tensor<f32>, tensor<f32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[CONCAT_V2:[^ ,:]+]] = "tf.ConcatV2"(%[[ARG0]], %[[ARG1]], %[[CONST]]) : (tensor<4x1xf32>, tensor<4x1xf32>, tensor<i32>) -> tensor<4x2xf32>
// CHECK-NEXT:   %[[SUB:[^ ,:]+]] = "tf.Sub"(%[[PACK]], %[[CONCAT_V2]]) : (tensor<2xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
// CHECK-NEXT:   return %[[SUB]] : tensor<4x2xf32>
// CHECK-NEXT: }
func.func @columns_times_scalars(%a: tensor<4x1xf32>, %b: tensor<4x1xf32>, %s: tensor<f32>, %t: tensor<f32>) -> tensor<4x2xf32> {
  %axis = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Sub"(%s, %a) : (tensor<f32>, tensor<4x1xf32>) -> tensor<4x1xf32>
  %1 = "tf.Sub"(%t, %b) : (tensor<f32>, tensor<4x1xf32>) -> tensor<4x1xf32>
  %2 = "tf.ConcatV2"(%0, %1, %axis) : (tensor<4x1xf32>, tensor<4x1xf32>, tensor<i32>) -> tensor<4x2xf32>
  return %2 : tensor<4x2xf32>
}

// -----

// CHECK-LABEL: func.func @index_out_of_range_takes_last_branch(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:   %[[EXP:[^ ,:]+]] = "tf.Exp"(%[[ARG0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:   return %[[EXP]] : tensor<f32>
// CHECK-NEXT: }
func.func @index_out_of_range_takes_last_branch(%x: tensor<f32>) -> tensor<f32> {
  %index = "tf.Const"() {value = dense<-3> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.CaseRegion"(%index) ({
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }, {
    %1 = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
    "tf.Yield"(%1) : (tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<i32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// CHECK-LABEL: func.func @loop_invariant_value(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<9.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:   %[[WHILE_REGION:[^ ,:]+]] = "tf.WhileRegion"(%[[CONST]]) ({
// CHECK-NEXT:   ^bb0(%[[ARG1:[^ ,:]+]]: tensor<f32>):
// CHECK-NEXT:     %[[LESS:[^ ,:]+]] = "tf.Less"(%[[ARG1]], %[[CONST_2]]) : (tensor<f32>, tensor<f32>) -> tensor<i1>
// CHECK-NEXT:     "tf.Yield"(%[[LESS]], %[[ARG1]]) : (tensor<i1>, tensor<f32>) -> ()
// CHECK-NEXT:   }, {
// CHECK-NEXT:   ^bb0(%[[ARG1_2:[^ ,:]+]]: tensor<f32>):
// CHECK-NEXT:     %[[EXP:[^ ,:]+]] = "tf.Exp"(%[[ARG0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:     %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[ARG1_2]], %[[EXP]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:     "tf.Yield"(%[[ADD_V2]]) : (tensor<f32>) -> ()
// CHECK-NEXT:   }) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:   return %[[WHILE_REGION]], %[[ARG0]] : tensor<f32>, tensor<f32>
// CHECK-NEXT: }
func.func @loop_invariant_value(%step: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %limit = "tf.Const"() {value = dense<9.0> : tensor<f32>} : () -> tensor<f32>
  %0:2 = "tf.WhileRegion"(%one, %step) ({
  ^bb0(%x: tensor<f32>, %s: tensor<f32>):
    %1 = "tf.Less"(%x, %limit) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    "tf.Yield"(%1, %x, %s) : (tensor<i1>, tensor<f32>, tensor<f32>) -> ()
  }, {
  ^bb0(%x: tensor<f32>, %s: tensor<f32>):
    %1 = "tf.Exp"(%s) : (tensor<f32>) -> tensor<f32>
    %2 = "tf.AddV2"(%x, %1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "tf.Yield"(%2, %s) : (tensor<f32>, tensor<f32>) -> ()
  }) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return %0#0, %0#1 : tensor<f32>, tensor<f32>
}

// -----

// Unused ops without a class go if the registry knows them to have no effects.
// CHECK-LABEL: @unused_ops_without_a_class
// CHECK-NEXT: return
func.func private @unused_ops_without_a_class(%s: tensor<!tf_type.string>) {
  %0 = "tf.StringUpper"(%s) : (tensor<!tf_type.string>) -> tensor<!tf_type.string>
  %1 = "tf.StringLength"(%0) : (tensor<!tf_type.string>) -> tensor<i32>
  return
}

// -----

// An unranked operand may stretch the unit dimensions of the other.
// CHECK-LABEL: @broadcast_with_unranked
// CHECK-NEXT: "tf.Mul"
func.func @broadcast_with_unranked(%x: tensor<1x3xf32>, %y: tensor<*xf32>) -> tensor<2x5x3xf32> {
  %0 = "tf.Mul"(%x, %y) : (tensor<1x3xf32>, tensor<*xf32>) -> tensor<2x5x3xf32>
  return %0 : tensor<2x5x3xf32>
}

// -----

// CHECK-LABEL: @equal_counters
// CHECK: %[[COUNT:.*]] = "tf.WhileRegion"(%{{[a-z_0-9]+}})
// CHECK: return %[[COUNT]], %[[COUNT]]
func.func @equal_counters() -> (tensor<i32>, tensor<i32>) {
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %end = "tf.Const"() {value = dense<5> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.WhileRegion"(%one, %one) ({
  ^bb0(%i: tensor<i32>, %j: tensor<i32>):
    %more = "tf.Less"(%j, %end) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %j: tensor<i32>):
    %1 = "tf.AddV2"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %2 = "tf.AddV2"(%j, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    "tf.Yield"(%1, %2) : (tensor<i32>, tensor<i32>) -> ()
  }) {is_stateless = true} : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
  return %0#0, %0#1 : tensor<i32>, tensor<i32>
}

// -----

// CHECK-LABEL: @guards_against_zero
// CHECK: %[[ZEROS:.*]] = "tf.Const"() <{value = dense<0.0{{.*}}> : tensor<2xf32>
// CHECK: %[[PLAIN:.*]] = "tf.Div"(%arg0
// CHECK: %[[GUARDED:.*]] = "tf.DivNoNan"(%arg0
// CHECK: return %[[PLAIN]], %[[GUARDED]], %[[ZEROS]]
func.func @guards_against_zero(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %nonzero = "tf.Const"() <{value = dense<[3.0, 5.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %mixed = "tf.Const"() <{value = dense<[3.0, 0.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %zero = "tf.Const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.DivNoNan"(%x, %nonzero) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.DivNoNan"(%x, %mixed) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %2 = "tf.MulNoNan"(%x, %zero) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %0, %1, %2 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: @lenient_comparisons
// CHECK: "tf.Equal"(%arg0, %arg0) <{incompatible_shape_error = true}>
// CHECK: "tf.NotEqual"(%arg0, %arg1) <{incompatible_shape_error = false}>
func.func @lenient_comparisons(%x: tensor<2xi32>, %y: tensor<?xi32>) -> (tensor<2xi1>, tensor<*xi1>) {
  %0 = "tf.Equal"(%x, %x) <{incompatible_shape_error = false}> : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %1 = "tf.NotEqual"(%x, %y) <{incompatible_shape_error = false}> : (tensor<2xi32>, tensor<?xi32>) -> tensor<*xi1>
  return %0, %1 : tensor<2xi1>, tensor<*xi1>
}

// -----

// A scalar is true unless it is zero, and another tensor unless it is empty.
// CHECK-LABEL: @truth_values
// CHECK-DAG: %[[TRUE:.*]] = "tf.Const"() <{value = dense<true>
// CHECK-DAG: %[[NONZERO:.*]] = "tf.NotEqual"(%arg0
// CHECK: %[[DYNAMIC:.*]] = "tf.ToBool"(%arg2)
// CHECK-NEXT: return %[[NONZERO]], %[[TRUE]], %[[DYNAMIC]]
func.func @truth_values(%scalar: tensor<i32>, %one: tensor<1xi1>, %any: tensor<?xi1>) -> (tensor<i1>, tensor<i1>, tensor<i1>) {
  %0 = "tf.ToBool"(%scalar) : (tensor<i32>) -> tensor<i1>
  %1 = "tf.ToBool"(%one) : (tensor<1xi1>) -> tensor<i1>
  %2 = "tf.ToBool"(%any) : (tensor<?xi1>) -> tensor<i1>
  "tf.Assert"(%1, %scalar) <{summarize = 3 : i64}> : (tensor<i1>, tensor<i32>) -> ()
  return %0, %1, %2 : tensor<i1>, tensor<i1>, tensor<i1>
}

// -----

// CHECK-LABEL: @partly_static_shapes
// CHECK: %[[STATIC:.*]] = "tf.Const"() <{value = dense<3>
// CHECK: %[[SHAPES:.*]]:2 = "tf.ShapeN"(%arg0, %arg2)
// CHECK: return %[[SHAPES]]#0, %[[STATIC]], %[[SHAPES]]#1
func.func @partly_static_shapes(%x: tensor<?xf32>, %y: tensor<3xf32>, %z: tensor<?x2xf32>) -> (tensor<1xi32>, tensor<1xi32>, tensor<2xi32>) {
  %0:3 = "tf.ShapeN"(%x, %y, %z) : (tensor<?xf32>, tensor<3xf32>, tensor<?x2xf32>) -> (tensor<1xi32>, tensor<1xi32>, tensor<2xi32>)
  return %0#0, %0#1, %0#2 : tensor<1xi32>, tensor<1xi32>, tensor<2xi32>
}

// -----

// CHECK-LABEL: @negated_parts
// CHECK: %[[NEGATED:.*]] = "tf.Neg"(%arg0)
// CHECK: %[[ROWS:.*]]:2 = "tf.Unpack"(%[[NEGATED]])
// CHECK: %[[JOINED:.*]] = "tf.ConcatV2"(%arg1, %arg2,
// CHECK: %[[WHOLE:.*]] = "tf.Neg"(%[[JOINED]])
// CHECK: return %[[ROWS]]#0, %[[ROWS]]#1, %[[WHOLE]]
func.func @negated_parts(%x: tensor<2x3xf32>, %y: tensor<2xf32>, %z: tensor<1xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %axis = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %rows:2 = "tf.Unpack"(%x) <{axis = 0 : i64}> : (tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  %0 = "tf.Neg"(%rows#0) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tf.Neg"(%rows#1) : (tensor<3xf32>) -> tensor<3xf32>
  %2 = "tf.Neg"(%y) : (tensor<2xf32>) -> tensor<2xf32>
  %3 = "tf.Neg"(%z) : (tensor<1xf32>) -> tensor<1xf32>
  %4 = "tf.ConcatV2"(%2, %3, %axis) : (tensor<2xf32>, tensor<1xf32>, tensor<i32>) -> tensor<3xf32>
  return %0, %1, %4 : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

// -----

// CHECK-LABEL: @known_branches
// CHECK-NEXT: "tf.PartitionedCall"(%arg0) {{.*}}f = @square
// CHECK-NEXT: "tf.StatefulPartitionedCall"(%arg0) {{.*}}f = @negate
func.func @known_branches(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %false = "tf.Const"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
  %first = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.If"(%false, %x) <{then_branch = @negate, else_branch = @square, is_stateless = true}> : (tensor<i1>, tensor<f32>) -> tensor<f32>
  %1 = "tf.Case"(%first, %x) <{branches = [@negate, @square], is_stateless = false}> : (tensor<i32>, tensor<f32>) -> tensor<f32>
  return %0, %1 : tensor<f32>, tensor<f32>
}
func.func private @negate(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
func.func private @square(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Square"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// CHECK-LABEL: @result_common_to_both_branches
// CHECK: %[[CHOICE:[^:]*]] = "tf.IfRegion"
// CHECK: return %arg1, %[[CHOICE]]
func.func @result_common_to_both_branches(%flag: tensor<i1>, %x: tensor<f32>, %y: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %0:2 = "tf.IfRegion"(%flag) <{is_stateless = true}> ({
    "tf.Yield"(%x, %x) : (tensor<f32>, tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x, %y) : (tensor<f32>, tensor<f32>) -> ()
  }) : (tensor<i1>) -> (tensor<f32>, tensor<f32>)
  return %0#0, %0#1 : tensor<f32>, tensor<f32>
}

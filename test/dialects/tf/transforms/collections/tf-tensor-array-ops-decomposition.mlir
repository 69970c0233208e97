// RUN: sluice-opt %s --split-input-file --tf-tensor-array-ops-decomposition --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[CONST:[^ ,:]+]] = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONST_2:[^ ,:]+]] = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONST_3:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CAST:[^ ,:]+]] = "tf.Cast"(%[[CONST_3]]) : (tensor<i32>) -> tensor<f32>
// CHECK-NEXT:   %[[CONST_4:[^ ,:]+]] = "tf.Const"() <{value = dense<[4, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[BROADCAST_TO:[^ ,:]+]] = "tf.BroadcastTo"(%[[CAST]], %[[CONST_4]]) : (tensor<f32>, tensor<2xi32>) -> tensor<4x2xf32>
// CHECK-NEXT:   %[[MLIR_LOCAL_VAR_OP:[^ ,:]+]] = "tf.MlirLocalVarOp"() : () -> tensor<!tf_type.resource<tensor<4x2xf32>>>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[MLIR_LOCAL_VAR_OP]], %[[BROADCAST_TO]]) : (tensor<!tf_type.resource<tensor<4x2xf32>>>, tensor<4x2xf32>) -> ()
// CHECK-NEXT:   %[[CONST_5:[^ ,:]+]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:   %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[MLIR_LOCAL_VAR_OP]]) : (tensor<!tf_type.resource<tensor<4x2xf32>>>) -> tensor<4x2xf32>
// CHECK-NEXT:   %[[CONST_6:[^ ,:]+]] = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[RESHAPE:[^ ,:]+]] = "tf.Reshape"(%[[CONST_2]], %[[CONST_6]]) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_7:[^ ,:]+]] = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[RESHAPE_2:[^ ,:]+]] = "tf.Reshape"(%[[ARG0]], %[[CONST_7]]) : (tensor<2xf32>, tensor<2xi32>) -> tensor<1x2xf32>
// CHECK-NEXT:   %[[CONST_8:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_9:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONCAT_V2:[^ ,:]+]] = "tf.ConcatV2"(%[[RESHAPE]], %[[CONST_8]], %[[CONST_9]]) : (tensor<1xi32>, tensor<1xi32>, tensor<i32>) -> tensor<2xi32>
// CHECK-NEXT:   %[[XLA_DYNAMIC_UPDATE_SLICE:[^ ,:]+]] = "tf.XlaDynamicUpdateSlice"(%[[READ_VARIABLE_OP]], %[[RESHAPE_2]], %[[CONCAT_V2]]) : (tensor<4x2xf32>, tensor<1x2xf32>, tensor<2xi32>) -> tensor<4x2xf32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[MLIR_LOCAL_VAR_OP]], %[[XLA_DYNAMIC_UPDATE_SLICE]]) : (tensor<!tf_type.resource<tensor<4x2xf32>>>, tensor<4x2xf32>) -> ()
// CHECK-NEXT:   %[[READ_VARIABLE_OP_2:[^ ,:]+]] = "tf.ReadVariableOp"(%[[MLIR_LOCAL_VAR_OP]]) : (tensor<!tf_type.resource<tensor<4x2xf32>>>) -> tensor<4x2xf32>
// CHECK-NEXT:   %[[CONST_10:[^ ,:]+]] = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[RESHAPE_3:[^ ,:]+]] = "tf.Reshape"(%[[CONST_2]], %[[CONST_10]]) : (tensor<i32>, tensor<1xi32>) -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_11:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[CONST_12:[^ ,:]+]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:   %[[CONCAT_V2_2:[^ ,:]+]] = "tf.ConcatV2"(%[[RESHAPE_3]], %[[CONST_11]], %[[CONST_12]]) : (tensor<1xi32>, tensor<1xi32>, tensor<i32>) -> tensor<2xi32>
// CHECK-NEXT:   %[[CONST_13:[^ ,:]+]] = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:   %[[SLICE:[^ ,:]+]] = "tf.Slice"(%[[READ_VARIABLE_OP_2]], %[[CONCAT_V2_2]], %[[CONST_13]]) : (tensor<4x2xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x2xf32>
// CHECK-NEXT:   %[[CONST_14:[^ ,:]+]] = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:   %[[RESHAPE_4:[^ ,:]+]] = "tf.Reshape"(%[[SLICE]], %[[CONST_14]]) : (tensor<1x2xf32>, tensor<1xi32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[RESHAPE_4]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %size = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %index = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %array, %flow = "tf.TensorArrayV3"(%size) {dtype = f32} : (tensor<i32>) -> (tensor<!tf_type.resource>, tensor<f32>)
  %written = "tf.TensorArrayWriteV3"(%array, %index, %x, %flow) : (tensor<!tf_type.resource>, tensor<i32>, tensor<2xf32>, tensor<f32>) -> tensor<f32>
  %y = "tf.TensorArrayReadV3"(%array, %index, %written) : (tensor<!tf_type.resource>, tensor<i32>, tensor<f32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// RUN: sluice-opt %s --split-input-file --tf-device-cluster-formation --check-numerics | FileCheck %s

// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[LAUNCH:[^ ,:]+]]:2 = "tf_device.launch"() <{device = "gpu"}> ({
// CHECK-NEXT:     %[[ABS:[^ ,:]+]] = "tf.Abs"(%[[ARG0]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:     %[[EXP:[^ ,:]+]] = "tf.Exp"(%[[ABS]]) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:     tf_device.return %[[ABS]], %[[EXP]] : tensor<2xf32>, tensor<2xf32>
// CHECK-NEXT:   }) : () -> (tensor<2xf32>, tensor<2xf32>)
// CHECK-NEXT:   %[[NEG:[^ ,:]+]] = "tf.Neg"(%[[LAUNCH]]#0) : (tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[NEG]], %[[LAUNCH]]#1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[ADD_V2]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "tf.Abs"(%x) {device = "gpu"} : (tensor<2xf32>) -> tensor<2xf32>
  %b = "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  %c = "tf.Exp"(%a) {device = "gpu"} : (tensor<2xf32>) -> tensor<2xf32>
  %y = "tf.AddV2"(%b, %c) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// The assignment must stay between the reads.
// CHECK-LABEL: func.func @main(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[LAUNCH:[^ ,:]+]] = "tf_device.launch"() <{device = "gpu"}> ({
// CHECK-NEXT:     %[[READ_VARIABLE_OP:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:     tf_device.return %[[READ_VARIABLE_OP]] : tensor<2xf32>
// CHECK-NEXT:   }) : () -> tensor<2xf32>
// CHECK-NEXT:   "tf.AssignVariableOp"(%[[ARG1]], %[[ARG0]]) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
// CHECK-NEXT:   %[[LAUNCH_2:[^ ,:]+]] = "tf_device.launch"() <{device = "gpu"}> ({
// CHECK-NEXT:     %[[READ_VARIABLE_OP_2:[^ ,:]+]] = "tf.ReadVariableOp"(%[[ARG1]]) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
// CHECK-NEXT:     tf_device.return %[[READ_VARIABLE_OP_2]] : tensor<2xf32>
// CHECK-NEXT:   }) : () -> tensor<2xf32>
// CHECK-NEXT:   %[[ADD_V2:[^ ,:]+]] = "tf.AddV2"(%[[LAUNCH]], %[[LAUNCH_2]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[ADD_V2]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @main(%x: tensor<2xf32>, %v: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
  %a = "tf.ReadVariableOp"(%v) {device = "gpu"} : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<2xf32>>>, tensor<2xf32>) -> ()
  %b = "tf.ReadVariableOp"(%v) {device = "gpu"} : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
  %y = "tf.AddV2"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

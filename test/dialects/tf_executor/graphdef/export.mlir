// RUN: sluice-translate --mlir-to-graphdef %s | tr -s ' \n' ' ' | FileCheck %s

// The order of side effects becomes control edges, which the output waits for.
// CHECK: name: "input_0" op: "Placeholder"
// CHECK-SAME: name: "v" op: "VarHandleOp"
// CHECK-SAME: key: "dtype" value { type: DT_FLOAT }
// CHECK-SAME: name: "set" op: "AssignVariableOp" input: "v" input: "input_0"
// CHECK-SAME: name: "get" op: "ReadVariableOp" input: "v" input: "^set"
// CHECK-SAME: name: "call" op: "twice" input: "get"
// CHECK-SAME: name: "output_0" op: "Identity" input: "call" input: "^call"
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %v = "tf.VarHandleOp"() <{shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<f32>>> loc("v")
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> () loc("set")
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("get")
  %1 = call @twice(%0) : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-SAME: signature { name: "twice"
// CHECK-SAME: op: "AddN" input: "input_0" input: "input_0" attr { key: "N" value { i: 2 } }
// CHECK-SAME: ret { key: "output_0" value: "AddN:sum:0" }
func.func private @twice(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.AddN"(%x, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// RUN: sluice-opt %s --split-input-file --tf-saved-model-remove-vars-in-session-initializer | FileCheck %s

// CHECK: func.func @init()
// CHECK-NEXT: %[[ZERO:.*]] = "tf.Const"
// CHECK-NEXT: "tf.Log"(%[[ZERO]])
// CHECK-NEXT: return
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
  func.func @init() attributes {tf_saved_model.exported_names = ["init"]} {
    %zero = "tf.Const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
    %one = "tf.Exp"(%zero) : (tensor<f32>) -> tensor<f32>
    %v = "tf.VarHandleOp"() <{shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<f32>>>
    "tf.AssignVariableOp"(%v, %one) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    %0 = "tf.Log"(%zero) : (tensor<f32>) -> tensor<f32>
    return
  }
}

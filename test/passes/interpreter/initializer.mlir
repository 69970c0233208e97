// RUN: sluice-run %s | FileCheck %s
// RUN: sluice-opt %s --check-numerics --verify-diagnostics --tf-strip-saved-module-metadata | sluice-run - | FileCheck %s

// CHECK: dense<7> : tensor<i32>
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
  func.func @init() attributes {tf_saved_model.exported_names = ["init"]} {
    %handle = "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<i32>>>
    %seven = "tf.Const"() <{value = dense<7> : tensor<i32>}> : () -> tensor<i32>
    "tf.AssignVariableOp"(%handle, %seven) : (tensor<!tf_type.resource<tensor<i32>>>, tensor<i32>) -> ()
    return
  }
  func.func @main() -> (tensor<i32> {tf_saved_model.index_path = [0]}) attributes {tf_saved_model.exported_names = ["main"]} {
    %handle = "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<i32>>>
    %value = "tf.ReadVariableOp"(%handle) : (tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i32>
    return %value : tensor<i32>
  }
}

// RUN: sluice-run %s | FileCheck %s

// CHECK: dense<7> : tensor<i32>
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "v", type = tensor<i32>, value = dense<7> : tensor<i32>}> : () -> ()
  func.func @main() -> (tensor<i32> {tf_saved_model.index_path = [0]}) attributes {tf_saved_model.exported_names = ["main"]} {
    %handle = "tf.VarHandleOp"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource<tensor<i32>>>
    %value = "tf.ReadVariableOp"(%handle) : (tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i32>
    return %value : tensor<i32>
  }
}

// RUN: sluice-run %s --repeat=3 | FileCheck %s

// Outputs come in the natural order of their names, and state lasts from call to call.
// CHECK: dense<13>
// CHECK-NEXT: dense<[1, -1]>
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@init]} : () -> ()
  "tf_saved_model.asset"() {sym_name = "words", filename = "Inputs/vocabulary.txt"} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "count", type = tensor<i32>, value = dense<10> : tensor<i32>} : () -> ()

  func.func @init(%path: tensor<!tf_type.string> {tf_saved_model.bound_input = @words})
      attributes {tf_saved_model.exported_names = ["init"], tf_saved_model.initializer_type = "init_op"} {
    %table = "tf.HashTableV2"() {shared_name = "table", key_dtype = !tf_type.string, value_dtype = i64} : () -> tensor<!tf_type.resource>
    "tf.InitializeTableFromTextFileV2"(%table, %path) {key_index = -2, value_index = -1} : (tensor<!tf_type.resource>, tensor<!tf_type.string>) -> ()
    return
  }

  func.func @serve(%count: tensor<!tf_type.resource<tensor<i32>>> {tf_saved_model.bound_input = @count})
      -> (tensor<2xi64> {tf_saved_model.index_path = ["output_10"]}, tensor<i32> {tf_saved_model.index_path = ["output_2"]})
      attributes {tf_saved_model.exported_names = ["serving_default"]} {
    %one = arith.constant dense<1> : tensor<i32>
    "tf.AssignAddVariableOp"(%count, %one) : (tensor<!tf_type.resource<tensor<i32>>>, tensor<i32>) -> ()
    %calls = "tf.ReadVariableOp"(%count) : (tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i32>
    %table = "tf.HashTableV2"() {shared_name = "table", key_dtype = !tf_type.string, value_dtype = i64} : () -> tensor<!tf_type.resource>
    %keys = "tf.Const"() {value = dense<["green", "blue"]> : tensor<2x!tf_type.string>} : () -> tensor<2x!tf_type.string>
    %none = arith.constant dense<-1> : tensor<i64>
    %ids = "tf.LookupTableFindV2"(%table, %keys, %none) : (tensor<!tf_type.resource>, tensor<2x!tf_type.string>, tensor<i64>) -> tensor<2xi64>
    return %ids, %calls : tensor<2xi64>, tensor<i32>
  }
}

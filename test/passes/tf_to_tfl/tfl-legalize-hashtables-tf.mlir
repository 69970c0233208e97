// RUN: sluice-opt %s --split-input-file --tfl-legalize-hashtables-tf | FileCheck %s

// CHECK: %[[TABLE:.*]] = "tfl.hashtable"() <{key_dtype = !tf_type.string
// CHECK: "tfl.hashtable_find"(%[[TABLE]], %arg0, %arg1)
func.func @find(%word: tensor<!tf_type.string>, %default: tensor<i64>) -> tensor<i64> {
  %table = "tf.HashTableV2"() <{key_dtype = !tf_type.string, shared_name = "words", value_dtype = i64}> : () -> tensor<!tf_type.resource>
  %0 = "tf.LookupTableFindV2"(%table, %word, %default) : (tensor<!tf_type.resource>, tensor<!tf_type.string>, tensor<i64>) -> tensor<i64>
  return %0 : tensor<i64>
}

// -----

// CHECK: tf.HashTableV2
func.func @no_kernel() -> tensor<i64> {
  %table = "tf.HashTableV2"() <{key_dtype = i64, shared_name = "ids", value_dtype = f32}> : () -> tensor<!tf_type.resource>
  %0 = "tf.LookupTableSizeV2"(%table) : (tensor<!tf_type.resource>) -> tensor<i64>
  return %0 : tensor<i64>
}

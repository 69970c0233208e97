// RUN: sluice-opt %s --split-input-file --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: @types
// CHECK-SAME: tensor<2x!tf_type.string>
// CHECK-SAME: tensor<!tf_type.resource<tensor<?xf32>, tensor<i1>>>
// CHECK-SAME: tensor<*x!tf_type.variant>
// CHECK-SAME: tensor<!tf_type.quint8>
// CHECK-SAME: tensor<4x!tf_type.halfref>
// CHECK-SAME: tensor<!tf_type.resourceref>
func.func private @types(tensor<2x!tf_type.string>, tensor<!tf_type.resource<tensor<?xf32>, tensor<i1>>>, tensor<*x!tf_type.variant>,
    tensor<!tf_type.quint8>, tensor<4x!tf_type.halfref>, tensor<!tf_type.resourceref>)

// -----

// CHECK: a = #tf_type.shape<>, b = #tf_type.shape<*>, c = #tf_type.shape<0x?x3>
// CHECK-SAME: d = #tf_type.func<"", {n = 1 : i64}>, e = #tf_type.placeholder<"T">
// CHECK-SAME: f = #tf_type<tensor_proto : "0x0AFF"> : tensor<!tf_type.variant>
"test.op"() {a = #tf_type.shape<>, b = #tf_type.shape<*>, c = #tf_type.shape<0x?x3>,
  d = #tf_type.func<"", {n = 1}>, e = #tf_type.placeholder<"T">,
  f = #tf_type<tensor_proto : "0x0aff"> : tensor<!tf_type.variant>} : () -> ()

// RUN: sluice-opt %s --split-input-file --tfl-pin-ops-with-side-effects | FileCheck %s

!handle = tensor<!tf_type.resource>
// CHECK: %[[H:.*]], %[[FIRST:.*]] = tfl.control_node controls "tfl.var_handle"
// CHECK: %[[V:.*]], %{{.*}} = tfl.control_node(%[[FIRST]]) controls "tfl.read_variable"(%[[H]])
// CHECK-NEXT: = "tfl.abs"(%[[V]])
func.func @read() -> tensor<f32> {
  %0 = "tfl.var_handle"() <{container = "", shared_name = "v"}> : () -> !handle
  %1 = "tfl.read_variable"(%0) : (!handle) -> tensor<f32>
  %2 = "tfl.abs"(%1) : (tensor<f32>) -> tensor<f32>
  return %2 : tensor<f32>
}

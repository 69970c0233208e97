// RUN: sluice-opt %s --split-input-file --verify-diagnostics --canonicalize | FileCheck %s

// Packed inputs move behind replicated ones.
// CHECK-LABEL: @replicate
// CHECK: :2 = tf_device.replicate([%arg0, %arg1] as %[[OWN:.*]]: tensor<f32>, %arg1 as %[[SHARED:.*]]: tensor<f32>) {n = 2 : i32}
// CHECK-NEXT: "tf.Sub"(%[[OWN]], %[[SHARED]])
func.func @replicate(%a: tensor<f32>, %b: tensor<f32>) {
  %0:2 = tf_device.replicate(%b as %shared: tensor<f32>, [%a, %b] as %own: tensor<f32>) {n = 2 : i32} {
    %1 = "tf.Sub"(%own, %shared) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_device.return %1 : tensor<f32>
  }
  return
}

// CHECK-LABEL: @pass_through
// CHECK-NOT: tf_device.launch
// CHECK: %[[NUMBER:.*]] = "tf_device.cluster"
// CHECK: return %arg0, %[[NUMBER]]
func.func @pass_through(%text: tensor<!tf_type.string>, %x: tensor<f32>) -> (tensor<!tf_type.string>, tensor<f32>) {
  %0 = "tf_device.launch"() <{device = "d"}> ({
    tf_device.return %x : tensor<f32>
  }) : () -> tensor<f32>
  %1:2 = "tf_device.cluster"() ({
    tf_device.return %text, %0 : tensor<!tf_type.string>, tensor<f32>
  }) : () -> (tensor<!tf_type.string>, tensor<f32>)
  return %1#0, %1#1 : tensor<!tf_type.string>, tensor<f32>
}

// -----

func.func @too_few_replicas(%a: tensor<f32>) {
  // expected-error @below {{replicated input of 2 values, but 'n' is 3}}
  tf_device.replicate([%a, %a] as %own: tensor<f32>) {n = 3 : i32} {}
  return
}

// -----

func.func @missing_result(%a: tensor<f32>) {
  // expected-error @below {{result types must be those that its regions return}}
  "tf_device.parallel_execute"() ({ tf_device.return %a : tensor<f32> }) : () -> ()
  return
}

// RUN: sluice-opt %s --split-input-file --tfl-legalize-tf-while --check-numerics | FileCheck %s

// CHECK-LABEL: func @loop
// CHECK: "tfl.while"(%arg0)
// CHECK: tf.Less
// CHECK-NEXT: tfl.yield
func.func @loop(%start: tensor<i32>) -> tensor<i32> {
  %five = arith.constant dense<5> : tensor<i32>
  %0 = "tf.WhileRegion"(%start) <{is_stateless = true}> ({
  ^bb0(%i: tensor<i32>):
    %1 = "tf.Less"(%i, %five) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%1) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>):
    %1 = "tf.AddV2"(%i, %five) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    "tf.Yield"(%1) : (tensor<i32>) -> ()
  }) : (tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// -----

// CHECK-LABEL: func @three_cases
// CHECK-COUNT-2: "tfl.if"
// CHECK-NOT: "tf.
func.func @three_cases(%i: tensor<i32>, %a: tensor<f32>, %b: tensor<f32>, %c: tensor<f32>) -> tensor<f32> {
  %0 = "tf.CaseRegion"(%i) <{is_stateless = true}> ({
    "tf.Yield"(%a) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%b) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%c) : (tensor<f32>) -> ()
  }) : (tensor<i32>) -> tensor<f32>
  return %0 : tensor<f32>
}

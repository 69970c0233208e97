// RUN: sluice-opt %s -o %t.tflite && sluice-opt %t.tflite | FileCheck %s

// The runtime would overwrite %new before it reads it as the next %old.
// CHECK: func.func private @"main/body"(%[[NEW:[a-z0-9]+]]: tensor<i32>, %{{[a-z0-9]+}}: tensor<i32>)
// CHECK: %[[SUM:.*]] = tfl.add
// CHECK: %[[COPY:.*]] = "tfl.reshape"(%[[NEW]],
// CHECK: return %[[SUM]], %[[COPY]]
func.func @main(%one: tensor<i32>) -> tensor<i32> {
  %limit = arith.constant dense<100> : tensor<i32>
  %0:2 = "tfl.while"(%one, %one) ({
  ^bb0(%new: tensor<i32>, %old: tensor<i32>):
    %goes_on = tfl.less(%new, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tfl.yield"(%goes_on) : (tensor<i1>) -> ()
  }, {
  ^bb0(%new: tensor<i32>, %old: tensor<i32>):
    %sum = tfl.add %new, %old {fused_activation_function = "NONE"} : tensor<i32>
    "tfl.yield"(%sum, %new) : (tensor<i32>, tensor<i32>) -> ()
  }) : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
  return %0#0 : tensor<i32>
}

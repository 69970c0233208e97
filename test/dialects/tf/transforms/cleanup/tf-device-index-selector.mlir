// RUN: sluice-opt %s --split-input-file --tf-device-index-selector | FileCheck %s

// CHECK: %[[OTHER:.*]] = arith.constant dense<1> : tensor<i32>
// CHECK-NEXT: "tf.Case"(%[[OTHER]])
func.func @dispatch() {
  %0 = "tf.DeviceIndex"() <{device_names = ["GPU"]}> : () -> tensor<i32>
  "tf.Case"(%0) <{branches = [@on_gpu, @anywhere], is_stateless = false}> : (tensor<i32>) -> ()
  return
}
func.func private @on_gpu()
func.func private @anywhere()

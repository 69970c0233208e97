// RUN: sluice-run %s | FileCheck %s

// CHECK: dense<-9>
// CHECK-NEXT: dense<-8>
// CHECK-NEXT: dense<1>
// CHECK-NEXT: dense<4>
func.func @main() -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) {
  %one = arith.constant dense<1> : tensor<i32>
  %two = arith.constant dense<2> : tensor<i32>
  %ten = arith.constant dense<10> : tensor<i32>
  %0:4 = tf_device.replicate([%one, %two] as %x: tensor<i32>, %ten as %y: tensor<i32>) {n = 2 : i32} {
    %1:2 = "tf_device.parallel_execute"() ({
      %2 = "tf_device.cluster"() ({
        %3 = "tf.Sub"(%x, %y) : (tensor<i32>, tensor<i32>) -> tensor<i32>
        tf_device.return %3 : tensor<i32>
      }) : () -> tensor<i32>
      tf_device.return %2 : tensor<i32>
    }, {
      %2 = "tf_device.launch_func"(%x) {device = "cpu", func = @square} : (tensor<i32>) -> tensor<i32>
      tf_device.return %2 : tensor<i32>
    }) : () -> (tensor<i32>, tensor<i32>)
    tf_device.return %1#0, %1#1 : tensor<i32>, tensor<i32>
  }
  return %0#0, %0#1, %0#2, %0#3 : tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>
}

func.func private @square(%x: tensor<i32>) -> tensor<i32> {
  %0 = "tf.Square"(%x) : (tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

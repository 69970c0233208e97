// CHECK-LABEL: @fused
// CHECK-NEXT: %[[SUM:.*]] = npu.add_relu %arg0, %arg1
// CHECK-NEXT: %[[SWISH:.*]] = npu.swish %[[SUM]]
// CHECK-NEXT: return %[[SWISH]]
func.func @fused(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.AddV2"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Relu"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "tf.Sigmoid"(%1) : (tensor<4xf32>) -> tensor<4xf32>
  %3 = "tf.Mul"(%1, %2) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %3 : tensor<4xf32>
}

// CHECK-LABEL: @broadcasts
// CHECK-NOT: npu.
func.func @broadcasts(%x: tensor<4xf32>, %y: tensor<f32>) -> tensor<4xf32> {
  %0 = "tf.AddV2"(%x, %y) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %1 = "tf.Relu"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

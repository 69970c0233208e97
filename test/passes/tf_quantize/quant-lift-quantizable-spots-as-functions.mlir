// RUN: sluice-opt %s --split-input-file --quant-lift-quantizable-spots-as-functions --check-numerics | FileCheck %s

// CHECK-LABEL: func @dense
// CHECK-NEXT: "tf.PartitionedCall"(%arg0, %arg1, %arg2)
// CHECK-SAME: f = @composite_matmul_with_bias_and_relu_fn_1}> {_tfl_quant_trait = "fully_quantizable"}
// CHECK: func private @composite_matmul_with_bias_and_relu_fn_1({{.*}} attributes {tf_quant.composite_function}
// CHECK-NEXT: "tf.MatMul"(%arg0, %arg1) {{.*}}attr_map = "0:transpose_a,1:transpose_b"
// CHECK-NEXT: "tf.BiasAdd"(%0, %arg2)
// CHECK-NEXT: "tf.Relu"(%1)
func.func @dense(%x: tensor<1x2xf32>, %w: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<1x3xf32> {
  %0 = "tf.MatMul"(%x, %w) : (tensor<1x2xf32>, tensor<2x3xf32>) -> tensor<1x3xf32>
  %1 = "tf.BiasAdd"(%0, %b) : (tensor<1x3xf32>, tensor<3xf32>) -> tensor<1x3xf32>
  %2 = "tf.Relu"(%1) : (tensor<1x3xf32>) -> tensor<1x3xf32>
  return %2 : tensor<1x3xf32>
}

// -----

!t = tensor<2x2x2xf32>

// A result with a second user ends its spot, and a name that is taken is skipped.
// CHECK-LABEL: func @kinds
// CHECK-NEXT: %[[SQUARE:.*]] = "tf.PartitionedCall"(%arg0, %arg0) {{.*}} @composite_batch_matmul_fn_2
// CHECK-NEXT: %[[RELU:.*]] = "tf.Relu"(%[[SQUARE]])
// CHECK-NEXT: "tf.PartitionedCall"(%[[SQUARE]], %[[RELU]]) {{.*}} @composite_einsum_with_relu6_fn_1
// CHECK: "tf.BatchMatMulV2"(%arg0, %arg1) {{.*}}attr_map = "0:adj_x,1:adj_y"
// CHECK: "tf.Einsum"(%arg0, %arg1) {{.*}}attr_map = "0:equation"
func.func @kinds(%x: !t) -> !t {
  %0 = "tf.BatchMatMulV2"(%x, %x) : (!t, !t) -> !t
  %1 = "tf.Relu"(%0) : (!t) -> !t
  %2 = "tf.Einsum"(%0, %1) <{equation = "abc,acd->abd"}> : (!t, !t) -> !t
  %3 = "tf.Relu6"(%2) : (!t) -> !t
  return %3 : !t
}
func.func private @composite_batch_matmul_fn_1()

// -----

!image = tensor<1x2x2x2xf32>

// CHECK-LABEL: func @not_quantizable
// CHECK-NOT: PartitionedCall
func.func @not_quantizable(%x: !image, %n: tensor<2x2xi32>, %w: tensor<1x1x2x2xf32>) -> (!image, tensor<2x2xi32>) {
  %0 = "tf.Conv2D"(%x, %w) <{data_format = "NCHW", padding = "SAME", strides = [1, 1, 1, 1]}> : (!image, tensor<1x1x2x2xf32>) -> !image
  %1 = "tf.MatMul"(%n, %n) : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  return %0, %1 : !image, tensor<2x2xi32>
}

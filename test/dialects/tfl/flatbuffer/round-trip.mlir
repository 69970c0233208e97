// RUN: sluice-opt %s -o %t.tflite
// RUN: sluice-opt %t.tflite | FileCheck %s
// RUN: sluice-translate --mlir-to-tflite-flatbuffer %s -o %t.again
// RUN: cmp %t.tflite %t.again
// RUN: sluice-translate --tflite-flatbuffer-to-mlir %t.again | FileCheck %s

// RUN: head -c 400 %t.tflite > %t.short.tflite
// RUN: not sluice-opt %t.short.tflite 2>&1 | FileCheck %s --check-prefix=SHORT
// SHORT: error: the .tflite file is cut short or corrupt
// RUN: cp %s %t.text.tflite
// RUN: not sluice-opt %t.text.tflite 2>&1 | FileCheck %s --check-prefix=TEXT
// TEXT: error: not a .tflite file

!image = tensor<?x8x8x2xf32>
!filter = tensor<2x1x1x2x!quant.uniform<i8<-127:127>:f32:0, {0.5, 0.25}>>
!nibbles = tensor<3x!quant.uniform<i4:f32, 2.0>>
// CHECK: tfl.description = "A test", tfl.metadata = {author = "\00\01"}
module attributes {tfl.description = "A test", tfl.metadata = {author = "\00\01"}} {
  // CHECK-LABEL: func @main(%arg0: tensor<?x8x8x2xf32>)
  // CHECK: qtype = tensor<2x1x1x2x!quant.uniform<i8<-127:127>:f32:0, {5.000000e-01,2.500000e-01}>>
  // CHECK: <{dilation_h_factor = 2 : i32, dilation_w_factor = 3 : i32, fused_activation_function = "RELU6", padding = "SAME", stride_h = 4 : i32, stride_w = 1 : i32}>
  // CHECK: layerStats = dense<[-1.000000e+00, 6.000000e+00]>
  // CHECK: custom_code = "Mine", custom_option = #tfl<const_bytes : "0x00FF">
  func.func @main(%x: !image) -> tensor<*xf32> {
    %filter = "tfl.pseudo_qconst"() <{qtype = !filter, value = dense<3> : tensor<2x1x1x2xi8>}> : () -> !filter
    %bias = arith.constant dense<1.0> : tensor<2xf32>
    %0 = "tfl.conv_2d"(%x, %filter, %bias) <{dilation_h_factor = 2 : i32, dilation_w_factor = 3 : i32, fused_activation_function = "RELU6", padding = "SAME", stride_h = 4 : i32, stride_w = 1 : i32}> : (!image, !filter, tensor<2xf32>) -> tensor<?x2x8x2xf32>
    %1 = "quantfork.stats"(%0) <{layerStats = dense<[-1.0, 6.0]> : tensor<2xf32>}> : (tensor<?x2x8x2xf32>) -> tensor<?x2x8x2xf32>
    %2 = "tfl.custom"(%1) <{custom_code = "Mine", custom_option = #tfl<const_bytes : "0x00FF">}> : (tensor<?x2x8x2xf32>) -> tensor<*xf32>
    return %2 : tensor<*xf32>
  }

  // CHECK-LABEL: func private @constants
  // CHECK: format = SPARSE_CSR, dense_size = 0, segments = [0, 2], indices = [1, 300]
  // CHECK: dense<["", "two"]>
  // CHECK: dense<[true, false]>
  // CHECK: dense<[-8, 7, 1]> : tensor<3xi4>
  func.func private @constants() -> (tensor<2x!tf_type.string>, tensor<2xi1>, !nibbles, tensor<400xf32>) {
    %0 = "tfl.pseudo_const"() <{value = dense<["", "two"]> : tensor<2x!tf_type.string>}> : () -> tensor<2x!tf_type.string>
    %1 = arith.constant dense<[true, false]> : tensor<2xi1>
    %2 = "tfl.pseudo_qconst"() <{qtype = !nibbles, value = dense<[-8, 7, 1]> : tensor<3xi4>}> : () -> !nibbles
    %3 = "tfl.pseudo_sparse_const"() <{compressed_data = dense<[1.0, 2.0]> : tensor<2xf32>, s_param = #tfl.sparsity_parameter<traversal_order = [0], block_map = [], dim_metadata = [<format = SPARSE_CSR, dense_size = 0, segments = [0, 2], indices = [1, 300]>]>}> : () -> tensor<400xf32>
    %4 = "tfl.densify"(%3) : (tensor<400xf32>) -> tensor<400xf32>
    return %0, %1, %2, %4 : tensor<2x!tf_type.string>, tensor<2xi1>, !nibbles, tensor<400xf32>
  }

  // A value from outside the loop is carried through it.
  // CHECK-LABEL: func private @loop
  // CHECK: "tfl.while"(%arg0, %arg1)
  // CHECK: call @"loop/cond"
  // CHECK-LABEL: func private @"loop/body"
  // CHECK-NEXT: %[[SUM:.*]] = tfl.add %arg0, %arg1
  // CHECK-NEXT: return %[[SUM]], %arg1
  func.func private @loop(%start: tensor<i32>, %limit: tensor<i32>) -> tensor<i32> {
    %0 = "tfl.while"(%start) ({
    ^bb0(%i: tensor<i32>):
      %1 = tfl.less(%i, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i1>
      "tfl.yield"(%1) : (tensor<i1>) -> ()
    }, {
    ^bb0(%i: tensor<i32>):
      %1 = tfl.add %i, %limit {fused_activation_function = "NONE"} : tensor<i32>
      "tfl.yield"(%1) : (tensor<i32>) -> ()
    }) : (tensor<i32>) -> tensor<i32>
    return %0 : tensor<i32>
  }
}

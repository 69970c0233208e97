// RUN: sluice-opt %s --split-input-file --tfl-legalize-to-tosa --check-numerics --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @add_relu
// CHECK: tosa.reshape %arg1
// CHECK: tosa.add
// CHECK: tosa.clamp {{.*}}max_val = 6.0
func.func @add_relu(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.add"(%x, %y) {fused_activation_function = "RELU6"} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

!in = !quant.uniform<u8:f32, 0.02:120>
!out = !quant.uniform<u8:f32, 0.05:7>

// CHECK-LABEL: @unsigned(%arg0: tensor<64xui8>) -> tensor<64xui8>
// CHECK: tosa.rescale {{.*}}input_unsigned = true
// CHECK: tosa.table
// CHECK: tosa.rescale {{.*}}DOUBLE_ROUND
// CHECK: tosa.rescale {{.*}}output_unsigned = true
func.func @unsigned(%x: tensor<64x!in>) -> tensor<64x!out> {
  %0 = "tfl.tanh"(%x) : (tensor<64x!in>) -> tensor<64x!in>
  %1 = "tfl.mul"(%0, %x) {fused_activation_function = "NONE"} : (tensor<64x!in>, tensor<64x!in>) -> tensor<64x!out>
  return %1 : tensor<64x!out>
}

// -----

// What a loop uses from outside becomes one of its values.
// CHECK-LABEL: @loop
// CHECK: tosa.while_loop ({{.*}} = %arg1)
// CHECK: tosa.cond_if
func.func @loop(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %zero = arith.constant dense<0> : tensor<i32>
  %one = arith.constant dense<1> : tensor<i32>
  %three = arith.constant dense<3> : tensor<i32>
  %0:2 = "tfl.while"(%zero, %x) ({
  ^bb0(%i: tensor<i32>, %sum: tensor<2xf32>):
    %more = "tfl.less"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tfl.yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %sum: tensor<2xf32>):
    %next = "tfl.add"(%i, %one) {fused_activation_function = "NONE"} : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %first = "tfl.less"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %term = "tfl.if"(%first) ({
      "tfl.yield"(%sum) : (tensor<2xf32>) -> ()
    }, {
      "tfl.yield"(%y) : (tensor<2xf32>) -> ()
    }) : (tensor<i1>) -> tensor<2xf32>
    %new = "tfl.add"(%sum, %term) {fused_activation_function = "NONE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    "tfl.yield"(%next, %new) : (tensor<i32>, tensor<2xf32>) -> ()
  }) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>)
  return %0#1 : tensor<2xf32>
}

// -----

// CHECK: tosa.variable @total = dense<[1.0{{.*}}, 2.0{{.*}}]>
// CHECK: tosa.variable_read @total
// CHECK: tosa.variable_write @total
// CHECK-NOT: @start
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  "tfl.call_once"() {session_init_function = "start"} : () -> ()
  %total = "tfl.var_handle"() {container = "", shared_name = "total"} : () -> tensor<!tf_type.resource>
  %old = "tfl.read_variable"(%total) : (tensor<!tf_type.resource>) -> tensor<2xf32>
  %new = "tfl.add"(%old, %x) {fused_activation_function = "NONE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  "tfl.assign_variable"(%total, %new) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
  return %new : tensor<2xf32>
}

func.func private @start() {
  %total = "tfl.var_handle"() {container = "", shared_name = "total"} : () -> tensor<!tf_type.resource>
  %value = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  "tfl.assign_variable"(%total, %value) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
  return
}

// -----

func.func @refused(%x: tensor<4xi1>) -> (tensor<?x1xi64>, tensor<2xi32>) {
  // expected-error @below {{'tfl.where' op has no TOSA form: TOSA has nothing like it}}
  %0 = "tfl.where"(%x) : (tensor<4xi1>) -> tensor<?x1xi64>
  // expected-error @below {{it needs the size of a dynamic dimension}}
  %1 = "tfl.shape"(%0) : (tensor<?x1xi64>) -> tensor<2xi32>
  return %0, %1 : tensor<?x1xi64>, tensor<2xi32>
}

// -----

// A size that only a reshape needs is no obstacle.
// CHECK-LABEL: @flatten
// CHECK-NEXT: tosa.const_shape {{.*}}[-1, 6]
// CHECK-NEXT: tosa.reshape
// CHECK-NEXT: return
func.func @flatten(%x: tensor<?x2x3xf32>) -> tensor<?x6xf32> {
  %zero = arith.constant dense<0> : tensor<1xi32>
  %one = arith.constant dense<1> : tensor<1xi32>
  %six = arith.constant dense<6> : tensor<1xi32>
  %shape = "tfl.shape"(%x) : (tensor<?x2x3xf32>) -> tensor<3xi32>
  %batch = "tfl.slice"(%shape, %zero, %one) : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %sizes = "tfl.concatenation"(%batch, %six) {axis = 0 : i32, fused_activation_function = "NONE"} : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %0 = "tfl.reshape"(%x, %sizes) : (tensor<?x2x3xf32>, tensor<2xi32>) -> tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
}

// -----

// CHECK-LABEL: @pad_images
// CHECK: tosa.pad {{.*}}!tosa.shape<6>
func.func @pad_images(%x: tensor<2x3x3x2xf32>) -> tensor<2x6x4x2xf32> {
  %edges = arith.constant dense<[[0, 0], [1, 2], [1, 0], [0, 0]]> : tensor<4x2xi32>
  %0 = "tfl.pad"(%x, %edges) : (tensor<2x3x3x2xf32>, tensor<4x2xi32>) -> tensor<2x6x4x2xf32>
  return %0 : tensor<2x6x4x2xf32>
}

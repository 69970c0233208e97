// RUN: sluice-opt %s --lower-to-linalg-pipeline -o %t.mlir
// RUN: FileCheck %s --input-file=%t.mlir --implicit-check-not=tfl. --implicit-check-not=tosa.
// RUN: sluice-run %s --repeat=2 | FileCheck %s --check-prefix=RESULT
// RUN: sluice-run %t.mlir --repeat=2 | FileCheck %s --check-prefix=RESULT

// A variable, a loop and quantized values, through TOSA.
// CHECK: ml_program.global
// CHECK: scf.while
// RESULT: dense<[1.600000e+01, 3.200000e+01]> : tensor<2xf32>
// RESULT: dense<[8.000000e+00, 1.600000e+01]> : tensor<2xf32>
!state = tensor<!tf_type.resource<tensor<2xf32>>>
!stored = tensor<2x!quant.uniform<i8:f32, 0.5:-3>>

func.func private @initialize() {
  %handle = "tfl.var_handle"() {container = "", shared_name = "state"} : () -> !state
  %start = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  "tfl.assign_variable"(%handle, %start) : (!state, tensor<2xf32>) -> ()
  return
}

func.func @main() -> (tensor<2xf32>, tensor<2xf32>) {
  "tfl.call_once"() {session_init_function = "initialize"} : () -> ()
  %handle = "tfl.var_handle"() {container = "", shared_name = "state"} : () -> !state
  %old = "tfl.read_variable"(%handle) : (!state) -> tensor<2xf32>
  %zero = arith.constant dense<0> : tensor<i32>
  %one = arith.constant dense<1> : tensor<i32>
  %two = arith.constant dense<2> : tensor<i32>
  %loop:2 = "tfl.while"(%zero, %old) ({
  ^bb0(%turn: tensor<i32>, %x: tensor<2xf32>):
    %goes_on = tfl.less(%turn, %two) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tfl.yield"(%goes_on) : (tensor<i1>) -> ()
  }, {
  ^bb0(%turn: tensor<i32>, %x: tensor<2xf32>):
    %next = tfl.add %turn, %one {fused_activation_function = "NONE"} : tensor<i32>
    %twice = tfl.add %x, %x {fused_activation_function = "NONE"} : tensor<2xf32>
    "tfl.yield"(%next, %twice) : (tensor<i32>, tensor<2xf32>) -> ()
  }) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>)
  "tfl.assign_variable"(%handle, %loop#1) : (!state, tensor<2xf32>) -> ()
  %stored = "tfl.quantize"(%old) {qtype = !stored} : (tensor<2xf32>) -> !stored
  %sum = tfl.add %stored, %stored {fused_activation_function = "NONE"} : !stored
  %real = "tfl.dequantize"(%sum) : (!stored) -> tensor<2xf32>
  return %loop#1, %real : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @no_rows
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<0x2xf32>
// CHECK-NEXT: return %[[EMPTY]]
func.func @no_rows(%x: tensor<2x3xf32>) -> tensor<0x2xf32> {
  %start = arith.constant dense<0> : tensor<2xi32>
  %sizes = arith.constant dense<[0, 2]> : tensor<2xi32>
  %0 = "tfl.slice"(%x, %start, %sizes) : (tensor<2x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<0x2xf32>
  return %0 : tensor<0x2xf32>
}

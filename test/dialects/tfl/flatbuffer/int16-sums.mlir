// RUN: sluice-opt %s -o %t.tflite && sluice-opt %t.tflite | FileCheck %s

!quarters = tensor<4x!quant.uniform<i16:f32, 0.25>>
!halves = tensor<4x!quant.uniform<i16:f32, 0.5>>
!wholes = tensor<4x!quant.uniform<i16:f32, 1.0>>

// By default the runtime would shift these, and refuse to shift two operands.
// CHECK: tfl.add{{.*}}pot_scale_int16 = false
// CHECK: tfl.sub{{.*}}pot_scale_int16 = false
// CHECK: tfl.add{{.*}}pot_scale_int16 = true
func.func @main(%x: !quarters, %y: !halves) -> (!wholes, !wholes, !halves) {
  %0 = tfl.add(%x, %y) <{fused_activation_function = "NONE"}> : (!quarters, !halves) -> !wholes
  %1 = tfl.sub(%x, %y) <{fused_activation_function = "NONE"}> : (!quarters, !halves) -> !wholes
  %2 = tfl.add(%x, %y) <{fused_activation_function = "NONE"}> {pot_scale_int16 = true} : (!quarters, !halves) -> !halves
  return %0, %1, %2 : !wholes, !wholes, !halves
}

// RUN: sluice-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @upstream_dialects_and_passes
// CHECK-NEXT: arith.constant 4 : i32
func.func @upstream_dialects_and_passes() -> i32 {
  %two = arith.constant 2 : i32
  %sum = arith.addi %two, %two : i32
  return %sum : i32
}

// RUN: sluice-opt %s --canonicalize | FileCheck %s --check-prefix=ON
// RUN: sluice-opt %s --canonicalize --disable-patterns=AddIAddConstant,Misspelt 2>%t | FileCheck %s --check-prefix=OFF
// RUN: FileCheck %s --check-prefix=WARNING --input-file=%t

// ON: arith.constant 3
// OFF-COUNT-2: arith.addi
// WARNING-NOT: AddIAddConstant
// WARNING: warning: no pattern 'Misspelt' came up
func.func @upstream(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %0 = arith.addi %x, %one : i32
  %1 = arith.addi %0, %two : i32
  return %1 : i32
}

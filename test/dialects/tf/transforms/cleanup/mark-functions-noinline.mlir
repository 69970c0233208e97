// RUN: sluice-opt %s --split-input-file --mark-functions-noinline=noinline-functions=big | FileCheck %s

// CHECK: @big() attributes {tf._noinline = true}
// CHECK: @small(){{$}}
func.func private @big()
func.func private @small()

// RUN: sluice-opt %s --split-input-file --tf-strip-noinline-attribute | FileCheck %s

// CHECK: @big(){{$}}
func.func private @big() attributes {tf._noinline = true}

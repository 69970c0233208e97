// RUN: sluice-opt %s --split-input-file --tfl-trim-funcs-tf=trim-funcs-allowlist=serve --verify-diagnostics | FileCheck %s

// CHECK-NOT: @train
// CHECK: func @main
func.func @train() {
  return
}
func.func @serve() {
  return
}

// -----

func.func private @helper()
func.func @serve() {
  // expected-error@+1 {{refers to @helper, which is not kept}}
  call @helper() : () -> ()
  return
}

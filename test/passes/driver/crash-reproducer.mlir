// UNSUPPORTED: sanitizers
// RUN: rm -rf %t && mkdir %t
// RUN: env TMPDIR=%t LLVM_DISABLE_SYMBOLIZATION=1 not --crash sluice-opt %s --load-pass-plugin=%build/lib/libCrashingPlugin.so \
// RUN:   --pass-pipeline="builtin.module(canonicalize,test-crash)" 2>&1 | FileCheck %s
// RUN: cat %t/sluice-crash-*.mlir | FileCheck %s --check-prefix=FILE

// CHECK: To repeat this crash: {{.*}} --run-reproducer {{.*}}sluice-crash-

// The reproducer starts at the pass that crashed.
// FILE-NOT: arith.constant
// FILE: pipeline: "builtin.module(test-crash)"
func.func @f() {
  %unused = arith.constant 1 : i32
  return
}

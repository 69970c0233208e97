// RUN: sluice-opt %s --check-numerics-max-ops=100 --canonicalize -o /dev/null 2>&1 | FileCheck %s

// CHECK: warning: cannot check 'spin': it cannot be evaluated
// CHECK: note: evaluation has not ended after 100 ops
func.func @spin() {
  cf.br ^again
^again:
  cf.br ^again
}

// RUN: sluice-opt %s --split-input-file --tfl-retain-initializers --symbol-dce | FileCheck %s

// CHECK: tfl.initializer = @start
// CHECK: func.func private @start
func.func @main() {
  "tfl.call_once"() {session_init_function = "start"} : () -> ()
  return
}

func.func private @start() {
  return
}

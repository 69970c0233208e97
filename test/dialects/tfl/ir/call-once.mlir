// RUN: sluice-opt %s --symbol-dce | FileCheck %s
// RUN: sluice-opt %s --inline | FileCheck %s
// RUN: sluice-opt %s --emit-bytecode | sluice-opt --symbol-dce | FileCheck %s

// The name is a string, and yet a use of the function.
// CHECK: "tfl.call_once"() <{session_init_function = "start"}> : () -> ()
// CHECK: func.func private @start
// CHECK-NOT: @unused
func.func @main() {
  "tfl.call_once"() {session_init_function = "start"} : () -> ()
  return
}

func.func private @start() {
  return
}

func.func private @unused() {
  return
}

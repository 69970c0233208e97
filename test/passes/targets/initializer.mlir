// RUN: sluice-opt %s --tfl-target-pipeline=device-specs=GPU | FileCheck %s

// The inliner must not take the initializer for unused.
// CHECK: tfl.call_once
// CHECK: func.func private @initialize
func.func @main() {
  "tfl.call_once"() {session_init_function = "initialize"} : () -> ()
  return
}
func.func private @initialize() {
  return
}

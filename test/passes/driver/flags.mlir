// RUN: sluice-opt %s --emit-bytecode | sluice-opt --verify-roundtrip | FileCheck %s
// RUN: sluice-opt %s --no-implicit-module --pass-pipeline='func.func(cse)' | FileCheck %s
// RUN: sluice-opt %s --cse --mlir-generate-reproducer=%t -o /dev/null
// RUN: sluice-opt %t --run-reproducer | FileCheck %s --check-prefix=CSE
// RUN: sluice-opt %s --mlir-timing --cse 2>&1 -o /dev/null | FileCheck %s --check-prefix=TIME
// RUN: sluice-opt --show-dialects | FileCheck %s --check-prefix=DIALECTS

// CHECK: func.func @twice
// CSE: "tf.AddV2"(%0, %0)
// TIME: Parser
// TIME: CSE
// TIME: Output
// DIALECTS: tf_executor
func.func @twice(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  %2 = "tf.AddV2"(%0, %1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %2 : tensor<f32>
}

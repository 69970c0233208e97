// RUN: not sluice-opt %s --tfl-legalize-to-tosa --remarks-filter='tfl.*' 2>&1 | FileCheck %s

// CHECK-DAG: remarks.mlir:[[@LINE+3]]:{{.*}}[Passed] tfl.abs
// CHECK-DAG: remarks.mlir:[[@LINE+3]]:{{.*}}[Missed] tfl.where{{.*}}TOSA has nothing like it
func.func @main(%x: tensor<4xf32>) -> tensor<?x1xi64> {
  %0 = "tfl.abs"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.where"(%0) : (tensor<4xf32>) -> tensor<?x1xi64>
  return %1 : tensor<?x1xi64>
}

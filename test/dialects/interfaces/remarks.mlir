// RUN: sluice-opt %s --canonicalize --remarks-filter='.*' 2>&1 | FileCheck %s --check-prefix=CANONICAL
// RUN: sluice-opt %s --tfl-legalize-tf --remarks-filter='.*' 2>&1 | FileCheck %s --check-prefix=LEGAL

func.func @main(%x: tensor<2x2xf32>, %axis: tensor<i32>) -> tensor<*xf32> {
  // CANONICAL: remarks.mlir:[[@LINE+1]]:8: remark: [Passed] tf.Add | Category:
  %0 = "tf.Add"(%x, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  // LEGAL: remarks.mlir:[[@LINE+1]]:8: remark: [Missed] tf.ConcatV2 | {{.*}}the axis is not constant
  %1 = "tf.ConcatV2"(%0, %x, %axis) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<i32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

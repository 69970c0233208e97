// RUN: sluice-opt %s --split-input-file --apply-pdll=file=%S/../../../examples/sub_to_add.pdll --check-numerics | FileCheck %s
// RUN: sluice-opt %s --split-input-file --apply-pdll=file=%S/../../../examples/sub_to_add.pdll --remarks-filter=SubOfNegation -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: sluice-opt %s --split-input-file --apply-pdll=file=%S/../../../examples/sub_to_add.pdll --disable-patterns=SubOfNegation | FileCheck %s --check-prefix=OFF

// CHECK-LABEL: @once
// CHECK-NEXT: %[[SUM:.*]] = "tf.AddV2"(%arg0, %arg1)
// CHECK-NEXT: return %[[SUM]]
// REMARK: remark: [Passed] tf.Sub | Category:SubOfNegation
// OFF-NOT: tf.AddV2
func.func @once(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Neg"(%y) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Sub"(%x, %0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @twice
// CHECK: tf.Sub
// REMARK: remark: [Missed] tf.Sub | Category:SubOfNegation{{.*}}a value does not have exactly one use
func.func @twice(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Sub"(%0, %0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

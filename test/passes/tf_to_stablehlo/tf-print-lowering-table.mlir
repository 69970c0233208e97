// RUN: sluice-opt %s --tf-print-lowering-table=ops=tf.AddN,tf.Conv2D,tf.Where | FileCheck %s

// CHECK: | `tf.AddN` | decomposed | direct |
// CHECK-NEXT: | `tf.Conv2D` | direct | direct |
// CHECK-NEXT: | `tf.Where` | none | direct |
module {}

// RUN: sluice-opt %s --tf-print-lowering-table=ops=tf.AddN,tf.Erf,tf.MatrixDiag,tf.Where | FileCheck %s

// CHECK: | op | tfl | TOSA | StableHLO | linalg | dynamic padding |
// CHECK: | `tf.AddN` | direct | direct | decomposed | decomposed | no |
// CHECK-NEXT: | `tf.Erf` | via StableHLO | via StableHLO | direct | direct | no |
// CHECK-NEXT: | `tf.MatrixDiag` | direct | none | direct | direct | no |
// CHECK-NEXT: | `tf.Where` | direct | none | none, unless static | direct | needed |
module {}

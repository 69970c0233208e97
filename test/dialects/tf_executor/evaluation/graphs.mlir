// RUN: sluice-run %s --function=loop | FileCheck %s
// RUN: not sluice-run %s --function=dead 2>&1 | FileCheck %s --check-prefix=DEAD

// Doubles 1 while it is below 100. The placeholder is not fetched, and so does not run.
// CHECK: dense<128>
func.func @loop() -> tensor<i32> {
  %result = tf_executor.graph {
    %unused:2 = tf_executor.island wraps "tf.Placeholder"() : () -> tensor<i32>
    %one:2 = tf_executor.island wraps "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
    %hundred:2 = tf_executor.island wraps "tf.Const"() {value = dense<100> : tensor<i32>} : () -> tensor<i32>
    %next:3 = tf_executor.NextIteration.Source : tensor<i32>
    %first:2 = tf_executor.Enter %one#0 frame "loop" : tensor<i32>
    %limit:2 = tf_executor.Enter %hundred#0 frame "loop" constant : tensor<i32>
    %x:3 = tf_executor.Merge %first#0, %next#0 : tensor<i32>
    %less:2 = tf_executor.island wraps "tf.Less"(%x#0, %limit#0) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %goes_on:2 = tf_executor.LoopCond %less#0 : tensor<i1>
    %switch:3 = tf_executor.Switch %x#0, %goes_on#0 : tensor<i32>
    %exit:2 = tf_executor.Exit %switch#0 : tensor<i32>
    %twice:2 = tf_executor.island wraps "tf.AddV2"(%switch#1, %switch#1) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tf_executor.NextIteration.Sink [%next#1] %twice#0 : tensor<i32>
    tf_executor.fetch %exit#0 : tensor<i32>
  }
  return %result : tensor<i32>
}

// DEAD: error: 'tf_executor.fetch' op fetches from a branch that is not taken
func.func @dead() -> tensor<i1> {
  %true = arith.constant dense<true> : tensor<i1>
  %result = tf_executor.graph {
    %switch:3 = tf_executor.Switch %true, %true : tensor<i1>
    tf_executor.fetch %switch#0 : tensor<i1>
  }
  return %result : tensor<i1>
}

// RUN: sluice-opt %s --split-input-file --tf-functionalize-control-flow --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @abs
// CHECK: "tf.If"(%arg1, %{{.*}}) <{else_branch = @if_else, is_stateless = true, then_branch = @if_then}>
// CHECK: func.func private @if_else
// CHECK-NOT: tf.Neg
// CHECK: func.func private @if_then
// CHECK: tf.Neg
func.func @abs(%x: tensor<f32>, %negative: tensor<i1>) -> tensor<f32> {
  %0 = tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %negative : tensor<f32>
    %neg, %c1 = tf_executor.island wraps "tf.Neg"(%yes) : (tensor<f32>) -> tensor<f32>
    %out, %index, %c2 = tf_executor.Merge %no, %neg : tensor<f32>
    tf_executor.fetch %out : tensor<f32>
  }
  return %0 : tensor<f32>
}

// -----

// The limit becomes a loop variable, and the print keeps its control edge.
// CHECK-LABEL: @count
// CHECK: "tf.While"({{.*}}is_stateless = false, parallel_iterations = 4
// CHECK: func.func private @while_cond(%arg0: tensor<i32>, %arg1: tensor<i32>)
// CHECK: "tf.Less"(%arg0, %arg1)
// CHECK: func.func private @while_body
// CHECK: %[[PRINTED:.*]] = tf_executor.island wraps "tf.Report"
// CHECK: %[[NEXT:.*]], %{{.*}} = tf_executor.island wraps "tf.AddV2"
// CHECK: tf_executor.fetch %[[NEXT]], %arg1, %[[PRINTED]]
func.func @count(%start: tensor<i32>, %end: tensor<i32>) -> tensor<i32> {
  %0 = tf_executor.graph {
    %first, %c0 = tf_executor.Enter %start frame "l" parallel_iterations 4 : tensor<i32>
    %limit, %c1 = tf_executor.Enter %end frame "l" parallel_iterations 4 constant : tensor<i32>
    %back, %token, %c2 = tf_executor.NextIteration.Source : tensor<i32>
    %i, %index, %c3 = tf_executor.Merge %first, %back : tensor<i32>
    %less, %c4 = tf_executor.island wraps "tf.Less"(%i, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %go, %c5 = tf_executor.LoopCond %less : tensor<i1>
    %done, %more, %c6 = tf_executor.Switch %i, %go : tensor<i32>
    %c7 = tf_executor.island wraps "tf.Report"(%more) : (tensor<i32>) -> ()
    %next, %c8 = tf_executor.island wraps "tf.AddV2"(%more, %more) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tf_executor.NextIteration.Sink[%token] %next, %c7 : tensor<i32>
    %out, %c9 = tf_executor.Exit %done : tensor<i32>
    tf_executor.fetch %out : tensor<i32>
  }
  return %0 : tensor<i32>
}

// -----

// The Merge lists the last branch first.
// CHECK-LABEL: @which
// CHECK: "tf.Case"(%arg1
// CHECK: func.func private @case_branch(
// CHECK: dense<1>
// CHECK: func.func private @case_branch
// CHECK: dense<0>
func.func @which(%x: tensor<f32>, %i: tensor<i32>) -> tensor<i32> {
  %0 = tf_executor.graph {
    %ways:2, %c0 = tf_executor._SwitchN %x, %i of 2 : tensor<f32>
    %out, %index, %c1 = tf_executor.Merge %ways#1, %ways#0 : tensor<f32>
    tf_executor.fetch %index : tensor<i32>
  }
  return %0 : tensor<i32>
}

// -----

func.func @fetches_a_branch(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %0 = tf_executor.graph {
    // expected-error @below {{has a value in only one branch}}
    %no, %yes, %c0 = tf_executor.Switch %x, %p : tensor<f32>
    tf_executor.fetch %yes : tensor<f32>
  }
  return %0 : tensor<f32>
}

// -----

// The graph fails in the branch that gives the fetch no value.
// CHECK-LABEL: @partial_merge
// CHECK: "tf.Case"
// CHECK-COUNT-3: func.func private @case_branch
// CHECK: tf.Assert
func.func @partial_merge(%x: tensor<2xf32>, %index: tensor<i32>) -> tensor<2xf32> {
  %0 = tf_executor.graph {
    %branches:4 = tf_executor._SwitchN %x, %index of 3 : tensor<2xf32>
    // The last output of this one is live in two branches.
    %narrow:3 = tf_executor._SwitchN %x, %index of 2 : tensor<2xf32>
    %sum:2 = tf_executor.island wraps "tf.AddV2"(%narrow#1, %branches#1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %merged:3 = tf_executor.Merge %narrow#0, %sum#0 : tensor<2xf32>
    tf_executor.fetch %merged#0 : tensor<2xf32>
  }
  return %0 : tensor<2xf32>
}

// -----

// A frame with no condition, no result and no effect goes.
// CHECK-LABEL: @main
// CHECK-NEXT: tf_executor.graph
// CHECK-NEXT: tf_executor.fetch
func.func @main(%x: tensor<2xf32>) {
  tf_executor.graph {
    %next:3 = tf_executor.NextIteration.Source : tensor<2xf32>
    %enter:2 = tf_executor.Enter %x frame "loop" : tensor<2xf32>
    %merged:3 = tf_executor.Merge %enter#0, %next#0 : tensor<2xf32>
    tf_executor.NextIteration.Sink [%next#1] %merged#0 : tensor<2xf32>
    tf_executor.fetch
  }
  return
}

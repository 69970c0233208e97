// RUN: sluice-opt %s | sluice-opt | FileCheck %s
// RUN: sluice-opt %s --mlir-print-op-generic --mlir-print-debuginfo | sluice-opt | FileCheck %s

// CHECK-LABEL: @loop
func.func @loop(%start: tensor<i32>, %go: tensor<i1>) -> tensor<*xi32> {
  %0 = tf_executor.graph {
    // CHECK: NextIteration.Source : tensor<i32>
    %back, %token, %c0 = tf_executor.NextIteration.Source : tensor<i32>
    // CHECK: Enter %arg0 frame "l" parallel_iterations 3 constant : tensor<i32> {device = "d"}
    %in, %c1 = tf_executor.Enter %start frame "l" parallel_iterations 3 constant : tensor<i32> {device = "d"}
    // CHECK: Merge %{{.*}}, %{{.*}}, %{{.*}} : tensor<i32>
    %i, %which, %c2 = tf_executor.Merge %in, %back, %c1 : tensor<i32>
    // CHECK: LoopCond %arg1, %{{.*}} : tensor<i1>
    %cond, %c3 = tf_executor.LoopCond %go, %c2 : tensor<i1>
    // CHECK: Switch %{{.*}}, %{{.*}} : tensor<i32>
    %done, %more, %c4 = tf_executor.Switch %i, %cond : tensor<i32>
    // CHECK: island(%{{.*}}) wraps "tf.Neg"
    %next, %c5 = tf_executor.island(%c4) wraps "tf.Neg"(%more) : (tensor<i32>) -> tensor<i32>
    // CHECK: ControlTrigger %{{.*}}
    %c6 = tf_executor.ControlTrigger %c5
    // CHECK: NextIteration.Sink[%token] %{{.*}}, %{{.*}} : tensor<i32>
    tf_executor.NextIteration.Sink[%token] %next, %c6 : tensor<i32>
    // CHECK: Exit %{{.*}} : (tensor<i32>) -> (tensor<*xi32>, !tf_executor.control)
    %out, %c7 = tf_executor.Exit %done : (tensor<i32>) -> (tensor<*xi32>, !tf_executor.control)
    // CHECK: _SwitchN %arg0, %arg0 of 3 (%{{.*}}) : tensor<i32>
    %ways:3, %c8 = tf_executor._SwitchN %start, %start of 3 (%c7) : tensor<i32>
    tf_executor.fetch %out, %c8 : tensor<*xi32>, !tf_executor.control
  }
  return %0 : tensor<*xi32>
}

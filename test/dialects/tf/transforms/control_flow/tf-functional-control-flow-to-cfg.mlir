// RUN: sluice-opt %s --split-input-file --tf-functional-control-flow-to-cfg | FileCheck %s

// CHECK-LABEL: func.func private @yes(
// CHECK-SAME: tensor<f32>) -> tensor<f32>
func.func private @yes(tensor<f32>) -> tensor<f32>
// CHECK-LABEL: func.func private @no(
// CHECK-SAME: tensor<f32>) -> tensor<f32>
func.func private @no(tensor<f32>) -> tensor<f32>
// CHECK-LABEL: func.func @choose(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<i1>, %[[ARG1:[^ ,:]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:   %[[TO_BOOL:[^ ,:]+]] = "tf.ToBool"(%[[ARG0]]) : (tensor<i1>) -> tensor<i1>
// CHECK-NEXT:   %[[EXTRACT:[^ ,:]+]] = tensor.extract %[[TO_BOOL]][] : tensor<i1>
// CHECK-NEXT:   cf.cond_br %[[EXTRACT]], ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   %[[CALL:[^ ,:]+]] = call @yes(%[[ARG1]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:   cf.br ^bb3(%[[CALL]] : tensor<f32>)
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   %[[CALL_2:[^ ,:]+]] = call @no(%[[ARG1]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:   cf.br ^bb3(%[[CALL_2]] : tensor<f32>)
// CHECK-NEXT: ^bb3(%[[ARG:[^ ,:]+]]: tensor<f32>):
// CHECK-NEXT:   return %[[ARG]] : tensor<f32>
// CHECK-NEXT: }
func.func @choose(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.If"(%p, %x) {then_branch = @yes, else_branch = @no, is_stateless = true} : (tensor<i1>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// CHECK-LABEL: func.func private @test(
// CHECK-SAME: tensor<*xf32>) -> tensor<i1>
func.func private @test(tensor<*xf32>) -> tensor<i1>
// CHECK-LABEL: func.func private @step(
// CHECK-SAME: tensor<?xf32>) -> tensor<?xf32>
func.func private @step(tensor<?xf32>) -> tensor<?xf32>
// CHECK-LABEL: func.func @two_loops(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:   %[[CAST:[^ ,:]+]] = "tf.Cast"(%[[ARG0]]) <{Truncate = false}> : (tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT:   cf.br ^bb1(%[[CAST]] : tensor<*xf32>)
// CHECK-NEXT: ^bb1(%[[ARG:[^ ,:]+]]: tensor<*xf32>):
// CHECK-NEXT:   %[[CALL:[^ ,:]+]] = call @test(%[[ARG]]) : (tensor<*xf32>) -> tensor<i1>
// CHECK-NEXT:   %[[TO_BOOL:[^ ,:]+]] = "tf.ToBool"(%[[CALL]]) : (tensor<i1>) -> tensor<i1>
// CHECK-NEXT:   %[[EXTRACT:[^ ,:]+]] = tensor.extract %[[TO_BOOL]][] : tensor<i1>
// CHECK-NEXT:   %[[CAST_2:[^ ,:]+]] = "tf.Cast"(%[[ARG]]) <{Truncate = false}> : (tensor<*xf32>) -> tensor<?xf32>
// CHECK-NEXT:   cf.cond_br %[[EXTRACT]], ^bb2(%[[CAST_2]] : tensor<?xf32>), ^bb3(%[[CAST_2]] : tensor<?xf32>)
// CHECK-NEXT: ^bb2(%[[ARG_2:[^ ,:]+]]: tensor<?xf32>):
// CHECK-NEXT:   %[[CALL_2:[^ ,:]+]] = call @step(%[[ARG_2]]) : (tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT:   %[[CAST_3:[^ ,:]+]] = "tf.Cast"(%[[CALL_2]]) <{Truncate = false}> : (tensor<?xf32>) -> tensor<*xf32>
// CHECK-NEXT:   cf.br ^bb1(%[[CAST_3]] : tensor<*xf32>)
// CHECK-NEXT: ^bb3(%[[ARG_3:[^ ,:]+]]: tensor<?xf32>):
// CHECK-NEXT:   %[[CAST_4:[^ ,:]+]] = "tf.Cast"(%[[ARG_3]]) <{Truncate = false}> : (tensor<?xf32>) -> tensor<2xf32>
// CHECK-NEXT:   %[[CAST_5:[^ ,:]+]] = "tf.Cast"(%[[CAST_4]]) <{Truncate = false}> : (tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT:   cf.br ^bb4(%[[CAST_5]] : tensor<*xf32>)
// CHECK-NEXT: ^bb4(%[[ARG_4:[^ ,:]+]]: tensor<*xf32>):
// CHECK-NEXT:   %[[CALL_3:[^ ,:]+]] = call @test(%[[ARG_4]]) : (tensor<*xf32>) -> tensor<i1>
// CHECK-NEXT:   %[[TO_BOOL_2:[^ ,:]+]] = "tf.ToBool"(%[[CALL_3]]) : (tensor<i1>) -> tensor<i1>
// CHECK-NEXT:   %[[EXTRACT_2:[^ ,:]+]] = tensor.extract %[[TO_BOOL_2]][] : tensor<i1>
// CHECK-NEXT:   %[[CAST_6:[^ ,:]+]] = "tf.Cast"(%[[ARG_4]]) <{Truncate = false}> : (tensor<*xf32>) -> tensor<?xf32>
// CHECK-NEXT:   cf.cond_br %[[EXTRACT_2]], ^bb5(%[[CAST_6]] : tensor<?xf32>), ^bb6(%[[CAST_6]] : tensor<?xf32>)
// CHECK-NEXT: ^bb5(%[[ARG_5:[^ ,:]+]]: tensor<?xf32>):
// CHECK-NEXT:   %[[CALL_4:[^ ,:]+]] = call @step(%[[ARG_5]]) : (tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT:   %[[CAST_7:[^ ,:]+]] = "tf.Cast"(%[[CALL_4]]) <{Truncate = false}> : (tensor<?xf32>) -> tensor<*xf32>
// CHECK-NEXT:   cf.br ^bb4(%[[CAST_7]] : tensor<*xf32>)
// CHECK-NEXT: ^bb6(%[[ARG_6:[^ ,:]+]]: tensor<?xf32>):
// CHECK-NEXT:   %[[CAST_8:[^ ,:]+]] = "tf.Cast"(%[[ARG_6]]) <{Truncate = false}> : (tensor<?xf32>) -> tensor<2xf32>
// CHECK-NEXT:   return %[[CAST_8]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @two_loops(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.While"(%x) {cond = @test, body = @step} : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.While"(%0) {cond = @test, body = @step} : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

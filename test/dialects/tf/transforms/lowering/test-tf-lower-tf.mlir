// RUN: sluice-opt %s --split-input-file --test-tf-lower-tf --check-numerics --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @softmax
// CHECK: %[[MAX:.*]] = "tf.Max"(%arg0
// CHECK: %[[SHIFTED:.*]] = "tf.Sub"(%arg0, %[[MAX]])
// CHECK: %[[EXP:.*]] = "tf.Exp"(%[[SHIFTED]])
// CHECK: %[[SUM:.*]] = "tf.Sum"(%[[EXP]]
// CHECK: "tf.Div"(%[[EXP]], %[[SUM]])
func.func @softmax(%x: tensor<2x5xf32>) -> tensor<2x5xf32> {
  %0 = "tf.Softmax"(%x) : (tensor<2x5xf32>) -> tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}

// -----

// The rest of this file relies on --check-numerics for the values.
// CHECK-LABEL: @formulas
// CHECK-NOT: {{tf.(Round|Selu|TruncateDiv|Xlogy|MulNoNan|Lgamma|L2Loss|AddN|FakeQuant)}}
// CHECK: return
func.func @formulas(%x: tensor<64xf32>, %y: tensor<64xf32>)
    -> (tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<f32>, tensor<64xf32>, tensor<64xf32>) {
  %ten = "tf.Const"() {value = dense<10.0> : tensor<f32>} : () -> tensor<f32>
  %wide = "tf.Mul"(%x, %ten) : (tensor<64xf32>, tensor<f32>) -> tensor<64xf32>
  %0 = "tf.Round"(%wide) : (tensor<64xf32>) -> tensor<64xf32>
  %1 = "tf.Selu"(%x) : (tensor<64xf32>) -> tensor<64xf32>
  %2 = "tf.TruncateDiv"(%wide, %y) : (tensor<64xf32>, tensor<64xf32>) -> tensor<64xf32>
  %3 = "tf.Xlogy"(%0, %y) : (tensor<64xf32>, tensor<64xf32>) -> tensor<64xf32>
  %4 = "tf.Lgamma"(%wide) : (tensor<64xf32>) -> tensor<64xf32>
  %5 = "tf.L2Loss"(%x) : (tensor<64xf32>) -> tensor<f32>
  %6 = "tf.AddN"(%x, %y, %0) : (tensor<64xf32>, tensor<64xf32>, tensor<64xf32>) -> tensor<64xf32>
  // The zero point is 2.5 before it is rounded up.
  %7 = "tf.FakeQuantWithMinMaxArgs"(%wide) {min = -2.5 : f32, max = 4.5 : f32, num_bits = 3}
      : (tensor<64xf32>) -> tensor<64xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7
      : tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<f32>, tensor<64xf32>, tensor<64xf32>
}

// -----

// CHECK-LABEL: @movement
// CHECK-NOT: {{tf.(SpaceToBatchND|BatchToSpaceND|Roll|ResizeNearest|MatrixBandPart|DynamicStitch|Pack)}}
// CHECK: return
func.func @movement(%x: tensor<1x5x6x2xf32>) -> (tensor<1x5x6x2xf32>, tensor<1x7x4x2xf32>, tensor<1x5x6x2xf32>, tensor<2x5x6x2xf32>) {
  %block = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %margins = "tf.Const"() {value = dense<[[1, 0], [2, 1]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = "tf.SpaceToBatchND"(%x, %block, %margins) : (tensor<1x5x6x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<6x3x3x2xf32>
  %shift = "tf.Const"() {value = dense<[-1, 7]> : tensor<2xi32>} : () -> tensor<2xi32>
  %axes = "tf.Const"() {value = dense<[0, -2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Roll"(%0, %shift, %axes) : (tensor<6x3x3x2xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<6x3x3x2xf32>
  %2 = "tf.BatchToSpaceND"(%1, %block, %margins) : (tensor<6x3x3x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x5x6x2xf32>
  %size = "tf.Const"() {value = dense<[7, 4]> : tensor<2xi32>} : () -> tensor<2xi32>
  %3 = "tf.ResizeNearestNeighbor"(%x, %size) : (tensor<1x5x6x2xf32>, tensor<2xi32>) -> tensor<1x7x4x2xf32>
  %below = "tf.Const"() {value = dense<2> : tensor<i64>} : () -> tensor<i64>
  %above = "tf.Const"() {value = dense<-1> : tensor<i64>} : () -> tensor<i64>
  %4 = "tf.MatrixBandPart"(%x, %below, %above) : (tensor<1x5x6x2xf32>, tensor<i64>, tensor<i64>) -> tensor<1x5x6x2xf32>
  %first = "tf.Const"() {value = dense<[0]> : tensor<1xi32>} : () -> tensor<1xi32>
  %second = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %5 = "tf.DynamicStitch"(%second, %first, %x, %4)
      : (tensor<1xi32>, tensor<1xi32>, tensor<1x5x6x2xf32>, tensor<1x5x6x2xf32>) -> tensor<2x5x6x2xf32>
  return %2, %3, %4, %5 : tensor<1x5x6x2xf32>, tensor<1x7x4x2xf32>, tensor<1x5x6x2xf32>, tensor<2x5x6x2xf32>
}

// -----

// CHECK-LABEL: @losses
// CHECK-NOT: CrossEntropy
// CHECK: return
func.func @losses(%logits: tensor<3x4xf32>) -> (tensor<3xf32>, tensor<3x4xf32>) {
  %labels = "tf.Const"() {value = dense<[3, 0, 1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %0:2 = "tf.SparseSoftmaxCrossEntropyWithLogits"(%logits, %labels) : (tensor<3x4xf32>, tensor<3xi32>) -> (tensor<3xf32>, tensor<3x4xf32>)
  return %0#0, %0#1 : tensor<3xf32>, tensor<3x4xf32>
}

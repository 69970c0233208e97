// RUN: sluice-opt %s --split-input-file --tfl-finish-conversion="allow-flex-ops allow-custom-ops" | FileCheck %s
// RUN: not sluice-opt %s --tfl-finish-conversion 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK: custom_code = "Sharpen"
// CHECK: custom_code = "FlexErf"
// ERROR: error: cannot convert to TensorFlow Lite: tf.Sharpen, tf.Erf
// ERROR: note: 'tf.Sharpen' {{.*}} allow-custom-ops
// ERROR: note: 'tf.Erf' {{.*}} allow-flex-ops
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Sharpen"(%x) {radius = 2} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Erf"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// RUN: not sluice-opt %s --tfl-quantize-pipeline 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not sluice-opt %s --tfl-quantize-pipeline=calibration-data=%S/Inputs/wide.npy 2>&1 | FileCheck %s --check-prefix=SHAPE
// RUN: not sluice-opt %s --tfl-quantize-pipeline=calibration-data=%S/Inputs/nan.npy 2>&1 | FileCheck %s --check-prefix=NAN
// RUN: not sluice-opt %s --tfl-calibrate=algorithm=luck 2>&1 | FileCheck %s --check-prefix=ALGORITHM

// MISSING: error: there is no calibration data for input 0
// SHAPE: error: the calibration data for input 0 {{.*}} but each row must be a 'tensor<1x2xf32>'
// NAN: error: sample 1 of the calibration data for input 0 is not finite
// ALGORITHM: error: there is no calibration algorithm 'luck'; there are average-min-max
func.func @dense(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = arith.constant dense<[[1.0, -127.0], [63.5, 2.0]]> : tensor<2x2xf32>
  %b = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

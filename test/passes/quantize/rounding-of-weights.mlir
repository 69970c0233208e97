// RUN: sluice-opt %s --tfl-calibrate='algorithm=min-max record-means=true data=%S/Inputs/samples.npy' -o %t
// RUN: FileCheck %s --check-prefix=MEANS < %t
// RUN: sluice-opt %t --tfl-prepare-quantize=quantize-signed=true --tfl-quantize | FileCheck %s --check-prefix=CORRECTED
// RUN: sluice-opt %t --tfl-prepare-quantize=quantize-signed=true --tfl-quantize=ops-blocklist=tfl.fully_connected | FileCheck %s --check-prefix=EXCLUDED
// RUN: sluice-opt %t --tfl-prepare-quantize='quantize-signed=true search-weight-scales=true' --tfl-quantize | FileCheck %s --check-prefix=SEARCHED

// MEANS: tfl.input_means = dense<[0.000000e+00, 0.333333343]>

// 63.5 becomes 64, which adds 0.5 / 3. That is 21 steps of 2 / 255.
// CORRECTED-DAG: value = dense<{{\[\[}}127, 64]]>
// CORRECTED-DAG: value = dense<-21> : tensor<1xi32>
// CORRECTED-NOT: input_means

// EXCLUDED: dense<0.000000e+00> : tensor<1xf32>
// EXCLUDED-NOT: input_means

// A slightly coarser scale holds both weights exactly.
// SEARCHED-DAG: value = dense<{{\[\[}}{{126, 63|124, 62|122, 61|120, 60|118, 59|116, 58|114, 57|112, 56}}]]>
// SEARCHED-DAG: value = dense<0> : tensor<1xi32>
func.func @dense(%x: tensor<1x2xf32>) -> tensor<1x1xf32> {
  %w = arith.constant dense<[[127.0, 63.5]]> : tensor<1x2xf32>
  %b = arith.constant dense<0.0> : tensor<1xf32>
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x2xf32>, tensor<1x2xf32>, tensor<1xf32>) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}

// RUN: sluice-opt %s --verify-diagnostics --tfl-quantize-pipeline=calibration-data=%S/Inputs/samples.npy | FileCheck %s

// CHECK-LABEL: func.func @serve(
// CHECK: "tfl.logistic"{{.*}} -> tensor<1x2x!quant.uniform<i8
// CHECK-LABEL: func.func @serving_default(
// CHECK: "tfl.logistic"{{.*}} -> tensor<1x2x!quant.uniform<i8
// CHECK-LABEL: func.func @other(
// CHECK: "tfl.tanh"{{.*}} -> tensor<1x2xf32>
module attributes {tf_saved_model.semantics} {
  func.func @serve(%x: tensor<1x2xf32> {tf_saved_model.index_path = ["x"]}) -> (tensor<1x2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["serve"]} {
    %0 = "tfl.logistic"(%x) : (tensor<1x2xf32>) -> tensor<1x2xf32>
    return %0 : tensor<1x2xf32>
  }
  func.func @serving_default(%x: tensor<1x2xf32> {tf_saved_model.index_path = ["x"]}) -> (tensor<1x2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["serving_default"]} {
    %0 = "tfl.logistic"(%x) : (tensor<1x2xf32>) -> tensor<1x2xf32>
    return %0 : tensor<1x2xf32>
  }
  // expected-warning @below {{so 'other' is not calibrated}}
  func.func @other(%x: tensor<1x2xf32> {tf_saved_model.index_path = ["x"]}) -> (tensor<1x2xf32> {tf_saved_model.index_path = ["y"]})
      attributes {tf_saved_model.exported_names = ["other"]} {
    %0 = "tfl.tanh"(%x) : (tensor<1x2xf32>) -> tensor<1x2xf32>
    return %0 : tensor<1x2xf32>
  }
}

//===- Passes.td - Quantization with calibration -----------*- tablegen -*-===//

#ifndef SLUICE_PASSES_QUANTIZE_PASSES_TD
#define SLUICE_PASSES_QUANTIZE_PASSES_TD

include "mlir/Pass/PassBase.td"

def CalibratePass : Pass<"tfl-calibrate", "ModuleOp"> {
  let summary = "Records the range of each activation on sample data";
  let description = [{
    Runs the entry function on each sample, and adds a `quantfork.stats` after
    each float tensor that stays finite.
  }];
  let options = [
    ListOption<"data", "data", "std::string",
               "A .npy file for each input, with one sample in each row">,
    Option<"algorithm", "algorithm", "std::string", [{"mse"}],
           "How a range is chosen">,
    Option<"bits", "bits", "unsigned", "8", "The width of activations">,
    Option<"recordsMeans", "record-means", "bool", "false",
           "Record the mean input of each op with a bias, for `tfl-quantize`">,
  ];
  let dependentDialects = ["quantfork::QuantforkDialect"];
}

def QuantizePipelinePass : Pass<"tfl-quantize-pipeline", "ModuleOp"> {
  let summary = "Quantizes a TensorFlow Lite model";
  let description = [{
    `int8` and `int16x8` quantize activations and weights, and need calibration
    data. `dynamic-range`, `weight-only` and `float16` change only weights.
  }];
  let options = [
    Option<"mode", "mode", "std::string", [{"int8"}],
           "int8, int16x8, dynamic-range, weight-only or float16">,
    ListOption<"data", "calibration-data", "std::string",
               "A .npy file for each input, with one sample in each row">,
    Option<"algorithm", "calibration", "std::string", [{"mse"}],
           "How the range of an activation is chosen">,
    ListOption<"excludedOps", "exclude-ops", "std::string",
               "Kinds of ops that stay in floats">,
    ListOption<"excludedNodes", "exclude-nodes", "std::string",
               "Names of nodes that stay in floats">,
    ListOption<"inputMeans", "input-mean", "double",
               "For each float input, the unsigned byte that stands for zero">,
    ListOption<"inputDeviations", "input-std", "double",
               "For each float input, how many steps make up 1.0">,
    Option<"inputType", "input-type", "std::string", [{"float32"}],
           "float32, int8, uint8 or int16">,
    Option<"outputType", "output-type", "std::string", [{"float32"}],
           "float32, int8, uint8 or int16">,
  ];
  let dependentDialects = ["arith::ArithDialect", "TFL::TFLDialect"];
}

#endif // SLUICE_PASSES_QUANTIZE_PASSES_TD

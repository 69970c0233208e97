//===- Passes.td - Quantization of tf graphs ---------------*- tablegen -*-===//

#ifndef SLUICE_PASSES_TF_QUANTIZE_PASSES_TD
#define SLUICE_PASSES_TF_QUANTIZE_PASSES_TD

include "mlir/Pass/PassBase.td"

def PrepareLiftingPass : Pass<"quant-prepare-lifting", "func::FuncOp"> {
  let summary = "Folds scales and shifts into the weights and the bias of products";
  let description = [{
    A run of sums and products with a constant for each channel, or a batch
    normalization, that follows a product with constant weights becomes one
    `tf.BiasAdd`.
  }];
  let dependentDialects = ["TF::TensorFlowDialect"];
}

def LiftQuantizableSpotsPass
    : Pass<"quant-lift-quantizable-spots-as-functions", "ModuleOp"> {
  let summary = "Moves each product, with its bias and activation, into a function";
  let description = [{
    A product is a matrix product, an einsum of two operands, or a plain,
    depthwise or 3-D convolution with the channels last, of `f32`. Its
    `attr_map` lists the attributes that its quantized form must get.
  }];
  let dependentDialects = ["TF::TensorFlowDialect"];
}

def CalibrateCompositesPass
    : Pass<"quant-calibrate-composite-functions", "ModuleOp"> {
  let summary = "Records the ranges of what lifted products multiply";
  let description = [{
    Runs the entry function on each sample, and adds a `quantfork.stats` after
    each factor that is not constant and stays finite.
  }];
  let options = [
    ListOption<"data", "data", "std::string",
               "A .npy file for each input, with one sample in each row">,
    Option<"algorithm", "algorithm", "std::string", [{"mse"}],
           "How a range is chosen">,
  ];
  let dependentDialects = ["quantfork::QuantforkDialect"];
}

def QuantizeCompositesPass
    : Pass<"quant-quantize-composite-functions", "ModuleOp"> {
  let summary = "Replaces lifted functions by ones from the quantized library";
  let description = [{
    Constant weights become `i8` with a scale for each channel. `weight-only`
    multiplies in floats. `dynamic-range` quantizes the input by its own range
    on each run, and `int8` by the range in its `quantfork.stats`; both multiply
    integers. Statistics are dropped.
  }];
  let options = [
    Option<"mode", "mode", "std::string", [{"int8"}],
           "int8, dynamic-range or weight-only">,
    Option<"minElements", "min-elements-for-weights", "int64_t", "1024",
           "Except in int8, leave smaller weights as they are">,
    ListOption<"excludedOps", "exclude-ops", "std::string",
               "Kinds of products that stay in floats">,
    ListOption<"excludedNodes", "exclude-nodes", "std::string",
               "Names of nodes that stay in floats">,
  ];
  let dependentDialects = ["func::FuncDialect", "quant::QuantDialect",
                           "TF::TensorFlowDialect"];
}

def TFQuantizePipelinePass : Pass<"tf-quantize-pipeline", "ModuleOp"> {
  let summary = "Quantizes a TensorFlow model, for TensorFlow to run";
  let description = [{
    Freezes and flattens the model, lifts its products, calibrates them if the
    mode is `int8`, and replaces them from the quantized library. The result can
    be written as a GraphDef.
  }];
  let options = [
    Option<"mode", "mode", "std::string", [{"int8"}],
           "int8, dynamic-range or weight-only">,
    ListOption<"data", "calibration-data", "std::string",
               "A .npy file for each input, with one sample in each row">,
    Option<"algorithm", "calibration", "std::string", [{"mse"}],
           "How the range of an activation is chosen">,
    ListOption<"excludedOps", "exclude-ops", "std::string",
               "Kinds of products that stay in floats">,
    ListOption<"excludedNodes", "exclude-nodes", "std::string",
               "Names of nodes that stay in floats">,
  ];
}

#endif // SLUICE_PASSES_TF_QUANTIZE_PASSES_TD

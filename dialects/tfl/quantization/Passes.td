//===- Passes.td - Quantization of tfl ---------------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TFL_QUANTIZATION_PASSES_TD
#define SLUICE_DIALECTS_TFL_QUANTIZATION_PASSES_TD

include "mlir/Pass/PassBase.td"

class QuantizationPass<string flag, string anchor = "func::FuncOp">
    : Pass<flag, anchor> {
  let dependentDialects = ["arith::ArithDialect", "TFL::TFLDialect"];
}

defvar searchesScales = Option<"searchesScales", "search-weight-scales", "bool",
    "false", "Give a short channel of weights the scale that rounds it best">;

def PrepareQuantizePass : QuantizationPass<"tfl-prepare-quantize"> {
  let summary = "Chooses quantization parameters for every tensor it can";
  let description = [{
    Each choice is a `tfl.quantize` followed by a `tfl.dequantize`. They come
    from `quantfork.stats`, from the values of constants, and from what kernels
    demand: a fixed output range, one scale for operands and results, or a bias
    whose scale is the product of the input's and the weights'.
  }];
  let options = [
    Option<"isSigned", "quantize-signed", "bool", "false", "Use signed types">,
    Option<"activationBits", "activation-number-of-bits", "int", "8",
           "The width of activations: 8 or 16">,
    Option<"isPostTraining", "post-training-quantize", "bool", "false",
           "Quantize the operands of recurrent ops too">,
    Option<"usesFloatScales", "legacy-float-scale", "bool", "false",
           "Compute scales in single precision">,
    Option<"disablesPerChannel", "disable-per-channel", "bool", "false",
           "Give all weights one scale">,
    Option<"disablesPerChannelForDense", "disable-per-channel-for-dense-layers",
           "bool", "false", "Give the weights of dense layers one scale">,
    ListOption<"entryFunctions", "quantize-allowlist", "std::string",
               "Functions besides the entry points whose inputs get ranges">,
    ListOption<"inputMeans", "input-mean", "double",
               "For each float input, the unsigned byte that stands for zero">,
    ListOption<"inputDeviations", "input-std", "double",
               "For each float input, how many steps make up 1.0">,
    Option<"keepsInputs", "disable-set-input-nodes-quantization-params", "bool",
           "false", "Give no input a range">,
    Option<"conversionMode", "qdq-conversion-mode", "std::string", [{"None"}],
           "Static: only propagate the parameters that are there">,
    searchesScales,
  ];
}

def PrepareDynamicRangePass
    : QuantizationPass<"tfl-prepare-quantize-dynamic-range"> {
  let summary = "Chooses quantization parameters for weights alone";
  let description = [{
    Large constant weights get a symmetric 8-bit type, or every constant
    becomes `f16`. Statistics are dropped.
  }];
  let options = [
    Option<"isPerChannel", "enable-dynamic-range-per-channel-quantization",
           "bool", "true", "Give each output channel its own scale">,
    Option<"usesFloat16", "enable-float16-quantization", "bool", "false",
           "Store constants as f16">,
    Option<"minElements", "min-elements-for-weights", "int64_t", "1024",
           "Leave smaller weights as they are">,
    Option<"customWeights", "enable-custom-op-quantization", "std::string", "",
           "The weight operands of custom ops, as in `MyOp=1-3,Other=2`">,
    searchesScales,
    Option<"keepsUnfitConstants", "keep-unfit-constants", "bool", "false",
           "Leave a constant in f32 if it is too large or too small for f16">,
  ];
}

def DefaultQuantPass : QuantizationPass<"tfl-default-quant"> {
  let summary = "Gives one range to every activation that has none";
  let description = [{
    The result shows how fast a quantized model would be, not how accurate.
  }];
  let options = [
    Option<"min", "default-min", "double", "-1.0", "The lower bound">,
    Option<"max", "default-max", "double", "1.0", "The upper bound">,
    Option<"isSigned", "is-signed", "bool", "false", "Use signed types">,
  ];
}

def QuantizePass : QuantizationPass<"tfl-quantize"> {
  let summary = "Makes ops work on quantized values";
  let description = [{
    An op is quantized if all its float operands are dequantized, all its float
    results are quantized, and the runtime has a kernel for that. Quantized
    constants are folded. If `tfl-calibrate` has recorded the means of an op's
    input, its bias is corrected for the rounding of its weights.
  }];
  let options = [
    Option<"isDynamicRange", "enable-dynamic-range-quantization", "bool",
           "false", "Give quantized weights to kernels that take float inputs">,
    Option<"isWeightOnly", "enable-weight-only-quantization", "bool", "false",
           "Keep computing in floats">,
    Option<"customWeightOnly", "enable-custom-op-weight-only", "std::string",
           "", "`MyOp=false` for each custom op that takes quantized weights">,
    Option<"usesFloatScales", "legacy-quantize", "bool", "false",
           "Round constants in single precision">,
    ListOption<"excludedOps", "ops-blocklist", "std::string",
               "Kinds of ops that stay in floats">,
    ListOption<"excludedNodes", "locs-blocklist", "std::string",
               "Names of nodes that stay in floats">,
  ];
}

def PostQuantizePass : QuantizationPass<"tfl-post-quantize"> {
  let summary = "Cleans up, and makes quantized inputs and outputs the function's";
  let description = [{
    A private function keeps its type. A volatile pair, which no op
    turned out to need, is removed.
  }];
}

def RemoveQDQPass : QuantizationPass<"tfl-post-quantize-remove-qdq"> {
  let summary = "Cleans up, and leaves inputs and outputs as floats";
}

def ModifyIONodesPass : QuantizationPass<"tfl-modify-io-nodes"> {
  let summary = "Sets the types of an entry function's inputs and outputs";
  let description = [{
    Inputs that are only quantized, and outputs that are dequantized, become
    `int8`, `uint8` or `int16`, or stay `float32`.
  }];
  let options = [
    ListOption<"types", "test-io-types", "std::string",
               "The type of the inputs, and that of the outputs">,
  ];
}

#endif // SLUICE_DIALECTS_TFL_QUANTIZATION_PASSES_TD

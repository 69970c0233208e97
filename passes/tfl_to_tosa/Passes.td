//===- Passes.td - From tfl to TOSA ------------------------*- tablegen -*-===//

#ifndef SLUICE_PASSES_TFL_TO_TOSA_PASSES_TD
#define SLUICE_PASSES_TFL_TO_TOSA_PASSES_TD

include "mlir/Pass/PassBase.td"

def DecomposeHybridQuantizationPass
    : Pass<"tfl-decompose-hybrid-quantization", "func::FuncOp"> {
  let summary = "Makes layers that mix real and quantized values all real";
  let description = [{
    A convolution or a fully connected layer with both real and quantized
    values gets a `tfl.dequantize` on each quantized operand, and a
    `tfl.quantize` on a quantized result.
  }];
  let dependentDialects = ["TFLDialect"];
}

def LegalizeToTosaPass : Pass<"tfl-legalize-to-tosa", "ModuleOp"> {
  let summary = "Converts tfl ops to TOSA 1.0";
  let description = [{
    Quantized tensors become their stored integers, in signatures too, and a
    complex tensor gets a last dimension of two parts. Variables become
    `tosa.variable`s, and regions are isolated as the specification asks.
    Every op that has no TOSA form is reported, with the reason.
  }];
  let options = [
    Option<"allowOtherDialects", "allow-other-dialects", "bool", "false",
           "Leave the ops of other dialects, and a module with no tfl op, alone">
  ];
  let dependentDialects = ["tensor::TensorDialect", "tosa::TosaDialect"];
}

#endif // SLUICE_PASSES_TFL_TO_TOSA_PASSES_TD

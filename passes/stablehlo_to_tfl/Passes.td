//===- Passes.td - From stablehlo to tfl -------------------*- tablegen -*-===//

#ifndef SLUICE_PASSES_STABLEHLO_TO_TFL_PASSES_TD
#define SLUICE_PASSES_STABLEHLO_TO_TFL_PASSES_TD

include "mlir/Pass/PassBase.td"

def LegalizeHloPass : Pass<"tfl-legalize-hlo"> {
  let summary = "Converts stablehlo ops to tfl ops";
  let description = [{
    Recognizes the regions that stand for sums, extrema, arg-min and arg-max,
    pooling, running sums and sorting, and brings convolutions, products and
    gathers into the layouts of TensorFlow Lite. Where a kernel has other edge
    cases than its op, as in division by zero or an index out of range, further
    ops make up for it. An op that has no such form is spelled with simpler ones
    if it can be, and else stays.
  }];
  let options = [
    Option<"propagatesNan", "propagate-nan", "bool", "true",
           "End with `--tfl-propagate-nan`">,
  ];
  let dependentDialects = ["func::FuncDialect", "TFL::TFLDialect"];
}

def PropagateNanPass : Pass<"tfl-propagate-nan"> {
  let summary = "Makes maxima and minima of floats give NaN if an input is NaN";
  let description = [{
    The kernels of TensorFlow Lite for maxima, minima, max pooling and the
    bounded ReLUs can pass over NaN. Each such op gets a test of its input and a
    select. `tfl.relu`, fused activations and softmax need none.
  }];
  let options = [
    Option<"onlyIfTested", "only-if-tested", "bool", "false",
           "Leave a program alone unless it has a test for NaN">,
  ];
  let dependentDialects = ["TFL::TFLDialect"];
}

def CompositeLoweringPass : Pass<"composite-lowering"> {
  let summary = "Converts known composites to tfl ops, and calls the others";
  let description = [{
    Knows activations, average pooling, resizing, embedding lookups, packing and
    random numbers by the names that PyTorch and JAX exporters give them. Any
    other composite becomes a call of its decomposition.
  }];
  let dependentDialects = ["func::FuncDialect", "TFL::TFLDialect"];
}

#endif // SLUICE_PASSES_STABLEHLO_TO_TFL_PASSES_TD

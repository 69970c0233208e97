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
    ops make up for it. An op that has no such form stays.
  }];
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

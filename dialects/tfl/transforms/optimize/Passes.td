//===- Passes.td - Passes that make tfl graphs cheaper -----*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TFL_TRANSFORMS_OPTIMIZE_PASSES_TD
#define SLUICE_DIALECTS_TFL_TRANSFORMS_OPTIMIZE_PASSES_TD

include "mlir/Pass/PassBase.td"

class OptimizingPass<string flag> : Pass<flag> {
  let dependentDialects = ["TFL::TFLDialect"];
}

def OptimizePass : OptimizingPass<"tfl-optimize"> {
  let summary = "Fuses and simplifies tfl ops";
  let description = [{
    Folds scales, shifts, padding and activations into the convolutions and
    products next to them, finds functions such as GELU and softmax that are
    spelled out, and removes reshapes, transposes and ops that do nothing.
    Results change by rounding at most.
  }];
  let options = [
    Option<"enableCanonicalization", "enable-canonicalization", "bool", "true",
           "Apply the canonicalization patterns as well">,
    Option<"disableFuseMulAndFC", "disable-fuse-mul-and-fc", "bool", "false",
           "Keep a product with a constant out of the weights that follow it">
  ];
}

def OptimizeBatchMatMulPass : OptimizingPass<"tfl-optimize-batch-matmul"> {
  let summary = "Chooses between tfl.batch_matmul and tfl.fully_connected";
  let description = [{
    A product with a constant matrix becomes fully connected, and one with a
    matrix that is transposed at run time becomes a batched product.
  }];
}

def OptimizeOpOrderPass : OptimizingPass<"tfl-optimize-op-order"> {
  let summary = "Dequantizes values after ops that drop some of them";
  let description = [{
    So a lookup in a quantized table expands only the rows that it picks.
  }];
}

def PushTransposeThroughEwisePass
    : OptimizingPass<"tfl-push-transpose-through-ewise"> {
  let summary = "Moves transposes after the elementwise ops that use them";
  let description = [{
    The other operand must be a constant or be transposed alike. Transposes that
    meet can then cancel.
  }];
}

def FitKernelsPass : OptimizingPass<"tfl-fit-kernels"> {
  let summary = "Rewrites the valid ops that the runtime's kernels get wrong";
  let description = [{
    - A tensor without elements becomes a constant.
    - Axes that are not adjacent are reversed one by one.
    - A slice loses an ellipsis that stands for no axis. One that may be empty or
      out of range is kept from XNNPACK, by an ellipsis after its last entry.
    - A segment sum allows empty segments, and a scalar segment id gets an axis.
    - Pads of booleans, concatenations of `f16`, and comparisons and reductions of short
      integers compute in a wider type.
    - A non-max suppression gets the threshold at which its kernel decides alike.
    - One value for a vector of sparse indices is repeated.
    - A floor division of floats becomes a division and a floor.
    - A reciprocal root without an epsilon becomes a root and a division.
    - Operands are broadcast explicitly above the rank that a kernel broadcasts.
  }];
}

#endif // SLUICE_DIALECTS_TFL_TRANSFORMS_OPTIMIZE_PASSES_TD

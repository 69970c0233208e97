//===- Passes.td - From a TensorFlow model to tfl ----------*- tablegen -*-===//

#ifndef SLUICE_PASSES_LOWER_TO_TFL_PASSES_TD
#define SLUICE_PASSES_LOWER_TO_TFL_PASSES_TD

include "mlir/Pass/PassBase.td"

def LegalizeThroughStablehloPass
    : Pass<"tfl-legalize-tf-through-stablehlo", "ModuleOp"> {
  let summary = "Converts the remaining tf ops by way of StableHLO";
  let description = [{
    This covers ops such as `tf.Erf`, `tf.Cumprod` and `tf.ExtractImagePatches`,
    most of them only with static shapes. An op stays as it is unless it all
    becomes `tfl` ops that the runtime has kernels for.
  }];
}

#endif // SLUICE_PASSES_LOWER_TO_TFL_PASSES_TD

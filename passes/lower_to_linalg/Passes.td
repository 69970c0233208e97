//===- Passes.td - From any model to upstream dialects -----*- tablegen -*-===//

#ifndef SLUICE_PASSES_LOWER_TO_LINALG_PASSES_TD
#define SLUICE_PASSES_LOWER_TO_LINALG_PASSES_TD

include "mlir/Pass/PassBase.td"

def LowerToLinalgPass : Pass<"lower-to-linalg-pipeline", "ModuleOp"> {
  let summary = "Lowers tf, tfl or StableHLO to upstream dialects";
  let description = [{
    A TensorFlow model goes through StableHLO, and a TensorFlow Lite one through
    TOSA. What comes out holds only `linalg`, `tensor`, `arith`, `math`,
    `complex`, `scf`, `func`, `ml_program` and `cf.assert`.
  }];
}

#endif // SLUICE_PASSES_LOWER_TO_LINALG_PASSES_TD

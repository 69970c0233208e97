//===- Passes.td - From StableHLO to linalg ----------------*- tablegen -*-===//

#ifndef SLUICE_PASSES_STABLEHLO_TO_LINALG_PASSES_TD
#define SLUICE_PASSES_STABLEHLO_TO_LINALG_PASSES_TD

include "mlir/Pass/PassBase.td"

def LegalizeToLinalgPass : Pass<"stablehlo-legalize-to-linalg"> {
  let summary = "Lowers StableHLO to linalg and its companions";
  let description = [{
    Products, common convolutions, pooling, transposes and reductions become
    named linalg ops; control flow, scatters and sorts become `scf`. Dynamic
    dimensions survive. Unsigned tensors are signless between the boundaries of
    a function. Each op that is left is an error.
  }];
  let dependentDialects = ["arith::ArithDialect", "cf::ControlFlowDialect",
                           "complex::ComplexDialect", "func::FuncDialect",
                           "linalg::LinalgDialect", "math::MathDialect",
                           "scf::SCFDialect", "tensor::TensorDialect"];
}

#endif // SLUICE_PASSES_STABLEHLO_TO_LINALG_PASSES_TD

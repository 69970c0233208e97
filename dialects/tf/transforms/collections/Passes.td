//===- Passes.td - Passes that give collections a static size -*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_COLLECTIONS_PASSES_TD
#define SLUICE_DIALECTS_TF_TRANSFORMS_COLLECTIONS_PASSES_TD

include "mlir/Pass/PassBase.td"

def StackOpsDecompositionPass : Pass<"tf-stack-ops-decomposition", "ModuleOp"> {
  let summary = "Replaces each stack with local variables for a buffer and a size";
  let description = [{
    The stack needs a constant limit, and items of one static shape.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tensor::TensorDialect"];
}

def TensorArrayOpsDecompositionPass : Pass<"tf-tensor-array-ops-decomposition", "ModuleOp"> {
  let summary = "Replaces each tensor array, and each of its gradients, with a local variable";
  let description = [{
    The array needs a constant size, and items of one static shape.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tensor::TensorDialect"];
}

def TensorListOpsDecompositionPass : Pass<"tf-tensor-list-ops-decomposition", "ModuleOp"> {
  let summary = "Replaces each tensor list with a buffer and a size";
  let description = [{
    The list needs a constant limit, and items of one static shape.
    Conditionals, loops and calls pass the size as a further value.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "tensor::TensorDialect"];
}

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_COLLECTIONS_PASSES_TD

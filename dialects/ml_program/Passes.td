//===- Passes.td - From variables to ml_program globals ----*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_ML_PROGRAM_PASSES_TD
#define SLUICE_DIALECTS_ML_PROGRAM_PASSES_TD

include "mlir/Pass/PassBase.td"

def LowerGlobalsToMlProgramPass
    : Pass<"tf-saved-model-lower-globals-to-mlprogram", "ModuleOp"> {
  let summary = "Lowers global tensors to ml_program globals";
  let description = [{
    Reads and assignments become loads and stores, and the arguments that
    carried the handles go. It is an error if an access cannot be traced to one
    variable, or if a global tensor has a use of another kind.
  }];
  let dependentDialects = ["ml_program::MLProgramDialect"];
}

def LowerVariableOpsToMlProgramPass
    : Pass<"tf-saved-model-lower-variable-ops-to-mlprogram", "ModuleOp"> {
  let summary = "Lowers variables to ml_program globals";
  let description = [{
    Each global tensor and each `tf.VarHandleOp` name becomes a global
    `vars.NAME`, which is mutable if something writes it. A variable without a
    global tensor starts as zeros. A variable is lowered whole or not at all: it
    stays if its handle mixes with others or has a use that is no access.
  }];
  let dependentDialects = ["ml_program::MLProgramDialect"];
}

#endif // SLUICE_DIALECTS_ML_PROGRAM_PASSES_TD

//===- Passes.td - The table of lowerings to all targets ---*- tablegen -*-===//

#ifndef SLUICE_PASSES_LOWERING_TABLE_PASSES_TD
#define SLUICE_PASSES_LOWERING_TABLE_PASSES_TD

include "mlir/Pass/PassBase.td"

def PrintLoweringTablePass : Pass<"tf-print-lowering-table", "ModuleOp"> {
  let summary = "Prints how each tf op lowers to each target";
  let description = [{
    The table is Markdown, and comes from the patterns themselves. A `tf` op that
    it does not list has no lowering.
  }];
  let options = [
    ListOption<"names", "ops", "std::string", "Print only these ops">,
  ];
  let dependentDialects = ["TF::TensorFlowDialect", "TFL::TFLDialect"];
}

#endif // SLUICE_PASSES_LOWERING_TABLE_PASSES_TD

//===- Passes.td - Rewrites without a rebuild --------------*- tablegen -*-===//

#ifndef SLUICE_PASSES_PDLL_PASSES_TD
#define SLUICE_PASSES_PDLL_PASSES_TD

include "mlir/Pass/PassBase.td"

def ApplyPdllPass : Pass<"apply-pdll"> {
  let summary = "Compiles a PDLL file and applies its patterns";
  let description = [{
    The file can include the .td files of Sluice and MLIR, and
    `passes/pdll/Natives.pdll` for constraints and rewrites that are written in
    C++. The patterns are applied until nothing changes. Nothing is folded
    unless a pattern asks for it.
  }];
  let options = [
    Option<"file", "file", "std::string", "", "The PDLL file">,
    ListOption<"includeFolders", "include", "std::string",
               "More folders to search for includes">,
  ];
}

#endif // SLUICE_PASSES_PDLL_PASSES_TD

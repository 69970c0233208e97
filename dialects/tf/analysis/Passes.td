//===- Passes.td - Passes that show analyses ---------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_ANALYSIS_PASSES_TD
#define SLUICE_DIALECTS_TF_ANALYSIS_PASSES_TD

include "mlir/Pass/PassBase.td"

def TestResourceAliasAnalysisPass : Pass<"tf-test-resource-alias-analysis", "ModuleOp"> {
  let summary = "Reports which resource handles may be equal";
  let description = [{
    Numbers the handles of each function, and lists in a remark the numbers of
    those that may name the same resource.
  }];
}

def TestSideEffectAnalysisPass : Pass<"tf-test-side-effect-analysis", "ModuleOp"> {
  let summary = "Reports the order that side effects need";
  let description = [{
    Numbers the ops of each function in post-order, and lists in remarks the ops
    that each must directly follow and precede.
  }];
}

#endif // SLUICE_DIALECTS_TF_ANALYSIS_PASSES_TD

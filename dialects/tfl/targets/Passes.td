//===- Passes.td - Conversion for target hardware ----------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TFL_TARGETS_PASSES_TD
#define SLUICE_DIALECTS_TFL_TARGETS_PASSES_TD

include "mlir/Pass/PassBase.td"

class TargetPass<string flag, string anchor> : Pass<flag, anchor> {
  let dependentDialects = ["arith::ArithDialect", "func::FuncDialect",
                           "TFL::TFLDialect"];
}

def DevicesOption : ListOption<"devices", "device-specs", "std::string",
                               "The targets, best first; the CPU is always last">;

def TransformForGpuPass
    : TargetPass<"tfl-device-transform-gpu", "func::FuncOp"> {
  let summary = "Rewrites ops into forms that the GPU delegate has";
}

def TransformForNnapiPass
    : TargetPass<"tfl-device-transform-nnapi", "func::FuncOp"> {
  let summary = "Rewrites ops into forms that NNAPI has";
}

def AnnotateTargetsPass : TargetPass<"tfl-target-annotation", "func::FuncOp"> {
  let summary = "Gives each op the first target that supports it";
  let description = [{
    Sets `tac.device` and `tac.inference_type`, except on constants, on
    conversions of quantized values, and under `tac.skip_target_annotation`.
  }];
  let options = [DevicesOption];
}

def RaiseSubgraphsPass : TargetPass<"tfl-raise-target-subgraphs", "ModuleOp"> {
  let summary = "Outlines the runs of ops that share a target";
  let description = [{
    The functions that can stand for one call share its `tac.interface_name`.
  }];
  let options = [
    Option<"skipsCpu", "skip-raise-cpu-ops", "bool", "false",
           "Leave the ops of the CPU where they are">,
    Option<"ignoresInferenceType", "ignore-inference-type", "bool", "false",
           "Let float and quantized ops share a subgraph">,
  ];
}

def FoldConstantsPass
    : TargetPass<"tfl-fold-constants-to-subgraph", "ModuleOp"> {
  let summary = "Copies constant arguments into the functions that get them";
  let description = [{
    Delegates need shapes, axes and biases as constants. The arguments stay.
  }];
  let options = [
    Option<"foldsAll", "fold-all-constants", "bool", "false",
           "Copy all constants, and not only those of 32-bit integers">,
  ];
}

def AlternativeSubgraphsPass
    : TargetPass<"tfl-get-alternative-subgraph", "ModuleOp"> {
  let summary = "Adds a version of each subgraph for each target that can run it";
  let options = [DevicesOption];
}

def OpCostPass : TargetPass<"tfl-get-op-cost", "func::FuncOp"> {
  let summary = "Sets `tac.cost` on each op that has a target";
}

def SubgraphCostPass : TargetPass<"tfl-compute-cost", "func::FuncOp"> {
  let summary = "Sets `tac.cost` on each subgraph";
}

def PickSubgraphsPass : TargetPass<"tfl-pick-subgraphs", "ModuleOp"> {
  let summary = "Makes each call use the version that is cheapest overall";
  let description = [{
    The cost includes moving tensors between targets. The choice is optimal
    where the calls form a tree; elsewhere a producer's cost is split among its
    consumers.
  }];
}

#endif // SLUICE_DIALECTS_TFL_TARGETS_PASSES_TD

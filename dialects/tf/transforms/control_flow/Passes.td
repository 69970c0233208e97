//===- Passes.td - Passes on calls, conditionals and loops -*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_CONTROL_FLOW_PASSES_TD
#define SLUICE_DIALECTS_TF_TRANSFORMS_CONTROL_FLOW_PASSES_TD

include "mlir/Pass/PassBase.td"

def FunctionalControlFlowToRegionsPass : Pass<"tf-functional-control-flow-to-regions", "ModuleOp"> {
  let summary = "Gives conditionals and loops regions that call their functions";
  let description = [{
    Turns `tf.If`, `tf.Case`, `tf.While` and `tf.GeneratorDataset` into their
    region forms. Run `--inline` afterwards to bring the bodies in.
  }];
  let options = [
    Option<"allowPassthroughArgs", "allow-passthrough-args", "bool", "false",
           "Let a loop's condition yield its arguments after the predicate">
  ];
  let dependentDialects = ["TensorFlowDialect"];
}

def RegionControlFlowToFunctionalPass : Pass<"tf-region-control-flow-to-functional", "ModuleOp"> {
  let summary = "Outlines the regions of conditionals and loops";
  let description = [{
    The inverse of `--tf-functional-control-flow-to-regions`. Regions that only
    call functions give those functions back. Otherwise the values that they use
    from outside become operands, except constants, which are copied.
  }];
  let dependentDialects = ["TensorFlowDialect"];
}

def FunctionalControlFlowToCFGPass : Pass<"tf-functional-control-flow-to-cfg", "func::FuncOp"> {
  let summary = "Turns tf.If and tf.While into branches and calls";
  let description = [{
    Only ops that are directly in the function's body are converted, since other
    regions must keep a single block.
  }];
  let dependentDialects = ["cf::ControlFlowDialect", "tensor::TensorDialect"];
}

def ConvertControlFlowToSCFPass : Pass<"convert-tf-control-flow-to-scf", "ModuleOp"> {
  let summary = "Turns conditionals and loops with regions into scf ops";
  let description = [{
    `tf.IfRegion`, `tf.CaseRegion` and `tf.WhileRegion` become `scf.if`,
    `scf.index_switch` and `scf.while`, with casts where scf needs equal types.
  }];
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect", "tensor::TensorDialect"];
}

def DropWhileShapeInvariantPass : Pass<"tf-drop-while-shape-invariant", "func::FuncOp"> {
  let summary = "Declares that loops keep the shapes of their operands";
  let description = [{
    Removes `shape_invariant`, for a target on which shapes cannot change anyway.
  }];
}

def DropWhileShapeInvariantInDeviceClusterPass
    : Pass<"tf-drop-while-shape-invariant-in-device-cluster", "func::FuncOp"> {
  let summary = "Declares that loops in device clusters keep their shapes";
  let description = "As `--tf-drop-while-shape-invariant`, within `tf_device.cluster` only.";
}

def GuaranteeAllFuncsOneUsePass : Pass<"tf-guarantee-all-funcs-one-use", "ModuleOp"> {
  let summary = "Copies functions until each has at most one use";
  let description = [{
    Each call can then specialize its callee, as shape inference does. Recursion
    is an error, and so is a call tree of more than 100,000 functions.
  }];
}

def HoistLoopInvariantPass : Pass<"tf-hoist-loop-invariant", "func::FuncOp"> {
  let summary = "Moves what does not change out of loops, reads of variables too";
  let description = [{
    Does what `--loop-invariant-code-motion` does for `tf.WhileRegion`, and also
    hoists the reads of variables that the function never writes.
  }];
}

def RemoveUnusedWhileResultsPass : Pass<"tf-remove-unused-while-results", "func::FuncOp"> {
  let summary = "Removes loop values that only serve to compute themselves";
  let description = [{
    A value of a `tf.WhileRegion` goes, with the stateless ops that update it,
    if neither the condition, another value nor a user of the loop needs it.
  }];
}

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_CONTROL_FLOW_PASSES_TD

//===- Passes.td - Passes on the structure of tfl modules --*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TFL_TRANSFORMS_STRUCTURE_PASSES_TD
#define SLUICE_DIALECTS_TFL_TRANSFORMS_STRUCTURE_PASSES_TD

include "mlir/Pass/PassBase.td"

def RuntimeVerifyPass : Pass<"tfl-runtime-verify", "func::FuncOp"> {
  let summary = "Checks that TensorFlow Lite has a kernel for each tfl op";
  let description = [{
    Reports each op whose element types, ranks, broadcasting or quantization the
    runtime does not support.
  }];
}

def GetArithmeticCountPass : Pass<"tfl-get-arithmetic-count", "func::FuncOp"> {
  let summary = "Annotates ops with the number of operations that they take";
  let description = [{
    Sets `_arithmetic_count` on each op that has an estimate. It is -1 where a
    shape is not known.
  }];
}

def SplitMergedOperandsPass
    : Pass<"tfl-split-merged-operands", "func::FuncOp"> {
  let summary = "Gives each state operand of a recurrent op its own constant";
  let description = [{
    The runtime updates these operands in place, so constants that were merged
    because they start out equal must be told apart again.
  }];
}

def PinOpsWithSideEffectsPass
    : Pass<"tfl-pin-ops-with-side-effects", "func::FuncOp"> {
  let summary = "Makes the order of ops with side effects explicit";
  let description = [{
    Wraps each op that touches a resource or runs a subgraph in a
    `tfl.control_node` that takes the token of the one before.
  }];
  let dependentDialects = ["TFL::TFLDialect"];
}

def WhileOutlinePass : Pass<"tfl-while-loop-outline", "ModuleOp"> {
  let summary = "Moves the regions of each tfl.while into functions";
  let description = [{
    Each region is left with one call. Constants from outside are copied into
    the functions; other values from outside become values of the loop.
  }];
  let dependentDialects = ["TFL::TFLDialect"];
}

def IfOutlinePass : Pass<"tfl-if-outline", "ModuleOp"> {
  let summary = "Moves the regions of each tfl.if into functions";
  let description = [{
    Each region is left with one call, which passes every value that either
    region uses from outside.
  }];
  let dependentDialects = ["TFL::TFLDialect"];
}

def TrimFunctionsPass : Pass<"tfl-trim-funcs-tf", "ModuleOp"> {
  let summary = "Keeps only the named functions";
  let description = [{
    Unless one of them is `main`, the first one in the list is renamed to it.
    It is an error if a function that is kept refers to one that is not.
  }];
  let options = [
    ListOption<"allowlist", "trim-funcs-allowlist", "std::string",
               "The functions to keep; all of them if empty">
  ];
}

#endif // SLUICE_DIALECTS_TFL_TRANSFORMS_STRUCTURE_PASSES_TD

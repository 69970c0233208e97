//===- Passes.td - Passes for any dialect ------------------*- tablegen -*-===//

#ifndef SLUICE_PASSES_NEUTRAL_PASSES_TD
#define SLUICE_PASSES_NEUTRAL_PASSES_TD

include "mlir/Pass/PassBase.td"

def OrderByDialectPass : Pass<"tf-order-by-dialect", "ModuleOp"> {
  let summary = "Reorders ops so that those of a dialect are together";
  let description = [{
    Of the ops whose operands are ready, takes the first of the previous op's
    dialect, or else the first of all. Ops that may touch the same state keep
    their order, unless the function has the attribute
    `ignore_side_effects_for_testing`.
  }];
}

def GroupByDialectPass : Pass<"tf-group-by-dialect", "ModuleOp"> {
  let summary = "Outlines each run of ops of one dialect";
  let description = [{
    Each new function has the attribute `dialect`, and functions that have it
    are left alone. Ops of `func`, `ml_program` and `glue`, and ops within an op
    of their own dialect, stay where they are. `--tf-order-by-dialect` makes the
    runs longer.
  }];
}

def InlineCallsPass : Pass<"inline-calls", "ModuleOp"> {
  let summary = "Inlines calls, and erases the private functions that are left";
  let description = [{
    This is `--inline` as the conversion pipelines need it: it simplifies
    nothing, and its time grows only with the size of the result. Recursive
    functions and those of several blocks stay. It is an error if a function
    would gain over 4,000,000 ops, or have regions nested over 250 deep.
  }];
}

def RemoveUnusedArgumentsPass : Pass<"tf-remove-unused-arguments", "ModuleOp"> {
  let summary = "Removes the unused arguments of private functions";
  let description = [{
    An argument that is only returned goes too, with those results. A function
    that anything but a call refers to is left alone.
  }];
}

#endif // SLUICE_PASSES_NEUTRAL_PASSES_TD

//===- Passes.td - Small passes that tidy tf modules -------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_CLEANUP_PASSES_TD
#define SLUICE_DIALECTS_TF_TRANSFORMS_CLEANUP_PASSES_TD

include "mlir/Pass/PassBase.td"

def StripTfAttributesPass : Pass<"tf-strip-tf-attributes", "ModuleOp"> {
  let summary = "Removes TensorFlow's attributes from the module and functions";
  let description = [{
    Removes each attribute whose name or value belongs to one of the TensorFlow
    dialects, so that tools without those dialects can read a lowered module.
  }];
}

def MarkFunctionsNoinlinePass
    : Pass<"mark-functions-noinline", "func::FuncOp"> {
  let summary = "Keeps the named functions from being inlined";
  let description = "Sets `tf._noinline` on them.";
  let options = [
    ListOption<"noinlineFunctions", "noinline-functions", "std::string",
               "The names of the functions">
  ];
}

def StripNoinlineAttributePass
    : Pass<"tf-strip-noinline-attribute", "ModuleOp"> {
  let summary = "Lets all functions be inlined";
  let description = "Removes `tf._noinline` from them.";
}

def DeviceIndexSelectorPass : Pass<"tf-device-index-selector", "func::FuncOp"> {
  let summary = "Chooses the default branch of each device switch";
  let description = [{
    A `tf.DeviceIndex` that only feeds `tf.Case` ops becomes the index of their
    last branch, the one that runs on any device.
  }];
  let dependentDialects = ["arith::ArithDialect"];
}

def NameAnonymousIteratorsPass
    : Pass<"tf-name-anonymous-iterators", "ModuleOp"> {
  let summary = "Replaces anonymous iterators with named ones";
  let description = [{
    Each becomes a `tf.Iterator` with a new `shared_name`, which any function can
    then refer to.
  }];
}

def LocalizeVarHandlesPass : Pass<"tf-localize-var-handles", "ModuleOp"> {
  let summary = "Creates a handle next to each access to a known resource";
  let description = [{
    Where only one variable or iterator can reach a read, an assignment or a
    `tf.IteratorGetNext`, that op gets its own handle op. The arguments that
    carried the handle can then be removed.
  }];
}

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_CLEANUP_PASSES_TD

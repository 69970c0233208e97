//===- Passes.td - Shape inference -------------------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_PASSES_TD
#define SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_PASSES_TD

include "mlir/Pass/PassBase.td"

def ShapeInferencePass : Pass<"tf-shape-inference", "ModuleOp"> {
  let summary = "Refines types as far as shapes and constants allow";
  let description = [{
    Propagates shapes, the subtypes of variables and tensor lists, and small
    integer values through ops, calls, conditionals and loops. A loop's values
    get the most precise types that hold in every iteration.

    A private function's arguments get what all its callers have in common. A
    public one is only refined for a single caller, and an entry point never.
    A user that needs its old operand type gets a `tf.Cast`. So does an op that
    the refined shapes make invalid, with a warning: it may never run.
  }];
  let options = [
    Option<"maxIterations", "max-iterations", "int64_t", "10",
           "How often to go on after learning of a list or a variable from its uses">
  ];
  let dependentDialects = ["TensorFlowDialect"];
}

def SetInputShapesPass : Pass<"set-input-shapes", "ModuleOp"> {
  let summary = "Fixes the shapes of the entry function's inputs";
  let description = [{
    Gives the inputs of `main`, of `serving_default` or of the only public
    function the given shapes, in order, and infers the shapes that follow.
    Arguments that a SavedModel binds to variables or assets are not inputs.
  }];
  let options = [
    ListOption<"shapes", "shapes", "std::string",
               "A shape for each input, such as 1x28x28x1, ?x8, scalar or *">,
    Option<"functionName", "function", "std::string", "",
           "The function, or its exported name, if it is not the default one">
  ];
  let dependentDialects = ["TensorFlowDialect", "tensor::TensorDialect"];
}

#endif // SLUICE_DIALECTS_TF_TRANSFORMS_SHAPE_INFERENCE_PASSES_TD

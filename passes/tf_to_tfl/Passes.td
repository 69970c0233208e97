//===- Passes.td - From tf to tfl --------------------------*- tablegen -*-===//

#ifndef SLUICE_PASSES_TF_TO_TFL_PASSES_TD
#define SLUICE_PASSES_TF_TO_TFL_PASSES_TD

include "mlir/Pass/PassBase.td"

class ToTFLPass<string flag, string anchor = ""> : Pass<flag, anchor> {
  let dependentDialects = ["TF::TensorFlowDialect", "TFL::TFLDialect"];
}

defvar useFakeQuantNumBits = Option<"useFakeQuantNumBits",
    "use-fake-quant-num-bits", "bool", "false",
    "Quantize to exactly `num_bits` bits, and not to all of the 4, 8 or 16 " #
    "that store them">;

def PrepareTFPass : ToTFLPass<"tfl-prepare-tf"> {
  let summary = "Rewrites tf ops into forms that have tfl counterparts";
  let description = [{
    Turns convolutions into tfl ops, expands batch normalization, einsum and the
    masks of strided slices, follows fake quantization with a pair of
    `tfl.quantize` and `tfl.dequantize`, drops ops that only pass a value on,
    and folds constants.
  }];
  let options = [
    Option<"unfoldBatchMatMul", "unfold_batchmatmul", "bool", "true",
           "Unroll batched products into one product for each matrix">,
    useFakeQuantNumBits
  ];
}

def IdentifyDilatedConvPass
    : ToTFLPass<"tfl-identify-dilated-conv", "func::FuncOp"> {
  let summary = "Finds dilated convolutions that are spelled with batching";
  let description = [{
    Replaces a convolution between `tf.SpaceToBatchND` and `tf.BatchToSpaceND`
    by one with dilations, if the paddings and crops amount to SAME or VALID.
  }];
}

def LegalizeTFPass : ToTFLPass<"tfl-legalize-tf"> {
  let summary = "Converts tf ops to tfl ops";
  let description = [{
    An op stays as it is if the runtime has no kernel for its counterpart. Where
    a kernel cannot broadcast that many dimensions, the operands are broadcast
    first. A 64-bit index that must become 32 bits wide saturates.
  }];
  let options = [
    Option<"runRuntimeVerification", "run-tfl-runtime-verification", "bool",
           "true", "Convert only ops for which the runtime has a kernel">,
    Option<"preserveAssertOp", "preserve-assert-op", "bool", "false",
           "Keep `tf.Assert`, which is otherwise dropped">
  ];
}

def LowerStaticTensorListPass
    : ToTFLPass<"tfl-lower-static-tensor-list", "ModuleOp"> {
  let summary = "Stores each tensor list in one tensor";
  let description = [{
    The list's elements, which must have one shape, become the rows of the
    tensor. A dimension that is unknown when the list is made takes its size
    from the first element that is set.
  }];
  let options = [
    Option<"allowPassThrough", "allow-tensorlist-pass-through", "bool", "false",
           "Leave the module as it is, with no error, if a list cannot be " #
           "lowered">,
    Option<"defaultToSingleBatch", "default-to-single-batch", "bool", "false",
           "Take an unknown first dimension of the elements to be 1">,
    Option<"enableDynamicUpdateSlice", "enable-dynamic-update-slice", "bool",
           "false", "Set an element by `tf.XlaDynamicUpdateSlice`, and not " #
           "by slicing and concatenating">
  ];
}

def LegalizeWhilePass : ToTFLPass<"tfl-legalize-tf-while", "ModuleOp"> {
  let summary = "Converts control flow to tfl.while and tfl.if";
  let description = [{
    Converts `tf.While`, whose functions the new regions call, and the three
    ops with regions. A `tf.CaseRegion` becomes a chain of conditionals.
  }];
}

def OptimizeFunctionalOpsPass
    : ToTFLPass<"tfl-optimize-functional-ops", "ModuleOp"> {
  let summary = "Resolves tf.If where its condition or its results do not matter";
  let description = [{
    Inlines the branch that a constant condition selects, and erases a `tf.If`
    without effects whose results are unused.
  }];
}

def AnalyzeVariablesPass : Pass<"tfl-analyze-variables-pass", "ModuleOp"> {
  let summary = "Finds out whether tfl ops can do all that variables are used for";
  let description = [{
    Records the answer in the module's `tfl._legalize_tfl_variables`. Builtin
    and Flex ops keep separate variables, so either all are converted or none.
  }];
}

def LegalizeVariablesPass : ToTFLPass<"tfl-legalize-variables-tf", "ModuleOp"> {
  let summary = "Converts variables and their reads and writes to tfl ops";
  let description = [{
    Does nothing if `--tfl-analyze-variables-pass` has advised against it.
  }];
}

def LegalizeHashTablesPass
    : ToTFLPass<"tfl-legalize-hashtables-tf", "ModuleOp"> {
  let summary = "Converts constant hash tables to tfl ops";
  let description = [{
    Converts all tables or none. Each must map strings to 64-bit integers or the
    reverse, and only be filled, searched and measured.
  }];
}

def LowerGlobalTensorsPass : ToTFLPass<"tfl-lower-global-tensors", "ModuleOp"> {
  let summary = "Turns a SavedModel's global tensors into named variables";
  let description = [{
    Bound arguments become `tf.VarHandleOp`s, and a new session initializer
    assigns the initial values.
  }];
  let dependentDialects = ["TF::TensorFlowDialect", "TFL::TFLDialect",
                           "tf_saved_model::TensorFlowSavedModelDialect"];
}

def InsertCallOncePass : ToTFLPass<"tfl-insert-call-once-op", "ModuleOp"> {
  let summary = "Makes each exported function run the session initializers";
  let description = "Starts it with a `tfl.call_once` for each of them.";
}

def RaiseCustomOpsPass : ToTFLPass<"tfl-raise-custom-ops", "func::FuncOp"> {
  let summary = "Wraps tf ops that TensorFlow does not have in tfl.custom_tf";
  let description = "That keeps them as they are until they are written.";
  let options = [
    ListOption<"targets", "test-raise-tf-targets", "std::string",
               "Wrap the ops of these names instead">
  ];
}

def FinishConversionPass : ToTFLPass<"tfl-finish-conversion", "ModuleOp"> {
  let summary = "Leaves only what a .tflite file can hold, or says what is left";
  let description = [{
    Turns the tf ops that are left into custom operators, as far as the options
    allow. All others, and all tfl ops without a kernel, are listed in one error
    with a note for each.
  }];
  let options = [
    Option<"allowFlexOps", "allow-flex-ops", "bool", "false",
           "Leave TensorFlow's ops to the Flex delegate">,
    Option<"allowCustomOps", "allow-custom-ops", "bool", "false",
           "Leave unknown ops to kernels that the application registers">
  ];
}

#endif // SLUICE_PASSES_TF_TO_TFL_PASSES_TD

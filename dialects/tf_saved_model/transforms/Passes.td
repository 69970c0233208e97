//===- Passes.td - Passes on saved models ------------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_SAVED_MODEL_TRANSFORMS_PASSES_TD
#define SLUICE_DIALECTS_TF_SAVED_MODEL_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def AddFunctionsForExportedNamesPass
    : Pass<"tf-saved-model-add-functions-for-exported-names", "ModuleOp"> {
  let summary = "Gives each exported name a function of that name";
  let description = [{
    The new function calls the original one, which becomes private. The names
    then survive `--tf-strip-saved-module-metadata`.
  }];
}

def ConvertSessionInitializerToFunctionPass
    : Pass<"tf-saved-model-convert-session-initializer-to-function",
           "ModuleOp"> {
  let summary = "Replaces the session initializer with a function";
  let description = [{
    The exported function `session_initializer` calls the initializers in order,
    and takes over their bound inputs.
  }];
}

def StripSavedModuleMetadataPass
    : Pass<"tf-strip-saved-module-metadata", "ModuleOp"> {
  let summary = "Removes all tf_saved_model attributes";
  let description = [{
    What is left is an ordinary module. A session initializer, which needs those
    attributes, first becomes the function `session_initializer`.
  }];
}

def MergeSignaturesPass : Pass<"tf-saved-model-merge-signatures", "ModuleOp"> {
  let summary = "Merges exported functions that differ only in their names";
  let description = [{
    Keras exports each model twice. The passes that follow this one transform
    it once, and hold its weights once. The function that stays is exported
    under all the names, and `tf_saved_model.merged` records whose they were.
  }];
}

def SplitSignaturesPass : Pass<"tf-saved-model-split-signatures", "ModuleOp"> {
  let summary = "Gives merged signatures a function each again";
  let description = [{
    Undoes `--tf-saved-model-merge-signatures`. The copies share their weights.
  }];
}

def DedupBoundInputBindingPass
    : Pass<"tf-saved-model-dedup-bound-input-binding-pass", "func::FuncOp"> {
  let summary = "Merges arguments that are bound to the same symbol";
  let description = "The first of them stays.";
}

def AssetSinkingPass : Pass<"tf-saved-model-asset-sinking", "ModuleOp"> {
  let summary = "Replaces all assets with their paths";
  let description = [{
    Each argument that is bound to an asset becomes a string constant, and the
    assets are erased.
  }];
  let options = [
    Option<"savedModelDir", "saved-model-dir", "std::string", "",
           "The folder that the assets' names are relative to">
  ];
}

def FreezeAssetsPass : Pass<"tf-saved-model-freeze-assets", "ModuleOp"> {
  let summary = "Replaces the assets that fill lookup tables with their paths";
  let description = [{
    Applies to arguments that only `tf.InitializeTableFromTextFileV2` uses, so
    that a later pass can read the table at compile time.
  }];
  let options = [
    Option<"savedModelDir", "saved-model-dir", "std::string", "",
           "The folder that the assets' names are relative to">
  ];
}

def OptimizeGlobalTensorsPass
    : Pass<"tf-saved-model-optimize-global-tensors", "ModuleOp"> {
  let summary = "Marks unwritten global tensors immutable, erases unused ones";
  let description = [{
    Follows each handle through calls and control flow. An exported global
    tensor stays as it is, since the model's users may write it.
  }];
}

def FreezeGlobalTensorsPass
    : Pass<"tf-saved-model-freeze-global-tensors", "ModuleOp"> {
  let summary = "Replaces reads of immutable global tensors with constants";
  let description = [{
    Erases each such tensor, with the arguments, operands and results that
    carried its handle through calls and control flow. Any global tensor that
    remains is an error, unless `allow-mutable-tensors` is set.
  }];
  let options = [
    Option<"allowMutableTensors", "allow-mutable-tensors", "bool", "false",
           "Leave the global tensors that cannot be frozen">
  ];
}

def RemoveVariablesInSessionInitializerPass
    : Pass<"tf-saved-model-remove-vars-in-session-initializer", "ModuleOp"> {
  let summary = "Erases the variables of the initializer functions";
  let description = [{
    For a model whose variables already hold their values. Erases each
    `tf.VarHandleOp`, all that depends on it, and what only those ops used.
  }];
}

#endif // SLUICE_DIALECTS_TF_SAVED_MODEL_TRANSFORMS_PASSES_TD

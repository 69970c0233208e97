//===- SavedModelOps.td - The tf_saved_model dialect -------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_SAVED_MODEL_IR_SAVEDMODELOPS_TD
#define SLUICE_DIALECTS_TF_SAVED_MODEL_IR_SAVEDMODELOPS_TD

include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"

def TensorFlowSavedModelDialect : Dialect {
  let name = "tf_saved_model";
  let cppNamespace = "::mlir::tf_saved_model";
  let summary = "What a SavedModel offers its users";
  let description = [{
    A module with the attribute `tf_saved_model.semantics` is a model.

    - `tf_saved_model.exported_names` lists the names under which users reach a
      function or a global tensor. Exported functions are public and nothing in
      the module refers to them; all other functions are private.
    - `tf_saved_model.index_path` places an argument or a result of an exported
      function in the structure that users pass or get.
    - `tf_saved_model.bound_input` binds an argument, after all of those, to a
      global tensor (as a resource) or to an asset (as its path).
    - `tf_saved_model.initializer_type` is `restore_op` or `init_op` on an
      initializer function.
    - `tf_saved_model.under_construction` on the module allows repeated bindings
      and arguments that have only a `tf.resource_name`.
  }];
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
}

class TfSavedModel_Op<string mnemonic, list<Trait> traits = []>
    : Op<TensorFlowSavedModelDialect, mnemonic, traits>;

def TfSavedModel_GlobalTensorOp : TfSavedModel_Op<"global_tensor", [Symbol]> {
  let summary = "A variable or a constant of the model";
  let description = [{
    `value` is the first value. `type` covers all values, so that of a mutable
    tensor may be dynamic.

    ```mlir
    "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "step",
        type = tensor<i32>, value = dense<0> : tensor<i32>}> : () -> ()
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
                       OptionalAttr<ElementsAttr>:$value, TypeAttr:$type,
                       UnitAttr:$is_mutable);
  let hasVerifier = 1;
}

def TfSavedModel_SessionInitializerOp : TfSavedModel_Op<"session_initializer"> {
  let summary = "Names the functions that run once, before any other";
  let description = [{
    They run in the listed order. Each returns nothing and is exported under one
    name.

    ```mlir
    "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
    ```
  }];
  let arguments = (ins FlatSymbolRefArrayAttr:$initializers);
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

def TfSavedModel_AssetOp : TfSavedModel_Op<"asset", [Symbol]> {
  let summary = "A file that comes with the model";
  let description = [{
    `filename` is relative to the model's folder.

    ```mlir
    "tf_saved_model.asset"() <{filename = "assets/words.txt",
        sym_name = "words"}> : () -> ()
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, StrAttr:$filename);
}

#endif // SLUICE_DIALECTS_TF_SAVED_MODEL_IR_SAVEDMODELOPS_TD

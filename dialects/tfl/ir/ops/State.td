//===- State.td - Variables, tables and random numbers -----*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_OPS_STATE_TD
#define SLUICE_DIALECTS_TFL_IR_OPS_STATE_TD

include "dialects/tfl/ir/TFLOpBase.td"

defvar storable = "F32 | F64 | I1 | I8 | I16 | I32 | I64 | UI8 | C64 | C128 | " #
                  "QI8 | QUI8 | QI16";

def TFL_VarHandleOp : TFL_BuiltinOp<"var_handle", "The variable of a name"> {
  let arguments = (ins DefaultValuedStrAttr<StrAttr, "">:$container,
                       DefaultValuedStrAttr<StrAttr, "">:$shared_name);
  let results = (outs TFL_ResourceTensor:$resource_handle);
  let options = "VarHandleOptions";
}

def TFL_ReadVariableOp : TFL_BuiltinOp<"read_variable", "Reads a variable"> {
  let arguments = (ins TFL_ResourceTensor:$resource_id);
  let results = (outs TFL_TensorOf<storable>:$result);
}

def TFL_AssignVariableOp : TFL_BuiltinOp<"assign_variable",
    "Writes a variable"> {
  let arguments = (ins TFL_ResourceTensor:$resource_id,
                       TFL_TensorOf<storable>:$value);
}

def TFL_TableEntries : TFL_TensorOf<"F32 | I32 | I64 | String">;

def TFL_HashtableOp : TFL_BuiltinOp<"hashtable", "The table of an id"> {
  let arguments = (ins I32Attr:$table_id, TypeAttr:$key_dtype,
                       TypeAttr:$value_dtype);
  let results = (outs TFL_ResourceTensor:$out);
  let options = "HashtableOptions";
}

def TFL_HashtableFindOp : TFL_BuiltinOp<"hashtable_find", "Looks keys up"> {
  let arguments = (ins TFL_ResourceTensor:$hash_table, TFL_TableEntries:$keys,
                       TFL_TableEntries:$default_value);
  let results = (outs TFL_TableEntries:$out);
}

def TFL_HashtableImportOp : TFL_BuiltinOp<"hashtable_import",
    "Fills a table that is still empty"> {
  let arguments = (ins TFL_ResourceTensor:$hash_table, TFL_TableEntries:$keys,
                       TFL_TableEntries:$values);
}

def TFL_HashtableSizeOp : TFL_BuiltinOp<"hashtable_size",
    "The number of entries of a table"> {
  let arguments = (ins TFL_ResourceTensor:$hash_table);
  let results = (outs TFL_TensorOf<"I64">:$out);
}

class TFL_RandomOp<string mnemonic, string text, dag tensors, string set>
    : TFL_BuiltinOp<mnemonic, text> {
  let arguments = !con(tensors, (ins
      DefaultValuedOptionalAttr<I64Attr, "0">:$seed,
      DefaultValuedOptionalAttr<I64Attr, "0">:$seed2));
  let results = (outs TFL_TensorOf<set>:$out);
  let options = "RandomOptions";
}

def TFL_RandomUniformOp : TFL_RandomOp<"random_uniform",
    "Samples uniformly from [0, 1)", (ins TFL_I32Tensor:$shape), "F32">;
def TFL_RandomStandardNormalOp : TFL_RandomOp<"random_standard_normal",
    "Samples from the standard normal distribution", (ins TFL_I32Tensor:$shape),
    "F32">;
def TFL_MultinomialOp : TFL_RandomOp<"multinomial",
    "Samples classes from rows of logits",
    (ins TFL_F32Tensor:$logits, TFL_I32Tensor:$num_samples), "I32 | I64">;

#endif // SLUICE_DIALECTS_TFL_IR_OPS_STATE_TD

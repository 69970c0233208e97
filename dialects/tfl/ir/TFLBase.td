//===- TFLBase.td - The dialect and its attributes ---------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_TFLBASE_TD
#define SLUICE_DIALECTS_TFL_IR_TFLBASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def TFL_Dialect : Dialect {
  let name = "tfl";
  let summary = "The operators of TensorFlow Lite";
  let description = [{
    Each op is one builtin operator of a `.tflite` file, with the operator's
    options as attributes. An optional operand that is absent is the result of
    `tfl.no_value`.

    An op's verifier checks that it has a meaning. Whether the TensorFlow Lite
    runtime has a kernel for its element types and ranks is a separate
    question, which `--tfl-runtime-verify` answers.
  }];
  let cppNamespace = "::mlir::TFL";
  let dependentDialects = [
    "::mlir::arith::ArithDialect",
    "::mlir::func::FuncDialect",
    "::mlir::quant::QuantDialect",
    "::mlir::quantfork::QuantforkDialect",
    "::mlir::tf_type::TFTypeDialect"
  ];
  let hasCanonicalizer = 1;
  let hasConstantMaterializer = 1;
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

def TFL_ControlType : TypeDef<TFL_Dialect, "Control"> {
  let mnemonic = "control";
  let summary = "a token that orders ops with side effects";
}

class TFL_StringEnumAttr<list<string> cases> : StringBasedAttr<
    CPred<"::mlir::TFL::isOneOf($_self, {\"" # !interleave(cases, "\", \"") #
          "\"})">,
    "one of the strings " # !interleave(cases, ", ")>;

def TFL_ActivationAttr : TFL_StringEnumAttr<
    ["NONE", "RELU", "RELU_N1_TO_1", "RELU6", "TANH", "SIGN_BIT"]>;
def TFL_PaddingAttr : TFL_StringEnumAttr<["SAME", "VALID"]>;
def TFL_WeightsFormatAttr : TFL_StringEnumAttr<["DEFAULT", "SHUFFLED4x16INT8"]>;
def TFL_PositiveAttr : ConfinedAttr<I32Attr, [IntPositive]>;
def TFL_ClipAttr
    : ConfinedAttr<DefaultValuedOptionalAttr<F32Attr, "0.0f">, [AttrConstraint<
        CPred<"!::llvm::cast<::mlir::FloatAttr>($_self).getValue().isNegative()">,
        "that is not negative">]>;
def TFL_FlagAttr : DefaultValuedOptionalAttr<BoolAttr, "false">;

class TFL_Enum<string name, string summary, list<string> cases>
    : I32EnumAttr<name, summary,
                  !foreach(i, !range(cases), I32EnumAttrCase<cases[i], i>)> {
  let cppNamespace = TFL_Dialect.cppNamespace;
  let genSpecializedAttr = 0;
}

def TFL_MirrorPaddingType : TFL_Enum<"MirrorPaddingType",
    "whether a mirror repeats the edge", ["REFLECT", "SYMMETRIC"]>;
def TFL_LSTMKernelType : TFL_Enum<"LSTMKernelType",
    "the form of an LSTM cell", ["FULL", "BASIC"]>;
def TFL_DimensionType : TFL_Enum<"DimensionType",
    "how one dimension of a sparse tensor is stored", ["DENSE", "SPARSE_CSR"]>;

def TFL_MirrorPaddingAttr
    : EnumAttr<TFL_Dialect, TFL_MirrorPaddingType, "mirror_pad_attr">;
def TFL_LSTMKernelTypeAttr
    : EnumAttr<TFL_Dialect, TFL_LSTMKernelType, "lstm_kernel_type_attr">;

def TFL_ConstBytesAttr : AttrDef<TFL_Dialect, "ConstBytes"> {
  let mnemonic = "const_bytes";
  let summary = "opaque bytes, written in hexadecimal";
  let parameters = (ins StringRefParameter<>:$value);
  let hasCustomAssemblyFormat = 1;
}

def TFL_DimensionMetadataAttr : AttrDef<TFL_Dialect, "DimensionMetadata"> {
  let mnemonic = "dimension_metadata";
  let summary = "the storage of one dimension of a sparse tensor";
  let parameters = (ins EnumParameter<TFL_DimensionType>:$format,
                        "int32_t":$dense_size,
                        "::mlir::DenseI32ArrayAttr":$segments,
                        "::mlir::DenseI32ArrayAttr":$indices);
  let assemblyFormat = "`<` struct(params) `>`";
}

def TFL_SparsityParameterAttr : AttrDef<TFL_Dialect, "SparsityParameter"> {
  let mnemonic = "sparsity_parameter";
  let summary = "the layout of a sparse tensor";
  let parameters = (ins
      "::mlir::DenseI32ArrayAttr":$traversal_order,
      "::mlir::DenseI32ArrayAttr":$block_map,
      ArrayRefParameter<"DimensionMetadataAttr">:$dim_metadata);
  let assemblyFormat = [{
    `<` `traversal_order` `=` $traversal_order `,` `block_map` `=` $block_map
    `,` `dim_metadata` `=` `[` $dim_metadata `]` `>`
  }];
}

#endif // SLUICE_DIALECTS_TFL_IR_TFLBASE_TD

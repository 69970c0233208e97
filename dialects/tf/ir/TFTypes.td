//===- TFTypes.td - The tf_type dialect --------------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_TFTYPES_TD
#define SLUICE_DIALECTS_TF_IR_TFTYPES_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpBase.td"

def TFType_Dialect : Dialect {
  let name = "tf_type";
  let cppNamespace = "::mlir::tf_type";
  let summary = "TensorFlow's element types and attributes";
  let description = [{
    The element types that builtin MLIR lacks, and the attributes that hold
    TensorFlow's partial shapes and function references.
  }];
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = [{
    ::mlir::Type parseType(::mlir::DialectAsmParser &parser) const override;
    void printType(::mlir::Type type,
                   ::mlir::DialectAsmPrinter &printer) const override;

  private:
    void registerAttributes();

  public:
  }];
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

class TFType_Type<string name, string typeMnemonic, string typeSummary,
                  string baseClass = "::mlir::Type">
    : TypeDef<TFType_Dialect, name, [], baseClass> {
  let mnemonic = typeMnemonic;
  let summary = typeSummary;
}

def TFType_String : TFType_Type<"String", "string", "A string of bytes">;
def TFType_Qint8 : TFType_Type<"Qint8", "qint8", "A quantized 8-bit integer">;
def TFType_Qint16 : TFType_Type<"Qint16", "qint16", "A quantized 16-bit integer">;
def TFType_Qint32 : TFType_Type<"Qint32", "qint32", "A quantized 32-bit integer">;
def TFType_Quint8 : TFType_Type<"Quint8", "quint8", "A quantized unsigned 8-bit integer">;
def TFType_Quint16 : TFType_Type<"Quint16", "quint16", "A quantized unsigned 16-bit integer">;

class TFType_HandleType<string name, string typeMnemonic, string typeSummary>
    : TFType_Type<name, typeMnemonic, typeSummary> {
  let parameters = (ins OptionalArrayRefParameter<"::mlir::TensorType">:$subtypes);
  let builders = [TypeBuilder<(ins), "return $_get($_ctxt, ArrayRef<TensorType>());">];
  let assemblyFormat = "(`<` $subtypes^ `>`)?";
  let genVerifyDecl = 1;
}

def TFType_Resource : TFType_HandleType<"Resource", "resource", "A handle to mutable state"> {
  let description = [{
    Names a variable, a table or other state that outlives an op. The subtypes,
    if known, are what it holds: `!tf_type.resource<tensor<4xf32>>`.
  }];
}

def TFType_Variant : TFType_HandleType<"Variant", "variant", "An opaque value"> {
  let description = [{
    A tensor list, a dataset or another value that is not a tensor. The subtype
    of a list, if known, is that of its items: `!tf_type.variant<tensor<?xf32>>`.
  }];
}

def TFType_Ref : TypeDef<TFType_Dialect, "TensorFlowRef"> {
  let typeName = "tf_type.ref";
  let summary = "A mutable alias of a TensorFlow 1 variable";
  let description = [{
    Each data type has a reference form, spelled `!tf_type.f32ref`,
    `!tf_type.int32ref`, `!tf_type.stringref` and so on. An op that takes a type
    also takes a reference to it, and reads the variable when it runs.
  }];
  let parameters = (ins "::mlir::Type":$referencedType);
  let builders = [
    TypeBuilderWithInferredContext<(ins "::mlir::Type":$referencedType), [{
      return $_get(referencedType.getContext(), dropSubtypes(referencedType));
    }]>
  ];
}

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

class TFType_Attr<string name, string attrMnemonic, list<Trait> traits = []>
    : AttrDef<TFType_Dialect, name, traits> {
  let mnemonic = attrMnemonic;
}

def TFType_ShapeAttr : TFType_Attr<"Shape", "shape"> {
  let summary = "A shape whose sizes or rank may be unknown";
  let description = [{
    `#tf_type.shape<2x?>` has one unknown size, `#tf_type.shape<>` is a scalar's
    shape and `#tf_type.shape<*>` has an unknown rank.
  }];
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "bool":$unranked);
  let builders = [
    AttrBuilder<(ins "::std::optional<::llvm::ArrayRef<int64_t>>":$shape), [{
      return $_get($_ctxt, shape.value_or(ArrayRef<int64_t>()), !shape);
    }]>,
    AttrBuilder<(ins "::mlir::ShapedType":$type), [{
      return type.hasRank() ? get($_ctxt, type.getShape())
                            : get($_ctxt, std::nullopt);
    }]>
  ];
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    bool hasRank() const { return !getUnranked(); }
    bool hasStaticShape() const;

    /// The tensor type with this shape.
    ::mlir::TensorType getTensorType(::mlir::Type elementType) const;
  }];
}

def TFType_FuncAttr : TFType_Attr<"Func", "func"> {
  let summary = "A function, with the attributes to instantiate it with";
  let description = [{
    `#tf_type.func<@f, {T = f32}>`. An empty name is spelled `""`.
  }];
  let parameters = (ins "::mlir::SymbolRefAttr":$name, "::mlir::DictionaryAttr":$attrs);
  let hasCustomAssemblyFormat = 1;
}

def TFType_PlaceholderAttr : TFType_Attr<"Placeholder", "placeholder"> {
  let summary = "A reference to an attribute of the enclosing function";
  let parameters = (ins StringRefParameter<>:$value);
  let assemblyFormat = "`<` $value `>`";
}

def TFType_TensorProtoAttr : TFType_Attr<"TensorProto", "tensor_proto",
                                         [ElementsAttrInterface]> {
  let summary = "A constant that no builtin attribute can hold";
  let description = [{
    The text of a `TensorProto`, in hexadecimal. Variant and resource constants
    take this form: `#tf_type<tensor_proto : "0x..."> : tensor<!tf_type.variant>`.
  }];
  let parameters = (ins AttributeSelfTypeParameter<"", "::mlir::ShapedType">:$type,
                        StringRefParameter<>:$value);
  let hasCustomAssemblyFormat = 1;
}

#endif // SLUICE_DIALECTS_TF_IR_TFTYPES_TD

//===- TFBase.td - The tf dialect, constraints and traits --*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_TFBASE_TD
#define SLUICE_DIALECTS_TF_IR_TFBASE_TD

include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def TensorFlow_Dialect : Dialect {
  let name = "tf";
  let cppNamespace = "::mlir::TF";
  let summary = "TensorFlow's operations";
  let description = [{
    An op `tf.X` is TensorFlow's op `X`, with the same operands, results and
    attributes, less the attributes that only repeat a type or a count. Ops take
    MLIR's generic form:

    ```mlir
    %sum = "tf.AddV2"(%x, %y) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    ```

    The ops below have a C++ class and a verifier. Every other op of TensorFlow
    is known by its signature, and is free of side effects unless it is
    stateful, writes through a reference, takes a resource or calls a function.
    An op of any other name is accepted too, and may have any side effect.
  }];
  let dependentDialects = ["::mlir::tf_type::TFTypeDialect"];
  let hasCanonicalizer = 1;
  let hasConstantMaterializer = 1;
  let hasOperationInterfaceFallback = 1;
  let extraClassDeclaration = [{
    /// The signature of TensorFlow's or a custom op `name` (without "tf."), or
    /// null.
    const OpSignature *lookupSignature(::llvm::StringRef name) const;

    /// Makes a custom op known, by a copy of `signature`. Call this before any
    /// pass runs.
    void addCustomOp(const OpSignature &signature);

  private:
    ::llvm::BumpPtrAllocator customOpStorage;
    ::llvm::StringMap<OpSignature> customOps;

  public:
  }];
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

// `number` is the value of the type's enumerator in DataType.h.
class TF_DataType<int number, string typeName> {
  int flag = !shl(1, number);
  string name = typeName;
}

// A tensor of one of `types`, or of a reference to one.
class TF_TensorOf<list<TF_DataType> types>
    : Type<CPred<"::mlir::tf_type::isTensorOf($_self, "
                 # !foldl(0, types, mask, type, !or(mask, type.flag)) # ")">,
           "tensor of " # !interleave(!foreach(type, types, type.name), " or "),
           "::mlir::TensorType">;

// Defines the data type `NAME` and its tensor, `NAME#Tensor`.
multiclass TF_DataTypeAndTensor<int number, string typeName> {
  def "" : TF_DataType<number, typeName>;
  def Tensor : TF_TensorOf<[TF_DataType<number, typeName>]>;
}

defm TF_Float : TF_DataTypeAndTensor<1, "f32">;
defm TF_Double : TF_DataTypeAndTensor<2, "f64">;
defm TF_Int32 : TF_DataTypeAndTensor<3, "i32">;
defm TF_UInt8 : TF_DataTypeAndTensor<4, "ui8">;
defm TF_Int16 : TF_DataTypeAndTensor<5, "i16">;
defm TF_Int8 : TF_DataTypeAndTensor<6, "i8">;
defm TF_String : TF_DataTypeAndTensor<7, "string">;
defm TF_Complex64 : TF_DataTypeAndTensor<8, "complex<f32>">;
defm TF_Int64 : TF_DataTypeAndTensor<9, "i64">;
defm TF_Bool : TF_DataTypeAndTensor<10, "i1">;
defm TF_QInt8 : TF_DataTypeAndTensor<11, "qint8">;
defm TF_QUInt8 : TF_DataTypeAndTensor<12, "quint8">;
defm TF_QInt32 : TF_DataTypeAndTensor<13, "qint32">;
defm TF_BFloat16 : TF_DataTypeAndTensor<14, "bf16">;
defm TF_QInt16 : TF_DataTypeAndTensor<15, "qint16">;
defm TF_QUInt16 : TF_DataTypeAndTensor<16, "quint16">;
defm TF_UInt16 : TF_DataTypeAndTensor<17, "ui16">;
defm TF_Complex128 : TF_DataTypeAndTensor<18, "complex<f64>">;
defm TF_Half : TF_DataTypeAndTensor<19, "f16">;
defm TF_Resource : TF_DataTypeAndTensor<20, "resource">;
defm TF_Variant : TF_DataTypeAndTensor<21, "variant">;
defm TF_UInt32 : TF_DataTypeAndTensor<22, "ui32">;
defm TF_UInt64 : TF_DataTypeAndTensor<23, "ui64">;
defm TF_Float8E5M2 : TF_DataTypeAndTensor<24, "f8E5M2">;
defm TF_Float8E4M3FN : TF_DataTypeAndTensor<25, "f8E4M3FN">;
defm TF_Float8E4M3FNUZ : TF_DataTypeAndTensor<26, "f8E4M3FNUZ">;
defm TF_Float8E4M3B11FNUZ : TF_DataTypeAndTensor<27, "f8E4M3B11FNUZ">;
defm TF_Float8E5M2FNUZ : TF_DataTypeAndTensor<28, "f8E5M2FNUZ">;
defm TF_Int4 : TF_DataTypeAndTensor<29, "i4">;
defm TF_UInt4 : TF_DataTypeAndTensor<30, "ui4">;

// Every bit but that of the invalid data type.
def TF_Tensor : Type<CPred<"::mlir::tf_type::isTensorOf($_self, ~uint64_t{1})">,
                     "tensor of any TensorFlow data type", "::mlir::TensorType">;
def TF_I32OrI64Tensor : TF_TensorOf<[TF_Int32, TF_Int64]>;

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

// I64Attr, with an accessor that keeps the sign of a negative axis.
def TF_IntAttr : TypedSignlessIntegerAttrBase<I64, "int64_t", I64Attr.summary> {
  let convertFromStorage = "$_self.getInt()";
}

class TF_StrAttrOf<list<string> choices>
    : StringBasedAttr<
          CPred<"::mlir::TF::isStringAmong($_self, {"
                # !interleave(!foreach(choice, choices, "\"" # choice # "\""), ", ") # "})">,
          "one of the strings " # !interleave(choices, ", ")>;

def TF_ShapeAttr : Attr<CPred<"::llvm::isa<::mlir::tf_type::ShapeAttr>($_self)">,
                        "TensorFlow shape attribute"> {
  let storageType = "::mlir::tf_type::ShapeAttr";
  let returnType = "::mlir::tf_type::ShapeAttr";
  let convertFromStorage = "$_self";
}

def TF_ShapeArrayAttr : TypedArrayAttrBase<TF_ShapeAttr, "TensorFlow shape array attribute">;

//===----------------------------------------------------------------------===//
// Traits
//===----------------------------------------------------------------------===//

class TF_Trait<string name> : NativeOpTrait<"TF::" # name>;

// Each operand has the result's type, or is a reference to it.
def TF_OperandsSameAsResultsTypeOrRef : TF_Trait<"OperandsSameAsResultsTypeOrRef">;
// Operands and results have compatible types, once references are read.
def TF_SameType : TF_Trait<"SameOperandsAndResultTypeResolveRef">;
// Operands and results have one element type, once references are read.
def TF_SameElementType : TF_Trait<"SameOperandsAndResultElementTypeResolveRef">;
// The verifier runs the op's shape rule on its operands.
def TF_ChecksOperands : TF_Trait<"ChecksOperands">;
// It also checks that the results can have the shapes that the rule gives.
def TF_ChecksShapes : TF_Trait<"ChecksShapes">;
// op(op(x)) is op(x).
def TF_Idempotent : TF_Trait<"IsIdempotent">;
// op(op(x)) is x.
def TF_Involution : TF_Trait<"IsInvolution">;
// Two copies of the op are not the same as one.
def TF_CannotDuplicate : TF_Trait<"CannotDuplicate">;
// Each result element depends on the operand's element at the same index.
def TF_CwiseUnary : TF_Trait<"CwiseUnary">;
// The same for two operands, which broadcast.
def TF_CwiseBinary : TF_Trait<"CwiseBinary">;
// Transposing all operands transposes the result.
def TF_LayoutAgnostic : TF_Trait<"LayoutAgnostic">;
// The op stays even if its operands are constants.
def TF_NoConstantFold : TF_Trait<"NoConstantFold">;
// Each run of the op gives a resource that no other op gives.
def TF_UniqueResourceAllocation : TF_Trait<"UniqueResourceAllocation">;

//===----------------------------------------------------------------------===//
// Side effects. TFSideEffects.h lists the kinds of resource.
//===----------------------------------------------------------------------===//

// The op touches a resource of kind `kind` through each of its handles.
class TF_HandleEffects<string kind, list<string> accesses> : TraitList<[
  MemoryEffectsOpInterface,
  ParamNativeOpTrait<"TF::HandleEffects", "::mlir::TF::ResourceEffects::" # kind # ", "
      # !interleave(!foreach(access, accesses, "::mlir::OpTrait::TF::" # access), " | ")>
]>;

class TF_Reads<string kind> : TF_HandleEffects<kind, ["Read"]>;
class TF_Writes<string kind> : TF_HandleEffects<kind, ["Write"]>;
class TF_Updates<string kind> : TF_HandleEffects<kind, ["Read", "Write"]>;
class TF_Frees<string kind> : TF_HandleEffects<kind, ["Free"]>;
class TF_Allocates<string kind> : TF_HandleEffects<kind, ["Allocate"]>;

class TF_ResourceKind<string kind> : Resource<"::mlir::TF::ResourceEffects::" # kind>;

// The op writes state of kind `kind`, for which there is no handle.
class TF_OrderedBy<string kind> : MemoryEffects<[MemWrite<TF_ResourceKind<kind>>]>;

def TF_MustExecute : TF_OrderedBy<"MustExecute">;
def TF_CustomEffects : DeclareOpInterfaceMethods<MemoryEffectsOpInterface>;

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

// The operands, attributes and results that TensorFlow's registry gives an op.
class TF_Signature<dag signatureIns, dag signatureOuts, list<Trait> segmentTraits = []> {
  dag arguments = signatureIns;
  dag results = signatureOuts;
  list<Trait> traits = segmentTraits;
}

// An op that spells out its own arguments and results.
class TF_BaseOp<string mnemonic, string opSummary, list<Trait> traits = []>
    : Op<TensorFlow_Dialect, mnemonic, traits> {
  let summary = opSummary;
}

// An op of TensorFlow's registry.
class TF_Op<string mnemonic, string opSummary, list<Trait> traits = [],
            TF_Signature signature = !cast<TF_Signature>("TF_" # mnemonic # "Signature")>
    : TF_BaseOp<mnemonic, opSummary, traits # signature.traits> {
  let arguments = signature.arguments;
  let results = signature.results;
}

class TF_PureOp<string mnemonic, string opSummary, list<Trait> traits = []>
    : TF_Op<mnemonic, opSummary, [Pure] # traits>;

// Some operand values are an error, so the op must not run speculatively.
class TF_PartialOp<string mnemonic, string opSummary, list<Trait> traits = []>
    : TF_Op<mnemonic, opSummary, [NoMemoryEffect] # traits>;

def TF_UsesSymbols : DeclareOpInterfaceMethods<SymbolUserOpInterface>;

// Hooks that a def mixes in.
class TF_Folded { bit hasFolder = 1; }
class TF_Verified { bit hasVerifier = 1; }

#endif // SLUICE_DIALECTS_TF_IR_TFBASE_TD

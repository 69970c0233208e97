//===- StablehloAttrs.td - The dialect, attributes and types -*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_STABLEHLOATTRS_TD
#define SLUICE_DIALECTS_STABLEHLO_IR_STABLEHLOATTRS_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Stablehlo_Dialect : Dialect {
  let name = "stablehlo";
  let cppNamespace = "::mlir::stablehlo";
  let summary = "The operations of the StableHLO specification";
  let description = [{
    What JAX exports and XLA compiles. Operands never broadcast, and every
    tensor has a rank.
  }];
  let dependentDialects = ["::mlir::quant::QuantDialect"];
  let hasConstantMaterializer = 1;
  let useDefaultTypePrinterParser = 1;
  let extraClassDeclaration = [{
    Attribute parseAttribute(DialectAsmParser &parser, Type type) const override;
    void printAttribute(Attribute attribute,
                        DialectAsmPrinter &printer) const override;

  private:
    void registerAttributes();

  public:
  }];
}

def StableHLO_TokenType : TypeDef<Stablehlo_Dialect, "Token"> {
  let mnemonic = "token";
  let summary = "token";
}

def StableHLO_FutureType : TypeDef<Stablehlo_Dialect, "Future"> {
  let mnemonic = "future";
  let summary = "future";
  let parameters = (ins ArrayRefParameter<"Type">:$types);
  let assemblyFormat = "`<` $types `>`";
}

class StableHLO_Enum<string name, list<string> cases>
    : I32EnumAttr<name, name,
                  !foreach(index, !range(cases),
                           I32EnumAttrCase<cases[index], index>)> {
  let cppNamespace = "::mlir::stablehlo";
  let genSpecializedAttr = 0;
}

def StableHLO_ComparisonDirection : StableHLO_Enum<"ComparisonDirection",
    ["EQ", "NE", "GE", "GT", "LE", "LT"]>;
def StableHLO_ComparisonType : StableHLO_Enum<"ComparisonType",
    ["NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"]>;
def StableHLO_FftType : StableHLO_Enum<"FftType",
    ["FFT", "IFFT", "RFFT", "IRFFT"]>;
def StableHLO_Precision : StableHLO_Enum<"Precision",
    ["DEFAULT", "HIGH", "HIGHEST"]>;
def StableHLO_ResultAccuracyMode : StableHLO_Enum<"ResultAccuracyMode",
    ["DEFAULT", "HIGHEST", "TOLERANCE"]>;
def StableHLO_RngAlgorithm : StableHLO_Enum<"RngAlgorithm",
    ["DEFAULT", "THREE_FRY", "PHILOX"]>;
def StableHLO_RngDistribution : StableHLO_Enum<"RngDistribution",
    ["UNIFORM", "NORMAL"]>;
def StableHLO_Transpose : StableHLO_Enum<"Transpose",
    ["TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"]>;

def StableHLO_ComparisonDirectionAttr : EnumAttr<Stablehlo_Dialect,
    StableHLO_ComparisonDirection, "comparison_direction">;
def StableHLO_ComparisonTypeAttr : EnumAttr<Stablehlo_Dialect,
    StableHLO_ComparisonType, "comparison_type">;
def StableHLO_FftTypeAttr : EnumAttr<Stablehlo_Dialect,
    StableHLO_FftType, "fft_type">;
def StableHLO_PrecisionAttr : EnumAttr<Stablehlo_Dialect,
    StableHLO_Precision, "precision">;
def StableHLO_ResultAccuracyModeAttr : EnumAttr<Stablehlo_Dialect,
    StableHLO_ResultAccuracyMode, "result_accuracy_mode"> {
  let assemblyFormat = "`<` $value `>`";
}
def StableHLO_RngAlgorithmAttr : EnumAttr<Stablehlo_Dialect,
    StableHLO_RngAlgorithm, "rng_algorithm">;
def StableHLO_RngDistributionAttr : EnumAttr<Stablehlo_Dialect,
    StableHLO_RngDistribution, "rng_distribution">;
def StableHLO_TransposeAttr : EnumAttr<Stablehlo_Dialect,
    StableHLO_Transpose, "transpose">;

def StableHLO_PrecisionConfigAttr : OptionalAttr<
    TypedArrayAttrBase<StableHLO_PrecisionAttr, "array of precisions">>;

class StableHLO_Attr<string name, string keyword, string text>
    : AttrDef<Stablehlo_Dialect, name> {
  let mnemonic = keyword;
  let summary = text;
}

def StableHLO_Dims : ArrayRefParameter<"int64_t">;

let hasCustomAssemblyFormat = 1 in {
def StableHLO_ConvDimensionNumbers : StableHLO_Attr<"ConvDimensionNumbers",
    "conv", "the layouts of a convolution"> {
  let parameters = (ins
    "int64_t":$inputBatchDimension,
    "int64_t":$inputFeatureDimension,
    StableHLO_Dims:$inputSpatialDimensions,
    "int64_t":$kernelInputFeatureDimension,
    "int64_t":$kernelOutputFeatureDimension,
    StableHLO_Dims:$kernelSpatialDimensions,
    "int64_t":$outputBatchDimension,
    "int64_t":$outputFeatureDimension,
    StableHLO_Dims:$outputSpatialDimensions);
}

def StableHLO_DotDimensionNumbers : StableHLO_Attr<"DotDimensionNumbers",
    "dot", "the dimensions of a general product"> {
  let parameters = (ins
    StableHLO_Dims:$lhsBatchingDimensions,
    StableHLO_Dims:$rhsBatchingDimensions,
    StableHLO_Dims:$lhsContractingDimensions,
    StableHLO_Dims:$rhsContractingDimensions);
}

def StableHLO_GatherDimensionNumbers : StableHLO_Attr<"GatherDimensionNumbers",
    "gather", "the dimensions of a gather"> {
  let parameters = (ins
    StableHLO_Dims:$offsetDims,
    StableHLO_Dims:$collapsedSliceDims,
    StableHLO_Dims:$operandBatchingDims,
    StableHLO_Dims:$startIndicesBatchingDims,
    StableHLO_Dims:$startIndexMap,
    "int64_t":$indexVectorDim);
}

def StableHLO_ScatterDimensionNumbers : StableHLO_Attr<
    "ScatterDimensionNumbers", "scatter", "the dimensions of a scatter"> {
  let parameters = (ins
    StableHLO_Dims:$updateWindowDims,
    StableHLO_Dims:$insertedWindowDims,
    StableHLO_Dims:$inputBatchingDims,
    StableHLO_Dims:$scatterIndicesBatchingDims,
    StableHLO_Dims:$scatterDimsToOperandDims,
    "int64_t":$indexVectorDim);
}

def StableHLO_OutputOperandAlias : StableHLO_Attr<"OutputOperandAlias",
    "output_operand_alias", "a result that shares an operand's memory"> {
  let parameters = (ins
    StableHLO_Dims:$outputTupleIndices,
    "int64_t":$operandIndex,
    StableHLO_Dims:$operandTupleIndices);
}

def StableHLO_TypeExtensions : StableHLO_Attr<"TypeExtensions", "bounds",
    "upper bounds of a tensor's dynamic dimensions"> {
  let parameters = (ins StableHLO_Dims:$bounds);
}
} // let hasCustomAssemblyFormat

def StableHLO_ChannelHandle : StableHLO_Attr<"ChannelHandle", "channel_handle",
    "a channel between processes"> {
  let parameters = (ins "int64_t":$handle, "int64_t":$type);
  let assemblyFormat = "`<` struct(params) `>`";
}

def StableHLO_DotAlgorithm : StableHLO_Attr<"DotAlgorithm", "dot_algorithm",
    "the arithmetic of a product"> {
  let parameters = (ins
    "Type":$lhs_precision_type,
    "Type":$rhs_precision_type,
    "Type":$accumulation_type,
    "int64_t":$lhs_component_count,
    "int64_t":$rhs_component_count,
    "int64_t":$num_primitive_operations,
    "bool":$allow_imprecise_accumulation);
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
}

def StableHLO_Tolerance : AttrParameter<"::llvm::APFloat", "tolerance"> {
  let comparator = "$_lhs.bitwiseIsEqual($_rhs)";
}

def StableHLO_ResultAccuracy : StableHLO_Attr<"ResultAccuracy",
    "result_accuracy", "the accuracy asked of a function"> {
  let parameters = (ins StableHLO_Tolerance:$atol, StableHLO_Tolerance:$rtol,
                        "int64_t":$ulps, "ResultAccuracyModeAttr":$mode);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

#endif // SLUICE_DIALECTS_STABLEHLO_IR_STABLEHLOATTRS_TD

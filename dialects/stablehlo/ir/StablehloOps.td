//===- StablehloOps.td - The stablehlo ops -----------------*- tablegen -*-===//
//
// The StableHLO specification gives each op's meaning. Its constraints are in
// rules/, where one function both infers an op's result types and verifies it.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_STABLEHLOOPS_TD
#define SLUICE_DIALECTS_STABLEHLO_IR_STABLEHLOOPS_TD

include "dialects/stablehlo/ir/StablehloAttrs.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class HLO_Element<string predicate, string summary>
    : Type<CPred<"::mlir::stablehlo::" # predicate # "($_self)">, summary>;
def HLO_Int : HLO_Element<"isIntegerElement", "integer">;
def HLO_Complex : HLO_Element<"isComplexElement", "complex">;
def HLO_Quantized : HLO_Element<"isQuantizedElement", "quantized">;

def HLO_Tensor
    : RankedTensorOf<[I1, HLO_Int, AnyFloat, HLO_Complex, HLO_Quantized]>;
def HLO_NumberTensor
    : RankedTensorOf<[HLO_Int, AnyFloat, HLO_Complex, HLO_Quantized]>;
def HLO_SignedTensor : RankedTensorOf<
    [SignlessIntOfWidths<[2, 4, 8, 16, 32, 64]>, AnyFloat, HLO_Complex,
     HLO_Quantized]>;
def HLO_PredTensor : RankedTensorOf<[I1]>;
def HLO_IntTensor : RankedTensorOf<[HLO_Int]>;
def HLO_BitTensor : RankedTensorOf<[I1, HLO_Int]>;
def HLO_FpTensor : RankedTensorOf<[AnyFloat, HLO_Quantized]>;
def HLO_FpOrComplexTensor
    : RankedTensorOf<[AnyFloat, HLO_Complex, HLO_Quantized]>;
def HLO_QuantizedTensor : RankedTensorOf<[HLO_Quantized]>;
def HLO_ScalarIntTensor : 0DTensorOf<[HLO_Int]>;
def HLO_DimensionTensor : Type<
    And<[1DTensorOf<[Index, HLO_Int]>.predicate, HasStaticShapePred]>,
    "vector of integers with a static length", "::mlir::RankedTensorType">;
def HLO_TensorOrToken : AnyTypeOf<[HLO_Tensor, StableHLO_TokenType]>;
def HLO_Value : AnyTypeOf<[HLO_Tensor, StableHLO_TokenType, AnyTuple,
                           StableHLO_FutureType, AnyMemRef]>;

def HLO_Dimension : ConfinedAttr<I64Attr, [IntNonNegative]>;
def HLO_Count : ConfinedAttr<I64Attr, [IntPositive]>;
def HLO_Flag : DefaultValuedOptionalAttr<BoolAttr, "false">;
def HLO_OptionalDims : OptionalAttr<DenseI64ArrayAttr>;

class StableHLO_Op<string mnemonic, string text, list<Trait> traits = [Pure]>
    : Op<Stablehlo_Dialect, mnemonic, traits> {
  let summary = text;
  let hasVerifier = 1;
  code verifierDefinition = [{
    ::llvm::LogicalResult $cppClass::verify() { return verifyOp(*this); }
  }];
  let extraClassDefinition = verifierDefinition;

  // What comes before the attributes and the function type. An op with neither
  // this nor another format has the generic syntax.
  string syntax = "";
  let assemblyFormat = !if(!empty(syntax), ?,
      syntax # " attr-dict `:` functional-type(operands, results)");
}

defvar HLO_WithRegions = [RecursiveMemoryEffects, RecursivelySpeculatable];

include "dialects/stablehlo/ir/ops/Binary.td"
include "dialects/stablehlo/ir/ops/Communication.td"
include "dialects/stablehlo/ir/ops/ControlFlow.td"
include "dialects/stablehlo/ir/ops/Elementwise.td"
include "dialects/stablehlo/ir/ops/Movement.td"
include "dialects/stablehlo/ir/ops/Numerics.td"
include "dialects/stablehlo/ir/ops/Unary.td"

#endif // SLUICE_DIALECTS_STABLEHLO_IR_STABLEHLOOPS_TD

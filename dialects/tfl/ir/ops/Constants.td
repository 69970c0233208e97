//===- Constants.td - Constants and their encodings --------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_OPS_CONSTANTS_TD
#define SLUICE_DIALECTS_TFL_IR_OPS_CONSTANTS_TD

include "dialects/tfl/ir/TFLOpBase.td"

def TFL_TensorTypeAttr : TypeAttrOf<AnyTensor>;

def TFL_ConstOp : TFL_Op<"pseudo_const", "A constant", [ConstantLike, Pure]> {
  let description = [{
    Unlike that of `arith.constant`, the result type may say less than the
    value's, and the value may hold strings.
  }];
  let arguments = (ins ElementsAttr:$value);
  let results = (outs TFL_AnyTensor:$output);
  let builders = [OpBuilder<(ins "::mlir::ElementsAttr":$value), [{
    build($_builder, $_state, value.getType(), value);
  }]>];
  let hasFolder = 1;
}

def TFL_QConstOp : TFL_Op<"pseudo_qconst", "A quantized constant", [Pure]> {
  let description = "`value` holds the stored integers of the type `qtype`.";
  let arguments = (ins TFL_TensorTypeAttr:$qtype, ElementsAttr:$value);
  let results = (outs TFL_AnyTensor:$output);
}

class TFL_SparseConstBase<string mnemonic, string text, dag type = (ins)>
    : TFL_Op<mnemonic, text, [Pure]> {
  let arguments = !con(type, (ins TFL_SparsityParameterAttr:$s_param,
                                  ElementsAttr:$compressed_data));
  let results = (outs TFL_AnyTensor:$output);
}

def TFL_SparseConstOp : TFL_SparseConstBase<"pseudo_sparse_const",
    "A constant in compressed form">;
def TFL_SparseQConstOp : TFL_SparseConstBase<"pseudo_sparse_qconst",
    "A quantized constant in compressed form", (ins TFL_TensorTypeAttr:$qtype)>;

def TFL_NoValueOp : TFL_Op<"no_value", "Stands for an absent operand",
    [ConstantLike, Pure]> {
  let arguments = (ins UnitAttr:$value);
  let results = (outs NoneType:$none_val);
  let builders = [OpBuilder<(ins), [{
    build($_builder, $_state, $_builder.getNoneType(), true);
  }]>];
  let hasFolder = 1;
}

def TFL_DensifyOp : TFL_PureOp<"densify", "Expands a compressed constant"> {
  let arguments = (ins TFL_TensorOf<"F16 | F32 | I8 | QI8">:$input);
  let results = (outs TFL_TensorOf<"F16 | F32 | I8 | QI8">:$output);
}

def TFL_QuantizeOp : TFL_PureOp<"quantize",
    "Converts real or quantized values to the type `qtype`",
    [SameOperandsAndResultShape]> {
  let arguments = (ins TFL_TensorOf<"F32 | Quantized | QI4 | QI32">:$input,
                       TFL_TensorTypeAttr:$qtype);
  let results = (outs TFL_TensorOf<"Quantized | QI4 | QI32">:$output);
}

def TFL_DequantizeOp : TFL_PureOp<"dequantize",
    "Converts quantized or half-precision values to real ones"> {
  let arguments = (ins
      TFL_TensorOf<"F16 | I8 | UI8 | Quantized | QI2 | QI4">:$input);
  let results = (outs TFL_F32Tensor:$output);
}

def TFL_FakeQuantOp : TFL_PureOp<"fake_quant",
    "Rounds to the values that a quantization of [min, max] has",
    [TFL_Pointwise, SameOperandsAndResultShape]> {
  let arguments = (ins
      TFL_F32Tensor:$input, F32Attr:$min, F32Attr:$max,
      ConfinedAttr<I32Attr, [IntMinValue<2>, IntMaxValue<16>]>:$num_bits,
      BoolAttr:$narrow_range);
  let results = (outs TFL_F32Tensor:$output);
  let options = "FakeQuantOptions";
  let runtimeChecks = [TFL_Check<"the range is not narrow",
                                 "isFalse($_op, \"narrow_range\")">];
}

def TFL_NumericVerifyOp : TFL_Op<"NumericVerify",
    "The error of quantized values against real ones",
    [SameOperandsShape]> {
  let arguments = (ins TFL_AnyTensor:$input, TFL_AnyTensor:$ref,
                       DefaultValuedOptionalAttr<F32Attr, "0.1f">:$tolerance,
                       TFL_FlagAttr:$log_if_failed);
  let results = (outs TFL_F32Tensor:$output);
}

#endif // SLUICE_DIALECTS_TFL_IR_OPS_CONSTANTS_TD

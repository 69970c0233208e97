//===- Elementwise.td - Ops on each element ----------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_IR_OPS_ELEMENTWISE_TD
#define SLUICE_DIALECTS_STABLEHLO_IR_OPS_ELEMENTWISE_TD

// Written with one type if its operands and its result all have it.
class StableHLO_UniformOp<string mnemonic, string text, list<Trait> traits>
    : StableHLO_Op<mnemonic, text, !listconcat([Pure], traits)> {
  let hasCustomAssemblyFormat = 1;
  let extraClassDefinition = verifierDefinition # [{
    ParseResult $cppClass::parse(OpAsmParser &parser, OperationState &result) {
      return parseUniformOp(parser, result);
    }
    void $cppClass::print(OpAsmPrinter &printer) {
      printUniformOp(printer, *this);
    }
  }];
}

class StableHLO_MappingOp<string mnemonic, string text, Type from, Type to>
    : StableHLO_UniformOp<mnemonic, text, [Elementwise]> {
  let arguments = (ins from:$operand);
  let results = (outs to:$result);
}

class StableHLO_UnaryOp<string mnemonic, string text, Type type>
    : StableHLO_MappingOp<mnemonic, text, type, type> {
  let builders = [OpBuilder<(ins "Value":$operand), [{
    build($_builder, $_state, operand.getType(), operand);
  }]>];
}

class StableHLO_FunctionOp<string mnemonic, string text>
    : StableHLO_UnaryOp<mnemonic, text, HLO_FpOrComplexTensor> {
  let arguments = (ins HLO_FpOrComplexTensor:$operand,
      OptionalAttr<StableHLO_ResultAccuracy>:$result_accuracy);
  let builders = [
    OpBuilder<(ins "Value":$operand), [{
      build($_builder, $_state, operand.getType(), operand);
    }]>,
    OpBuilder<(ins "Type":$type, "Value":$operand), [{
      build($_builder, $_state, type, operand, ResultAccuracyAttr());
    }]>];
}

class StableHLO_BinaryOp<string mnemonic, string text, Type type,
                         list<Trait> traits = []>
    : StableHLO_UniformOp<mnemonic, text, !listconcat([Elementwise], traits)> {
  let arguments = (ins type:$lhs, type:$rhs);
  let results = (outs type:$result);
  let builders = [OpBuilder<(ins "Value":$lhs, "Value":$rhs), [{
    build($_builder, $_state, lhs.getType(), lhs, rhs);
  }]>];
}

def StableHLO_CbrtOp : StableHLO_FunctionOp<"cbrt",
    "Cube root">;
def StableHLO_CosineOp : StableHLO_FunctionOp<"cosine",
    "Cosine">;
def StableHLO_ExpOp : StableHLO_FunctionOp<"exponential",
    "Exponential">;
def StableHLO_Expm1Op : StableHLO_FunctionOp<"exponential_minus_one",
    "exp(x) - 1">;
def StableHLO_LogOp : StableHLO_FunctionOp<"log",
    "Natural logarithm">;
def StableHLO_Log1pOp : StableHLO_FunctionOp<"log_plus_one",
    "log(1 + x)">;
def StableHLO_LogisticOp : StableHLO_FunctionOp<"logistic",
    "1 / (1 + exp(-x))">;
def StableHLO_RsqrtOp : StableHLO_FunctionOp<"rsqrt",
    "Reciprocal square root">;
def StableHLO_SineOp : StableHLO_FunctionOp<"sine",
    "Sine">;
def StableHLO_SqrtOp : StableHLO_FunctionOp<"sqrt",
    "Square root">;
def StableHLO_TanOp : StableHLO_FunctionOp<"tan",
    "Tangent">;
def StableHLO_TanhOp : StableHLO_FunctionOp<"tanh",
    "Hyperbolic tangent">;

def StableHLO_AbsOp : StableHLO_UnaryOp<"abs",
    "Absolute value", HLO_SignedTensor>;
def StableHLO_CeilOp : StableHLO_UnaryOp<"ceil",
    "Rounds up", HLO_FpTensor>;
def StableHLO_ClzOp : StableHLO_UnaryOp<"count_leading_zeros",
    "Counts leading zero bits", HLO_IntTensor>;
def StableHLO_FloorOp : StableHLO_UnaryOp<"floor",
    "Rounds down", HLO_FpTensor>;
def StableHLO_NegOp : StableHLO_UnaryOp<"negate",
    "Negation", HLO_NumberTensor>;
def StableHLO_NotOp : StableHLO_UnaryOp<"not",
    "Logical or bitwise not", HLO_BitTensor>;
def StableHLO_PopulationCountOp : StableHLO_UnaryOp<"popcnt",
    "Counts set bits", HLO_IntTensor>;
def StableHLO_RoundOp : StableHLO_UnaryOp<"round_nearest_afz",
    "Rounds, ties away from zero", HLO_FpTensor>;
def StableHLO_RoundNearestEvenOp : StableHLO_UnaryOp<"round_nearest_even",
    "Rounds, ties to even", HLO_FpTensor>;
def StableHLO_SignOp : StableHLO_UnaryOp<"sign",
    "Sign", HLO_SignedTensor>;

def StableHLO_ConvertOp : StableHLO_MappingOp<"convert",
    "Converts the elements", HLO_Tensor, HLO_Tensor>;
def StableHLO_ImagOp : StableHLO_MappingOp<"imag",
    "Imaginary part", HLO_FpOrComplexTensor, HLO_FpTensor>;
def StableHLO_IsFiniteOp : StableHLO_MappingOp<"is_finite",
    "Neither infinite nor NaN", HLO_FpTensor, HLO_PredTensor>;
def StableHLO_RealOp : StableHLO_MappingOp<"real",
    "Real part", HLO_FpOrComplexTensor, HLO_FpTensor>;
def StableHLO_UniformDequantizeOp : StableHLO_MappingOp<"uniform_dequantize",
    "Dequantizes", HLO_QuantizedTensor, HLO_FpTensor>;
def StableHLO_UniformQuantizeOp : StableHLO_MappingOp<"uniform_quantize",
    "Quantizes or requantizes", HLO_FpTensor, HLO_QuantizedTensor>;

def StableHLO_AddOp : StableHLO_BinaryOp<"add",
    "Sum", HLO_Tensor, [Commutative]>;
def StableHLO_AndOp : StableHLO_BinaryOp<"and",
    "Logical or bitwise and", HLO_BitTensor, [Commutative]>;
def StableHLO_Atan2Op : StableHLO_BinaryOp<"atan2",
    "Arc tangent of lhs / rhs", HLO_FpOrComplexTensor>;
def StableHLO_DivOp : StableHLO_BinaryOp<"divide",
    "Quotient", HLO_NumberTensor>;
def StableHLO_MaxOp : StableHLO_BinaryOp<"maximum",
    "Maximum", HLO_Tensor, [Commutative]>;
def StableHLO_MinOp : StableHLO_BinaryOp<"minimum",
    "Minimum", HLO_Tensor, [Commutative]>;
def StableHLO_MulOp : StableHLO_BinaryOp<"multiply",
    "Product", HLO_Tensor, [Commutative]>;
def StableHLO_OrOp : StableHLO_BinaryOp<"or",
    "Logical or bitwise or", HLO_BitTensor, [Commutative]>;
def StableHLO_PowOp : StableHLO_BinaryOp<"power",
    "Power", HLO_NumberTensor>;
def StableHLO_RemOp : StableHLO_BinaryOp<"remainder",
    "Remainder, with the sign of lhs", HLO_NumberTensor>;
def StableHLO_ShiftLeftOp : StableHLO_BinaryOp<"shift_left",
    "Left shift", HLO_IntTensor>;
def StableHLO_ShiftRightArithmeticOp : StableHLO_BinaryOp<"shift_right_arithmetic",
    "Right shift that repeats the top bit", HLO_IntTensor>;
def StableHLO_ShiftRightLogicalOp : StableHLO_BinaryOp<"shift_right_logical",
    "Right shift that fills with zeros", HLO_IntTensor>;
def StableHLO_SubtractOp : StableHLO_BinaryOp<"subtract",
    "Difference", HLO_NumberTensor>;
def StableHLO_XorOp : StableHLO_BinaryOp<"xor",
    "Logical or bitwise exclusive or", HLO_BitTensor, [Commutative]>;

def StableHLO_ClampOp : StableHLO_UniformOp<"clamp",
    "Limits to a range",
    []> {
  let arguments = (ins HLO_Tensor:$min, HLO_Tensor:$operand, HLO_Tensor:$max);
  let results = (outs HLO_Tensor:$result);
}

def StableHLO_CompareOp : StableHLO_Op<"compare",
    "Comparison",
    [Pure, Elementwise]> {
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs,
      StableHLO_ComparisonDirectionAttr:$comparison_direction,
      OptionalAttr<StableHLO_ComparisonTypeAttr>:$compare_type);
  let results = (outs HLO_PredTensor:$result);
  let syntax = "$comparison_direction `,` $lhs `,` $rhs (`,` $compare_type^)?";
  let builders = [OpBuilder<(ins "Value":$lhs, "Value":$rhs,
                                 "ComparisonDirection":$direction), [{
    build($_builder, $_state,
          cast<ShapedType>(lhs.getType()).clone($_builder.getI1Type()), lhs,
          rhs, direction, ComparisonTypeAttr());
  }]>];
}

def StableHLO_ComplexOp : StableHLO_Op<"complex",
    "Makes complex numbers",
    [Pure, Elementwise]> {
  let arguments = (ins RankedTensorOf<[F32, F64]>:$lhs,
      RankedTensorOf<[F32, F64]>:$rhs);
  let results = (outs RankedTensorOf<[HLO_Complex]>:$result);
  let assemblyFormat = [{
    operands attr-dict `:`
    custom<ComplexTypes>(type($lhs), type($rhs), type($result))
  }];
}

def StableHLO_ReducePrecisionOp : StableHLO_Op<"reduce_precision",
    "Rounds to a narrower format"> {
  let arguments = (ins HLO_FpTensor:$operand,
      ConfinedAttr<I32Attr, [IntPositive]>:$exponent_bits,
      ConfinedAttr<I32Attr, [IntNonNegative]>:$mantissa_bits);
  let results = (outs HLO_FpTensor:$output);
  let assemblyFormat = [{
    $operand `,` `format` `=` custom<Format>($exponent_bits, $mantissa_bits)
    attr-dict `:` custom<UnaryTypes>(type($operand), type($output))
  }];
}

def StableHLO_SelectOp : StableHLO_Op<"select",
    "Chooses between two tensors"> {
  let arguments = (ins HLO_PredTensor:$pred, HLO_Tensor:$on_true,
      HLO_Tensor:$on_false);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = [{
    operands attr-dict `:` custom<SelectTypes>(type($pred), type($on_true),
                                               type($on_false), type($result))
  }];
  let builders = [
    OpBuilder<(ins "Value":$pred, "Value":$onTrue, "Value":$onFalse), [{
      build($_builder, $_state, onTrue.getType(), pred, onTrue, onFalse);
    }]>];
}

#endif // SLUICE_DIALECTS_STABLEHLO_IR_OPS_ELEMENTWISE_TD

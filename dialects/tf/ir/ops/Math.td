//===- Math.td - Arithmetic, logic and reductions ----------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TF_IR_OPS_MATH_TD
#define SLUICE_DIALECTS_TF_IR_OPS_MATH_TD

include "dialects/interfaces/Broadcasting.td"
include "dialects/tf/ir/TFBase.td"
include "dialects/tf/ir/generated/OpSignatures.td"

// The builders of these classes infer the result's type.

class TF_UnaryOp<string mnemonic, string opSummary, list<Trait> traits = []>
    : TF_PureOp<mnemonic, opSummary,
                [TF_SameType, TF_CwiseUnary, TF_LayoutAgnostic] # traits> {
  let builders = [OpBuilder<(ins "::mlir::Value":$x), [{
    $_state.addOperands(x);
    $_state.addTypes(::mlir::tf_type::dropRef(x.getType()));
  }]>];
}

class TF_BroadcastingOp<string mnemonic, string opSummary, string resultElementType,
                        list<Trait> traits>
    : TF_Op<mnemonic, opSummary, [TF_CwiseBinary] # traits> {
  let builders = [OpBuilder<(ins "::mlir::Value":$x, "::mlir::Value":$y),
    "$_state.addOperands({x, y});\n"
    # "$_state.addTypes(getBroadcastType(x, y, " # resultElementType # "));">];
}

class TF_BinaryOp<string mnemonic, string opSummary, list<Trait> traits = []>
    : TF_BroadcastingOp<mnemonic, opSummary, "nullptr",
                        [Pure, BroadcastsOperands, TF_SameElementType] # traits>;

// An integer division by zero is an error, so it must not run speculatively.
class TF_DivisionOp<string mnemonic, string opSummary>
    : TF_BroadcastingOp<mnemonic, opSummary, "nullptr",
                        [ConditionallySpeculatable, NoMemoryEffect, BroadcastsOperands,
                         TF_SameElementType]> {
  let extraClassDeclaration = [{
    ::mlir::Speculation::Speculatability getSpeculatability() {
      return getType().getElementType().isInteger() ? ::mlir::Speculation::NotSpeculatable
                                                    : ::mlir::Speculation::Speculatable;
    }
  }];
}

class TF_ComparisonOp<string mnemonic, string opSummary,
                      list<Trait> traits = [BroadcastsOperands]>
    : TF_BroadcastingOp<mnemonic, opSummary, "$_builder.getI1Type()", [Pure] # traits>;

//===----------------------------------------------------------------------===//
// Elementwise, of one operand
//===----------------------------------------------------------------------===//

def TF_AbsOp : TF_UnaryOp<"Abs", "Absolute value", [TF_Idempotent]>;
def TF_AcosOp : TF_UnaryOp<"Acos", "Arc cosine">;
def TF_AcoshOp : TF_UnaryOp<"Acosh", "Inverse hyperbolic cosine">;
def TF_AsinOp : TF_UnaryOp<"Asin", "Arc sine">;
def TF_AsinhOp : TF_UnaryOp<"Asinh", "Inverse hyperbolic sine">;
def TF_AtanOp : TF_UnaryOp<"Atan", "Arc tangent">;
def TF_AtanhOp : TF_UnaryOp<"Atanh", "Inverse hyperbolic tangent">;
def TF_BesselI0eOp : TF_UnaryOp<"BesselI0e", "Scaled modified Bessel function of order 0">;
def TF_BesselI1eOp : TF_UnaryOp<"BesselI1e", "Scaled modified Bessel function of order 1">;
def TF_CeilOp : TF_UnaryOp<"Ceil", "Rounds up", [TF_Idempotent]>;
def TF_ConjOp : TF_UnaryOp<"Conj", "Complex conjugate", [TF_Involution]>;
def TF_CosOp : TF_UnaryOp<"Cos", "Cosine">;
def TF_CoshOp : TF_UnaryOp<"Cosh", "Hyperbolic cosine">;
def TF_DigammaOp : TF_UnaryOp<"Digamma", "Derivative of the log-gamma function">;
def TF_EluOp : TF_UnaryOp<"Elu", "Exponential linear unit">;
def TF_ErfOp : TF_UnaryOp<"Erf", "Error function">;
def TF_ErfcOp : TF_UnaryOp<"Erfc", "Complementary error function">;
def TF_ErfinvOp : TF_UnaryOp<"Erfinv", "Inverse of the error function">;
def TF_ExpOp : TF_UnaryOp<"Exp", "e to the power x">;
def TF_Expm1Op : TF_UnaryOp<"Expm1", "e to the power x, minus one">;
def TF_FloorOp : TF_UnaryOp<"Floor", "Rounds down", [TF_Idempotent]>;
def TF_InvOp : TF_UnaryOp<"Inv", "One over x, by its older name">;
def TF_InvertOp : TF_UnaryOp<"Invert", "Flips every bit", [TF_Involution]>;
def TF_LeakyReluOp : TF_UnaryOp<"LeakyRelu", "x if positive, else alpha times x">, TF_Folded;
def TF_LgammaOp : TF_UnaryOp<"Lgamma", "Logarithm of the gamma function's magnitude">;
def TF_LogOp : TF_UnaryOp<"Log", "Natural logarithm">;
def TF_Log1pOp : TF_UnaryOp<"Log1p", "Natural logarithm of one plus x">;
def TF_LogicalNotOp : TF_UnaryOp<"LogicalNot", "Boolean negation", [TF_Involution]>;
def TF_NdtriOp : TF_UnaryOp<"Ndtri", "Inverse of the normal distribution function">;
def TF_NegOp : TF_UnaryOp<"Neg", "Negation", [TF_Involution]>;
def TF_OnesLikeOp : TF_UnaryOp<"OnesLike", "Ones, in the operand's shape", [TF_Idempotent]>;
def TF_ReciprocalOp : TF_UnaryOp<"Reciprocal", "One over x">, TF_Folded;
def TF_ReluOp : TF_UnaryOp<"Relu", "The greater of x and zero", [TF_Idempotent]>;
def TF_Relu6Op : TF_UnaryOp<"Relu6", "x, clamped to [0, 6]", [TF_Idempotent]>;
def TF_RintOp : TF_UnaryOp<"Rint", "Rounds a float, halves to even", [TF_Idempotent]>;
def TF_RoundOp : TF_UnaryOp<"Round", "Rounds, halves to even", [TF_Idempotent]>;
def TF_RsqrtOp : TF_UnaryOp<"Rsqrt", "One over the square root">;
def TF_SeluOp : TF_UnaryOp<"Selu", "Scaled exponential linear unit">;
def TF_SigmoidOp : TF_UnaryOp<"Sigmoid", "Logistic function">;
def TF_SignOp : TF_UnaryOp<"Sign", "-1, 0 or 1", [TF_Idempotent]>;
def TF_SinOp : TF_UnaryOp<"Sin", "Sine">;
def TF_SinhOp : TF_UnaryOp<"Sinh", "Hyperbolic sine">;
def TF_SoftplusOp : TF_UnaryOp<"Softplus", "Logarithm of one plus e to the power x">;
def TF_SoftsignOp : TF_UnaryOp<"Softsign", "x over one plus its magnitude">;
def TF_SqrtOp : TF_UnaryOp<"Sqrt", "Square root">;
def TF_SquareOp : TF_UnaryOp<"Square", "x times x">;
def TF_TanOp : TF_UnaryOp<"Tan", "Tangent">;
def TF_TanhOp : TF_UnaryOp<"Tanh", "Hyperbolic tangent">;
def TF_ZerosLikeOp : TF_UnaryOp<"ZerosLike", "Zeros, in the operand's shape", [TF_Idempotent]>;

def TF_AngleOp : TF_PureOp<"Angle", "Argument of a complex number", [SameOperandsAndResultShape]>;
def TF_BucketizeOp : TF_PureOp<"Bucketize", "Index of the interval that holds x",
    [SameOperandsAndResultShape]>;
def TF_CastOp : TF_PureOp<"Cast", "Converts the element type",
    [SameOperandsAndResultShape]>, TF_Folded;
def TF_ComplexAbsOp : TF_PureOp<"ComplexAbs", "Magnitude of a complex number",
    [SameOperandsAndResultShape]>;
def TF_ImagOp : TF_PureOp<"Imag", "Imaginary part", [SameOperandsAndResultShape]>;
def TF_IsFiniteOp : TF_PureOp<"IsFinite", "Whether x is neither infinite nor NaN",
    [SameOperandsAndResultShape]>;
def TF_IsInfOp : TF_PureOp<"IsInf", "Whether x is infinite", [SameOperandsAndResultShape]>;
def TF_IsNanOp : TF_PureOp<"IsNan", "Whether x is NaN", [SameOperandsAndResultShape]>;
def TF_PopulationCountOp : TF_PureOp<"PopulationCount", "Number of set bits",
    [SameOperandsAndResultShape]>;
def TF_RealOp : TF_PureOp<"Real", "Real part", [SameOperandsAndResultShape]>;

//===----------------------------------------------------------------------===//
// Elementwise, of several operands
//===----------------------------------------------------------------------===//

def TF_AddOp : TF_BinaryOp<"Add", "Sum, or concatenation of strings", [TF_LayoutAgnostic]>;
def TF_AddV2Op : TF_BinaryOp<"AddV2", "Sum", [Commutative, TF_LayoutAgnostic]>, TF_Folded;
def TF_Atan2Op : TF_BinaryOp<"Atan2", "Angle of the point (x, y), given y first">;
def TF_BitwiseAndOp : TF_BinaryOp<"BitwiseAnd", "Bitwise and", [Commutative]>;
def TF_BitwiseOrOp : TF_BinaryOp<"BitwiseOr", "Bitwise or", [Commutative]>;
def TF_BitwiseXorOp : TF_BinaryOp<"BitwiseXor", "Bitwise exclusive or", [Commutative]>;
def TF_DivNoNanOp : TF_BinaryOp<"DivNoNan", "Quotient, or zero where y is zero">;
def TF_IgammaOp : TF_BinaryOp<"Igamma", "Lower regularized incomplete gamma function">;
def TF_IgammacOp : TF_BinaryOp<"Igammac", "Upper regularized incomplete gamma function">;
def TF_LeftShiftOp : TF_BinaryOp<"LeftShift", "Shifts bits left">;
def TF_LogicalAndOp : TF_BinaryOp<"LogicalAnd", "Boolean and", [Commutative]>, TF_Folded;
def TF_LogicalOrOp : TF_BinaryOp<"LogicalOr", "Boolean or", [Commutative]>;
def TF_MaximumOp : TF_BinaryOp<"Maximum", "The greater operand">;
def TF_MinimumOp : TF_BinaryOp<"Minimum", "The lesser operand">;
def TF_MulOp : TF_BinaryOp<"Mul", "Product", [Commutative]>, TF_Folded;
def TF_MulNoNanOp : TF_BinaryOp<"MulNoNan", "Product, or zero where y is zero">;
def TF_NextAfterOp : TF_BinaryOp<"NextAfter", "The next float after x toward y">;
def TF_PolygammaOp : TF_BinaryOp<"Polygamma", "Derivatives of the digamma function">;
def TF_PowOp : TF_BinaryOp<"Pow", "x to the power y">, TF_Folded;
def TF_RealDivOp : TF_BinaryOp<"RealDiv", "Quotient of real numbers">, TF_Folded;
def TF_RightShiftOp : TF_BinaryOp<"RightShift", "Shifts bits right, keeping a sign">;
def TF_SquaredDifferenceOp : TF_BinaryOp<"SquaredDifference", "Square of x minus y", [Commutative]>;
def TF_SubOp : TF_BinaryOp<"Sub", "Difference">, TF_Folded;
def TF_XdivyOp : TF_BinaryOp<"Xdivy", "x over y, or zero where x is zero">;
def TF_Xlog1pyOp : TF_BinaryOp<"Xlog1py", "x times log(1 + y), or zero where x is zero">;
def TF_XlogyOp : TF_BinaryOp<"Xlogy", "x times log(y), or zero where x is zero">;
def TF_ZetaOp : TF_BinaryOp<"Zeta", "Hurwitz zeta function">;

def TF_DivOp : TF_DivisionOp<"Div", "Quotient; integers round toward zero">, TF_Folded;
def TF_FloorDivOp : TF_DivisionOp<"FloorDiv", "Quotient, rounded down">;
def TF_FloorModOp : TF_DivisionOp<"FloorMod", "Remainder with the divisor's sign">;
def TF_ModOp : TF_DivisionOp<"Mod", "Remainder with the dividend's sign">;
def TF_TruncateDivOp : TF_DivisionOp<"TruncateDiv", "Quotient, rounded toward zero">;
def TF_TruncateModOp : TF_DivisionOp<"TruncateMod", "Remainder of TruncateDiv">;

def TF_ApproximateEqualOp
    : TF_ComparisonOp<"ApproximateEqual", "Whether x and y differ by less than a tolerance">;
def TF_EqualOp : TF_ComparisonOp<"Equal", "Whether x equals y", [Commutative, TF_ChecksShapes]>;
def TF_GreaterOp : TF_ComparisonOp<"Greater", "Whether x is greater than y">;
def TF_GreaterEqualOp : TF_ComparisonOp<"GreaterEqual", "Whether x is at least y">;
def TF_LessOp : TF_ComparisonOp<"Less", "Whether x is less than y">;
def TF_LessEqualOp : TF_ComparisonOp<"LessEqual", "Whether x is at most y">;
def TF_NotEqualOp : TF_ComparisonOp<"NotEqual", "Whether x differs from y",
    [Commutative, TF_ChecksShapes]>;

def TF_AddNOp : TF_PureOp<"AddN", "Sum of tensors of one shape", [Commutative]>, TF_Folded;
def TF_ClipByValueOp : TF_PureOp<"ClipByValue", "Clamps between two bounds", [TF_SameElementType]>;
def TF_ComplexOp : TF_PureOp<"Complex", "Joins real and imaginary parts",
    [BroadcastsOperands]>;
def TF_SelectOp : TF_PureOp<"Select", "Chooses elements or rows by a condition",
    [TF_ChecksOperands]>;
def TF_SelectV2Op : TF_PureOp<"SelectV2", "Chooses elements by a condition, broadcasting",
    [BroadcastsOperands]>;

//===----------------------------------------------------------------------===//
// Gradients of elementwise ops
//===----------------------------------------------------------------------===//

def TF_EluGradOp : TF_PureOp<"EluGrad", "Gradient of Elu", [TF_SameType]>;
def TF_LeakyReluGradOp : TF_PureOp<"LeakyReluGrad", "Gradient of LeakyRelu", [TF_SameType]>;
def TF_ReciprocalGradOp : TF_PureOp<"ReciprocalGrad", "Gradient of Reciprocal", [TF_SameType]>;
def TF_Relu6GradOp : TF_PureOp<"Relu6Grad", "Gradient of Relu6", [TF_SameType]>;
def TF_ReluGradOp : TF_PureOp<"ReluGrad", "Gradient of Relu", [TF_SameType]>;
def TF_RsqrtGradOp : TF_PureOp<"RsqrtGrad", "Gradient of Rsqrt", [TF_SameType]>;
def TF_SeluGradOp : TF_PureOp<"SeluGrad", "Gradient of Selu", [TF_SameType]>;
def TF_SigmoidGradOp : TF_PureOp<"SigmoidGrad", "Gradient of Sigmoid", [TF_SameType]>;
def TF_SoftplusGradOp : TF_PureOp<"SoftplusGrad", "Gradient of Softplus", [TF_SameType]>;
def TF_SqrtGradOp : TF_PureOp<"SqrtGrad", "Gradient of Sqrt", [TF_SameType]>;
def TF_TanhGradOp : TF_PureOp<"TanhGrad", "Gradient of Tanh", [TF_SameType]>;

//===----------------------------------------------------------------------===//
// Reductions and scans
//===----------------------------------------------------------------------===//

def TF_AllOp : TF_PureOp<"All", "Boolean and along axes", [TF_ChecksOperands]>;
def TF_AnyOp : TF_PureOp<"Any", "Boolean or along axes", [TF_ChecksOperands]>;
def TF_ApproxTopKOp : TF_PureOp<"ApproxTopK", "Approximately the k best elements along an axis">;
def TF_ArgMaxOp : TF_PureOp<"ArgMax", "Index of the greatest element along an axis">;
def TF_ArgMinOp : TF_PureOp<"ArgMin", "Index of the least element along an axis">;
def TF_CumprodOp : TF_PureOp<"Cumprod", "Running product along an axis", [TF_ChecksOperands]>;
def TF_CumsumOp : TF_PureOp<"Cumsum", "Running sum along an axis", [TF_ChecksOperands]>;
def TF_CumulativeLogsumexpOp : TF_PureOp<"CumulativeLogsumexp", "Running log-sum-exp along an axis">;
def TF_L2LossOp : TF_PureOp<"L2Loss", "Half the sum of squares">;
def TF_MaxOp : TF_PureOp<"Max", "Greatest element along axes">;
def TF_MeanOp : TF_PureOp<"Mean", "Average along axes">;
def TF_MinOp : TF_PureOp<"Min", "Least element along axes">;
def TF_ProdOp : TF_PureOp<"Prod", "Product along axes">;
def TF_SegmentMaxOp : TF_PureOp<"SegmentMax", "Greatest row of each sorted segment">;
def TF_SegmentMeanOp : TF_PureOp<"SegmentMean", "Average row of each sorted segment">;
def TF_SegmentMinOp : TF_PureOp<"SegmentMin", "Least row of each sorted segment">;
def TF_SegmentProdOp : TF_PureOp<"SegmentProd", "Product of the rows of each sorted segment">;
def TF_SegmentSumOp : TF_PureOp<"SegmentSum", "Sum of the rows of each sorted segment">;
def TF_SumOp : TF_PureOp<"Sum", "Sum along axes">, TF_Folded;
def TF_TopKV2Op : TF_PureOp<"TopKV2", "The k greatest elements along the last axis",
    [TF_ChecksOperands]>;
def TF_UnsortedSegmentMaxOp : TF_PureOp<"UnsortedSegmentMax", "Greatest row of each segment",
    [TF_ChecksOperands]>;
def TF_UnsortedSegmentMinOp : TF_PureOp<"UnsortedSegmentMin", "Least row of each segment",
    [TF_ChecksOperands]>;
def TF_UnsortedSegmentProdOp : TF_PureOp<"UnsortedSegmentProd", "Product of the rows of each segment",
    [TF_ChecksOperands]>;
def TF_UnsortedSegmentSumOp : TF_PureOp<"UnsortedSegmentSum", "Sum of the rows of each segment",
    [TF_ChecksOperands]>;

//===----------------------------------------------------------------------===//
// Linear algebra and Fourier transforms
//===----------------------------------------------------------------------===//

def TF_BatchMatMulOp : TF_PureOp<"BatchMatMul", "Matrix products over equal batches",
    [TF_SameElementType, TF_ChecksShapes]>;
def TF_BatchMatMulV2Op : TF_PureOp<"BatchMatMulV2", "Matrix products over broadcast batches",
    [TF_SameElementType, TF_ChecksShapes]>;
def TF_BatchMatMulV3Op : TF_PureOp<"BatchMatMulV3", "Matrix products of mixed element types">;
def TF_CholeskyOp : TF_PureOp<"Cholesky", "Cholesky decomposition">;
def TF_EinsumOp : TF_PureOp<"Einsum", "Contraction in Einstein's notation">, TF_Verified;
def TF_FFTOp : TF_PureOp<"FFT", "Fourier transform of the last axis">;
def TF_FFT2DOp : TF_PureOp<"FFT2D", "Fourier transform of the last two axes">;
def TF_FFT3DOp : TF_PureOp<"FFT3D", "Fourier transform of the last three axes">;
def TF_IFFTOp : TF_PureOp<"IFFT", "Inverse of FFT">;
def TF_IFFT2DOp : TF_PureOp<"IFFT2D", "Inverse of FFT2D">;
def TF_IFFT3DOp : TF_PureOp<"IFFT3D", "Inverse of FFT3D">;
def TF_IRFFTOp : TF_PureOp<"IRFFT", "Inverse of RFFT">;
def TF_IRFFT2DOp : TF_PureOp<"IRFFT2D", "Inverse of RFFT2D">;
def TF_IRFFT3DOp : TF_PureOp<"IRFFT3D", "Inverse of RFFT3D">;
def TF_MatMulOp : TF_PureOp<"MatMul", "Matrix product", [TF_SameElementType]>;
def TF_MatrixInverseOp : TF_PureOp<"MatrixInverse", "Inverse of each matrix">;
def TF_QrOp : TF_PureOp<"Qr", "QR decomposition", [TF_ChecksOperands]>;
def TF_RFFTOp : TF_PureOp<"RFFT", "Fourier transform of a real last axis">;
def TF_RFFT2DOp : TF_PureOp<"RFFT2D", "Fourier transform of two real last axes">;
def TF_RFFT3DOp : TF_PureOp<"RFFT3D", "Fourier transform of three real last axes">;
def TF_SparseMatMulOp : TF_PureOp<"SparseMatMul", "Matrix product of mostly zero operands">;
def TF__FusedMatMulOp : TF_PureOp<"_FusedMatMul", "MatMul followed by a bias and an activation",
    [TF_SameElementType]>;

//===----------------------------------------------------------------------===//
// Random numbers
//===----------------------------------------------------------------------===//

def TF_MultinomialOp : TF_Op<"Multinomial", "Samples classes by their logits",
    [TF_CannotDuplicate]>;
def TF_RandomShuffleOp : TF_Op<"RandomShuffle", "Permutes rows at random", [TF_CannotDuplicate]>;
def TF_RandomStandardNormalOp : TF_Op<"RandomStandardNormal", "Normally distributed values",
    [TF_CannotDuplicate]>;
def TF_StatelessRandomUniformIntOp : TF_PureOp<"StatelessRandomUniformInt", "Uniform integers, from a seed",
    [TF_NoConstantFold]>;
def TF_StatelessTruncatedNormalOp : TF_PureOp<"StatelessTruncatedNormal", "Truncated normal values, from a seed",
    [TF_NoConstantFold]>;
def TF_StatelessTruncatedNormalV2Op : TF_PureOp<"StatelessTruncatedNormalV2", "Truncated normal values, from a key and a counter",
    [TF_NoConstantFold]>;
def TF_TruncatedNormalOp : TF_Op<"TruncatedNormal", "Normal values within two deviations",
    [TF_CannotDuplicate]>;
def TF_RandomUniformOp : TF_Op<"RandomUniform", "Uniform values in [0, 1)",
    [TF_CannotDuplicate, TF_OrderedBy<"RandomGenerator">, TF_ChecksOperands]>;
def TF_RandomUniformIntOp : TF_Op<"RandomUniformInt", "Uniform integers in a range",
    [TF_CannotDuplicate, TF_OrderedBy<"RandomGenerator">]>;
def TF_StatelessRandomGetKeyCounterOp : TF_PureOp<"StatelessRandomGetKeyCounter", "Key and counter for a seed",
    [TF_NoConstantFold]>;
def TF_StatelessRandomNormalOp : TF_PureOp<"StatelessRandomNormal", "Normal values, from a seed",
    [TF_NoConstantFold]>;
def TF_StatelessRandomNormalV2Op : TF_PureOp<"StatelessRandomNormalV2", "Normal values, from a key and a counter",
    [TF_NoConstantFold]>;
def TF_StatelessRandomUniformOp : TF_PureOp<"StatelessRandomUniform", "Uniform values, from a seed",
    [TF_NoConstantFold]>;
def TF_StatelessRandomUniformV2Op : TF_PureOp<"StatelessRandomUniformV2", "Uniform values, from a key and a counter",
    [TF_NoConstantFold]>;

#endif // SLUICE_DIALECTS_TF_IR_OPS_MATH_TD

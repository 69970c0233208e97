//===- Elementwise.td - Ops on single elements -------------*- tablegen -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_OPS_ELEMENTWISE_TD
#define SLUICE_DIALECTS_TFL_IR_OPS_ELEMENTWISE_TD

include "dialects/interfaces/Broadcasting.td"
include "dialects/tfl/ir/TFLOpBase.td"

//===----------------------------------------------------------------------===//
// One operand
//===----------------------------------------------------------------------===//

class TFL_UnaryOp<string mnemonic, string text, string set,
                  list<Trait> traits = []>
    : TFL_PureOp<mnemonic, text,
                 traits # [TFL_Pointwise, SameOperandsAndResultShape]> {
  let arguments = (ins TFL_TensorOf<set>:$x);
  let results = (outs TFL_TensorOf<set>:$y);
  let runtimeChecks = [TFL_ResultElements<0>];
}

def TFL_AbsOp : TFL_UnaryOp<"abs", "Absolute value",
    "F32 | I16 | I32 | QI8 | QI16">;
def TFL_CeilOp : TFL_UnaryOp<"ceil", "Rounds up", "F32 | QI8">;
def TFL_CosOp : TFL_UnaryOp<"cos", "Cosine", "F32">;
def TFL_EluOp : TFL_UnaryOp<"elu", "`x` if positive, else `exp(x) - 1`",
    "F32 | I8 | QI8">;
def TFL_ExpOp : TFL_UnaryOp<"exp", "Natural exponential", "F32 | QI8 | QI16">;
def TFL_FloorOp : TFL_UnaryOp<"floor", "Rounds down", "F32">;
def TFL_HardSwishOp : TFL_UnaryOp<"hard_swish", "`x * relu6(x + 3) / 6`",
    "F32 | QI8 | QUI8">;
def TFL_LogOp : TFL_UnaryOp<"log", "Natural logarithm", "F32 | QI8">;
def TFL_LogicalNotOp : TFL_UnaryOp<"logical_not", "Logical negation", "I1">;
def TFL_LogisticOp : TFL_UnaryOp<"logistic", "`1 / (1 + exp(-x))`",
    "F32 | Quantized">;
def TFL_NegOp : TFL_UnaryOp<"neg", "Negation", "F32 | I32 | I64">;
def TFL_Relu0To1Op : TFL_UnaryOp<"relu_0_to_1", "Clamps to [0, 1]",
    "F32 | QI8 | QUI8">;
def TFL_Relu1Op : TFL_UnaryOp<"relu_n1_to_1", "Clamps to [-1, 1]",
    "F32 | QI8 | QUI8">;
def TFL_Relu6Op : TFL_UnaryOp<"relu6", "Clamps to [0, 6]",
    "F32 | QI8 | QUI8 | QI16">;
def TFL_ReluOp : TFL_UnaryOp<"relu", "`max(x, 0)`", "F32 | QI8 | QUI8 | QI16">;
def TFL_RoundOp : TFL_UnaryOp<"round", "Rounds halves to even", "F32">;
def TFL_RsqrtOp : TFL_UnaryOp<"rsqrt", "`1 / sqrt(x)`", "F32 | QI8 | QI16">;
def TFL_SignOp : TFL_UnaryOp<"sign", "-1, 0 or 1", "F32 | F64 | I32">;
def TFL_SinOp : TFL_UnaryOp<"sin", "Sine", "F32">;
def TFL_SqrtOp : TFL_UnaryOp<"sqrt", "Square root", "F32 | QI8 | QI16">;
def TFL_SquareOp : TFL_UnaryOp<"square", "`x * x`", "F32">;
def TFL_TanhOp : TFL_UnaryOp<"tanh", "Hyperbolic tangent", "F32 | Quantized">;
def TFL_ZerosLikeOp : TFL_UnaryOp<"zeros_like", "Zeros in the shape of `x`",
    "F32 | I32 | I64">;

def TFL_GeluOp : TFL_UnaryOp<"gelu", "Gaussian error linear unit",
    "F32 | QI8 | QUI8"> {
  let arguments = (ins TFL_TensorOf<"F32 | QI8 | QUI8">:$input,
                       TFL_FlagAttr:$approximate);
  let options = "GeluOptions";
}

def TFL_LeakyReluOp : TFL_UnaryOp<"leaky_relu",
    "`x` if positive, else `alpha * x`", "F32 | Quantized"> {
  let arguments = (ins TFL_TensorOf<"F32 | Quantized">:$input, F32Attr:$alpha);
  let options = "LeakyReluOptions";
}

class TFL_ConversionOp<string mnemonic, string text, string from, string to>
    : TFL_PureOp<mnemonic, text, [TFL_Pointwise, SameOperandsAndResultShape]> {
  let arguments = (ins TFL_TensorOf<from>:$input);
  let results = (outs TFL_TensorOf<to>:$output);
}

def TFL_ComplexAbsOp : TFL_ConversionOp<"complex_abs",
    "Magnitude of a complex number", "C64 | C128", "F32 | F64">;
def TFL_ImagOp : TFL_ConversionOp<"imag", "Imaginary part", "C64 | C128",
    "F32 | F64">;
def TFL_RealOp : TFL_ConversionOp<"real", "Real part", "C64 | C128",
    "F32 | F64">;

defvar castable = "F16 | BF16 | F32 | F64 | I1 | I4 | I8 | I16 | I32 | I64 | " #
                  "UI8 | UI16 | UI32 | TFQuint8 | C64";
def TFL_CastOp : TFL_ConversionOp<"cast", "Converts the element type", castable,
    castable> {
  let hasFolder = 1;
}

def TFL_BucketizeOp : TFL_ConversionOp<"bucketize",
    "How many of the sorted `boundaries` each element reaches", "", "I32"> {
  let arguments = (ins TFL_TensorOf<"F32 | F64 | I32 | I64">:$input,
                       F32ArrayAttr:$boundaries);
  let options = "BucketizeOptions";
}

def TFL_BitcastOp : TFL_PureOp<"bitcast",
    "Reads the same bytes as another element type"> {
  let arguments = (ins TFL_AnyTensor:$input);
  let results = (outs TFL_AnyTensor:$output);
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// Two operands
//===----------------------------------------------------------------------===//

class TFL_BinaryOp<string mnemonic, string text, string set,
                   list<Trait> traits = [], int maxRank = 4>
    : TFL_PureOp<mnemonic, text,
                 traits # [TFL_Pointwise, BroadcastsOperands]> {
  let arguments = (ins TFL_TensorOf<set>:$lhs, TFL_TensorOf<set>:$rhs);
  let results = (outs TFL_TensorOf<set>:$output);
  let runtimeChecks = [TFL_AllSameElements, TFL_BroadcastRank<maxRank>];
}

class TFL_ArithmeticOp<string mnemonic, string text, string set, string table,
                       list<Trait> traits = [], int maxRank = 6>
    : TFL_BinaryOp<mnemonic, text, set, traits> {
  let arguments = (ins TFL_TensorOf<set>:$lhs, TFL_TensorOf<set>:$rhs,
                       TFL_ActivationAttr:$fused_activation_function);
  let options = table;
  let runtimeChecks = [
    TFL_SameElements<0, 1>, TFL_BroadcastRank<maxRank>,
    TFL_Check<"the result type suits the operands",
              "arithmeticResultType($_op)">];
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
}

def TFL_AddOp : TFL_ArithmeticOp<"add", "Sum",
    "F32 | I16 | I32 | I64 | QI8 | QUI8 | QI16", "AddOptions", [Commutative]>;
def TFL_SubOp : TFL_ArithmeticOp<"sub", "Difference",
    "F32 | I32 | I64 | QI8 | QUI8 | QI16", "SubOptions">;
def TFL_MulOp : TFL_ArithmeticOp<"mul", "Product",
    "F32 | I16 | I32 | I64 | UI32 | C64 | QI8 | QUI8 | QI16", "MulOptions",
    [Commutative]>;
def TFL_DivOp : TFL_ArithmeticOp<"div", "Quotient; integers round towards zero",
    "F32 | I32 | QI8 | QUI8 | QI16", "DivOptions", [], 5>;

let hasCustomAssemblyFormat = 1 in {
def TFL_FloorDivOp : TFL_BinaryOp<"floor_div", "Quotient, rounded down",
    "F32 | I8 | I16 | I32">;
def TFL_LogicalAndOp : TFL_BinaryOp<"logical_and", "Conjunction", "I1">;
def TFL_LogicalOrOp : TFL_BinaryOp<"logical_or", "Disjunction", "I1">;
def TFL_PowOp : TFL_BinaryOp<"pow", "Power", "F32 | I32">;
def TFL_SquaredDifferenceOp : TFL_BinaryOp<"squared_difference",
    "`(lhs - rhs)^2`", "F32 | I32 | QI8">;
}

let hasFolder = 1 in {
def TFL_MaximumOp : TFL_BinaryOp<"maximum", "The greater operand",
    "F32 | I32 | I64 | QI8 | QUI8 | QI16", [Commutative], 5>;
def TFL_MinimumOp : TFL_BinaryOp<"minimum", "The lesser operand",
    "F32 | I32 | I64 | QI8 | QUI8 | QI16", [Commutative], 5>;
}

def TFL_Atan2Op : TFL_BinaryOp<"atan2", "The angle of the point (`rhs`, `lhs`)",
    "F32 | F64", [], 0>;
def TFL_BitwiseXorOp : TFL_BinaryOp<"bitwise_xor", "Exclusive or of the bits",
    "I8 | I16 | I32 | UI8 | UI16 | UI32", [Commutative]>;
def TFL_FloorModOp : TFL_BinaryOp<"floor_mod",
    "Remainder with the sign of the divisor", "F32 | I8 | I16 | I32 | I64">;
def TFL_RightShiftOp : TFL_BinaryOp<"right_shift", "Shifts bits to the right",
    "I8 | I16 | I32 | UI8 | UI16 | UI32">;

class TFL_ComparisonOp<string mnemonic, string text, string set,
                       list<Trait> traits = []>
    : TFL_BinaryOp<mnemonic, text, set, traits> {
  let results = (outs TFL_BoolTensor:$output);
  let runtimeChecks = [TFL_SameElements<0, 1>, TFL_BroadcastRank<4>];
}

defvar ordered = "F32 | I16 | I32 | I64 | QI8 | QUI8 | TFQuint8";
defvar comparable = ordered # " | I1 | UI8 | String";
def TFL_EqualOp : TFL_ComparisonOp<"equal", "`lhs == rhs`", comparable,
    [Commutative]>;
let hasCustomAssemblyFormat = 1 in {
def TFL_NotEqualOp : TFL_ComparisonOp<"not_equal", "`lhs != rhs`", comparable,
    [Commutative]>;
def TFL_GreaterOp : TFL_ComparisonOp<"greater", "`lhs > rhs`", ordered>;
def TFL_GreaterEqualOp : TFL_ComparisonOp<"greater_equal", "`lhs >= rhs`",
    ordered>;
def TFL_LessOp : TFL_ComparisonOp<"less", "`lhs < rhs`", ordered>;
def TFL_LessEqualOp : TFL_ComparisonOp<"less_equal", "`lhs <= rhs`", ordered>;
}

def TFL_PReluOp : TFL_PureOp<"prelu",
    "`input` if positive, else `alpha * input`", [BroadcastsOperands]> {
  defvar set = "F32 | QI8 | QUI8 | TFQuint8";
  let arguments = (ins TFL_TensorOf<set>:$input, TFL_TensorOf<set>:$alpha);
  let results = (outs TFL_TensorOf<set>:$output);
  let runtimeChecks = [
    TFL_AllSameElements, TFL_BroadcastRank<4>,
    TFL_Check<"alpha is shared by the whole batch, and the result has the " #
              "shape of the input", "preluShapes($_op)">];
}

//===----------------------------------------------------------------------===//
// More operands
//===----------------------------------------------------------------------===//

def TFL_AddNOp : TFL_PureOp<"add_n", "Sum of tensors of one shape",
    [Commutative]> {
  let arguments = (ins TFL_VariadicOf<"F32 | I32">:$inputs);
  let results = (outs TFL_TensorOf<"F32 | I32">:$sum);
  let runtimeChecks = [TFL_AllSameElements];
}

class TFL_SelectionOp<string mnemonic, string text, list<Trait> traits = []>
    : TFL_PureOp<mnemonic, text, traits # [TFL_SameScales]> {
  defvar set = "F32 | I1 | I8 | I16 | I32 | I64 | UI32 | Quantized";
  let arguments = (ins TFL_BoolTensor:$condition, TFL_TensorOf<set>:$x,
                       TFL_TensorOf<set>:$y);
  let results = (outs TFL_TensorOf<set>:$output);
}

def TFL_SelectOp : TFL_SelectionOp<"select",
    "`x` or `y`, per element or per index of the first dimension"> {
  let runtimeChecks = [TFL_SameElements<1, 2>, TFL_ResultElements<1>];
}

def TFL_SelectV2Op : TFL_SelectionOp<"select_v2",
    "`x` or `y`, with broadcasting",
    [TFL_Pointwise, BroadcastsOperands]> {
  let runtimeChecks = [TFL_SameElements<1, 2>, TFL_ResultElements<1>,
                       TFL_BroadcastRank<5>];
}

#endif // SLUICE_DIALECTS_TFL_IR_OPS_ELEMENTWISE_TD

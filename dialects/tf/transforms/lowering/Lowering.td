//===- Lowering.td - Decompositions that are formulas ------*- tablegen -*-===//

include "dialects/tf/ir/PatternBase.td"

defvar Zero = TF_ScalarLike<"0">;
defvar Half = TF_ScalarLike<"0.5">;
defvar One = TF_ScalarLike<"1">;
defvar Two = TF_ScalarLike<"2">;

def IsRanked : TF_ShapeTest<"hasRank()", "is ranked">;

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

def LowerAdd : Pat<(TF_AddOp $x, $y), (TF_AddV2Op $x, $y), [(TF_IsNumber $x)]>;

def LowerRealSquaredDifference : Pat<
  (TF_SquaredDifferenceOp $x, $y), (TF_MulOp (TF_SubOp:$d $x, $y), $d), [(TF_IsReal $x)]>;
def LowerComplexSquaredDifference : Pat<
  (TF_SquaredDifferenceOp $x, $y), (TF_MulOp (TF_SubOp:$d $x, $y), (TF_ConjOp $d)),
  [(TF_IsComplex $x)]>;

class LowerOneOver<Op op> : Pat<(op $x), (TF_DivOp (One $x), $x)>;
def LowerInv : LowerOneOver<TF_InvOp>;
def LowerReciprocal : LowerOneOver<TF_ReciprocalOp>;

def LowerExpm1 : Pat<(TF_Expm1Op $x), (TF_SubOp (TF_ExpOp $x), (One $x))>;

class LowerZeroWhereYIsZero<Op guarded, Op plain> : Pat<
  (guarded $x, $y), (TF_SelectV2Op (TF_IsEqual $y, (Zero:$zero $y)), $zero, (plain $x, $y))>;
def LowerDivNoNan : LowerZeroWhereYIsZero<TF_DivNoNanOp, TF_DivOp>;
def LowerMulNoNan : LowerZeroWhereYIsZero<TF_MulNoNanOp, TF_MulOp>;

class LowerZeroWhereXIsZero<Op guarded, dag plain>
    : Pat<(guarded $x, $y), (TF_SelectV2Op (TF_IsEqual $x, (Zero $x)), $x, plain)>;
def LowerXdivy : LowerZeroWhereXIsZero<TF_XdivyOp, (TF_DivOp $x, $y)>;
def LowerXlog1py : LowerZeroWhereXIsZero<TF_Xlog1pyOp, (TF_MulOp $x, (TF_Log1pOp $y))>;
def LowerXlogy : LowerZeroWhereXIsZero<TF_XlogyOp, (TF_MulOp $x, (TF_LogOp $y))>;

def LowerIntegerTruncateDiv
    : Pat<(TF_TruncateDivOp $x, $y), (TF_DivOp $x, $y), [(TF_IsInteger $x)]>;
def LowerFloatTruncateDiv : Pat<
  (TF_TruncateDivOp $x, $y),
  (TF_SelectV2Op (TF_LessOp (TF_DivOp:$q $x, $y), (Zero $x)), (TF_CeilOp $q), (TF_FloorOp $q)),
  [(TF_IsFloat $x)]>;

def LowerRint : Pat<(TF_RintOp $x), (TF_RoundOp $x)>;
def LowerIntegerRound : Pat<(TF_RoundOp $x), (TF_IdentityOp $x), [(TF_IsInteger $x)]>;
// Rounds up above a half, and at a half if the floor is odd. Zero is positive.
def LowerFloatRound : Pat<
  (TF_RoundOp $x),
  (TF_SelectV2Op
    (TF_IsEqual
      (TF_Select:$rounded
        (TF_LogicalOrOp
          (TF_GreaterOp (TF_SubOp:$fraction $x, (TF_FloorOp:$floor $x)), (Half:$half $x)),
          (TF_LogicalAndOp
            (TF_IsEqual $fraction, $half),
            (TF_IsEqual
              (TF_SubOp $floor, (TF_MulOp (TF_FloorOp (TF_MulOp $x, $half)), (Two $x))),
              (One:$one $x)))),
        (TF_AddV2Op $floor, $one), $floor),
      (Zero:$zero $x)),
    $zero, $rounded),
  [(TF_IsFloat $x)]>;

def LowerIsFinite : Pat<(TF_IsFiniteOp $x), (TF_EqualOp (TF_SubOp $x, $x), (Zero $x), TF_True)>;
def LowerIsInf : Pat<
  (TF_IsInfOp $x), (TF_EqualOp (TF_AbsOp $x), (TF_ScalarLike<"INFINITY"> $x), TF_True)>;
def LowerIsNan : Pat<(TF_IsNanOp $x), (TF_NotEqualOp $x, $x, TF_True)>;

//===----------------------------------------------------------------------===//
// Activations, losses and gradients
//===----------------------------------------------------------------------===//

defvar SeluScale = TF_ScalarLike<"1.0507009873554805">;
defvar SeluScaledAlpha = TF_ScalarLike<"1.7580993408473766">;

def LowerSelu : Pat<
  (TF_SeluOp $x),
  (TF_SelectV2Op (TF_GreaterOp $x, (Zero $x)), (TF_MulOp $x, (SeluScale $x)),
                 (TF_MulOp (TF_Expm1Op $x), (SeluScaledAlpha $x)))>;
def LowerSeluGrad : Pat<
  (TF_SeluGradOp $dy, $y),
  (TF_SelectV2Op (TF_GreaterOp $y, (Zero $y)), (TF_MulOp $dy, (SeluScale $y)),
                 (TF_MulOp $dy, (TF_AddV2Op $y, (SeluScaledAlpha $y))))>;

def LastAxis : TF_Build<"i64s({-1})">;
def MaxOfRows : TF_Infer<"MaxOp", "$0, $1, /*keep_dims=*/true">;
def SumOfRows : TF_Infer<"SumOp", "$0, $1, /*keep_dims=*/true">;

// Shifting by the greatest logit keeps the exponentials from overflowing.
def LowerSoftmax : Pat<
  (TF_SoftmaxOp $x),
  (TF_DivOp (TF_ExpOp:$exp (TF_SubOp $x, (MaxOfRows $x, (LastAxis:$axis)))),
            (SumOfRows $exp, $axis))>;
def LowerLogSoftmax : Pat<
  (TF_LogSoftmaxOp $x),
  (TF_SubOp (TF_SubOp:$shifted $x, (MaxOfRows $x, (LastAxis:$axis))),
            (TF_LogOp (SumOfRows (TF_ExpOp $shifted), $axis)))>;

def AllAxes : TF_Build<"i64s(::llvm::to_vector(::llvm::seq(::mlir::sluice::Shape::of($0).getRank())))">;
def Total : TF_Infer<"SumOp", "$0, $1, /*keep_dims=*/false">;
def LowerL2Loss : Pat<
  (TF_L2LossOp $x), (TF_DivOp (Total (TF_MulOp $x, $x), (AllAxes $x)), (Two $x)), [(IsRanked $x)]>;

// These gradients are in terms of the op's result. Those of the roots conjugate
// it, which does nothing to a real number.
class LowerGradient<Op op, dag formula> : Pat<(op $result, $dy), formula>;
def Conjugate : NativeCodeCall<"conjugateIfComplex($_builder, $_loc, $0)">;

def LowerRsqrtGrad : LowerGradient<TF_RsqrtGradOp,
  (TF_MulOp (TF_MulOp (TF_MulOp (Conjugate:$y $result), $y), $y),
            (TF_DivOp $dy, (TF_ScalarLike<"-2"> $dy)))>;
def LowerSqrtGrad : LowerGradient<TF_SqrtGradOp,
  (TF_DivOp (TF_MulOp $dy, (Half $dy)), (Conjugate $result))>;
def LowerTanhGrad : LowerGradient<TF_TanhGradOp,
  (TF_MulOp $dy, (TF_SubOp (One $dy), (TF_MulOp $result, $result)))>;

//===----------------------------------------------------------------------===//
// Filling and padding
//===----------------------------------------------------------------------===//

def ShapeOf : TF_Build<"createOf<::mlir::TF::ShapeOp>($_builder.getI64Type(), $0)">;

class LowerFillLike<Op op, NativeCodeCall value>
    : Pat<(op $x), (TF_BroadcastToOp (value $x), (ShapeOf $x)), [(TF_IsNumber $x)]>;
def LowerOnesLike : LowerFillLike<TF_OnesLikeOp, One>;
def LowerZerosLike : LowerFillLike<TF_ZerosLikeOp, Zero>;

def LowerFill : Pat<(TF_FillOp $shape, $value), (TF_BroadcastToOp $value, $shape)>;
def LowerEmpty : Pat<
  (TF_EmptyOp:$result $shape, $_), (TF_BroadcastToOp (Zero $result), $shape),
  [(TF_IsNumber $result)]>;
def LowerPad : Pat<
  (TF_PadOp $x, $paddings), (TF_PadV2Op $x, $paddings, (Zero $x)), [(TF_IsNumber $x)]>;

def Broadcast : TF_Infer<"BroadcastToOp", "$0, $1">;
def LowerScatterNd : Pat<
  (TF_ScatterNdOp $indices, $updates, $shape, $policy),
  (TF_TensorScatterAddOp (Broadcast (Zero $updates), $shape), $indices, $updates, $policy),
  [(TF_IsNumber $updates)]>;

def ShapeLike : TF_Build<"createOf<::mlir::TF::ShapeOp>(::mlir::getElementTypeOrSelf($1), $0)">;
def LowerSize : Pat<
  (TF_SizeOp:$result $x), (TF_ProdOp (ShapeLike $x, $result), (Zero $result), TF_False)>;

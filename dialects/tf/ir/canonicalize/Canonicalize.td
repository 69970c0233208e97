//===- Canonicalize.td - Structural canonicalizations of tf ops *- tablegen -*-===//

include "dialects/tf/ir/PatternBase.td"

//===----------------------------------------------------------------------===//
// Older ops become their successors.
//===----------------------------------------------------------------------===//

def AddToAddV2 : Pat<(TF_AddOp $x, $y), (TF_AddV2Op $x, $y), [(TF_IsNumber $x)]>;

// V2 broadcasts batches that the older op rejects.
def BatchMatMulToV2 : Pat<
  (TF_BatchMatMulOp $x, $y, $adjX, $adjY, $gradX, $gradY),
  (TF_BatchMatMulV2Op $x, $y, $adjX, $adjY, $gradX, $gradY),
  [(TF_IsStatic $x), (TF_IsStatic $y)]>;

def SquareBlock : TF_Build<"i64s({$0.getInt(), $0.getInt()})">;
def BatchToSpaceToND : Pat<
  (TF_BatchToSpaceOp $input, $crops, $blockSize),
  (TF_BatchToSpaceNDOp $input, (SquareBlock $blockSize), $crops),
  [(TF_HasRank<4> $input), (TF_HasRank<2> $crops)]>;

def BiasAddV1ToBiasAdd : Pat<
  (TF_BiasAddV1Op $value, $bias),
  (TF_BiasAddOp $value, $bias, ConstantStrAttr<StrAttr, "NHWC">)>;

def ConcatToV2 : Pat<(TF_ConcatOp $axis, $values), (TF_ConcatV2Op $values, $axis)>;

def GatherToV2 : Pat<
  (TF_GatherOp $params, $indices, $_),
  (TF_GatherV2Op $params, $indices, (TF_I32<0>), ConstantAttr<I64Attr, "0">)>;

defvar RightLeft = ConstantStrAttr<StrAttr, "RIGHT_LEFT">;

def MatrixDiagToV3 : Pat<
  (TF_MatrixDiagOp $diagonal),
  (TF_MatrixDiagV3Op $diagonal, (TF_I32<0>), (TF_I32<-1>), (TF_I32<-1>),
                     (TF_ScalarLike<"0"> $diagonal), RightLeft),
  [(TF_IsNumber $diagonal)]>;

def MatrixSetDiagToV3 : Pat<
  (TF_MatrixSetDiagOp $input, $diagonal),
  (TF_MatrixSetDiagV3Op $input, $diagonal, (TF_I32<0>), RightLeft)>;

def MatrixSetDiagV2ToV3 : Pat<
  (TF_MatrixSetDiagV2Op $input, $diagonals, $k),
  (TF_MatrixSetDiagV3Op $input, $diagonals, $k, ConstantStrAttr<StrAttr, "LEFT_LEFT">)>;

def QuantizeAndDequantizeV2ToV4 : Pat<
  (TF_QuantizeAndDequantizeV2Op $input, $min, $max, $isSigned, $bits, $given, $mode, $narrow,
                                $axis),
  (TF_QuantizeAndDequantizeV4Op $input, $min, $max, $isSigned, $bits, $given, $mode, $narrow,
                                $axis)>;

def VariableToV2 : Pat<
  (TF_VariableOp $shape, $container, $name), (TF_VariableV2Op $shape, $container, $name)>;

def XlaConvToV2 : Pat<
  (TF_XlaConvOp $lhs, $rhs, $strides, $padding, $lhsDilation, $rhsDilation, $groups, $dims,
                $precision),
  (TF_XlaConvV2Op $lhs, $rhs, $strides, $padding, $lhsDilation, $rhsDilation, $groups, $dims,
                  $precision, ConstantAttr<I64Attr, "1">)>;

def XlaReduceToVariadicV2 : Pat<
  (TF_XlaReduceOp $input, $init, $axes, $reducer),
  (TF_XlaVariadicReduceV2Op (variadic $input), (variadic $init), $axes, $reducer)>;

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

def AddOfNegLeft : Pat<(TF_AddV2Op (TF_NegOp $x), $y), (TF_SubOp $y, $x)>;
def AddOfNegRight : Pat<(TF_AddV2Op $x, (TF_NegOp $y)), (TF_SubOp $x, $y)>;
def SubOfNeg : Pat<(TF_SubOp $x, (TF_NegOp $y)), (TF_AddV2Op $x, $y)>;

// SquaredDifference conjugates, and has no kernel for narrow integers.
def SquareOfSub : Pat<
  (TF_SquareOp (TF_SubOp $x, $y)), (TF_SquaredDifferenceOp $x, $y), [(TF_IsFloat $x)]>;

class DivisionBySqrt<Op division>
    : Pat<(division $x, (TF_SqrtOp $y)), (TF_MulOp $x, (TF_RsqrtOp $y))>;
def DivBySqrt : DivisionBySqrt<TF_DivOp>;
def RealDivBySqrt : DivisionBySqrt<TF_RealDivOp>;
def XdivyBySqrt : Pat<(TF_XdivyOp $x, (TF_SqrtOp $y)), (TF_MulNoNanOp (TF_RsqrtOp $y), $x)>;

def LogOfSoftmax : Pat<(TF_LogOp (TF_SoftmaxOp $logits)), (TF_LogSoftmaxOp $logits)>;

def LogOfOnePlus : Pat<
  (TF_LogOp (TF_AddV2Op $x, $one)), (TF_Log1pOp $x),
  [(TF_IsSplatOf<1> $one), (TF_HasOneElement $one), (TF_BroadcastsInto $one, $x)]>;

def HasReluKernel : Constraint<CPred<"hasReluKernel($0)">, "has a Relu kernel on its device">;
def MaximumOfZeroToRelu : Pat<
  (TF_MaximumOp:$result $x, $zero), (TF_ReluOp $x),
  [(TF_IsSplatOf<0> $zero), (TF_BroadcastsInto $zero, $x), (HasReluKernel $result)]>;
def ReluOfMinimumToRelu6 : Pat<
  (TF_ReluOp (TF_MinimumOp $x, $six)), (TF_Relu6Op $x),
  [(TF_IsSplatOf<6> $six), (TF_BroadcastsInto $six, $x), (TF_IsFloat $x)]>;

// The adjoint of a complex matrix is more than its transpose.
class BatchOfOneMatMul<Op batched> : Pat<
  (batched $x, $y, $adjX, $adjY, $gradX, $gradY),
  (TF_MatMulOp $x, $y, $adjX, $adjY, $gradX, $gradY),
  [(TF_HasRank<2> $x), (TF_HasRank<2> $y), (TF_IsReal $x)], [], (addBenefit 1)>;
def BatchMatMulToMatMul : BatchOfOneMatMul<TF_BatchMatMulOp>;
def BatchMatMulV2ToMatMul : BatchOfOneMatMul<TF_BatchMatMulV2Op>;

//===----------------------------------------------------------------------===//
// Logic
//===----------------------------------------------------------------------===//

def NotOfEqual : Pat<(TF_LogicalNotOp (TF_EqualOp $x, $y, $strict)),
                     (TF_NotEqualOp $x, $y, $strict)>;
def NotOfNotEqual : Pat<(TF_LogicalNotOp (TF_NotEqualOp $x, $y, $strict)),
                        (TF_EqualOp $x, $y, $strict)>;

// Not for floats: both an ordering and its opposite are false of a NaN.
class NotOfOrdering<Op ordering, Op opposite>
    : Pat<(TF_LogicalNotOp (ordering $x, $y)), (opposite $x, $y), [(TF_IsInteger $x)]>;
def NotOfGreater : NotOfOrdering<TF_GreaterOp, TF_LessEqualOp>;
def NotOfGreaterEqual : NotOfOrdering<TF_GreaterEqualOp, TF_LessOp>;
def NotOfLess : NotOfOrdering<TF_LessOp, TF_GreaterEqualOp>;
def NotOfLessEqual : NotOfOrdering<TF_LessEqualOp, TF_GreaterOp>;

//===----------------------------------------------------------------------===//
// Data movement and state
//===----------------------------------------------------------------------===//

def BitcastToSameType : Pat<
  (TF_BitcastOp:$result $x), (replaceWithValue $x), [(TF_HaveSameType $result, $x)]>;

def CanBitcastAtOnce : Constraint<CPred<"canBitcastAtOnce($0, $1)">, "has one bitcast's shape">;
def BitcastOfBitcast : Pat<
  (TF_BitcastOp:$result (TF_BitcastOp $x)), (TF_BitcastOp $x), [(CanBitcastAtOnce $x, $result)]>;

def ReshapeOfReshape : Pat<(TF_ReshapeOp (TF_ReshapeOp $x, $_), $shape), (TF_ReshapeOp $x, $shape)>;

def ItemOfListFromTensor : Pat<
  (TF_TensorListGetItemOp (TF_TensorListFromTensorOp $rows, $_), $index, $_),
  (TF_GatherV2Op $rows, $index, (TF_I32<0>), ConstantAttr<I64Attr, "0">)>;

def IsOnlyRead : Constraint<
  CPred<"::llvm::all_of($0.getUsers(), ::llvm::IsaPred<::mlir::TF::ReadVariableOp>)">,
  "is only read">;
def ReadOfCastHandle : Pat<
  (TF_ReadVariableOp (TF_CastOp:$cast TF_ResourceTensor:$handle, $_)),
  (TF_ReadVariableOp $handle), [(IsOnlyRead $cast)]>;

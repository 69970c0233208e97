//===- Elementwise.cpp - Evaluating ops on each element -------------------===//

#include "dialects/stablehlo/evaluation/Preconditions.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::stablehlo;

template <Unary Kernel>
static LogicalResult evaluateUnary(Operation *, Evaluation &e) {
  return e.setResult(apply(e.getLoc(), Kernel, e.getTensor(0)));
}

template <typename OpTy, Unary Kernel>
static void attachUnary(MLIRContext *context) {
  attachArithmetic<evaluateUnary<Kernel>, OpTy>(context);
}

static LogicalResult evaluateBinary(Operation *op, Evaluation &e) {
  Tensor lhs = e.getTensor(0);
  return e.setResult(apply(e.getLoc(), *getBinaryKernel(op, lhs.getDType()),
                           lhs, e.getTensor(1)));
}

/// The signed integers that are as wide as the floats `x`.
static DType getBitsDType(const Tensor &x) {
  size_t size = getElementSize(x.getDType());
  if (size == 2)
    return DType::I16;
  return size == 4 ? DType::I32 : DType::I64;
}

/// Integers that are in the total order of the floats `x`.
static MaybeTensor getOrderKeys(OptionalLoc loc, const Tensor &x) {
  MaybeTensor bits = bitcast(loc, x, getBitsDType(x));
  MaybeTensor sign = apply(loc, Binary::ShiftRightArithmetic, bits, 64);
  return apply(loc, Binary::Xor, bits,
               apply(loc, Binary::ShiftRightLogical, sign, 1));
}

static LogicalResult evaluateCompare(CompareOp op, Evaluation &e) {
  // In the order of ComparisonDirection.
  constexpr Binary kernels[] = {Binary::Equal,        Binary::NotEqual,
                                Binary::GreaterEqual, Binary::Greater,
                                Binary::LessEqual,    Binary::Less};
  auto getKeys = [&](unsigned index) -> MaybeTensor {
    Tensor x = e.getTensor(index);
    if (x.getDType() == DType::Bool)
      return convert(e.getLoc(), x, DType::I32);
    if (isFloat(x.getDType()) &&
        op.getCompareType() == ComparisonType::TOTALORDER)
      return getOrderKeys(e.getLoc(), x);
    return x;
  };
  return e.setResult(apply(e.getLoc(),
                           kernels[unsigned(op.getComparisonDirection())],
                           getKeys(0), getKeys(1)));
}

static LogicalResult evaluateClamp(ClampOp, Evaluation &e) {
  MaybeTensor above =
      apply(e.getLoc(), Binary::Max, e.getTensor(1), e.getTensor(0));
  return e.setResult(apply(e.getLoc(), Binary::Min, above, e.getTensor(2)));
}

static LogicalResult evaluateComplex(ComplexOp, Evaluation &e) {
  return e.setResult(makeComplex(e.getLoc(), e.getTensor(0), e.getTensor(1)));
}

static LogicalResult evaluateConvert(ConvertOp, Evaluation &e) {
  return e.setResult(convert(e.getLoc(), e.getTensor(0), e.getResultDType()));
}

static LogicalResult evaluateSelect(SelectOp, Evaluation &e) {
  return e.setResult(
      select(e.getLoc(), e.getTensor(0), e.getTensor(1), e.getTensor(2)));
}

static LogicalResult evaluateReducePrecision(ReducePrecisionOp op,
                                             Evaluation &e) {
  Tensor x = e.getTensor(0);
  const llvm::fltSemantics &format =
      cast<FloatType>(getElementTypeOrSelf(op)).getFloatSemantics();
  // The values are held as doubles, which a wider format leaves unchanged.
  int mantissa = std::min(op.getMantissaBits(), 52U);
  int maxExponent = (1 << (std::min(op.getExponentBits(), 12U) - 1)) - 1;
  bool narrowsRange = maxExponent < APFloat::semanticsMaxExponent(format);
  SmallVector<double> values = getDoubles(x);
  for (double &value : values) {
    if (!std::isfinite(value) || value == 0)
      continue;
    int exponent =
        std::max<int>(std::ilogb(value), APFloat::semanticsMinExponent(format));
    value = std::ldexp(std::nearbyint(std::ldexp(value, mantissa - exponent)),
                       exponent - mantissa);
    // The narrower format has no subnormal numbers.
    if (narrowsRange && std::ilogb(value) > maxExponent)
      value = std::copysign(INFINITY, value);
    else if (narrowsRange && std::ilogb(value) <= -maxExponent)
      value = std::copysign(0.0, value);
  }
  return e.setResult(convert(
      e.getLoc(), Tensor::get<double>(x.getDims(), values), x.getDType()));
}

void stablehlo::attachElementwiseEvaluators(MLIRContext *context) {
  attachUnary<AbsOp, Unary::Abs>(context);
  attachUnary<CbrtOp, Unary::Cbrt>(context);
  attachUnary<CeilOp, Unary::Ceil>(context);
  attachUnary<ClzOp, Unary::CountLeadingZeros>(context);
  attachUnary<CosineOp, Unary::Cos>(context);
  attachUnary<ExpOp, Unary::Exp>(context);
  attachUnary<Expm1Op, Unary::Expm1>(context);
  attachUnary<FloorOp, Unary::Floor>(context);
  attachUnary<ImagOp, Unary::Imag>(context);
  attachUnary<IsFiniteOp, Unary::IsFinite>(context);
  attachUnary<Log1pOp, Unary::Log1p>(context);
  attachUnary<LogOp, Unary::Log>(context);
  attachUnary<LogisticOp, Unary::Sigmoid>(context);
  attachUnary<NegOp, Unary::Neg>(context);
  attachUnary<NotOp, Unary::Not>(context);
  attachUnary<PopulationCountOp, Unary::PopulationCount>(context);
  attachUnary<RealOp, Unary::Real>(context);
  attachUnary<RoundNearestEvenOp, Unary::RoundHalfEven>(context);
  attachUnary<RoundOp, Unary::RoundHalfAway>(context);
  attachUnary<RsqrtOp, Unary::Rsqrt>(context);
  attachUnary<SignOp, Unary::Sign>(context);
  attachUnary<SineOp, Unary::Sin>(context);
  attachUnary<SqrtOp, Unary::Sqrt>(context);
  attachUnary<TanOp, Unary::Tan>(context);
  attachUnary<TanhOp, Unary::Tanh>(context);
  attachArithmetic<evaluateBinary, AddOp, AndOp, Atan2Op, DivOp, MaxOp, MinOp,
                   MulOp, OrOp, PowOp, RemOp, ShiftLeftOp,
                   ShiftRightArithmeticOp, ShiftRightLogicalOp, SubtractOp,
                   XorOp>(context);
  attachArithmetic<evaluateClamp>(context);
  attachArithmetic<evaluateCompare>(context);
  attachArithmetic<evaluateComplex>(context);
  attachArithmetic<evaluateConvert>(context);
  attachArithmetic<evaluateReducePrecision>(context);
  attachArithmetic<evaluateSelect>(context);
  attachEvaluator(context, [](BitcastConvertOp, Evaluation &e) {
    return e.setResult(bitcast(e.getLoc(), e.getTensor(0), e.getResultDType()));
  });
}

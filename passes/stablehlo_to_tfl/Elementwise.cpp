//===- Elementwise.cpp - Converting ops on each element -------------------===//

#include "utils/tensor/Elementwise.h"
#include "dialects/tfl/ir/Formulas.h"
#include "passes/stablehlo_to_tfl/Conversions.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::from_hlo;

/// The operands of `op`, without the broadcasts that its kernel does itself.
static SmallVector<Value> getUnbroadcastOperands(Operation *op, Emitter &emit) {
  constexpr int64_t maxBroadcastRank = 4;
  SmallVector<Value> operands(op->getOperands());
  Shape result = Shape::of(op->getResult(0));
  if (result.getRank() > maxBroadcastRank)
    return operands;
  for (Value &operand : llvm::reverse(operands)) {
    auto isFull = [&](const Value &other) {
      return &other != &operand && Shape::of(other) == result;
    };
    if (llvm::none_of(operands, isFull))
      continue;
    if (auto broadcast = operand.getDefiningOp<BroadcastToOp>();
        broadcast && (result.isStatic() ||
                      Shape::of(broadcast.getInput()).getNumElements() == 1))
      operand = broadcast.getInput();
    else if (std::optional<Tensor> constant = getConstant(operand);
             constant && constant->isSplat() && constant->getNumElements() > 1)
      operand = emit.constant(constant->getFirstElement());
  }
  return operands;
}

template <typename OpTy>
static Replacement convertDirectly(Operation *op, Emitter &emit) {
  return emit.typed<OpTy>(op->getResult(0).getType(),
                          getUnbroadcastOperands(op, emit));
}

static bool isComplex(Value value) {
  return isa<ComplexType>(getElementTypeOrSelf(value));
}

/// `x` in a type that has kernels and holds all its values. Only integers
/// change.
static Value widenInteger(Emitter &emit, Value x) {
  Type type = getElementTypeOrSelf(x);
  if (type.isUnsignedInteger(32))
    return convert(emit, x, emit.builder.getI64Type());
  if (type.isInteger() && type.getIntOrFloatBitWidth() < 32)
    return convert(emit, x, emit.builder.getI32Type());
  return x;
}

template <typename OpTy>
static Value applyWidened(Emitter &emit, Value x, Value y) {
  return convert(emit,
                 emit.op<OpTy>({widenInteger(emit, x), widenInteger(emit, y)}),
                 getElementTypeOrSelf(x));
}

Value from_hlo::combine(Emitter &emit, Operation *combiner, Value lhs,
                        Value rhs) {
  if (isa<hlo::XorOp>(combiner))
    return isBool(lhs) ? emit.compare<NotEqualOp>(lhs, rhs)
                       : emit.op<BitwiseXorOp>({lhs, rhs});
  if (isBool(lhs))
    return isa<hlo::AddOp, hlo::MaxOp, hlo::OrOp>(combiner)
               ? emit.op<LogicalOrOp>({lhs, rhs})
               : emit.op<LogicalAndOp>({lhs, rhs});
  if (isa<hlo::AndOp, hlo::OrOp>(combiner))
    return combineBits(emit, lhs, rhs, isa<hlo::OrOp>(combiner));
  if (isa<hlo::AddOp>(combiner))
    return wrapAround<AddOp>(emit, {lhs, rhs});
  if (isa<hlo::MulOp>(combiner))
    return wrapAround<MulOp>(emit, {lhs, rhs});
  return isa<hlo::MaxOp>(combiner) ? applyWidened<MaximumOp>(emit, lhs, rhs)
                                   : applyWidened<MinimumOp>(emit, lhs, rhs);
}

static Replacement convertCombiner(Operation *op, Emitter &emit) {
  SmallVector<Value> operands = getUnbroadcastOperands(op, emit);
  return combine(emit, op, operands[0], operands[1]);
}

/// The kernel divides only signed integers. Half of a ui32 is one, and that
/// leaves the quotient at most 1 short.
static Value divideUnsigned(Emitter &emit, Value x, Value y) {
  Type i64 = emit.builder.getI64Type();
  Value half = apply<RightShiftOp>(emit, x, 1);
  Value quotient = applyAsSigned(emit, {half, y}, [&](ValueRange values) {
    Value rough = apply<MulOp>(emit, emit.op<DivOp>(values), 2);
    return select(emit, compareWith<LessOp>(emit, values[1], 0), emit.i32(0),
                  rough);
  });
  Value rest =
      wrapAround<SubOp>(emit, {x, wrapAround<MulOp>(emit, {quotient, y})});
  Value isShort = emit.compare<GreaterEqualOp>(convert(emit, rest, i64),
                                               convert(emit, y, i64));
  return wrapAround<AddOp>(
      emit, {quotient, convert(emit, isShort, getElementTypeOrSelf(x))});
}

static Value divideIntegers(Emitter &emit, Value x, Value y) {
  return getElementTypeOrSelf(x).isUnsignedInteger(32)
             ? divideUnsigned(emit, x, y)
             : applyWidened<DivOp>(emit, x, y);
}

/// Whether the integers `x` equal `number`. The kernel compares few types.
static Value equalsNumber(Emitter &emit, Value x, double number) {
  bool isNarrow = getElementTypeOrSelf(x).getIntOrFloatBitWidth() <= 32;
  return compareWith<EqualOp>(
      emit, isNarrow ? convert(emit, x, emit.builder.getI32Type()) : x, number);
}

/// The quotient of integers, with 1 for each divisor on which the kernel traps.
static Value divideSafely(Emitter &emit, Value x, Value y) {
  if (std::optional<double> divisor = traceNumber(y);
      divisor && divisor != 0 && divisor != -1)
    return divideIntegers(emit, x, y);
  Type type = getElementTypeOrSelf(x);
  Value traps = equalsNumber(emit, y, 0);
  if (!type.isUnsignedInteger()) {
    double lowest = -std::ldexp(1, type.getIntOrFloatBitWidth() - 1);
    traps = emit.op<LogicalOrOp>(
        {traps, emit.op<LogicalAndOp>({equalsNumber(emit, y, -1),
                                       equalsNumber(emit, x, lowest)})});
  }
  return divideIntegers(emit, x, select(emit, traps, emit.number(1, y), y));
}

/// The average whose product with `divisor` is `sum`, or null.
static Value findAverage(Value sum, Value divisor) {
  auto product = sum.getDefiningOp<MulOp>();
  if (!product || !product.getLhs().getDefiningOp<AveragePool2DOp>() ||
      product.getLhs().getType() != sum.getType() || hasActivation(product))
    return {};
  std::optional<Tensor> factors = getConstant(product.getRhs());
  std::optional<Tensor> divisors = traceConstant(divisor);
  if (!factors || !divisors)
    return {};
  namespace kernels = sluice::kernels;
  kernels::MaybeTensor ratios =
      kernels::apply(std::nullopt, kernels::Binary::Div, *factors, *divisors);
  auto isOne = [](double ratio) { return std::abs(ratio - 1) < 1e-6; };
  if (failed(ratios) || !llvm::all_of(kernels::getDoubles(*ratios), isOne))
    return {};
  return product.getLhs();
}

static Replacement convertDivide(hlo::DivOp op, Emitter &emit) {
  if (Value average = findAverage(op.getLhs(), op.getRhs()))
    return average;
  if (!getElementTypeOrSelf(op).isInteger())
    return convertDirectly<DivOp>(op, emit);
  SmallVector<Value> operands = getUnbroadcastOperands(op, emit);
  Value quotient = divideSafely(emit, operands[0], operands[1]);
  if (traceNumber(operands[1]).value_or(0) != 0)
    return quotient;
  return select(emit, equalsNumber(emit, operands[1], 0),
                emit.number(-1, quotient), quotient);
}

/// `magnitude`, negated where `x` is negative.
static Value withSignOf(Emitter &emit, Value magnitude, Value x) {
  return select(emit, compareWith<LessOp>(emit, x, 0),
                emit.op<NegOp>(magnitude), magnitude);
}

static Replacement convertRemainder(hlo::RemOp op, Emitter &emit) {
  if (isComplex(op))
    return "has complex operands";
  SmallVector<Value> operands = getUnbroadcastOperands(op, emit);
  Value x = operands[0], y = operands[1];
  if (isFloat(x))
    return withSignOf(
        emit, emit.op<FloorModOp>({emit.op<AbsOp>(x), emit.op<AbsOp>(y)}), x);
  return wrapAround<SubOp>(
      emit, {x, wrapAround<MulOp>(emit, {divideSafely(emit, x, y), y})});
}

static Replacement convertPower(hlo::PowOp op, Emitter &emit) {
  if (!getElementTypeOrSelf(op).isSignlessInteger() ||
      traceNumber(op.getRhs()) >= 0)
    return convertDirectly<PowOp>(op, emit);
  // The kernel refuses negative exponents, which leave 0 of all but 1 and -1.
  Value x = op.getLhs(), y = op.getRhs();
  Value isNegative = compareWith<LessOp>(emit, y, 0);
  Value power = emit.op<PowOp>(
      {x, select(emit, isNegative, apply<FloorModOp>(emit, y, 2), y)});
  Value vanishes = emit.op<LogicalAndOp>(
      {isNegative, compareWith<NotEqualOp>(emit, emit.op<AbsOp>(x), 1)});
  return select(emit, vanishes, emit.number(0, x), power);
}

static Replacement convertCompare(hlo::CompareOp op, Emitter &emit) {
  // In the order of ComparisonDirection.
  constexpr StringLiteral names[] = {
      EqualOp::getOperationName(),        NotEqualOp::getOperationName(),
      GreaterEqualOp::getOperationName(), GreaterOp::getOperationName(),
      LessEqualOp::getOperationName(),    LessOp::getOperationName()};
  bool isTotal = isFloat(op.getLhs()) &&
                 op.getCompareType() == hlo::ComparisonType::TOTALORDER;
  if (isTotal && !getElementTypeOrSelf(op.getLhs()).isF32())
    return "only f32 has a total order";
  SmallVector<Value> operands = getUnbroadcastOperands(op, emit);
  for (Value &operand : operands)
    operand =
        isTotal ? getOrderKeys(emit, operand) : widenInteger(emit, operand);
  return emit.create(names[unsigned(op.getComparisonDirection())], op.getType(),
                     operands);
}

static Replacement convertAbs(hlo::AbsOp op, Emitter &emit) {
  Value x = op.getOperand();
  if (isComplex(x))
    return convertDirectly<ComplexAbsOp>(op, emit);
  // The kernel gives 0 for the lowest integer.
  if (getElementTypeOrSelf(x).getIntOrFloatBitWidth() >= 32 && !isFloat(x))
    return emit.op<MaximumOp>({x, emit.op<NegOp>(x)});
  return convertDirectly<AbsOp>(op, emit);
}

static Replacement convertCast(hlo::ConvertOp op, Emitter &emit) {
  Value x = op.getOperand();
  Type type = getElementTypeOrSelf(op);
  if (!isFloat(x) || !hlo::isIntegerElement(type))
    return convert(emit, x, type);
  // The kernel turns NaN into the highest integer, and saturates only some
  // types.
  x = select(emit, emit.compare<NotEqualOp>(x, x), emit.number(0, x), x);
  if (type.isSignlessInteger(8))
    x = apply<MaximumOp>(emit, apply<MinimumOp>(emit, x, INT8_MAX), INT8_MIN);
  if (type.isUnsignedInteger(16))
    x = apply<MaximumOp>(emit, apply<MinimumOp>(emit, x, UINT16_MAX), 0);
  return convert(emit, x, type);
}

/// No kernel makes complex numbers, but they lie in memory as pairs.
static Replacement convertComplex(hlo::ComplexOp op, Emitter &emit) {
  int64_t rank = getRank(op);
  return emit.typed<BitcastOp>(
      op.getType(), concatenate(emit,
                                {expandDims(emit, op.getLhs(), rank),
                                 expandDims(emit, op.getRhs(), rank)},
                                rank));
}

/// Adds an op that takes several tfl ops, for real numbers.
template <typename OpTy, Value (*Build)(Emitter &, Value)>
static void addFormula(RewritePatternSet &patterns) {
  addConversion(patterns, [](OpTy op, Emitter &emit) -> Replacement {
    if (isComplex(op->getOperand(0)))
      return "has a complex operand";
    return Build(emit, op->getOperand(0));
  });
}

static Value buildCbrt(Emitter &emit, Value x) {
  return withSignOf(emit, apply<PowOp>(emit, emit.op<AbsOp>(x), 1.0 / 3), x);
}

static Value buildRoundAway(Emitter &emit, Value x) {
  Value even = emit.op<RoundOp>(x);
  Value isTie = compareWith<EqualOp>(
      emit, emit.op<AbsOp>(emit.op<SubOp>({x, even})), 0.5);
  Value half = apply<MulOp>(emit, emit.op<SignOp>(x), 0.5);
  return select(emit, isTie, emit.op<AddOp>({x, half}), even);
}

/// A zero and NaN are their own signs.
static Value buildSign(Emitter &emit, Value x) {
  Value sign = emit.op<SignOp>(x);
  if (!isFloat(x))
    return sign;
  return select(emit, compareWith<GreaterOp>(emit, emit.op<AbsOp>(x), 0), sign,
                x);
}

static Value buildNot(Emitter &emit, Value x) {
  return isBool(x) ? emit.op<LogicalNotOp>(x)
                   : apply<BitwiseXorOp>(emit, x, -1);
}

void from_hlo::populateElementwisePatterns(RewritePatternSet &patterns) {
  addConversion<hlo::BitcastConvertOp>(patterns, convertDirectly<BitcastOp>);
  addConversion<hlo::CeilOp>(patterns, convertDirectly<CeilOp>);
  addConversion<hlo::CosineOp>(patterns, convertDirectly<CosOp>);
  addConversion<hlo::ExpOp>(patterns, convertDirectly<ExpOp>);
  addConversion<hlo::FloorOp>(patterns, convertDirectly<FloorOp>);
  addConversion<hlo::LogOp>(patterns, convertDirectly<LogOp>);
  addConversion<hlo::LogisticOp>(patterns, convertDirectly<LogisticOp>);
  addConversion(patterns, [](hlo::NegOp op, Emitter &emit) {
    return wrapAround<NegOp>(emit, op.getOperand());
  });
  addConversion<hlo::RoundNearestEvenOp>(patterns, convertDirectly<RoundOp>);
  addConversion<hlo::RsqrtOp>(patterns, convertDirectly<RsqrtOp>);
  addConversion<hlo::SelectOp>(patterns, convertDirectly<SelectV2Op>);
  addConversion<hlo::SineOp>(patterns, convertDirectly<SinOp>);
  addConversion<hlo::SqrtOp>(patterns, convertDirectly<SqrtOp>);
  addConversion(patterns, [](hlo::SubtractOp op, Emitter &emit) {
    return wrapAround<SubOp>(emit, getUnbroadcastOperands(op, emit));
  });
  addConversion<hlo::TanhOp>(patterns, convertDirectly<TanhOp>);
  addFormula<hlo::CbrtOp, buildCbrt>(patterns);
  addFormula<hlo::Expm1Op, buildExpm1>(patterns);
  addFormula<hlo::IsFiniteOp, buildIsFinite>(patterns);
  addFormula<hlo::Log1pOp, buildLog1p>(patterns);
  addFormula<hlo::NotOp, buildNot>(patterns);
  addFormula<hlo::RoundOp, buildRoundAway>(patterns);
  addFormula<hlo::SignOp, buildSign>(patterns);
  addFormula<hlo::TanOp, buildTan>(patterns);
  addConversion<hlo::AddOp, hlo::AndOp, hlo::MaxOp, hlo::MinOp, hlo::MulOp,
                hlo::OrOp, hlo::XorOp>(patterns, convertCombiner);
  addConversion(patterns, convertAbs);
  addConversion(patterns, convertCast);
  addConversion(patterns, convertCompare);
  addConversion(patterns, convertComplex);
  addConversion(patterns, convertDivide);
  addConversion(patterns, convertPower);
  addConversion(patterns, convertRemainder);
  addConversion(patterns, [](hlo::Atan2Op op, Emitter &emit) {
    return emit.typed<Atan2Op>(op.getType(), op.getOperands());
  });
  addConversion(patterns, [](hlo::ClampOp op, Emitter &emit) {
    SmallVector<Value> operands = getUnbroadcastOperands(op, emit);
    return applyWidened<MinimumOp>(
        emit, applyWidened<MaximumOp>(emit, operands[1], operands[0]),
        operands[2]);
  });
  addConversion(patterns, [](hlo::RealOp op, Emitter &emit) {
    return isComplex(op.getOperand()) ? convertDirectly<RealOp>(op, emit)
                                      : Replacement(op.getOperand());
  });
  addConversion(patterns, [](hlo::ImagOp op, Emitter &emit) {
    return isComplex(op.getOperand()) ? convertDirectly<ImagOp>(op, emit)
                                      : convertDirectly<ZerosLikeOp>(op, emit);
  });
}

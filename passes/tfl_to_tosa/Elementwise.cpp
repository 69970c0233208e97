//===- Elementwise.cpp - Elementwise ops in TOSA --------------------------===//

#include "dialects/tfl/ir/Quantized.h"
#include "passes/tfl_to_tosa/Rules.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

static Value square(Lowering &x, Value input) { return x.mul(input, input); }

static Value squareRoot(Lowering &x, Value input) {
  return x.op<tosa::ReciprocalOp>(x.op<tosa::RsqrtOp>(input));
}

/// The reciprocal tells the sign of a zero.
static Value hasSignBit(Lowering &x, Value input) {
  return x.less(x.add(input, x.op<tosa::ReciprocalOp>(input)), 0.0);
}

static Value lowerCast(Lowering &x) {
  Value input = x[0];
  Type to = x.resultElement;
  if (getElementTypeOrSelf(input).isInteger(1) && isa<FloatType>(to))
    input = x.cast(input, x.builder.getI8Type());
  if (!isFloat(input) || isa<FloatType>(to))
    return x.cast(input, to);
  if (to.isInteger(1))
    return x.op<tosa::LogicalNotOp>(x.equal(input, 0.0));
  // TOSA would round to nearest.
  return x.cast(x.select(x.less(input, 0.0), x.op<tosa::CeilOp>(input),
                         x.op<tosa::FloorOp>(input)),
                to);
}

static Value lowerRound(Lowering &x) {
  Value down = x.op<tosa::FloorOp>(x[0]), fraction = x.sub(x[0], down);
  Value half = x.mul(down, 0.5);
  Value isOdd = x.less(x.op<tosa::FloorOp>(half), half);
  Value goesUp =
      x.select(isOdd, x.atMost(0.5, fraction), x.less(0.5, fraction));
  return x.select(goesUp, x.add(down, 1), down);
}

static Value lowerFloorDivision(Lowering &x) {
  Value quotient = x.div(x[0], x[1]);
  if (isFloat(quotient))
    quotient = x.op<tosa::FloorOp>(quotient);
  // With an infinite divisor, the product with 0 would be NaN.
  auto getRemainder = [&](Value times) {
    Value rest = x.sub(x[0], x.mul(times, x[1]));
    return isFloat(times) ? x.select(x.equal(times, 0.0), x[0], rest) : rest;
  };
  // The remainder, with the sign that it has for a positive divisor.
  Value rest = getRemainder(quotient);
  rest = x.select(x.less(x[1], 0.0), x.negate(rest), rest);
  Value result = x.select(x.less(rest, 0.0), x.sub(quotient, 1), quotient);
  // A product with the reciprocal can fall just short of a whole quotient.
  if (isFloat(quotient))
    result = x.select(x.atMost(x.op<tosa::AbsOp>(x[1]), rest),
                      x.add(quotient, 1), result);
  return isa<FloorModOp>(x.source) ? getRemainder(result) : result;
}

/// Takes a whole exponent that is not negative by repeated squaring.
static Value raiseByProducts(Lowering &x, uint64_t exponent) {
  Value result, power = x[0];
  for (; exponent != 0; exponent >>= 1, power = square(x, power))
    if (exponent & 1)
      result = result ? x.mul(result, power) : power;
  // The exponent may have more elements than the base.
  Value always = x.equal(x[1], x[1]);
  if (!result)
    return x.select(always, 1, x[0]);
  return broadcastsInto(Shape::of(x[1]), Shape::of(x[0]))
             ? result
             : x.select(always, result, result);
}

static Value lowerPow(Lowering &x) {
  constexpr double maxFactors = 16;
  double known = getSplatNumber(x.source->getOperand(1)).value_or(-1);
  if (known >= 0 && known == std::floor(known) &&
      (!isFloat(x[0]) || known <= maxFactors))
    return raiseByProducts(x, uint64_t(known));
  if (!isFloat(x[0]))
    return x.refuse("TOSA has no power of integers");

  // tosa.pow is defined only for finite operands and a positive base. The
  // limits for the others follow from a logarithm, apart from 1^y and x^0.
  Value size = x.op<tosa::AbsOp>(x[0]), y = x[1];
  Value isFinite = x.less(size, INFINITY);
  Value isDefined = x.both(x.both(isFinite, x.less(0.0, size)),
                           x.less(x.op<tosa::AbsOp>(y), INFINITY));
  Value isOne = x.binary<tosa::LogicalOrOp>(x.equal(size, 1), x.equal(y, 0.0));
  Value limit =
      x.select(isOne, 1, x.op<tosa::ExpOp>(x.mul(y, x.op<tosa::LogOp>(size))));
  Value base = x.select(isDefined, size, 1);
  Value power = x.binary<tosa::PowOp>(base, x.select(isDefined, y, 1));
  power = x.select(isDefined, power, limit);

  Value half = x.mul(y, 0.5), isWhole = x.equal(x.op<tosa::FloorOp>(y), y);
  Value isOdd = x.both(isWhole, x.less(x.op<tosa::FloorOp>(half), half));
  power = x.select(x.both(isOdd, hasSignBit(x, x[0])), x.negate(power), power);
  return x.select(x.both(isFinite, x.less(x[0], 0.0)),
                  x.select(isWhole, power, NAN), power);
}

static Value lowerAtan2(Lowering &x) {
  Value rise = x.op<tosa::AbsOp>(x[0]), run = x.op<tosa::AbsOp>(x[1]);
  Value slope =
      x.select(x.equal(rise, run), x.select(x.equal(rise, 0.0), 0.0, 1.0),
               x.div(x.min(rise, run), x.max(rise, run)));
  // Halving the angle makes the Taylor series converge fast.
  slope = x.div(slope, x.add(squareRoot(x, x.add(square(x, slope), 1)), 1));
  Value squared = square(x, slope), series = x.mul(squared, 1.0 / 17);
  for (int power = 15; power > 1; power -= 2)
    series = x.mul(squared, x.sub(1.0 / power, series));
  Value angle = x.mul(x.mul(slope, x.sub(1, series)), 2);
  constexpr double pi = llvm::numbers::pi;
  angle = x.select(x.less(run, rise), x.sub(pi / 2, angle), angle);
  angle = x.select(hasSignBit(x, x[1]), x.sub(pi, angle), angle);
  return x.select(hasSignBit(x, x[0]), x.negate(angle), angle);
}

static Value lowerGelu(Lowering &x) {
  using namespace llvm::numbers;
  Value gate;
  if (x.flag("approximate")) {
    Value cubic = x.mul(x.mul(square(x, x[0]), x[0]), 0.044715);
    gate = x.op<tosa::TanhOp>(x.mul(x.add(x[0], cubic), sqrt2 * inv_sqrtpi));
  } else {
    gate = x.op<tosa::ErfOp>(x.mul(x[0], inv_sqrt2));
  }
  return x.mul(x.mul(x[0], 0.5), x.add(gate, 1));
}

static Value lowerBucketize(Lowering &x) {
  Value count = x.cast(x.less(x[0], x[0]), x.resultElement);
  for (auto bound :
       cast<BucketizeOp>(x.source).getBoundaries().getAsRange<FloatAttr>()) {
    double least = bound.getValueAsDouble();
    Value isAbove = x.atMost(isFloat(x[0]) ? least : std::ceil(least), x[0]);
    count = x.add(count, x.cast(isAbove, x.resultElement));
  }
  return count;
}

static Value lowerSelect(Lowering &x) {
  // A vector of conditions chooses among the rows.
  Dims dims = getDims(x[0]);
  if (isa<SelectOp>(x.source) && dims.size() == 1 && getRank(x[1]) > 1)
    dims.resize(getRank(x[1]), 1);
  return x.select(dims == getDims(x[0]) ? x[0] : x.reshape(x[0], dims), x[1],
                  x[2]);
}

/// Zeros in the shape of `like`, which may be dynamic.
static Value getZeros(Lowering &x, Value like) {
  return x.select(x.number(1, x.builder.getI1Type(), 0), x.zero, like);
}

static Value getComplexPart(Lowering &x, int64_t part) {
  if (!isa<ComplexType>(getElementTypeOrSelf(x.source->getOperand(0))))
    return part == 0 ? x[0] : getZeros(x, x[0]);
  return x.reshape(x.sliceAxis(x[0], getRank(x[0]) - 1, part, 1),
                   getDims(x.source->getOperand(0)));
}

template <typename From, typename To>
static void addDirect(Rules &rules) {
  rules.addArithmetic<From>([](Lowering &x) {
    return x.operands.size() == 1 ? x.op<To>(x[0]) : x.binary<To>(x[0], x[1]);
  });
}

static void addComparisons(Rules &rules) {
  rules.addArithmetic<EqualOp, NotEqualOp>([](Lowering &x) {
    bool isLogical = getElementTypeOrSelf(x[0]).isInteger(1);
    Value result = isLogical ? x.binary<tosa::LogicalXorOp>(x[0], x[1])
                             : x.equal(x[0], x[1]);
    return isLogical == isa<EqualOp>(x.source)
               ? x.op<tosa::LogicalNotOp>(result)
               : result;
  });
  rules.addArithmetic<LessOp>([](Lowering &x) { return x.less(x[0], x[1]); });
  rules.addArithmetic<GreaterOp>(
      [](Lowering &x) { return x.less(x[1], x[0]); });
  rules.addArithmetic<LessEqualOp>(
      [](Lowering &x) { return x.atMost(x[0], x[1]); });
  rules.addArithmetic<GreaterEqualOp>(
      [](Lowering &x) { return x.atMost(x[1], x[0]); });
  rules.addOnCarriers<SelectOp, SelectV2Op>(
      [](Lowering &x) { return lowerSelect(x); });
}

static void addActivations(Rules &rules) {
  addDirect<LogisticOp, tosa::SigmoidOp>(rules);
  addDirect<TanhOp, tosa::TanhOp>(rules);
  rules.addArithmetic<Relu0To1Op, Relu1Op, Relu6Op, ReluOp>([](Lowering &x) {
    auto [low, high] = getActivationBounds(x.source);
    return x.clamp(x[0], low, high);
  });
  rules.addArithmetic<LeakyReluOp>([](Lowering &x) {
    return x.select(x.less(x[0], 0.0), x.mul(x[0], x.real("alpha")), x[0]);
  });
  rules.addArithmetic<PReluOp>([](Lowering &x) {
    return x.select(x.less(x[0], 0.0), x.mul(x[0], x[1]), x[0]);
  });
  rules.addArithmetic<EluOp>([](Lowering &x) {
    return x.select(x.less(x[0], 0.0), x.sub(x.op<tosa::ExpOp>(x[0]), 1), x[0]);
  });
  rules.addArithmetic<HardSwishOp>([](Lowering &x) {
    return x.mul(x[0], x.mul(x.clamp(x.add(x[0], 3), 0, 6), 1.0 / 6));
  });
  rules.addArithmetic<GeluOp>([](Lowering &x) { return lowerGelu(x); });
}

void TFL::addElementwiseRules(Rules &rules) {
  addActivations(rules);
  addComparisons(rules);
  addDirect<AbsOp, tosa::AbsOp>(rules);
  addDirect<AddOp, tosa::AddOp>(rules);
  addDirect<BitwiseXorOp, tosa::BitwiseXorOp>(rules);
  addDirect<CeilOp, tosa::CeilOp>(rules);
  addDirect<CosOp, tosa::CosOp>(rules);
  addDirect<ExpOp, tosa::ExpOp>(rules);
  addDirect<FloorOp, tosa::FloorOp>(rules);
  addDirect<LogOp, tosa::LogOp>(rules);
  addDirect<LogicalAndOp, tosa::LogicalAndOp>(rules);
  addDirect<LogicalNotOp, tosa::LogicalNotOp>(rules);
  addDirect<LogicalOrOp, tosa::LogicalOrOp>(rules);
  addDirect<MaximumOp, tosa::MaximumOp>(rules);
  addDirect<MinimumOp, tosa::MinimumOp>(rules);
  addDirect<RsqrtOp, tosa::RsqrtOp>(rules);
  addDirect<SinOp, tosa::SinOp>(rules);
  addDirect<SubOp, tosa::SubOp>(rules);
  rules.addArithmetic<MulOp>([](Lowering &x) { return x.mul(x[0], x[1]); });
  rules.addArithmetic<DivOp>([](Lowering &x) { return x.div(x[0], x[1]); });
  rules.addArithmetic<NegOp>([](Lowering &x) { return x.negate(x[0]); });
  rules.addArithmetic<SquareOp>([](Lowering &x) { return square(x, x[0]); });
  rules.addArithmetic<SqrtOp>([](Lowering &x) { return squareRoot(x, x[0]); });
  rules.addArithmetic<SquaredDifferenceOp>(
      [](Lowering &x) { return square(x, x.sub(x[0], x[1])); });
  rules.addArithmetic<SignOp>([](Lowering &x) {
    return x.select(x.less(x[0], 0.0), -1,
                    x.select(x.less(0.0, x[0]), 1, x[0]));
  });
  rules.addArithmetic<RightShiftOp>([](Lowering &x) {
    unsigned bits =
        getElementTypeOrSelf(x.source->getOperand(0)).getIntOrFloatBitWidth();
    return x.shiftRight(x[0], x.clamp(x[1], 0, bits - 1), /*rounds=*/false);
  });
  rules.addArithmetic<AddNOp>([](Lowering &x) {
    Value sum = x[0];
    for (Value operand : llvm::drop_begin(x.operands))
      sum = x.add(sum, operand);
    return sum;
  });
  rules.addArithmetic<CastOp, DequantizeOp, QuantizeOp>(
      [](Lowering &x) { return lowerCast(x); });
  rules.addArithmetic<RoundOp>([](Lowering &x) { return lowerRound(x); });
  rules.addArithmetic<FloorDivOp, FloorModOp>(
      [](Lowering &x) { return lowerFloorDivision(x); });
  rules.addArithmetic<PowOp>([](Lowering &x) { return lowerPow(x); });
  rules.addArithmetic<Atan2Op>([](Lowering &x) { return lowerAtan2(x); });
  rules.addArithmetic<BucketizeOp>(
      [](Lowering &x) { return lowerBucketize(x); });
  rules.addOnCarriers<ZerosLikeOp>(
      [](Lowering &x) { return getZeros(x, x[0]); });
  rules.addOnCarriers<RealOp>([](Lowering &x) { return getComplexPart(x, 0); });
  rules.addOnCarriers<ImagOp>([](Lowering &x) { return getComplexPart(x, 1); });
  rules.addOnCarriers<ComplexAbsOp>([](Lowering &x) {
    return squareRoot(x, x.add(square(x, getComplexPart(x, 0)),
                               square(x, getComplexPart(x, 1))));
  });
}

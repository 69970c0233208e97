//===- Elementwise.cpp - Elementwise ops in TOSA --------------------------===//

#include "passes/tfl_to_tosa/Rules.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

static Value square(TosaBuilder &emit, Value input) {
  return emit.mul(input, input);
}

static Value squareRoot(TosaBuilder &emit, Value input) {
  return emit.op<tosa::ReciprocalOp>(emit.op<tosa::RsqrtOp>(input));
}

/// The reciprocal tells the sign of a zero.
static Value hasSignBit(TosaBuilder &emit, Value input) {
  return emit.less(emit.add(input, emit.op<tosa::ReciprocalOp>(input)), 0.0);
}

static Value lowerCast(Source &op, TosaBuilder &emit) {
  Value input = op[0];
  Type to = op.resultElement;
  if (getElementTypeOrSelf(input).isInteger(1) && isa<FloatType>(to))
    input = emit.cast(input, emit.builder.getI8Type());
  if (!isFloat(input) || isa<FloatType>(to))
    return emit.cast(input, to);
  if (to.isInteger(1))
    return emit.op<tosa::LogicalNotOp>(emit.equal(input, 0.0));
  // TOSA would round to nearest.
  return emit.cast(emit.select(emit.less(input, 0.0),
                               emit.op<tosa::CeilOp>(input),
                               emit.op<tosa::FloorOp>(input)),
                   to);
}

/// Rounds a tie to the even neighbor.
static Value lowerRound(Source &op, TosaBuilder &emit) {
  Value down = emit.op<tosa::FloorOp>(op[0]), fraction = emit.sub(op[0], down);
  Value half = emit.mul(down, 0.5);
  Value isOdd = emit.less(emit.op<tosa::FloorOp>(half), half);
  Value goesUp = emit.select(isOdd, emit.lessEqual(0.5, fraction),
                             emit.less(0.5, fraction));
  return emit.select(goesUp, emit.add(down, 1), down);
}

static Value lowerFloorDivision(Source &op, TosaBuilder &emit) {
  Value quotient = emit.div(op[0], op[1]);
  if (isFloat(quotient))
    quotient = emit.op<tosa::FloorOp>(quotient);
  // With an infinite divisor, the product with 0 would be NaN.
  auto getRemainder = [&](Value times) {
    Value rest = emit.sub(op[0], emit.mul(times, op[1]));
    return isFloat(times) ? emit.select(emit.equal(times, 0.0), op[0], rest)
                          : rest;
  };
  // The remainder, with the sign that it has for a positive divisor.
  Value rest = getRemainder(quotient);
  rest = emit.select(emit.less(op[1], 0.0), emit.negate(rest), rest);
  Value result =
      emit.select(emit.less(rest, 0.0), emit.sub(quotient, 1), quotient);
  // A product with the reciprocal can fall just short of a whole quotient.
  if (isFloat(quotient))
    result = emit.select(emit.lessEqual(emit.op<tosa::AbsOp>(op[1]), rest),
                         emit.add(quotient, 1), result);
  return isa<FloorModOp>(*op) ? getRemainder(result) : result;
}

/// Takes a whole exponent that is not negative by repeated squaring.
static Value raiseByProducts(Source &op, TosaBuilder &emit, uint64_t exponent) {
  Value result, power = op[0];
  for (; exponent != 0; exponent >>= 1, power = square(emit, power))
    if (exponent & 1)
      result = result ? emit.mul(result, power) : power;
  // The exponent may have more elements than the base.
  Value always = emit.equal(op[1], op[1]);
  if (!result)
    return emit.select(always, 1, op[0]);
  return broadcastsInto(Shape::of(op[1]), Shape::of(op[0]))
             ? result
             : emit.select(always, result, result);
}

static Value lowerPow(Source &op, TosaBuilder &emit) {
  // A float with a larger exponent takes the general way.
  constexpr double maxFactors = 16;
  double known = getSplatNumber(op->getOperand(1)).value_or(-1);
  if (known >= 0 && known == std::floor(known) &&
      (!isFloat(op[0]) || known <= maxFactors))
    return raiseByProducts(op, emit, uint64_t(known));
  if (!isFloat(op[0]))
    return emit.refuse("TOSA has no power of integers");

  // tosa.pow is defined only for finite operands and a positive base. The
  // limits for the others follow from a logarithm, apart from 1^y and x^0.
  Value magnitude = emit.op<tosa::AbsOp>(op[0]), exponent = op[1];
  Value isFinite = emit.less(magnitude, INFINITY);
  Value isDefined =
      emit.logicalAnd(emit.logicalAnd(isFinite, emit.less(0.0, magnitude)),
                      emit.less(emit.op<tosa::AbsOp>(exponent), INFINITY));
  Value isOne = emit.binary<tosa::LogicalOrOp>(emit.equal(magnitude, 1),
                                               emit.equal(exponent, 0.0));
  Value limit = emit.select(isOne, 1,
                            emit.op<tosa::ExpOp>(emit.mul(
                                exponent, emit.op<tosa::LogOp>(magnitude))));
  Value base = emit.select(isDefined, magnitude, 1);
  Value power =
      emit.binary<tosa::PowOp>(base, emit.select(isDefined, exponent, 1));
  power = emit.select(isDefined, power, limit);

  // A negative base keeps its sign for an odd exponent, and gives NaN for one
  // that is not whole.
  Value half = emit.mul(exponent, 0.5),
        isWhole = emit.equal(emit.op<tosa::FloorOp>(exponent), exponent);
  Value isOdd =
      emit.logicalAnd(isWhole, emit.less(emit.op<tosa::FloorOp>(half), half));
  power = emit.select(emit.logicalAnd(isOdd, hasSignBit(emit, op[0])),
                      emit.negate(power), power);
  return emit.select(emit.logicalAnd(isFinite, emit.less(op[0], 0.0)),
                     emit.select(isWhole, power, NAN), power);
}

static Value lowerAtan2(Source &op, TosaBuilder &emit) {
  Value rise = emit.op<tosa::AbsOp>(op[0]), run = emit.op<tosa::AbsOp>(op[1]);
  Value slope = emit.select(emit.equal(rise, run),
                            emit.select(emit.equal(rise, 0.0), 0.0, 1.0),
                            emit.div(emit.min(rise, run), emit.max(rise, run)));
  // Halving the angle makes the Taylor series converge fast.
  slope = emit.div(
      slope, emit.add(squareRoot(emit, emit.add(square(emit, slope), 1)), 1));
  Value squared = square(emit, slope), series = emit.mul(squared, 1.0 / 17);
  for (int power = 15; power > 1; power -= 2)
    series = emit.mul(squared, emit.sub(1.0 / power, series));
  Value angle = emit.mul(emit.mul(slope, emit.sub(1, series)), 2);
  constexpr double pi = llvm::numbers::pi;
  angle = emit.select(emit.less(run, rise), emit.sub(pi / 2, angle), angle);
  angle = emit.select(hasSignBit(emit, op[1]), emit.sub(pi, angle), angle);
  return emit.select(hasSignBit(emit, op[0]), emit.negate(angle), angle);
}

static Value lowerGelu(Source &op, TosaBuilder &emit) {
  using namespace llvm::numbers;
  Value gate;
  if (op.getFlag("approximate")) {
    // tanh(sqrt(2 / pi) * (x + 0.044715 * x^3)), by Hendrycks and Gimpel.
    Value cubic = emit.mul(emit.mul(square(emit, op[0]), op[0]), 0.044715);
    gate = emit.op<tosa::TanhOp>(
        emit.mul(emit.add(op[0], cubic), sqrt2 * inv_sqrtpi));
  } else {
    gate = emit.op<tosa::ErfOp>(emit.mul(op[0], inv_sqrt2));
  }
  return emit.mul(emit.mul(op[0], 0.5), emit.add(gate, 1));
}

static Value lowerBucketize(Source &op, TosaBuilder &emit) {
  // Zeros of a shape that may be dynamic.
  Value count = emit.cast(emit.less(op[0], op[0]), op.resultElement);
  for (auto bound :
       cast<BucketizeOp>(*op).getBoundaries().getAsRange<FloatAttr>()) {
    double least = bound.getValueAsDouble();
    Value isAbove =
        emit.lessEqual(isFloat(op[0]) ? least : std::ceil(least), op[0]);
    count = emit.add(count, emit.cast(isAbove, op.resultElement));
  }
  return count;
}

static Value lowerSelect(Source &op, TosaBuilder &emit) {
  // A vector of conditions chooses among the rows.
  Dims dims = getDims(op[0]);
  if (isa<SelectOp>(*op) && dims.size() == 1 && getRank(op[1]) > 1)
    dims.resize(getRank(op[1]), 1);
  return emit.select(dims == getDims(op[0]) ? op[0] : emit.reshape(op[0], dims),
                     op[1], op[2]);
}

/// Zeros in the shape of `like`, which may be dynamic.
static Value getZeros(Source &op, TosaBuilder &emit, Value like) {
  return emit.select(emit.number(1, emit.builder.getI1Type(), 0), op.zeroPoint,
                     like);
}

static Value getComplexPart(Source &op, TosaBuilder &emit, int64_t part) {
  if (!isa<ComplexType>(getElementTypeOrSelf(op->getOperand(0))))
    return part == 0 ? op[0] : getZeros(op, emit, op[0]);
  return emit.reshape(emit.sliceAxis(op[0], getRank(op[0]) - 1, part, 1),
                      getDims(op->getOperand(0)));
}

template <typename From, typename To>
static void addDirect(Rules &rules) {
  rules.addArithmetic<From>([](Source &op, TosaBuilder &emit) {
    return op.operands.size() == 1 ? emit.op<To>(op[0])
                                   : emit.binary<To>(op[0], op[1]);
  });
}

static void addComparisons(Rules &rules) {
  rules.addArithmetic<EqualOp, NotEqualOp>([](Source &op, TosaBuilder &emit) {
    bool isLogical = getElementTypeOrSelf(op[0]).isInteger(1);
    Value result = isLogical ? emit.binary<tosa::LogicalXorOp>(op[0], op[1])
                             : emit.equal(op[0], op[1]);
    return isLogical == isa<EqualOp>(*op) ? emit.op<tosa::LogicalNotOp>(result)
                                          : result;
  });
  rules.addArithmetic<LessOp>(
      [](Source &op, TosaBuilder &emit) { return emit.less(op[0], op[1]); });
  rules.addArithmetic<GreaterOp>(
      [](Source &op, TosaBuilder &emit) { return emit.less(op[1], op[0]); });
  rules.addArithmetic<LessEqualOp>([](Source &op, TosaBuilder &emit) {
    return emit.lessEqual(op[0], op[1]);
  });
  rules.addArithmetic<GreaterEqualOp>([](Source &op, TosaBuilder &emit) {
    return emit.lessEqual(op[1], op[0]);
  });
  rules.addOnCarriers<SelectOp, SelectV2Op>(lowerSelect);
}

static void addActivations(Rules &rules) {
  addDirect<LogisticOp, tosa::SigmoidOp>(rules);
  addDirect<TanhOp, tosa::TanhOp>(rules);
  rules.addArithmetic<Relu0To1Op, Relu1Op, Relu6Op, ReluOp>(
      [](Source &op, TosaBuilder &emit) {
        auto [low, high] = getActivationBounds(op.getOperation());
        return emit.clamp(op[0], low, high);
      });
  rules.addArithmetic<LeakyReluOp>([](Source &op, TosaBuilder &emit) {
    return emit.select(emit.less(op[0], 0.0),
                       emit.mul(op[0], op.getFloat("alpha")), op[0]);
  });
  rules.addArithmetic<PReluOp>([](Source &op, TosaBuilder &emit) {
    return emit.select(emit.less(op[0], 0.0), emit.mul(op[0], op[1]), op[0]);
  });
  rules.addArithmetic<EluOp>([](Source &op, TosaBuilder &emit) {
    return emit.select(emit.less(op[0], 0.0),
                       emit.sub(emit.op<tosa::ExpOp>(op[0]), 1), op[0]);
  });
  rules.addArithmetic<HardSwishOp>([](Source &op, TosaBuilder &emit) {
    return emit.mul(op[0],
                    emit.mul(emit.clamp(emit.add(op[0], 3), 0, 6), 1.0 / 6));
  });
  rules.addArithmetic<GeluOp>(lowerGelu);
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
  rules.addArithmetic<MulOp>(
      [](Source &op, TosaBuilder &emit) { return emit.mul(op[0], op[1]); });
  rules.addArithmetic<DivOp>(
      [](Source &op, TosaBuilder &emit) { return emit.div(op[0], op[1]); });
  rules.addArithmetic<NegOp>(
      [](Source &op, TosaBuilder &emit) { return emit.negate(op[0]); });
  rules.addArithmetic<SquareOp>(
      [](Source &op, TosaBuilder &emit) { return square(emit, op[0]); });
  rules.addArithmetic<SqrtOp>(
      [](Source &op, TosaBuilder &emit) { return squareRoot(emit, op[0]); });
  rules.addArithmetic<SquaredDifferenceOp>([](Source &op, TosaBuilder &emit) {
    return square(emit, emit.sub(op[0], op[1]));
  });
  rules.addArithmetic<SignOp>([](Source &op, TosaBuilder &emit) {
    return emit.select(emit.less(op[0], 0.0), -1,
                       emit.select(emit.less(0.0, op[0]), 1, op[0]));
  });
  rules.addArithmetic<RightShiftOp>([](Source &op, TosaBuilder &emit) {
    unsigned bits =
        getElementTypeOrSelf(op->getOperand(0)).getIntOrFloatBitWidth();
    return emit.shiftRight(op[0], emit.clamp(op[1], 0, bits - 1),
                           /*rounds=*/false);
  });
  rules.addArithmetic<AddNOp>([](Source &op, TosaBuilder &emit) {
    Value sum = op[0];
    for (Value operand : llvm::drop_begin(op.operands))
      sum = emit.add(sum, operand);
    return sum;
  });
  rules.addArithmetic<CastOp, DequantizeOp, QuantizeOp>(lowerCast);
  rules.addArithmetic<RoundOp>(lowerRound);
  rules.addArithmetic<FloorDivOp, FloorModOp>(lowerFloorDivision);
  rules.addArithmetic<PowOp>(lowerPow);
  rules.addArithmetic<Atan2Op>(lowerAtan2);
  rules.addArithmetic<BucketizeOp>(lowerBucketize);
  rules.addOnCarriers<ZerosLikeOp>(
      [](Source &op, TosaBuilder &emit) { return getZeros(op, emit, op[0]); });
  rules.addOnCarriers<RealOp>([](Source &op, TosaBuilder &emit) {
    return getComplexPart(op, emit, 0);
  });
  rules.addOnCarriers<ImagOp>([](Source &op, TosaBuilder &emit) {
    return getComplexPart(op, emit, 1);
  });
  rules.addOnCarriers<ComplexAbsOp>([](Source &op, TosaBuilder &emit) {
    return squareRoot(emit,
                      emit.add(square(emit, getComplexPart(op, emit, 0)),
                               square(emit, getComplexPart(op, emit, 1))));
  });
}

//===- Elementwise.cpp - Lowers elementwise ops to scalar ones ------------===//

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "passes/stablehlo_to_linalg/LinalgBuilder.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

namespace {
/// The upstream op for each kind of element; empty where there is none.
struct ScalarForm {
  StringLiteral name, real, complex, integer = "", unsignedInteger = "";
};
} // namespace

/// An integer op serves unsigned integers too, unless they have their own.
static constexpr ScalarForm kForms[] = {
    {"abs", "math.absf", "complex.abs", "math.absi"},
    {"add", "arith.addf", "complex.add", "arith.addi"},
    {"and", "", "", "arith.andi"},
    {"atan2", "math.atan2", "complex.atan2"},
    {"cbrt", "math.cbrt", ""},
    {"ceil", "math.ceil", ""},
    {"complex", "complex.create", ""},
    {"cosine", "math.cos", "complex.cos"},
    {"count_leading_zeros", "", "", "math.ctlz"},
    {"divide", "arith.divf", "complex.div", "arith.divsi", "arith.divui"},
    {"exponential", "math.exp", "complex.exp"},
    {"exponential_minus_one", "math.expm1", "complex.expm1"},
    {"floor", "math.floor", ""},
    {"imag", "", "complex.im"},
    {"log", "math.log", "complex.log"},
    {"log_plus_one", "math.log1p", "complex.log1p"},
    {"maximum", "arith.maximumf", "", "arith.maxsi", "arith.maxui"},
    {"minimum", "arith.minimumf", "", "arith.minsi", "arith.minui"},
    {"multiply", "arith.mulf", "complex.mul", "arith.muli"},
    {"negate", "arith.negf", "complex.neg"},
    {"or", "", "", "arith.ori"},
    {"popcnt", "", "", "math.ctpop"},
    {"power", "math.powf", "complex.pow", "math.ipowi"},
    {"real", "", "complex.re"},
    {"remainder", "arith.remf", "", "arith.remsi", "arith.remui"},
    {"round_nearest_afz", "math.round", ""},
    {"round_nearest_even", "math.roundeven", ""},
    {"rsqrt", "math.rsqrt", "complex.rsqrt"},
    {"shift_left", "", "", "arith.shli"},
    {"shift_right_arithmetic", "", "", "arith.shrsi"},
    {"shift_right_logical", "", "", "arith.shrui"},
    {"sign", "", "complex.sign"},
    {"sine", "math.sin", "complex.sin"},
    {"sqrt", "math.sqrt", "complex.sqrt"},
    {"subtract", "arith.subf", "complex.sub", "arith.subi"},
    {"tan", "math.tan", "complex.tan"},
    {"tanh", "math.tanh", "complex.tanh"},
    {"xor", "", "", "arith.xori"},
};

/// StableHLO orders and extends booleans as unsigned integers.
static bool isUnsigned(Type type) {
  return type.isUnsignedInteger() || type.isInteger(1);
}

/// The upstream op that is StableHLO's op `name` on `type`, if there is one.
static StringRef getScalarOp(StringRef name, Type type) {
  if (name == "add" && type.isInteger(1))
    name = "or";
  for (const ScalarForm &form : kForms) {
    if (form.name != name)
      continue;
    if (!type.isIntOrIndex())
      return isa<FloatType>(type) ? form.real : form.complex;
    return isUnsigned(type) && !form.unsignedInteger.empty()
               ? form.unsignedInteger
               : form.integer;
  }
  return "";
}

/// Applies StableHLO's op `name` to scalars of `type`, which has its sign.
static Value compute(LinalgBuilder &builder, StringRef name, Type type,
                     ValueRange operands, Type resultType = {}) {
  OperationState state(builder.getLoc(), getScalarOp(name, type), operands,
                       resultType ? resultType : operands[0].getType());
  return static_cast<OpBuilder &>(builder).create(state)->getResult(0);
}

/// The bits of the float `x`, as an integer that has the floats' total order.
static Value getOrderedBits(LinalgBuilder &builder, Value x) {
  unsigned width = x.getType().getIntOrFloatBitWidth();
  Type type = builder.getIntegerType(width);
  Value bits = arith::BitcastOp::create(builder, type, x);
  Value signs =
      arith::ShRSIOp::create(builder, bits, builder.number(type, width - 1));
  return arith::XOrIOp::create(
      builder, bits,
      arith::ShRUIOp::create(builder, signs, builder.number(type, 1)));
}

static Value compare(LinalgBuilder &builder, ComparisonDirection direction,
                     Type type, Value x, Value y) {
  using Real = arith::CmpFPredicate;
  using Int = arith::CmpIPredicate;
  struct Predicates {
    Real real;
    Int integer, unsignedInteger;
  };
  // In the order of ComparisonDirection.
  constexpr Predicates table[] = {
      {Real::OEQ, Int::eq, Int::eq},   {Real::UNE, Int::ne, Int::ne},
      {Real::OGE, Int::sge, Int::uge}, {Real::OGT, Int::sgt, Int::ugt},
      {Real::OLE, Int::sle, Int::ule}, {Real::OLT, Int::slt, Int::ult}};
  const Predicates &predicates = table[unsigned(direction)];
  if (isa<FloatType>(type))
    return arith::CmpFOp::create(builder, predicates.real, x, y);
  if (type.isIntOrIndex())
    return arith::CmpIOp::create(builder,
                                 isUnsigned(type) ? predicates.unsignedInteger
                                                  : predicates.integer,
                                 x, y);
  if (direction == ComparisonDirection::EQ)
    return complex::EqualOp::create(builder, x, y);
  return complex::NotEqualOp::create(builder, x, y);
}

/// LLVM leaves division by zero and overflow undefined; these are XLA's values.
static Value divideIntegers(LinalgBuilder &builder, StringRef name, Type type,
                            Value x, Value y) {
  auto equals = [&](int64_t number) {
    return compare(builder, ComparisonDirection::EQ, type, y,
                   builder.number(type, number));
  };
  bool isQuotient = name == "divide";
  Value isZero = equals(0), one = builder.number(type, 1);
  Value divisor = builder.select(isZero, one, y);
  if (!isUnsigned(type)) {
    // x / -1 is -x / 1, which wraps.
    Value isMinusOne = equals(-1);
    divisor = builder.select(isMinusOne, one, divisor);
    x = builder.select(isMinusOne, builder.subtract(builder.number(type, 0), x),
                       x);
  }
  Value result = compute(builder, name, type, {x, divisor});
  return builder.select(isZero, isQuotient ? builder.number(type, -1) : x,
                        result);
}

/// math.ipowi takes its exponent as signed, and divides by the base if that is
/// negative.
static Value raiseInteger(LinalgBuilder &builder, Type type, Value base,
                          Value exponent) {
  Value zero = builder.number(type, 0);
  if (isUnsigned(type)) {
    // Half the exponent has no sign bit.
    Value one = builder.number(type, 1);
    Value half = arith::ShRUIOp::create(builder, exponent, one);
    Value power =
        compute(builder, "power", type, {builder.multiply(base, base), half});
    Value isEven =
        builder.isEqual(arith::AndIOp::create(builder, exponent, one), zero);
    return builder.select(isEven, power, builder.multiply(power, base));
  }
  // A negative power of 0 is 0, like that of 2.
  Value safeBase = builder.select(builder.isLess(exponent, zero),
                                  builder.number(type, 2), base);
  base = builder.select(builder.isEqual(base, zero), safeBase, base);
  return compute(builder, "power", type, {base, exponent});
}

/// LLVM leaves a shift by the width or more undefined.
static Value shift(LinalgBuilder &builder, StringRef name, Type type, Value x,
                   Value amount) {
  Value limit = builder.number(type, type.getIntOrFloatBitWidth() - 1);
  Value shifted = compute(builder, name, type,
                          {x, arith::MinUIOp::create(builder, amount, limit)});
  if (name == "shift_right_arithmetic")
    return shifted;
  Value fits =
      arith::CmpIOp::create(builder, arith::CmpIPredicate::ule, amount, limit);
  return builder.select(fits, shifted, builder.number(type, 0));
}

static Value getSign(LinalgBuilder &builder, Type type, Value x) {
  Value zero = builder.number(type, 0);
  // Zeros and NaN are their own signs.
  Value rest =
      builder.select(compare(builder, ComparisonDirection::LT, type, x, zero),
                     builder.number(type, -1), x);
  Value isPositive = compare(builder, ComparisonDirection::GT, type, x, zero);
  return builder.select(isPositive, builder.number(type, 1), rest);
}

/// LLVM leaves a float beyond the integer's range undefined. As in XLA, it
/// saturates here, and NaN becomes 0.
static Value saturate(LinalgBuilder &builder, Value x, Value truncated,
                      Type to) {
  Type from = x.getType();
  unsigned width = to.getIntOrFloatBitWidth();
  bool isSigned = !isUnsigned(to);
  APInt least =
      isSigned ? APInt::getSignedMinValue(width) : APInt::getZero(width);
  double limit = std::ldexp(1, width - isSigned);
  auto bound = [&](ComparisonDirection direction, double edge,
                   const APInt &value, Value other) {
    Value real =
        arith::ConstantOp::create(builder, builder.getFloatAttr(from, edge));
    Value integer = arith::ConstantOp::create(
        builder, builder.getIntegerAttr(getSignless(to), value));
    return builder.select(compare(builder, direction, from, x, real), integer,
                          other);
  };
  truncated =
      bound(ComparisonDirection::LE, isSigned ? -limit : 0, least, truncated);
  truncated = bound(ComparisonDirection::GE, limit, ~least, truncated);
  Value isNan = compare(builder, ComparisonDirection::NE, from, x, x);
  return builder.select(isNan, builder.number(to, 0), truncated);
}

Value LinalgBuilder::convertScalar(Value x, Type from, Type to) {
  if (from == to)
    return x;
  if (to.isInteger(1))
    return compare(*this, ComparisonDirection::NE, from, x, number(from, 0));
  auto fromComplex = dyn_cast<ComplexType>(from);
  Type fromPart = fromComplex ? fromComplex.getElementType() : from;
  Value real = fromComplex ? complex::ReOp::create(*this, x) : x;
  if (auto toComplex = dyn_cast<ComplexType>(to)) {
    Type part = toComplex.getElementType();
    real = convertScalar(real, fromPart, part);
    Value imaginary =
        fromComplex
            ? convertScalar(complex::ImOp::create(*this, x), fromPart, part)
            : number(part, 0);
    return complex::CreateOp::create(*this, to, real, imaginary);
  }
  if (isa<FloatType>(fromPart) && isa<FloatType>(to) && fromPart != to &&
      fromPart.getIntOrFloatBitWidth() == to.getIntOrFloatBitWidth())
    real = arith::ExtFOp::create(*this, getF32Type(), real);
  Value result =
      convertScalarToDtype(*this, getLoc(), real, getSignless(to),
                           isUnsigned(fromPart.isInteger() ? fromPart : to));
  return isa<FloatType>(fromPart) && to.isInteger()
             ? saturate(*this, real, result, to)
             : result;
}

Value LinalgBuilder::multiplyAdd(Value sum, Value x, Value y) {
  Type type = sum.getType();
  return compute(*this, "add", type,
                 {sum, compute(*this, "multiply", type, {x, y})});
}

static Type getOperandElementType(Operation *op) {
  return getElementTypeOrSelf(op->getOperands().back());
}

bool stablehlo::hasScalarForm(Operation *op) {
  if (!isa_and_nonnull<StablehloDialect>(op->getDialect()) ||
      !op->getNumOperands() || op->getNumResults() != 1)
    return false;
  Type type = getOperandElementType(op);
  Type result = getElementTypeOrSelf(op->getResult(0));
  if (auto comparison = dyn_cast<CompareOp>(op))
    return !isa<ComplexType>(type) ||
           comparison.getComparisonDirection() <= ComparisonDirection::NE;
  if (isa<BitcastConvertOp>(op))
    return type.isIntOrFloat() && result.isIntOrFloat() &&
           type.getIntOrFloatBitWidth() == result.getIntOrFloatBitWidth();
  if (isa<ClampOp>(op))
    return !isa<ComplexType>(type);
  return isa<ConvertOp, ImagOp, IsFiniteOp, LogisticOp, NegOp, NotOp, RealOp,
             SelectOp, SignOp>(op) ||
         !getScalarOp(op->getName().stripDialect(), type).empty();
}

Value LinalgBuilder::applyToScalars(Operation *op, ValueRange operands) {
  StringRef name = op->getName().stripDialect();
  Type type = getOperandElementType(op);
  Type result = getElementTypeOrSelf(op->getResult(0));
  Value x = operands.front(), y = operands.back();
  if (auto comparison = dyn_cast<CompareOp>(op)) {
    if (isa<FloatType>(type) &&
        comparison.getCompareType() == ComparisonType::TOTALORDER) {
      x = getOrderedBits(*this, x);
      y = getOrderedBits(*this, y);
      type = x.getType();
    }
    return compare(*this, comparison.getComparisonDirection(), type, x, y);
  }
  if (isa<ConvertOp>(op))
    return convertScalar(x, type, result);
  if (isa<BitcastConvertOp>(op))
    return createOrFold<arith::BitcastOp>(getSignless(result), x);
  if (isa<SelectOp>(op))
    return select(x, operands[1], y);
  if (isa<ClampOp>(op))
    return compute(*this, "minimum", type,
                   {compute(*this, "maximum", type, {operands[1], x}), y});
  if (isa<NotOp>(op))
    return arith::XOrIOp::create(*this, x, number(type, -1));
  if (isa<IsFiniteOp>(op))
    return math::IsFiniteOp::create(*this, x);
  if (isa<LogisticOp>(op)) {
    Value one = number(type, 1);
    Value decay =
        compute(*this, "exponential", type, compute(*this, "negate", type, x));
    return compute(*this, "divide", type,
                   {one, compute(*this, "add", type, {one, decay})});
  }
  if (!isa<ComplexType>(type) && isa<RealOp, ImagOp>(op))
    return isa<RealOp>(op) ? x : number(type, 0);
  if (!isa<ComplexType>(type) && isa<SignOp>(op))
    return getSign(*this, type, x);
  if (type.isInteger() && isa<NegOp>(op))
    return subtract(number(type, 0), x);
  if (type.isInteger() && isa<DivOp, RemOp>(op))
    return divideIntegers(*this, name, type, x, y);
  if (type.isInteger() && isa<PowOp>(op))
    return raiseInteger(*this, type, x, y);
  if (name.starts_with("shift"))
    return shift(*this, name, type, x, y);
  return compute(*this, name, type, operands, getSignless(result));
}

bool stablehlo::isScalarRegion(Region &region) {
  return llvm::all_of(region.front().without_terminator(), [](Operation &op) {
    return (isa<ConstantOp>(op) || hasScalarForm(&op)) &&
           Shape::of(op.getResult(0)).getRank() == 0;
  });
}

Values LinalgBuilder::applyToScalars(Region &region, ValueRange arguments) {
  IRMapping scalars;
  scalars.map(region.getArguments(), arguments);
  auto getScalars = [&](Operation &op) {
    return llvm::map_to_vector(op.getOperands(), [&](Value operand) {
      Value scalar = scalars.lookupOrNull(operand);
      return scalar ? scalar : read(operand);
    });
  };
  for (Operation &op : region.front().without_terminator())
    scalars.map(op.getResult(0),
                isa<ConstantOp>(op)
                    ? read(constant(llvm::cast<ConstantOp>(op).getValue()))
                    : applyToScalars(&op, getScalars(op)));
  return getScalars(region.front().back());
}

static FailureOr<Values> lowerElementwise(Operation *op,
                                          LinalgBuilder &builder) {
  if (!hasScalarForm(op))
    return builder.rewriter.notifyMatchFailure(op,
                                               "no scalar op has these types");
  auto type = cast<RankedTensorType>(op->getResult(0).getType());
  Values inputs = builder.signless(op->getOperands());
  if (isa<ConvertOp>(op) && getOperandElementType(op) == type.getElementType())
    return inputs;
  // The condition of a select and the bounds of a clamp may be scalars.
  AffineMap identity = builder.getMultiDimIdentityMap(type.getRank());
  SmallVector<AffineMap> maps;
  Value like;
  for (Value input : inputs) {
    bool isWhole = Shape::of(input).getRank() == type.getRank();
    maps.push_back(
        isWhole ? identity
                : AffineMap::get(type.getRank(), 0, builder.getContext()));
    like = isWhole ? input : like;
  }
  maps.push_back(identity);
  return Values(builder.generic(
      inputs, builder.empty(builder.getExtents(like), type.getElementType()),
      maps, [&](ValueRange elements) {
        return Values{builder.applyToScalars(op, elements.drop_back())};
      }));
}

void stablehlo::populateElementwiseToLinalg(RewritePatternSet &patterns) {
  SmallVector<StringRef> names = {
      "bitcast_convert", "clamp",    "compare", "convert",
      "is_finite",       "logistic", "not",     "select"};
  for (const ScalarForm &form : kForms)
    names.push_back(form.name);
  for (StringRef name : names)
    addLowering(patterns,
                StringAttr::get(patterns.getContext(), "stablehlo." + name),
                lowerElementwise);
}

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
  StringLiteral name, real, complex, integer = "", natural = "";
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

static bool isNatural(Type type) {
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
    return isNatural(type) && !form.natural.empty() ? form.natural
                                                    : form.integer;
  }
  return "";
}

static Value compute(LinalgBuilder &b, StringRef name, Type type,
                     ValueRange operands, Type resultType = {}) {
  OperationState state(b.getLoc(), getScalarOp(name, type), operands,
                       resultType ? resultType : operands[0].getType());
  return static_cast<OpBuilder &>(b).create(state)->getResult(0);
}

/// The bits of the float `x`, as an integer that has the floats' total order.
static Value getOrderedBits(LinalgBuilder &b, Value x) {
  unsigned width = x.getType().getIntOrFloatBitWidth();
  Type type = b.getIntegerType(width);
  Value bits = arith::BitcastOp::create(b, type, x);
  Value signs = arith::ShRSIOp::create(b, bits, b.number(type, width - 1));
  return arith::XOrIOp::create(
      b, bits, arith::ShRUIOp::create(b, signs, b.number(type, 1)));
}

static Value compare(LinalgBuilder &b, ComparisonDirection direction, Type type,
                     Value x, Value y) {
  using Real = arith::CmpFPredicate;
  using Int = arith::CmpIPredicate;
  struct Predicates {
    Real real;
    Int integer, natural;
  };
  // In the order of ComparisonDirection.
  constexpr Predicates table[] = {
      {Real::OEQ, Int::eq, Int::eq},   {Real::UNE, Int::ne, Int::ne},
      {Real::OGE, Int::sge, Int::uge}, {Real::OGT, Int::sgt, Int::ugt},
      {Real::OLE, Int::sle, Int::ule}, {Real::OLT, Int::slt, Int::ult}};
  const Predicates &predicates = table[unsigned(direction)];
  if (isa<FloatType>(type))
    return arith::CmpFOp::create(b, predicates.real, x, y);
  if (type.isIntOrIndex())
    return arith::CmpIOp::create(
        b, isNatural(type) ? predicates.natural : predicates.integer, x, y);
  if (direction == ComparisonDirection::EQ)
    return complex::EqualOp::create(b, x, y);
  return complex::NotEqualOp::create(b, x, y);
}

/// LLVM leaves division by zero and overflow undefined; these are XLA's values.
static Value divideIntegers(LinalgBuilder &b, StringRef name, Type type,
                            Value x, Value y) {
  auto equals = [&](int64_t number) {
    return compare(b, ComparisonDirection::EQ, type, y, b.number(type, number));
  };
  bool isQuotient = name == "divide";
  Value isZero = equals(0), one = b.number(type, 1);
  Value divisor = b.select(isZero, one, y);
  if (!isNatural(type)) {
    // x / -1 is -x / 1, which wraps.
    Value isMinusOne = equals(-1);
    divisor = b.select(isMinusOne, one, divisor);
    x = b.select(isMinusOne, b.subtract(b.number(type, 0), x), x);
  }
  Value result = compute(b, name, type, {x, divisor});
  return b.select(isZero, isQuotient ? b.number(type, -1) : x, result);
}

/// LLVM leaves a shift by the width or more undefined.
static Value shift(LinalgBuilder &b, StringRef name, Type type, Value x,
                   Value amount) {
  Value limit = b.number(type, type.getIntOrFloatBitWidth() - 1);
  Value shifted =
      compute(b, name, type, {x, arith::MinUIOp::create(b, amount, limit)});
  if (name == "shift_right_arithmetic")
    return shifted;
  Value fits =
      arith::CmpIOp::create(b, arith::CmpIPredicate::ule, amount, limit);
  return b.select(fits, shifted, b.number(type, 0));
}

static Value getSign(LinalgBuilder &b, Type type, Value x) {
  Value zero = b.number(type, 0);
  // Zeros and NaN are their own signs.
  Value rest = b.select(compare(b, ComparisonDirection::LT, type, x, zero),
                        b.number(type, -1), x);
  Value isPositive = compare(b, ComparisonDirection::GT, type, x, zero);
  return b.select(isPositive, b.number(type, 1), rest);
}

/// LLVM leaves a float beyond the integer's range undefined. As in XLA, it
/// saturates here, and NaN becomes 0.
static Value saturate(LinalgBuilder &b, Value x, Value truncated, Type to) {
  Type from = x.getType();
  unsigned width = to.getIntOrFloatBitWidth();
  bool isSigned = !isNatural(to);
  APInt least =
      isSigned ? APInt::getSignedMinValue(width) : APInt::getZero(width);
  double limit = std::ldexp(1, width - isSigned);
  auto bound = [&](ComparisonDirection direction, double edge,
                   const APInt &value, Value other) {
    Value real = arith::ConstantOp::create(b, b.getFloatAttr(from, edge));
    Value integer =
        arith::ConstantOp::create(b, b.getIntegerAttr(getSignless(to), value));
    return b.select(compare(b, direction, from, x, real), integer, other);
  };
  truncated =
      bound(ComparisonDirection::LE, isSigned ? -limit : 0, least, truncated);
  truncated = bound(ComparisonDirection::GE, limit, ~least, truncated);
  Value isNan = compare(b, ComparisonDirection::NE, from, x, x);
  return b.select(isNan, b.number(to, 0), truncated);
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
                           isNatural(fromPart.isInteger() ? fromPart : to));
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
  if (type.isSignlessInteger() && isa<PowOp>(op)) {
    // math.ipowi would divide by 0 for a negative exponent. That gives 0 here,
    // as it does for the base 2.
    Value zero = number(type, 0);
    Value base = select(isLess(y, zero), number(type, 2), x);
    return compute(*this, name, type, {select(isEqual(x, zero), base, x), y});
  }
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

static FailureOr<Values> lowerElementwise(Operation *op, LinalgBuilder &b) {
  if (!hasScalarForm(op))
    return b.rewriter.notifyMatchFailure(op, "no scalar op has these types");
  auto type = cast<RankedTensorType>(op->getResult(0).getType());
  Values inputs = b.signless(op->getOperands());
  if (isa<ConvertOp>(op) && getOperandElementType(op) == type.getElementType())
    return inputs;
  // The condition of a select and the bounds of a clamp may be scalars.
  AffineMap identity = b.getMultiDimIdentityMap(type.getRank());
  SmallVector<AffineMap> maps;
  Value like;
  for (Value input : inputs) {
    bool isWhole = Shape::of(input).getRank() == type.getRank();
    maps.push_back(isWhole ? identity
                           : AffineMap::get(type.getRank(), 0, b.getContext()));
    like = isWhole ? input : like;
  }
  maps.push_back(identity);
  return Values(
      b.generic(inputs, b.empty(b.getExtents(like), type.getElementType()),
                maps, [&](ValueRange elements) {
                  return Values{b.applyToScalars(op, elements.drop_back())};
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

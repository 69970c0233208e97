//===- Elementwise.cpp - Lowers arithmetic, comparisons and casts ---------===//

#include "dialects/interfaces/Constants.h"
#include "passes/tf_to_stablehlo/Lowerings.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

using Direction = ComparisonDirection;

/// The first `count` operands, broadcast to one shape.
static SmallVector<Expr> getBroadcastOperands(Source &op, unsigned count) {
  Sizes sizes;
  for (unsigned index : llvm::seq(count))
    sizes = broadcastSizes(sizes, getSizes(op[index]));
  return llvm::map_to_vector(llvm::seq(count), [&](unsigned index) {
    return broadcast(op[index], sizes);
  });
}

static Lowerings::Lowering binary(std::function<Expr(Expr, Expr)> formula) {
  return [formula = std::move(formula)](Source &op) {
    SmallVector<Expr> operands = getBroadcastOperands(op, 2);
    return formula(operands[0], operands[1]);
  };
}

template <typename OpTy>
static Lowerings::Lowering binary() {
  return binary([](Expr x, Expr y) { return apply<OpTy>(x, y); });
}

/// An op whose result has the element type of the source's.
template <typename OpTy>
static Results unary(Source &op) {
  return op.builder.emit<OpTy>(
      op[0].getType().clone(op.getType().getElementType()), {op[0]});
}

static bool isUnsigned(Expr x) {
  return x.getElementType().isUnsignedInteger();
}

/// Whether the quotient that left `remainder` was rounded up.
static Expr wasRoundedUp(Expr remainder, Expr divisor) {
  Expr isInexact = notEqual(remainder, 0), isNegative = remainder < 0.0;
  return isInexact & notEqual(isNegative, divisor < 0.0);
}

static Expr floorDivide(Expr x, Expr y) {
  Expr quotient = x / y;
  if (x.isFloat())
    return apply<FloorOp>(quotient);
  return quotient -
         convert(wasRoundedUp(apply<RemOp>(x, y), y), x.getElementType());
}

static Expr floorModulo(Expr x, Expr y) {
  Expr remainder = apply<RemOp>(x, y), shifted = remainder + y;
  return select(wasRoundedUp(remainder, y), shifted, remainder);
}

/// TensorFlow shifts by no less than 0 and no more than the width less one.
static Expr clampShift(Expr amount) {
  return apply<MinOp>(apply<MaxOp>(amount, 0),
                      amount.getType().getElementTypeBitWidth() - 1);
}

/// XLA reads only the six lowest bits of an integer exponent.
static Results lowerPow(Source &op) {
  constexpr unsigned digitBits = 6, digitMask = (1 << digitBits) - 1;
  SmallVector<Expr> operands = getBroadcastOperands(op, 2);
  Expr base = operands[0], exponent = operands[1];
  std::optional<int64_t> known = getConstantInt(op[1]);
  if (!base.getElementType().isInteger() || (known && *known <= digitMask))
    return apply<PowOp>(base, exponent);
  Expr result = apply<PowOp>(base, exponent & digitMask);
  for (unsigned bit = digitBits; bit < base.getType().getElementTypeBitWidth();
       bit += digitBits) {
    base = base * apply<PowOp>(base, digitMask);
    exponent = apply<ShiftRightLogicalOp>(exponent, digitBits);
    result = result * apply<PowOp>(base, exponent & digitMask);
  }
  return result;
}

static Results lowerSelect(Source &op) {
  // A vector of conditions selects rows.
  Expr condition = op[0];
  if (condition.getRank() == 1 && op[1].getRank() > 1)
    condition = broadcast(condition, getSizes(op[1]), 0);
  return op.builder.emit<SelectOp>(op.getType(), {condition, op[1], op[2]});
}

static Results lowerBiasAdd(Source &op) {
  int64_t axis =
      op.getString("data_format") == "NCHW" ? 1 : op[0].getRank() - 1;
  return op[0] + broadcast(op[1], getSizes(op[0]), axis);
}

static Results lowerCast(Source &op) {
  Expr x = op[0];
  Type type = op.getType().getElementType();
  auto from = dyn_cast<FloatType>(x.getElementType()),
       to = dyn_cast<FloatType>(type);
  if (op.getFlag("Truncate") && from && to &&
      from.getFPMantissaWidth() > to.getFPMantissaWidth()) {
    Expr bits = bitcast(x, op.builder.getIntegerType(from.getWidth()));
    bits = bits &
           -std::ldexp(1, from.getFPMantissaWidth() - to.getFPMantissaWidth());
    x = select(equal(x, x), bitcast(bits, from), x);
  }
  if (type.isInteger(1) && x.getElementType() != type)
    return notEqual(x, 0);
  return convert(x, type);
}

static Results lowerEquality(Source &op) {
  Shape lhs = Shape::of(op[0]), rhs = Shape::of(op[1]);
  if (!op.getFlag("incompatible_shape_error", /*fallback=*/true)) {
    if (!lhs.isStatic() || !rhs.isStatic())
      return op.refuse("its operands may not broadcast");
    if (failed(broadcastShapes(std::nullopt, lhs, rhs)))
      return op.builder.scalar(op.builder.getI1Type(), op.getName() != "Equal");
  }
  return binary(op.getName() == "Equal" ? equal : notEqual)(op);
}

static Results lowerComplexPart(Source &op) {
  if (!op[0].isComplex())
    return op.getName() == "Conj" ? Results(op[0])
                                  : op.refuse("its operand is not complex");
  if (op.getName() == "Conj")
    return conjugate(op[0]);
  Expr imaginary = getImaginary(op[0]);
  return apply<Atan2Op>(imaginary, getReal(op[0]));
}

static void addUnaryLowerings(Lowerings &lowerings) {
  lowerings.add({"Ceil"}, unary<CeilOp>);
  lowerings.add({"Floor"}, unary<FloorOp>);
  lowerings.add({"Cos"}, unary<CosineOp>);
  lowerings.add({"Sin"}, unary<SineOp>);
  lowerings.add({"Tan"}, unary<TanOp>);
  lowerings.add({"Tanh"}, unary<TanhOp>);
  lowerings.add({"Exp"}, unary<ExpOp>);
  lowerings.add({"Expm1"}, unary<Expm1Op>);
  lowerings.add({"Log"}, unary<LogOp>);
  lowerings.add({"Log1p"}, unary<Log1pOp>);
  lowerings.add({"Neg"}, unary<NegOp>);
  lowerings.add({"Rsqrt"}, unary<RsqrtOp>);
  lowerings.add({"Sqrt"}, unary<SqrtOp>);
  lowerings.add({"Sigmoid"}, unary<LogisticOp>);
  lowerings.add({"Invert", "LogicalNot"}, unary<NotOp>);
  lowerings.add({"IsFinite"}, unary<IsFiniteOp>);
  lowerings.add({"Real"}, unary<RealOp>);
  lowerings.add({"Imag"}, unary<ImagOp>);
  lowerings.add({"Angle", "Conj"}, lowerComplexPart);
  lowerings.add({"Cast", "tensor.cast"}, lowerCast);
  lowerings.add({"Square"}, [](Source &op) { return op[0] * op[0]; });
  lowerings.add({"Abs", "ComplexAbs"}, [](Source &op) {
    return isUnsigned(op[0]) ? Results(op[0]) : unary<AbsOp>(op);
  });
  lowerings.add({"Sign"}, [](Source &op) {
    return isUnsigned(op[0]) ? apply<MinOp>(op[0], 1) : apply<SignOp>(op[0]);
  });
  lowerings.add({"Rint", "Round"}, [](Source &op) {
    return op[0].isFloat() ? apply<RoundNearestEvenOp>(op[0]) : op[0];
  });
  lowerings.add({"PopulationCount"}, [](Source &op) {
    return convert(apply<PopulationCountOp>(op[0]),
                   op.getType().getElementType());
  });
  lowerings.add({"Bitcast"}, [](Source &op) -> Results {
    Type from = op[0].getElementType(), to = op.getType().getElementType();
    if (!from.isIntOrFloat() || !to.isIntOrFloat())
      return op.refuse("its elements are complex");
    return op.builder.emit<BitcastConvertOp>(op.getType(), {op[0]});
  });
}

static void addBinaryLowerings(Lowerings &lowerings) {
  lowerings.add({"Add", "AddV2"}, binary<AddOp>());
  lowerings.add({"Sub"}, binary<SubtractOp>());
  lowerings.add({"Mul"}, binary<MulOp>());
  lowerings.add({"Div", "RealDiv"}, binary<DivOp>());
  lowerings.add({"Mod", "TruncateMod"}, binary<RemOp>());
  lowerings.add({"Pow"}, lowerPow);
  lowerings.add({"Maximum"}, binary<MaxOp>());
  lowerings.add({"Minimum"}, binary<MinOp>());
  lowerings.add({"Atan2"}, binary<Atan2Op>());
  lowerings.add({"BitwiseAnd", "LogicalAnd"}, binary<AndOp>());
  lowerings.add({"BitwiseOr", "LogicalOr"}, binary<OrOp>());
  lowerings.add({"BitwiseXor"}, binary<XorOp>());
  lowerings.add({"FloorDiv"}, binary(floorDivide));
  lowerings.add({"FloorMod"}, binary(floorModulo));
  lowerings.add({"LeftShift"}, binary([](Expr x, Expr y) {
                  return apply<ShiftLeftOp>(x, clampShift(y));
                }));
  lowerings.add({"RightShift"}, binary([](Expr x, Expr y) {
                  y = clampShift(y);
                  return isUnsigned(x) ? apply<ShiftRightLogicalOp>(x, y)
                                       : apply<ShiftRightArithmeticOp>(x, y);
                }));
  lowerings.add({"Complex"}, binary(makeComplex));
  lowerings.add({"Equal", "NotEqual"}, lowerEquality);
  for (auto [name, direction] :
       {std::pair<StringRef, Direction>{"Less", Direction::LT},
        {"LessEqual", Direction::LE},
        {"Greater", Direction::GT},
        {"GreaterEqual", Direction::GE}})
    lowerings.add(name, binary([direction](Expr x, Expr y) {
                    return compare(x, direction, y);
                  }));
  lowerings.add({"ApproximateEqual"}, [](Source &op) -> Results {
    if (!op[0].isFloat())
      return op.refuse("its operands are not floats");
    return apply<AbsOp>(op[0] - op[1]) < op.getFloat("tolerance", 1e-5);
  });
}

void stablehlo::addElementwiseLowerings(Lowerings &lowerings) {
  addUnaryLowerings(lowerings);
  addBinaryLowerings(lowerings);
  lowerings.add({"BiasAdd", "BiasAddV1"}, lowerBiasAdd);
  lowerings.add({"Select"}, lowerSelect);
  lowerings.add({"SelectV2"}, [](Source &op) {
    SmallVector<Expr> operands = getBroadcastOperands(op, 3);
    return select(operands[0], operands[1], operands[2]);
  });
  lowerings.add({"ClipByValue"}, [](Source &op) {
    SmallVector<Expr> operands = getBroadcastOperands(op, 3);
    return apply<MaxOp>(apply<MinOp>(operands[0], operands[2]), operands[1]);
  });
}

//===- Elementwise.cpp - Evaluators of elementwise ops --------------------===//

#include "dialects/tf/evaluation/Support.h"
#include "utils/tensor/Normalization.h"

using namespace mlir;
using namespace mlir::TF;
using namespace mlir::TF::evaluation;

template <Unary Op>
static LogicalResult unary(Operation *, Evaluation &e) {
  return e.setResult(Term::of(e, 0).apply(Op));
}

template <Binary Op>
static LogicalResult binary(Operation *, Evaluation &e) {
  return e.setResult(Term::of(e, 0).apply(Op, Term::of(e, 1)));
}

/// An op that is a `Formula` of its two operands.
template <auto Formula>
static LogicalResult formula(Operation *, Evaluation &e) {
  return e.setResult(Formula(Term::of(e, 0), Term::of(e, 1)));
}

static LogicalResult verifySameShapes(Evaluation &e) {
  return mergeShapes(e.getLoc(), e.getTensor(0).getShape(),
                     e.getTensor(1).getShape());
}

/// The same as `formula` for a gradient, whose operands do not broadcast.
template <auto Formula>
static LogicalResult gradient(Operation *op, Evaluation &e) {
  return failed(verifySameShapes(e)) ? failure() : formula<Formula>(op, e);
}

template <Binary Op>
static LogicalResult equality(Operation *op, Evaluation &e) {
  if (!getBoolAttr(op, "incompatible_shape_error", /*otherwise=*/true) &&
      failed(broadcastShapes(std::nullopt, e.getTensor(0).getShape(),
                             e.getTensor(1).getShape())))
    return e.setResult(Tensor::scalar(Op == Binary::NotEqual));
  return binary<Op>(op, e);
}

/// TensorFlow clamps the amount to less than the width.
template <bool IsLeft>
static LogicalResult shift(Operation *, Evaluation &e) {
  DType dtype = e.getTensor(0).getDType();
  Term amount = Term::of(e, 1)
                    .apply(Binary::Max, 0)
                    .apply(Binary::Min, 8 * getElementSize(dtype) - 1);
  Binary right = isSigned(dtype) ? Binary::ShiftRightArithmetic
                                 : Binary::ShiftRightLogical;
  return e.setResult(
      Term::of(e, 0).apply(IsLeft ? Binary::ShiftLeft : right, amount));
}

static LogicalResult truncateDiv(Operation *, Evaluation &e) {
  Term quotient = Term::of(e, 0) / Term::of(e, 1);
  return e.setResult(
      (quotient < 0)
          .select(quotient.apply(Unary::Ceil), quotient.apply(Unary::Floor)));
}

/// That of an integer is a division, which fails for zero.
static LogicalResult evaluateReciprocal(Operation *op, Evaluation &e) {
  DType dtype = e.getTensor(0).getDType();
  if (isFloat(dtype) || isComplex(dtype))
    return unary<Unary::Reciprocal>(op, e);
  Term x = Term::of(e, 0);
  return e.setResult(x.constant(1) / x);
}

static int getMantissaBits(DType dtype) {
  switch (dtype) {
  case DType::F64:
    return 52;
  case DType::F32:
    return 23;
  case DType::F16:
    return 10;
  default:
    return 7;
  }
}

/// Clears the bits of `x` that `dtype` has no room for.
static MaybeTensor truncateMantissa(OptionalLoc loc, const Tensor &x,
                                    DType dtype) {
  int excess = getMantissaBits(x.getDType()) - getMantissaBits(dtype);
  if (excess <= 0 || getElementSize(x.getDType()) == 2)
    return x;
  DType bits = x.getDType() == DType::F64 ? DType::I64 : DType::I32;
  MaybeTensor cleared =
      apply(loc, Binary::And, bitcast(loc, x, bits), -(int64_t(1) << excess));
  if (failed(cleared))
    return failure();
  return select(loc, apply(loc, Unary::IsNan, x), x,
                bitcast(loc, *cleared, x.getDType()));
}

static LogicalResult evaluateCast(Operation *op, Evaluation &e) {
  // A cast of a resource or a variant only changes what its type tells.
  if (!e.getOperand(0).getTensor())
    return forwardOperands(op, e);
  MaybeTensor x = e.getTensor(0);
  DType dtype = getResultDType(op, e);
  if (getBoolAttr(op, "Truncate") && isFloat(x->getDType()) && isFloat(dtype))
    x = truncateMantissa(e.getLoc(), *x, dtype);
  return e.setResult(convert(e.getLoc(), x, dtype));
}

static LogicalResult evaluateAddN(Operation *op, Evaluation &e) {
  Term sum = Term::of(e, 0);
  for (unsigned index = 1; index < op->getNumOperands(); ++index)
    sum = sum + Term::of(e, index);
  return e.setResult(sum);
}

/// The first Select takes a vector to choose between whole rows.
static LogicalResult evaluateSelect(Operation *, Evaluation &e) {
  MaybeTensor condition = e.getTensor(0);
  Tensor onTrue = e.getTensor(1);
  if (condition->getRank() == 1)
    condition = alignWithAxis(e.getLoc(), condition, onTrue, 0);
  return e.setResult(select(e.getLoc(), condition, onTrue, e.getTensor(2)));
}

static LogicalResult evaluateBucketize(Operation *op, Evaluation &e) {
  Term x = Term::of(e, 0),
       count{e.getLoc(), Tensor::zeros(DType::I32, e.getTensor(0).getDims())};
  if (!isFloat(x.value->getDType()))
    x = x.convert(DType::F32);
  if (auto boundaries = op->getAttrOfType<ArrayAttr>("boundaries"))
    for (Attribute boundary : boundaries)
      if (auto number = dyn_cast<FloatAttr>(boundary))
        count = (x < number.getValueAsDouble()).select(count, count + 1);
  return e.setResult(count);
}

static LogicalResult evaluateCheckNumerics(Operation *op, Evaluation &e) {
  MaybeTensor isFinite = Term::of(e, 0).apply(Unary::IsFinite);
  if (failed(isFinite))
    return failure();
  if (llvm::is_contained(isFinite->getValues<bool>(), false))
    return e.emitError("found an infinity or a NaN: ",
                       getStringAttr(op, "message"));
  return forwardOperands(op, e);
}

static void addUnary(Registrar add) {
  add({"Abs", "ComplexAbs"}, unary<Unary::Abs>);
  add({"Acos"}, unary<Unary::Acos>);
  add({"Acosh"}, unary<Unary::Acosh>);
  add({"Angle"}, unary<Unary::Angle>);
  add({"Asin"}, unary<Unary::Asin>);
  add({"Asinh"}, unary<Unary::Asinh>);
  add({"Atan"}, unary<Unary::Atan>);
  add({"Atanh"}, unary<Unary::Atanh>);
  add({"Ceil"}, unary<Unary::Ceil>);
  add({"Conj"}, unary<Unary::Conj>);
  add({"Cos"}, unary<Unary::Cos>);
  add({"Cosh"}, unary<Unary::Cosh>);
  add({"Digamma"}, unary<Unary::Digamma>);
  add({"Elu"}, unary<Unary::Elu>);
  add({"Erf"}, unary<Unary::Erf>);
  add({"Erfc"}, unary<Unary::Erfc>);
  add({"Exp"}, unary<Unary::Exp>);
  add({"Expm1"}, unary<Unary::Expm1>);
  add({"Floor"}, unary<Unary::Floor>);
  add({"Imag"}, unary<Unary::Imag>);
  add({"Inv", "Reciprocal"}, evaluateReciprocal);
  add({"Invert", "LogicalNot"}, unary<Unary::Not>);
  add({"IsFinite"}, unary<Unary::IsFinite>);
  add({"IsInf"}, unary<Unary::IsInf>);
  add({"IsNan"}, unary<Unary::IsNan>);
  add({"Lgamma"}, unary<Unary::Lgamma>);
  add({"Log"}, unary<Unary::Log>);
  add({"Log1p"}, unary<Unary::Log1p>);
  add({"Neg"}, unary<Unary::Neg>);
  add({"Real"}, unary<Unary::Real>);
  add({"Relu"}, unary<Unary::Relu>);
  add({"Relu6"}, unary<Unary::Relu6>);
  add({"Rint", "Round"}, unary<Unary::RoundHalfEven>);
  add({"Rsqrt"}, unary<Unary::Rsqrt>);
  add({"Selu"}, unary<Unary::Selu>);
  add({"Sigmoid"}, unary<Unary::Sigmoid>);
  add({"Sign"}, unary<Unary::Sign>);
  add({"Sin"}, unary<Unary::Sin>);
  add({"Sinh"}, unary<Unary::Sinh>);
  add({"Softplus"}, unary<Unary::Softplus>);
  add({"Softsign"}, unary<Unary::Softsign>);
  add({"Sqrt"}, unary<Unary::Sqrt>);
  add({"Square"}, unary<Unary::Square>);
  add({"Tan"}, unary<Unary::Tan>);
  add({"Tanh"}, unary<Unary::Tanh>);
  add({"Bucketize"}, evaluateBucketize);
  add({"Cast"}, evaluateCast);
  add({"CheckNumerics"}, evaluateCheckNumerics);
  add({"Bitcast"}, [](Operation *op, Evaluation &e) {
    return e.setResult(
        bitcast(e.getLoc(), e.getTensor(0), getResultDType(op, e)));
  });
  add({"LeakyRelu"}, [](Operation *op, Evaluation &e) {
    return e.setResult(
        leakyRelu(e.getLoc(), e.getTensor(0), getFloatAttr(op, "alpha", 0.2f)));
  });
  add({"PopulationCount"}, [](Operation *, Evaluation &e) {
    return setConverted(e, 0, Term::of(e, 0).apply(Unary::PopulationCount));
  });
}

static void addBinary(Registrar add) {
  add({"Add", "AddV2"}, binary<Binary::Add>);
  add({"Atan2"}, binary<Binary::Atan2>);
  add({"BitwiseAnd", "LogicalAnd"}, binary<Binary::And>);
  add({"BitwiseOr", "LogicalOr"}, binary<Binary::Or>);
  add({"BitwiseXor"}, binary<Binary::Xor>);
  add({"Div", "RealDiv"}, binary<Binary::Div>);
  add({"Equal"}, equality<Binary::Equal>);
  add({"FloorDiv"}, binary<Binary::FloorDiv>);
  add({"FloorMod"}, binary<Binary::FloorMod>);
  add({"Greater"}, binary<Binary::Greater>);
  add({"GreaterEqual"}, binary<Binary::GreaterEqual>);
  add({"LeftShift"}, shift</*IsLeft=*/true>);
  add({"Less"}, binary<Binary::Less>);
  add({"LessEqual"}, binary<Binary::LessEqual>);
  add({"Maximum"}, binary<Binary::Max>);
  add({"Minimum"}, binary<Binary::Min>);
  add({"Mod", "TruncateMod"}, binary<Binary::Rem>);
  add({"Mul"}, binary<Binary::Mul>);
  add({"NotEqual"}, equality<Binary::NotEqual>);
  add({"Pow"}, binary<Binary::Pow>);
  add({"RightShift"}, shift</*IsLeft=*/false>);
  add({"SquaredDifference"}, binary<Binary::SquaredDifference>);
  add({"Sub"}, binary<Binary::Sub>);
  add({"TruncateDiv"}, truncateDiv);

  add({"DivNoNan"}, formula<[](Term x, Term y) {
        return y.isZero().select(y.constant(0), x / y);
      }>);
  add({"MulNoNan"}, formula<[](Term x, Term y) {
        return y.isZero().select(y.constant(0), x * y);
      }>);
  add({"Xdivy"}, formula<[](Term x, Term y) {
        return x.isZero().select(x.constant(0), x / y);
      }>);
  add({"Xlogy"}, formula<[](Term x, Term y) {
        return x.isZero().select(x.constant(0), x * y.apply(Unary::Log));
      }>);
  add({"Xlog1py"}, formula<[](Term x, Term y) {
        return x.isZero().select(x.constant(0), x * y.apply(Unary::Log1p));
      }>);
  add({"Complex"}, formula<[](Term real, Term imaginary) {
        return makeComplex(real.loc, real, imaginary);
      }>);
  add({"ApproximateEqual"}, [](Operation *op, Evaluation &e) {
    return e.setResult((Term::of(e, 0) - Term::of(e, 1)).apply(Unary::Abs) <
                       getFloatAttr(op, "tolerance", 1e-5f));
  });
}

constexpr double kSeluScale = 1.0507009873554805;
constexpr double kSeluScaleTimesAlpha = 1.7580993408473768;

/// `y` is the result of the forward op, and `x` its operand.
static void addGradients(Registrar add) {
  add({"EluGrad"}, gradient<[](Term dy, Term y) {
        return (y < 0).select(dy * (y + 1), dy);
      }>);
  add({"ReciprocalGrad"}, gradient<[](Term y, Term dy) {
        return -dy * (y * y).apply(Unary::Conj);
      }>);
  add({"ReluGrad"}, gradient<[](Term dy, Term x) {
        return (x > 0).select(dy, dy.constant(0));
      }>);
  add({"Relu6Grad"}, gradient<[](Term dy, Term x) {
        return (x > 0).apply(Binary::And, x < 6).select(dy, dy.constant(0));
      }>);
  add({"RsqrtGrad"}, gradient<[](Term y, Term dy) {
        return dy * (y * y * y).apply(Unary::Conj) * -0.5;
      }>);
  add({"SeluGrad"}, gradient<[](Term dy, Term y) {
        return (y < 0).select(dy * (y + kSeluScaleTimesAlpha), dy * kSeluScale);
      }>);
  add({"SigmoidGrad"},
      gradient<[](Term y, Term dy) { return dy * y * (-y + 1); }>);
  add({"SoftplusGrad"},
      gradient<[](Term dy, Term x) { return dy * x.apply(Unary::Sigmoid); }>);
  add({"SqrtGrad"}, gradient<[](Term y, Term dy) {
        return dy * 0.5 / y.apply(Unary::Conj);
      }>);
  add({"TanhGrad"},
      gradient<[](Term y, Term dy) { return dy * (-(y * y) + 1); }>);
  add({"LeakyReluGrad"}, [](Operation *op, Evaluation &e) {
    if (failed(verifySameShapes(e)))
      return failure();
    Term dy = Term::of(e, 0);
    return e.setResult(
        (Term::of(e, 1) > 0).select(dy, dy * getFloatAttr(op, "alpha", 0.2f)));
  });
}

void evaluation::addElementwise(Registrar add) {
  addUnary(add);
  addBinary(add);
  addGradients(add);
  add({"AddN"}, evaluateAddN);
  add({"Select"}, evaluateSelect);
  add({"SelectV2"}, [](Operation *, Evaluation &e) {
    return e.setResult(Term::of(e, 0).select(Term::of(e, 1), Term::of(e, 2)));
  });
  add({"ClipByValue"}, [](Operation *, Evaluation &e) {
    return e.setResult(Term::of(e, 0)
                           .apply(Binary::Min, Term::of(e, 2))
                           .apply(Binary::Max, Term::of(e, 1)));
  });
}

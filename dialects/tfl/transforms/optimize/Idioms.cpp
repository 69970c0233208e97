//===- Idioms.cpp - Finds functions that are spelled out ------------------===//
//
// Each match is of a function of one value x. An elementwise one counts only if
// no constant in it broadcasts x, so that the result has the shape of x.
//
//===----------------------------------------------------------------------===//

#include "dialects/tfl/transforms/optimize/Patterns.h"

#include "dialects/tfl/ir/Quantized.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::TFL;

/// Constants are written with the digits of a float, or a few less.
static bool isNear(double value, double target) {
  return std::abs(value - target) <= 2e-6 * std::abs(target);
}

/// The number in `constant`, if it is a splat that does not broadcast `other`.
static std::optional<double> getNumberFor(Value constant, Value other) {
  if (!isFloat(other) || !broadcastsInto(Shape::of(constant), Shape::of(other)))
    return std::nullopt;
  return getSplatNumber(constant);
}

/// x, if `op` is an OpTy of x and `number`.
template <typename OpTy>
static Value matchWithNumber(OpTy op, double number) {
  return op && getNumberFor(op->getOperand(1), op->getOperand(0)) == number
             ? op->getOperand(0)
             : Value();
}

/// x, if `value` is only used here and is an OpTy of x.
template <typename OpTy>
static Value matchUnary(Value value) {
  auto op = value ? getSoleProducer<OpTy>(value) : OpTy();
  return op ? op->getOperand(0) : Value();
}

/// The same for a tf op that has no tfl form, by its name.
static Value matchTFUnary(Value value, StringRef name) {
  Operation *op = value ? value.getDefiningOp() : nullptr;
  return op && op->getName().getStringRef() == name && value.hasOneUse() &&
                 op->getNumOperands() == 1
             ? op->getOperand(0)
             : Value();
}

//===----------------------------------------------------------------------===//
// Products, however their factors are grouped
//===----------------------------------------------------------------------===//

namespace {
struct Product {
  /// Takes `value` apart, as far as its parts have no other use. `atom` stays
  /// whole.
  explicit Product(Value value, Value atom = {}, bool isRoot = false)
      : atom(atom) {
    if (value)
      add(value, /*depth=*/0, isRoot);
  }
  /// Whether this is `number` times the `power`-th power of the atom.
  bool is(double number, size_t power) const {
    return isNear(coefficient, number) && factors.size() == power &&
           size_t(llvm::count(factors, atom)) == power;
  }
  void add(Value value, unsigned depth, bool isRoot = false);

  Value atom;
  double coefficient = 1;
  SmallVector<Value, 4> factors;
};
} // namespace

void Product::add(Value value, unsigned depth, bool isRoot) {
  constexpr unsigned maxDepth = 3;
  Operation *op = value.getDefiningOp();
  if (!isa_and_present<MulOp, DivOp, NegOp, SquareOp, PowOp>(op) ||
      value == atom || depth == maxDepth || hasActivation(op) ||
      !(isRoot || value.hasOneUse()))
    return factors.push_back(value);
  Value x = op->getOperand(0), y = op->getOperands().back();
  std::optional<double> number = getNumberFor(y, x);
  if (isa<NegOp>(op)) {
    coefficient = -coefficient;
  } else if (isa<SquareOp>(op) ||
             (isa<PowOp>(op) && (number == 2.0 || number == 3.0))) {
    return factors.append(number.value_or(2), x);
  } else if (number && !isa<PowOp>(op)) {
    coefficient *= isa<MulOp>(op) ? *number : 1 / *number;
  } else if (isa<MulOp>(op)) {
    add(y, depth + 1);
  } else {
    return factors.push_back(value);
  }
  add(x, depth + 1);
}

/// relu6(x + 3)
static bool isHardSwishGate(Value gate, Value x) {
  auto sum = gate.getDefiningOp<AddOp>();
  if (Value inner = matchUnary<Relu6Op>(gate))
    sum = getSoleProducer<AddOp>(inner);
  else if (sum && sum.getFusedActivationFunction() != "RELU6")
    return false;
  return matchWithNumber(sum, 3) == x;
}

/// 1 + erf(x / sqrt(2)), or erfc(-x / sqrt(2))
static bool isExactGeluGate(Value gate, Value x) {
  using llvm::numbers::inv_sqrt2;
  Value erf = matchWithNumber(getSoleProducer<AddOp>(gate), 1);
  return Product(matchTFUnary(erf, "tf.Erf"), x).is(inv_sqrt2, 1) ||
         Product(matchTFUnary(gate, "tf.Erfc"), x).is(-inv_sqrt2, 1);
}

/// 1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x^3))
static bool isApproximateGeluGate(Value gate, Value x) {
  Product argument(
      matchUnary<TanhOp>(matchWithNumber(getSoleProducer<AddOp>(gate), 1)), x);
  if (argument.factors.size() != 1 ||
      !isNear(argument.coefficient,
              llvm::numbers::sqrt2 * llvm::numbers::inv_sqrtpi))
    return false;
  auto sum = getSoleProducer<AddOp>(argument.factors.front());
  return sum && llvm::is_contained(sum.getOperands(), x) &&
         Product(sum.getLhs() == x ? sum.getRhs() : sum.getLhs(), x)
             .is(0.044715, 3);
}

static Replacement findGatedActivation(Operation *op, Emitter &emit) {
  Product product(op->getResult(0), /*atom=*/{}, /*isRoot=*/true);
  if (product.factors.size() != 2 || !isFloat(op->getResult(0)))
    return "not a product of a value and its gate";
  for (unsigned first : {0, 1}) {
    Value x = product.factors[first], gate = product.factors[1 - first];
    if (isNear(product.coefficient, 1.0 / 6) && isHardSwishGate(gate, x))
      return emit.typed<HardSwishOp>(getResultType(op), x);
    bool isExact = isExactGeluGate(gate, x);
    if (product.coefficient == 0.5 &&
        (isExact || isApproximateGeluGate(gate, x)))
      return emit.typed<GeluOp>(getResultType(op), x,
                                emit.flag("approximate", !isExact));
  }
  return "the gate is not that of a known activation";
}

//===----------------------------------------------------------------------===//
// Piecewise linear functions
//===----------------------------------------------------------------------===//

namespace {
struct Clamp {
  Value input;
  double low = -INFINITY, high = INFINITY;
};
} // namespace

static std::optional<Clamp> matchClamp(Operation *op) {
  if (!op || op->getNumOperands() == 0 || !isFloat(op->getOperand(0)))
    return std::nullopt;
  Value x = op->getOperand(0);
  if (isa<ReluOp, Relu6Op, Relu0To1Op, Relu1Op>(op)) {
    auto [low, high] = getActivationBounds(op);
    return Clamp{x, low, high};
  }
  std::optional<double> bound = isa<MaximumOp, MinimumOp>(op)
                                    ? getNumberFor(op->getOperand(1), x)
                                    : std::nullopt;
  if (!bound || std::isnan(*bound))
    return std::nullopt;
  return isa<MaximumOp>(op) ? Clamp{x, *bound} : Clamp{x, -INFINITY, *bound};
}

/// The op for `clamp`; empty if there is none.
static StringRef getClampOp(const Clamp &clamp) {
  if (clamp.low == -1 && clamp.high == 1)
    return Relu1Op::getOperationName();
  if (clamp.low != 0)
    return "";
  if (clamp.high == 6 || clamp.high == 1)
    return clamp.high == 6 ? Relu6Op::getOperationName()
                           : Relu0To1Op::getOperationName();
  return clamp.high == INFINITY ? ReluOp::getOperationName() : StringRef();
}

static Replacement findClamp(Operation *op, Emitter &emit) {
  std::optional<Clamp> outer = matchClamp(op);
  if (!outer)
    return "a bound is not one number";
  std::optional<Clamp> both = matchClamp(outer->input.getDefiningOp());
  if (both) {
    both->low = std::clamp(both->low, outer->low, outer->high);
    both->high = std::clamp(both->high, outer->low, outer->high);
    if (StringRef name = getClampOp(*both); !name.empty())
      return emit.create(name, getResultType(op), both->input);
  }
  if (!isa<MaximumOp>(op) || outer->low != 0)
    return "no op has these bounds";
  return emit.typed<ReluOp>(getResultType(op), outer->input);
}

static Value createLeakyRelu(Operation *op, Emitter &emit, Value x,
                             double slope) {
  return emit.typed<LeakyReluOp>(
      getResultType(op), x,
      emit.attribute("alpha", emit.builder.getF32FloatAttr(slope)));
}

/// max(x, slope * x)
static Replacement findLeakyMaximum(MaximumOp op, Emitter &emit) {
  for (auto [x, scaled] : {std::pair(op.getLhs(), op.getRhs()),
                           std::pair(op.getRhs(), op.getLhs())}) {
    Product product(scaled, x);
    if (isFloat(x) && product.is(product.coefficient, 1) &&
        product.coefficient < 1)
      return createLeakyRelu(op, emit, x, product.coefficient);
  }
  return "not a value and a fraction of it";
}

/// x > 0 ? x : slope * x, and x > 0 ? x : exp(x) - 1
static Replacement findChoiceOnSign(Operation *op, Emitter &emit) {
  Value condition = op->getOperand(0), x = op->getOperand(1),
        below = op->getOperand(2);
  if (matchWithNumber(condition.getDefiningOp<GreaterOp>(), 0) != x &&
      matchWithNumber(condition.getDefiningOp<GreaterEqualOp>(), 0) != x)
    return "the condition is not the sign of the value";
  if (Product product(below, x); product.is(product.coefficient, 1))
    return createLeakyRelu(op, emit, x, product.coefficient);
  Value exponent =
      matchUnary<ExpOp>(matchWithNumber(getSoleProducer<SubOp>(below), 1));
  // The exponent is often kept from overflowing where it is not used.
  Operation *guard = exponent ? exponent.getDefiningOp() : nullptr;
  if (isa_and_present<SelectOp, SelectV2Op>(guard) &&
      guard->getOperand(0) == condition &&
      getNumberFor(guard->getOperand(1), x))
    exponent = guard->getOperand(2);
  if (exponent != x)
    return "the other choice is not that of a known activation";
  return emit.typed<EluOp>(getResultType(op), x);
}

/// relu(x) + negatedSlopes * relu(-x), as Keras writes it.
static Replacement findPRelu(AddOp op, Emitter &emit) {
  Value x = matchUnary<ReluOp>(op.getLhs());
  auto product = getSoleProducer<MulOp>(op.getRhs());
  if (!x || !product || hasActivation(op) || !isFloat(x))
    return "not a sum of a ReLU and a product";
  for (unsigned first : {0, 1}) {
    Value slopes = product.getOperand(first),
          negative = product.getOperand(1 - first);
    Shape shape = Shape::of(slopes);
    if (matchUnary<NegOp>(matchUnary<ReluOp>(negative)) == x &&
        shape.getRank() > 0 && shape.getRank() + 1 == Shape::of(x).getRank() &&
        shape.getRank() < 4 && broadcastsInto(shape, Shape::of(x)))
      return emit.typed<PReluOp>(op.getType(), {x, emit.op<NegOp>(slopes)});
  }
  return "the slopes do not have one dimension less than the value";
}

//===----------------------------------------------------------------------===//
// Normalizations
//===----------------------------------------------------------------------===//

/// x, if `value` is an OpTy over the rows of x that lines up with them.
template <typename OpTy>
static Value matchRowReduction(Value value) {
  auto op = value ? value.getDefiningOp<OpTy>() : OpTy();
  if (!op || !isLastAxis(op.getAxes(), op.getInput()) || !isFloat(value) ||
      !(op.getKeepDims() || Shape::of(op.getInput()).getRank() == 1))
    return {};
  return op.getInput();
}

/// 1 / (1 + exp(-x))
static Replacement findLogistic(DivOp op, Emitter &emit) {
  Value x = matchUnary<NegOp>(matchUnary<ExpOp>(
      matchWithNumber(getSoleProducer<AddOp>(op.getRhs()), 1)));
  if (!x || hasActivation(op) || getNumberFor(op.getLhs(), x) != 1.0)
    return "not the logistic function";
  return emit.typed<LogisticOp>(op.getType(), x);
}

/// `value` without the subtraction of each row's maximum, which softmax
/// ignores.
static Value skipRowShift(Value value) {
  auto difference = value.getDefiningOp<SubOp>();
  return difference && !hasActivation(difference) &&
                 matchRowReduction<ReduceMaxOp>(difference.getRhs()) ==
                     difference.getLhs()
             ? difference.getLhs()
             : value;
}

static Replacement findSoftmax(DivOp op, Emitter &emit) {
  auto exponential = op.getLhs().getDefiningOp<ExpOp>();
  if (!exponential || hasActivation(op) ||
      matchRowReduction<SumOp>(op.getRhs()) != op.getLhs())
    return "not exponentials over their sum along the rows";
  return emit.typed<SoftmaxOp>(
      op.getType(), skipRowShift(exponential.getX()),
      emit.attribute("beta", emit.builder.getF32FloatAttr(1)));
}

static Replacement findLogSoftmax(SubOp op, Emitter &emit) {
  Value exponentials = matchRowReduction<SumOp>(matchUnary<LogOp>(op.getRhs()));
  if (hasActivation(op) || matchUnary<ExpOp>(exponentials) != op.getLhs())
    return "not values minus the logarithm of the sum of their exponentials";
  return emit.typed<LogSoftmaxOp>(op.getType(), skipRowShift(op.getLhs()));
}

/// x / sqrt(max(sum(x^2), 1e-12)). The kernel has just that bound.
static Replacement findL2Normalization(Operation *op, Emitter &emit) {
  Value x = op->getOperand(0);
  Value bounded = isa<MulOp>(op) ? matchUnary<RsqrtOp>(op->getOperand(1))
                                 : matchUnary<SqrtOp>(op->getOperand(1));
  auto bound = bounded ? bounded.getDefiningOp<MaximumOp>() : MaximumOp();
  int64_t rank = Shape::of(x).getRank();
  if (!bound || hasActivation(op) || rank < 1 || rank > 4 ||
      !isNear(getNumberFor(bound.getRhs(), x).value_or(0), 1e-12) ||
      !Product(matchRowReduction<SumOp>(bound.getLhs()), x).is(1, 2))
    return "not a division by the bounded norm of each row";
  return emit.typed<L2NormalizationOp>(getResultType(op), x);
}

//===----------------------------------------------------------------------===//
// Images
//===----------------------------------------------------------------------===//

/// How many times in a row `op` takes each row of its input; 0 if it does
/// anything else.
static int64_t getRowRepeats(GatherNdOp op) {
  std::optional<Dims> rows =
      op ? getConstantInts(op.getIndices()) : std::nullopt;
  if (!rows || Shape::of(op.getIndices()) != Shape{std::ssize(*rows), 1})
    return 0;
  Shape input = Shape::of(op.getParams());
  if (input.getRank() != 4 || input[0] < 1 || std::ssize(*rows) % input[0] != 0)
    return 0;
  int64_t repeats = std::ssize(*rows) / input[0];
  for (auto [index, row] : llvm::enumerate(*rows))
    if (row != int64_t(index) / repeats)
      return 0;
  return repeats;
}

/// Rows that are repeated and transposed, once for the height and then for the
/// width, as JAX writes an upscaling.
static Replacement findUpscaling(TransposeOp op, Emitter &emit) {
  auto columns = getSoleProducer<GatherNdOp>(op.getInput());
  auto transposition =
      columns ? getSoleProducer<TransposeOp>(columns.getParams()) : nullptr;
  auto rows = transposition
                  ? getSoleProducer<GatherNdOp>(transposition.getInput())
                  : nullptr;
  std::optional<Dims> first = getPermutation(transposition),
                      second = getPermutation(op);
  int64_t down = getRowRepeats(rows), across = getRowRepeats(columns);
  if (!first || !second || !down || !across || isPerAxis(op) ||
      !(classifyElements(op.getType()) &
        ResizeNearestNeighborOp::getSpec().operandTypes[0]))
    return "not two gathers that repeat the rows of an image";
  Dims order = applyPermutation(*first, *second);
  if (order[1] != 0 || (*second)[2] != 0)
    return "the repeated axes do not end up as the height and the width";
  Value sizes = emit.i32s(
      {Shape::of(rows.getIndices())[0], Shape::of(columns.getIndices())[0]});
  // With an inexact scale, only the centers of pixels are safe from rounding.
  bool isExact = llvm::isPowerOf2_64(down) && llvm::isPowerOf2_64(across);
  return emit.typed<ResizeNearestNeighborOp>(
      op.getType(), {emit.transpose(rows.getParams(), order), sizes},
      {emit.flag("align_corners", false),
       emit.flag("half_pixel_centers", !isExact)});
}

void TFL::populateIdiomPatterns(RewritePatternSet &patterns) {
  addRewrite<MulOp, DivOp>(patterns, "FindGatedActivation",
                           findGatedActivation);
  addRewrite<MaximumOp, MinimumOp, ReluOp, Relu6Op>(patterns, "FindClamp",
                                                    findClamp);
  addRewrite(patterns, "FindLeakyMaximum", findLeakyMaximum);
  addRewrite<SelectOp, SelectV2Op>(patterns, "FindChoiceOnSign",
                                   findChoiceOnSign);
  addRewrite(patterns, "FindPRelu", findPRelu);
  addRewrite(patterns, "FindLogistic", findLogistic);
  addRewrite(patterns, "FindUpscaling", findUpscaling);
  addRewrite(patterns, "FindSoftmax", findSoftmax);
  addRewrite(patterns, "FindLogSoftmax", findLogSoftmax);
  addRewrite<MulOp, DivOp>(patterns, "FindL2Normalization",
                           findL2Normalization);
}

//===- LowerMath.cpp - Decompositions of sums, losses and special functions
//===//

#include "dialects/interfaces/Constants.h"
#include "dialects/interfaces/Patterns.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/transforms/lowering/Lowering.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

/// A balanced tree of sums has the shortest chain of dependences.
static LogicalResult lowerAddN(AddNOp op, PatternRewriter &rewriter) {
  if (op.getInputs().empty() || tf_type::isVariant(op.getType()))
    return rewriter.notifyMatchFailure(op, "it does not add numbers");
  SmallVector<Value> terms(op.getInputs());
  while (terms.size() > 1) {
    SmallVector<Value> sums;
    for (size_t index = 0; index + 1 < terms.size(); index += 2)
      sums.push_back(AddV2Op::create(rewriter, op.getLoc(), terms[index],
                                     terms[index + 1]));
    if (terms.size() % 2 != 0)
      sums.push_back(terms.back());
    terms = std::move(sums);
  }
  replaceWithRefined(rewriter, op, terms.front());
  return success();
}

static LogicalResult lowerBiasAddGrad(BiasAddGradOp op,
                                      PatternRewriter &rewriter) {
  int64_t rank = Shape::of(op.getOutBackprop()).getRank();
  if (!isKnown(rank))
    return rewriter.notifyMatchFailure(op, "the operand is unranked");
  auto axes = llvm::to_vector(llvm::seq(rank));
  llvm::erase(axes, getChannelAxis(op, rank));
  rewriter.replaceOpWithNewOp<SumOp>(
      op, op.getType(), op.getOutBackprop(),
      InferringBuilder(rewriter, op.getLoc()).i64s(axes), /*keep_dims=*/false);
  return success();
}

static LogicalResult lowerSparseMatMul(SparseMatMulOp op,
                                       PatternRewriter &rewriter) {
  InferringBuilder build(rewriter, op.getLoc());
  Value a = build.convert(op.getA(), rewriter.getF32Type());
  Value b = build.convert(op.getB(), rewriter.getF32Type());
  rewriter.replaceOpWithNewOp<MatMulOp>(op, op.getType(), a, b,
                                        op.getTransposeA(), op.getTransposeB());
  return success();
}

//===----------------------------------------------------------------------===//
// Losses
//===----------------------------------------------------------------------===//

static LogicalResult lowerCrossEntropy(SoftmaxCrossEntropyWithLogitsOp op,
                                       PatternRewriter &rewriter) {
  InferringBuilder build(rewriter, op.getLoc());
  Value logits = op.getFeatures(), labels = op.getLabels();
  // A lone logit for all classes counts once for each.
  if (Shape::of(logits).getRank() < 1 ||
      (Shape::of(logits).getDim(-1) == 1 && Shape::of(labels).getDim(-1) != 1))
    logits = build.create<AddV2Op>(logits, build.create<ZerosLikeOp>(labels));
  // A class that is not labeled adds nothing, even if it is impossible.
  Value weights = build.create<NegOp>(labels);
  Value terms =
      build.create<MulNoNanOp>(build.create<LogSoftmaxOp>(logits), weights);
  Value loss =
      build.create<SumOp>(terms, build.i64s({-1}), /*keep_dims=*/false);
  Value gradient = build.create<SubOp>(build.create<SoftmaxOp>(logits), labels);
  replaceWithRefined(rewriter, op, {loss, gradient});
  return success();
}

static LogicalResult
lowerSparseCrossEntropy(SparseSoftmaxCrossEntropyWithLogitsOp op,
                        PatternRewriter &rewriter) {
  Value logits = op.getFeatures(), labels = op.getLabels();
  int64_t classes = Shape::of(logits).getDim(-1);
  if (!isKnown(classes))
    return rewriter.notifyMatchFailure(op, "the number of classes is dynamic");
  if (!areCompatible(Shape::of(labels), Shape::of(op.getLoss())))
    return rewriter.notifyMatchFailure(op, "there is not one loss per label");
  InferringBuilder build(rewriter, op.getLoc());
  Location loc = op.getLoc();
  Value zero = build.scalarLike(logits, 0);
  Value dense = build.createOf<OneHotOp>(
      build.getValueType(logits), labels, build.i32(classes),
      build.scalarLike(logits, 1), zero, /*axis=*/1);
  // A label that is out of range makes its row NaN.
  Value isAtLeastZero =
      LessEqualOp::create(rewriter, loc, build.scalarLike(labels, 0), labels);
  Value isInRange = LogicalAndOp::create(
      rewriter, loc, isAtLeastZero,
      LessOp::create(rewriter, loc, labels, build.scalarLike(labels, classes)));
  Value poison = build.select(isInRange, zero, build.scalarLike(logits, NAN));
  dense = build.create<AddV2Op>(
      dense, build.create<ExpandDimsOp>(poison, build.i64s({-1})));
  rewriter.replaceOpWithNewOp<SoftmaxCrossEntropyWithLogitsOp>(
      op, op.getResultTypes(), logits, dense);
  return success();
}

//===----------------------------------------------------------------------===//
// Quantization
//===----------------------------------------------------------------------===//

/// Rounds `input` to the grid from `min` to `max`, moved to include zero.
template <typename OpTy>
static LogicalResult lowerFakeQuant(OpTy op, PatternRewriter &rewriter) {
  InferringBuilder build(rewriter, op.getLoc());
  Value input = op.getInputs(), min, max;
  auto constant = [&](double value) { return build.scalarLike(input, value); };
  if constexpr (std::is_same_v<OpTy, FakeQuantWithMinMaxArgsOp>) {
    min = constant(op.getMin().convertToDouble());
    max = constant(op.getMax().convertToDouble());
  } else {
    min = op.getMin();
    max = op.getMax();
  }
  auto roundHalfUp = [&](Value value) {
    return build.create<FloorOp>(build.create<AddV2Op>(value, constant(0.5)));
  };
  // tf.ClipByValue does not broadcast the bounds of channels.
  auto clip = [&](Value value, Value low, Value high) {
    if constexpr (std::is_same_v<OpTy, FakeQuantWithMinMaxVarsPerChannelOp>)
      return build.create<MaximumOp>(build.create<MinimumOp>(value, high), low);
    else
      return build.create<ClipByValueOp>(value, low, high);
  };
  double lowest = op.getNarrowRange(), highest = (1 << op.getNumBits()) - 1;
  Value range = build.create<SubOp>(max, min);
  Value scale = build.create<DivOp>(range, constant(highest - lowest));
  Value inverseScale = build.create<DivOp>(constant(highest - lowest), range);
  Value zeroPoint =
      clip(roundHalfUp(build.create<SubOp>(constant(lowest),
                                           build.create<DivOp>(min, scale))),
           constant(lowest), constant(highest));
  auto dequantize = [&](double level) {
    return build.create<MulOp>(build.create<SubOp>(constant(level), zeroPoint),
                               scale);
  };
  Value gridMin = dequantize(lowest), gridMax = dequantize(highest);
  Value clipped = clip(input, gridMin, gridMax);
  Value steps = roundHalfUp(
      build.create<MulOp>(build.create<SubOp>(clipped, gridMin), inverseScale));
  replaceWithRefined(
      rewriter, op,
      build.create<AddV2Op>(build.create<MulOp>(steps, scale), gridMin));
  return success();
}

static LogicalResult lowerDequantize(DequantizeOp op,
                                     PatternRewriter &rewriter) {
  Type from = InferringBuilder::getValueType(op.getInput());
  if (!isa<tf_type::Qint8Type, tf_type::Quint8Type>(from) ||
      op.getMode() != "MIN_COMBINED" || op.getAxis() != -1 ||
      op.getNarrowRange() || !op.getType().getElementType().isF32())
    return rewriter.notifyMatchFailure(op, "not 8 bits in MIN_COMBINED mode");
  InferringBuilder build(rewriter, op.getLoc());
  Value levels = build.convert(op.getInput(), rewriter.getF32Type());
  if (isa<tf_type::Qint8Type>(from))
    levels = build.create<AddV2Op>(levels, build.scalarLike(levels, 128));
  Value scale = build.create<DivOp>(
      build.create<SubOp>(op.getMaxRange(), op.getMinRange()),
      build.scalarLike(levels, 255));
  rewriter.replaceOpWithNewOp<AddV2Op>(
      op, op.getType(), build.create<MulOp>(levels, scale), op.getMinRange());
  return success();
}

//===----------------------------------------------------------------------===//
// Special functions
//===----------------------------------------------------------------------===//

/// Stirling's series, after the recurrence has moved x up to where it is exact
/// to double precision; Euler's reflection below one half.
static LogicalResult lowerLgamma(LgammaOp op, PatternRewriter &rewriter) {
  constexpr int kShift = 12;
  constexpr double kSeries[] = {1.0 / 1188, -1.0 / 1680, 1.0 / 1260, -1.0 / 360,
                                1.0 / 12};
  InferringBuilder build(rewriter, op.getLoc());
  Location loc = op.getLoc();
  Type type = op.getType().getElementType();
  Value x =
      build.convert(op.getX(), type.isF64() ? type : rewriter.getF32Type());
  auto constant = [&](double value) { return build.scalarLike(x, value); };
  auto add = [&](Value a, Value b) { return build.create<AddV2Op>(a, b); };
  auto sub = [&](Value a, Value b) { return build.create<SubOp>(a, b); };
  auto mul = [&](Value a, Value b) { return build.create<MulOp>(a, b); };
  auto log = [&](Value a) { return build.create<LogOp>(a); };

  Value isReflected = LessOp::create(rewriter, loc, x, constant(0.5));
  Value z = build.select(isReflected, sub(constant(1), x), x);
  Value shifted = add(z, constant(kShift));
  Value inverse = build.create<DivOp>(constant(1), shifted);
  // The ratios are below one, so their product cannot overflow.
  Value ratios = mul(z, inverse);
  for (int step = 1; step < kShift; ++step)
    ratios = mul(ratios, mul(add(z, constant(step)), inverse));
  Value series = constant(0), inverseSquare = mul(inverse, inverse);
  for (double coefficient : kSeries)
    series = add(mul(series, inverseSquare), constant(coefficient));
  Value leading = sub(mul(sub(z, constant(0.5)), log(shifted)), shifted);
  Value result = add(sub(leading, log(ratios)),
                     add(mul(series, inverse),
                         constant(0.5 * std::log(2 * llvm::numbers::pi))));

  // The sine is taken of the distance to the nearest integer, where it is
  // exact.
  Value fraction = sub(build.create<AbsOp>(x),
                       build.create<FloorOp>(build.create<AbsOp>(x)));
  Value distance =
      build.create<MinimumOp>(fraction, sub(constant(1), fraction));
  Value sine = build.create<SinOp>(mul(distance, constant(llvm::numbers::pi)));
  Value reflected =
      sub(sub(constant(std::log(llvm::numbers::pi)), log(sine)), result);
  result = build.select(isReflected, reflected, result);
  result = build.select(build.equal(build.create<AbsOp>(x), constant(INFINITY)),
                        constant(INFINITY), result);
  replaceWithRefined(rewriter, op, build.convert(result, type));
  return success();
}

void TF::detail::populateMathLowerings(RewritePatternSet &patterns) {
  addPattern(patterns, "LowerAddN", lowerAddN);
  addPattern(patterns, "LowerBiasAddGrad", lowerBiasAddGrad);
  addPattern(patterns, "LowerSparseMatMul", lowerSparseMatMul);
  addPattern(patterns, "LowerSoftmaxCrossEntropy", lowerCrossEntropy);
  addPattern(patterns, "LowerSparseSoftmaxCrossEntropy",
             lowerSparseCrossEntropy);
  addPattern(patterns, "LowerFakeQuantArgs",
             lowerFakeQuant<FakeQuantWithMinMaxArgsOp>);
  addPattern(patterns, "LowerFakeQuantVars",
             lowerFakeQuant<FakeQuantWithMinMaxVarsOp>);
  addPattern(patterns, "LowerFakeQuantPerChannel",
             lowerFakeQuant<FakeQuantWithMinMaxVarsPerChannelOp>);
  addPattern(patterns, "LowerDequantize", lowerDequantize);
  addPattern(patterns, "LowerLgamma", lowerLgamma);
}

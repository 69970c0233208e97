//===- LowerMath.cpp - Decompositions of arithmetic -----------------------===//

#include "dialects/interfaces/Constants.h"
#include "dialects/interfaces/Patterns.h"
#include "dialects/interfaces/Validity.h"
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
  InferringBuilder emit(rewriter, op.getLoc());
  Value a = emit.convert(op.getA(), rewriter.getF32Type());
  Value b = emit.convert(op.getB(), rewriter.getF32Type());
  rewriter.replaceOpWithNewOp<MatMulOp>(op, op.getType(), a, b,
                                        op.getTransposeA(), op.getTransposeB());
  return success();
}

//===----------------------------------------------------------------------===//
// Losses
//===----------------------------------------------------------------------===//

static LogicalResult lowerCrossEntropy(SoftmaxCrossEntropyWithLogitsOp op,
                                       PatternRewriter &rewriter) {
  InferringBuilder emit(rewriter, op.getLoc());
  Value logits = op.getFeatures(), labels = op.getLabels();
  // A lone logit for all classes counts once for each.
  if (Shape::of(logits).getRank() < 1 ||
      (Shape::of(logits).getDim(-1) == 1 && Shape::of(labels).getDim(-1) != 1))
    logits = emit.create<AddV2Op>(logits, emit.create<ZerosLikeOp>(labels));
  // A class that is not labeled adds nothing, even if it is impossible.
  Value weights = emit.create<NegOp>(labels);
  Value terms =
      emit.create<MulNoNanOp>(emit.create<LogSoftmaxOp>(logits), weights);
  Value loss = emit.create<SumOp>(terms, emit.i64s({-1}), /*keep_dims=*/false);
  Value gradient = emit.create<SubOp>(emit.create<SoftmaxOp>(logits), labels);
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
  if (!hasConsistentShapes(op))
    return rewriter.notifyMatchFailure(op, "its shapes contradict each other");
  InferringBuilder emit(rewriter, op.getLoc());
  Location loc = op.getLoc();
  Value zero = emit.scalarLike(logits, 0);
  Value dense = emit.createOf<OneHotOp>(
      emit.getValueType(logits), labels, emit.i32(classes),
      emit.scalarLike(logits, 1), zero, /*axis=*/1);
  // A label that is out of range makes its row NaN.
  Value isAtLeastZero =
      LessEqualOp::create(rewriter, loc, emit.scalarLike(labels, 0), labels);
  Value isInRange = LogicalAndOp::create(
      rewriter, loc, isAtLeastZero,
      LessOp::create(rewriter, loc, labels, emit.scalarLike(labels, classes)));
  Value poison = emit.select(isInRange, zero, emit.scalarLike(logits, NAN));
  dense = emit.create<AddV2Op>(
      dense, emit.create<ExpandDimsOp>(poison, emit.i64s({-1})));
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
  InferringBuilder emit(rewriter, op.getLoc());
  Value input = op.getInputs(), min, max;
  auto constant = [&](double value) { return emit.scalarLike(input, value); };
  if constexpr (std::is_same_v<OpTy, FakeQuantWithMinMaxArgsOp>) {
    min = constant(op.getMin().convertToDouble());
    max = constant(op.getMax().convertToDouble());
  } else {
    min = op.getMin();
    max = op.getMax();
  }
  auto roundHalfUp = [&](Value value) {
    return emit.create<FloorOp>(emit.create<AddV2Op>(value, constant(0.5)));
  };
  // tf.ClipByValue does not broadcast the bounds of channels.
  auto clip = [&](Value value, Value low, Value high) {
    if constexpr (std::is_same_v<OpTy, FakeQuantWithMinMaxVarsPerChannelOp>)
      return emit.create<MaximumOp>(emit.create<MinimumOp>(value, high), low);
    else
      return emit.create<ClipByValueOp>(value, low, high);
  };
  double lowest = op.getNarrowRange(), highest = (1 << op.getNumBits()) - 1;
  Value range = emit.create<SubOp>(max, min);
  Value scale = emit.create<DivOp>(range, constant(highest - lowest));
  Value inverseScale = emit.create<DivOp>(constant(highest - lowest), range);
  Value zeroPoint = clip(roundHalfUp(emit.create<SubOp>(
                             constant(lowest), emit.create<DivOp>(min, scale))),
                         constant(lowest), constant(highest));
  auto dequantize = [&](double level) {
    return emit.create<MulOp>(emit.create<SubOp>(constant(level), zeroPoint),
                              scale);
  };
  Value gridMin = dequantize(lowest), gridMax = dequantize(highest);
  Value clipped = clip(input, gridMin, gridMax);
  Value steps = roundHalfUp(
      emit.create<MulOp>(emit.create<SubOp>(clipped, gridMin), inverseScale));
  replaceWithRefined(
      rewriter, op,
      emit.create<AddV2Op>(emit.create<MulOp>(steps, scale), gridMin));
  return success();
}

static LogicalResult lowerDequantize(DequantizeOp op,
                                     PatternRewriter &rewriter) {
  Type from = InferringBuilder::getValueType(op.getInput());
  if (!isa<tf_type::Qint8Type, tf_type::Quint8Type>(from) ||
      op.getMode() != "MIN_COMBINED" || op.getAxis() != -1 ||
      op.getNarrowRange() || !op.getType().getElementType().isF32())
    return rewriter.notifyMatchFailure(op, "not 8 bits in MIN_COMBINED mode");
  InferringBuilder emit(rewriter, op.getLoc());
  Value levels = emit.convert(op.getInput(), rewriter.getF32Type());
  if (isa<tf_type::Qint8Type>(from))
    levels = emit.create<AddV2Op>(levels, emit.scalarLike(levels, 128));
  Value scale =
      emit.create<DivOp>(emit.create<SubOp>(op.getMaxRange(), op.getMinRange()),
                         emit.scalarLike(levels, 255));
  rewriter.replaceOpWithNewOp<AddV2Op>(
      op, op.getType(), emit.create<MulOp>(levels, scale), op.getMinRange());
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
  InferringBuilder emit(rewriter, op.getLoc());
  Location loc = op.getLoc();
  Type type = op.getType().getElementType();
  Value x =
      emit.convert(op.getX(), type.isF64() ? type : rewriter.getF32Type());
  auto constant = [&](double value) { return emit.scalarLike(x, value); };
  auto add = [&](Value a, Value b) { return emit.create<AddV2Op>(a, b); };
  auto sub = [&](Value a, Value b) { return emit.create<SubOp>(a, b); };
  auto mul = [&](Value a, Value b) { return emit.create<MulOp>(a, b); };
  auto log = [&](Value a) { return emit.create<LogOp>(a); };

  Value isReflected = LessOp::create(rewriter, loc, x, constant(0.5));
  Value z = emit.select(isReflected, sub(constant(1), x), x);
  Value shifted = add(z, constant(kShift));
  Value inverse = emit.create<DivOp>(constant(1), shifted);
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
  Value fraction =
      sub(emit.create<AbsOp>(x), emit.create<FloorOp>(emit.create<AbsOp>(x)));
  Value distance = emit.create<MinimumOp>(fraction, sub(constant(1), fraction));
  Value sine = emit.create<SinOp>(mul(distance, constant(llvm::numbers::pi)));
  Value reflected =
      sub(sub(constant(std::log(llvm::numbers::pi)), log(sine)), result);
  result = emit.select(isReflected, reflected, result);
  result = emit.select(emit.equal(emit.create<AbsOp>(x), constant(INFINITY)),
                       constant(INFINITY), result);
  replaceWithRefined(rewriter, op, emit.convert(result, type));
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

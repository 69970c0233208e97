//===- Expansions.cpp - tf ops that other tf ops stand in for -------------===//

#include "dialects/tf/ir/OpAttributes.h"
#include "passes/tf_to_tfl/Rewrites.h"

using namespace mlir;
using namespace mlir::TFL;

/// Drops an op whose results are its leading operands.
template <typename OpTy>
static LogicalResult forwardOperands(OpTy op, PatternRewriter &rewriter) {
  ValueRange inputs = op->getOperands().take_front(op->getNumResults());
  for (auto [input, result] : llvm::zip(inputs, op->getResults()))
    if (input.getType() != result.getType() &&
        (!canChangeType(result) || tf_type::isRef(input.getType())))
      return rewriter.notifyMatchFailure(op, "a user needs the result's type");
  rewriter.replaceOp(op, inputs);
  return success();
}

/// The runtime has only the transform in two dimensions.
static LogicalResult liftRFFT(TF::RFFTOp op, PatternRewriter &rewriter) {
  Shape result = Shape::of(op.getType());
  if (result.getRank() < 1)
    return rewriter.notifyMatchFailure(op, "the result is unranked");
  Dims dims(result.getDims());
  dims.insert(dims.end() - 1, 1);
  Emitter emit(rewriter, op.getLoc());
  Value rows = emit.op<TF::ExpandDimsOp>({op.getInput(), emit.i32(-2)});
  Value lengths =
      emit.op<TF::ConcatV2Op>({emit.i32s(1), op.getFftLength(), emit.i32(0)});
  Value spectrum = emit.typed<TF::RFFT2DOp>(
      Shape(dims).toType(getElementTypeOrSelf(op.getType())), {rows, lengths});
  rewriter.replaceOp(
      op, emit.typed<TF::SqueezeOp>(
              op.getType(), spectrum,
              emit.attribute("squeeze_dims", rewriter.getI64ArrayAttr(-2))));
  return success();
}

//===----------------------------------------------------------------------===//
// Batch normalization
//===----------------------------------------------------------------------===//

/// (x - mean) * scale / sqrt(variance + epsilon) + offset, as one product and
/// one sum on `x`, which a convolution can then absorb. `scale` may be null,
/// and `align` makes a vector broadcast along the channels.
static Value buildNormalization(Emitter &emit, Value x, Value scale,
                                Value offset, Value mean, Value variance,
                                Attribute epsilon,
                                function_ref<Value(Value)> align) {
  Value epsilonValue =
      emit.number(cast<FloatAttr>(epsilon).getValueAsDouble(), variance);
  Value factor =
      emit.op<TF::RsqrtOp>(emit.op<TF::AddOp>({variance, epsilonValue}));
  if (scale)
    factor = emit.op<TF::MulOp>({scale, factor});
  Value scaled = emit.op<TF::MulOp>({x, align(factor)});
  Value shift =
      emit.op<TF::SubOp>({offset, emit.op<TF::MulOp>({mean, factor})});
  return emit.op<TF::AddOp>({scaled, align(shift)});
}

template <typename OpTy>
static LogicalResult expandFusedBatchNorm(OpTy op, PatternRewriter &rewriter) {
  Value x = op->getOperand(0), mean = op->getOperand(3),
        variance = op->getOperand(4);
  Shape shape = Shape::of(x);
  int64_t rank = getTFString(op, "data_format").size();
  int64_t axis = TF::getChannelAxis(op, rank);
  int64_t channels = Shape::of(op->getOperand(1)).getNumElements();
  if (!getElementTypeOrSelf(x).isF32() || !shape.mayHaveRank(rank) ||
      !sluice::areCompatible(shape.getDim(axis), channels))
    return rewriter.notifyMatchFailure(op,
                                       "not f32 with one scale per channel");
  if (llvm::any_of(op->getResults().drop_front(),
                   [](Value result) { return !result.use_empty(); }))
    return rewriter.notifyMatchFailure(op, "the statistics are used");

  Emitter emit(rewriter, op.getLoc());
  auto align = [&](Value vector) {
    if (axis == rank - 1)
      return vector;
    Dims dims(rank - 1, 1);
    dims[0] = channels;
    return emit.op<TF::ReshapeOp>({vector, emit.i32s(dims)});
  };
  if (getTFFlag(op, "is_training")) {
    Dims others = llvm::to_vector<6>(llvm::seq(rank));
    llvm::erase(others, axis);
    Value axes = emit.i32s(others);
    NamedAttribute dropsAxes = emit.flag("keep_dims", false);
    mean = emit.op<TF::MeanOp>({x, axes}, dropsAxes);
    variance = emit.op<TF::MeanOp>(
        {emit.op<TF::SquaredDifferenceOp>({x, align(mean)}), axes}, dropsAxes);
  }
  Value y = buildNormalization(emit, x, op->getOperand(1), op->getOperand(2),
                               mean, variance, getTFAttr(op, "epsilon"), align);
  rewriter.replaceAllUsesWith(op->getResult(0),
                              Emitter::retype(y, getResultType(op)));
  rewriter.eraseOp(op);
  return success();
}

static LogicalResult
expandGlobalNormalization(TF::BatchNormWithGlobalNormalizationOp op,
                          PatternRewriter &rewriter) {
  if (!isFloat(op.getT()))
    return rewriter.notifyMatchFailure(op, "the elements are not real");
  Emitter emit(rewriter, op.getLoc());
  Value y = buildNormalization(
      emit, op.getT(),
      op.getScaleAfterNormalization() ? op.getGamma() : Value(), op.getBeta(),
      op.getM(), op.getV(), op.getVarianceEpsilonAttr(),
      [](Value vector) { return vector; });
  rewriter.replaceOp(op, Emitter::retype(y, op.getType()));
  return success();
}

void TFL::populateExpansionPatterns(RewritePatternSet &patterns) {
  using sluice::addPattern;
  addPattern(patterns, "DropIdentity", forwardOperands<TF::IdentityOp>);
  addPattern(patterns, "DropIdentityN", forwardOperands<TF::IdentityNOp>);
  addPattern(patterns, "DropCheckNumerics",
             forwardOperands<TF::CheckNumericsOp>);
  addPattern(patterns, "DropEnsureShape", forwardOperands<TF::EnsureShapeOp>);
  addPattern(patterns, "DropPlaceholderWithDefault",
             forwardOperands<TF::PlaceholderWithDefaultOp>);
  addPattern(patterns, "DropPreventGradient",
             forwardOperands<TF::PreventGradientOp>);
  addPattern(patterns, "DropSnapshot", forwardOperands<TF::SnapshotOp>);
  addPattern(patterns, "DropStopGradient", forwardOperands<TF::StopGradientOp>);
  addPattern(patterns, "DropXlaSharding", forwardOperands<TF::XlaShardingOp>);
  addPattern(patterns, "DropNoOp", forwardOperands<TF::NoOpOp>);
  addPattern(patterns, "ExpandFusedBatchNorm",
             expandFusedBatchNorm<TF::FusedBatchNormOp>);
  addPattern(patterns, "ExpandFusedBatchNormV2",
             expandFusedBatchNorm<TF::FusedBatchNormV2Op>);
  addPattern(patterns, "ExpandFusedBatchNormV3",
             expandFusedBatchNorm<TF::FusedBatchNormV3Op>);
  addPattern(patterns, "ExpandGlobalNormalization", expandGlobalNormalization);
  addPattern(patterns, "LiftRFFT", liftRFFT);
}

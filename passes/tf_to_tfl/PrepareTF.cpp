//===- PrepareTF.cpp - Rewrites tf ops into convertible forms -------------===//

#include "dialects/interfaces/BlobReclaimer.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/transforms/lowering/Lowering.h"
#include "dialects/tf/transforms/resources/Passes.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "passes/tf_to_tfl/Passes.h"
#include "passes/tf_to_tfl/Rewrites.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_PREPARETFPASS
#include "passes/tf_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

static LogicalResult useArithConstant(TF::ConstOp op,
                                      PatternRewriter &rewriter) {
  if (!arith::ConstantOp::isBuildableWith(op.getValue(), op.getType()))
    return rewriter.notifyMatchFailure(op, "arith has no such constant");
  rewriter.replaceOpWithNewOp<arith::ConstantOp>(op, op.getValue());
  return success();
}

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

template <typename OpTy>
static LogicalResult prepareConvolution(OpTy op, PatternRewriter &rewriter) {
  Emitter emit(rewriter, op.getLoc());
  return applyReplacement(op, convertConvolution(op, emit), rewriter);
}

//===----------------------------------------------------------------------===//
// Batch normalization
//===----------------------------------------------------------------------===//

/// (x - mean) * scale / sqrt(variance + epsilon) + offset, as one product and
/// one sum on `x`, which a convolution can then absorb. `scale` may be null,
/// and `align` makes a vector broadcast along the channels.
static Value buildNormalization(Emitter &e, Value x, Value scale, Value offset,
                                Value mean, Value variance, Attribute epsilon,
                                function_ref<Value(Value)> align) {
  Value small = e.number(cast<FloatAttr>(epsilon).getValueAsDouble(), variance);
  Value factor = e.op<TF::RsqrtOp>(e.op<TF::AddOp>({variance, small}));
  if (scale)
    factor = e.op<TF::MulOp>({scale, factor});
  Value scaled = e.op<TF::MulOp>({x, align(factor)});
  Value shift = e.op<TF::SubOp>({offset, e.op<TF::MulOp>({mean, factor})});
  return e.op<TF::AddOp>({scaled, align(shift)});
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
                   [](Value v) { return !v.use_empty(); }))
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
                              Emitter::retype(y, op->getResult(0).getType()));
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

//===----------------------------------------------------------------------===//
// Ops that another one stands in for
//===----------------------------------------------------------------------===//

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

/// Sums wrap around alike, with or without a sign.
static LogicalResult addAsSigned(TF::AddV2Op op, PatternRewriter &rewriter) {
  if (!getElementTypeOrSelf(op.getType()).isUnsignedInteger(32))
    return rewriter.notifyMatchFailure(op, "the elements are not ui32");
  Emitter emit(rewriter, op.getLoc());
  auto convert = [&](Value value, Type elements) {
    return emit.typed<TF::CastOp>(Shape::of(value).toType(elements), value,
                                  emit.flag("Truncate", false));
  };
  Type i32 = rewriter.getI32Type();
  Value sum = emit.typed<TF::AddV2Op>(
      Shape::of(op.getType()).toType(i32),
      {convert(op.getX(), i32), convert(op.getY(), i32)});
  rewriter.replaceOp(op, convert(sum, getElementTypeOrSelf(op.getType())));
  return success();
}

static LogicalResult addIntegerBias(TF::BiasAddOp op,
                                    PatternRewriter &rewriter) {
  if (isFloat(op.getValue()) || TF::isChannelsFirst(op))
    return rewriter.notifyMatchFailure(op,
                                       "not integers with the channels last");
  rewriter.replaceOpWithNewOp<TF::AddV2Op>(op, op.getType(), op.getValue(),
                                           op.getBias());
  return success();
}

static LogicalResult mergeTransposes(TF::TransposeOp op,
                                     PatternRewriter &rewriter) {
  auto inner = op.getX().getDefiningOp<TF::TransposeOp>();
  std::optional<Dims> second = getPermutation(op.getPerm());
  std::optional<Dims> first =
      inner ? getPermutation(inner.getPerm()) : std::nullopt;
  if (!first || !second || first->size() != second->size())
    return rewriter.notifyMatchFailure(op,
                                       "the input is no known transposition");
  rewriter.replaceOpWithNewOp<TF::TransposeOp>(
      op, op.getType(), inner.getX(),
      createI32Vector(rewriter, op.getLoc(),
                      applyPermutation(*first, *second)));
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

namespace {
struct PrepareTFPass : TFL::impl::PrepareTFPassBase<PrepareTFPass> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    using sluice::addPattern;
    RewritePatternSet early(context), late(context);
    for (RewritePatternSet *patterns : {&early, &late}) {
      addPattern(*patterns, "UseArithConstantForTF", useArithConstant);
      addPattern(*patterns, "MergeTFTransposes", mergeTransposes);
      populateQuantizationPatterns(*patterns, useFakeQuantNumBits);
    }
    populateExpansionPatterns(early);
    addPattern(early, "AddAsSigned", addAsSigned);
    addPattern(early, "AddIntegerBias", addIntegerBias);
    TF::populateResourceDecompositionPatterns(early);
    populateDilatedConvPatterns(early);
    populateXlaPatterns(early);
    TF::populateEinsumPatterns(early);
    if (unfoldBatchMatMul)
      TF::populateUnrollBatchMatMulPatterns(late);
    // These would hide what the early patterns look for.
    addPattern(late, "PrepareConv2D", prepareConvolution<TF::Conv2DOp>);
    addPattern(late, "PrepareDepthwiseConv2D",
               prepareConvolution<TF::DepthwiseConv2dNativeOp>);
    populateStridedSlicePatterns(late);
    stages = {std::move(early), std::move(late)};
    return success();
  }

  void runOnOperation() override {
    for (const FrozenRewritePatternSet &patterns : stages)
      if (failed(
              sluice::applyPatternsReclaimingBlobs(getOperation(), patterns)))
        return signalPassFailure();
  }

  std::array<FrozenRewritePatternSet, 2> stages;
};
} // namespace

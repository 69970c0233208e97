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

template <typename OpTy>
static LogicalResult prepareConvolution(OpTy op, PatternRewriter &rewriter) {
  Emitter emit(rewriter, op.getLoc());
  return applyReplacement(op, convertConvolution(op, emit), rewriter);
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

namespace {
struct PrepareTFPass : TFL::impl::PrepareTFPassBase<PrepareTFPass> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    using sluice::addPattern;
    RewritePatternSet early(context), late(context);
    for (RewritePatternSet *patterns : {&early, &late}) {
      addPattern(*patterns, "UseArithConstantForTF", useArithConstant);
      addPattern(*patterns, "MergeTFTransposes", mergeTransposes);
      populateFakeQuantPatterns(*patterns, useFakeQuantNumBits);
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

//===- Optimize.cpp - Scales and broadcasts that need not be done ---------===//

#include "dialects/interfaces/Patterns.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/transforms/optimization/Passes.h"
#include "mlir/IR/Matchers.h"

namespace mlir::TF {
#define GEN_PASS_DEF_OPTIMIZEPASS
#define GEN_PASS_DEF_BROADCASTFOLDPASS
#include "dialects/tf/transforms/optimization/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

static bool isConstant(Value value) {
  return matchPattern(value, m_Constant());
}

/// Whether `scale` is a finite constant with one value for each channel of
/// `conv`, or one for all.
static bool isChannelScale(Value scale, Conv2DOp conv) {
  DenseFPElementsAttr values;
  if (!matchPattern(scale, m_Constant(&values)) || isChannelsFirst(conv) ||
      !broadcastsInto(scale, conv.getFilter()) ||
      values.getType().getRank() > 1)
    return false;
  return llvm::all_of(values.getValues<APFloat>(),
                      [](const APFloat &value) { return value.isFinite(); });
}

/// The convolution that gives `value` and nothing else, if it can take `scale`.
static Conv2DOp getScalableConv(Value value, Value scale) {
  auto conv = value.getDefiningOp<Conv2DOp>();
  return conv && conv->hasOneUse() && isConstant(conv.getFilter()) &&
                 isChannelScale(scale, conv)
             ? conv
             : nullptr;
}

static LogicalResult foldScaleIntoConv(MulOp op, PatternRewriter &rewriter) {
  Conv2DOp conv = getScalableConv(op.getX(), op.getY());
  if (!conv)
    return rewriter.notifyMatchFailure(op, "not a scale of a constant filter");
  Value filter = InferringBuilder(rewriter, op.getLoc())
                     .create<MulOp>(conv.getFilter(), op.getY());
  auto scaled = Conv2DOp::create(
      rewriter, rewriter.getFusedLoc({conv.getLoc(), op.getLoc()}),
      op.getType(), conv.getInput(), filter, conv.getStrides(),
      conv.getUseCudnnOnGpu(), conv.getPadding(), conv.getExplicitPaddings(),
      conv.getDataFormat(), conv.getDilations());
  copyDeviceAndUnderscoredAttributes(conv, scaled);
  rewriter.replaceOp(op, scaled);
  return success();
}

/// (conv + bias) * scale is conv * scale + bias * scale.
static LogicalResult moveScaleBeforeBias(MulOp op, PatternRewriter &rewriter) {
  Operation *add = op.getX().getDefiningOp();
  if (!isa_and_present<AddV2Op, BiasAddOp>(add) || isChannelsFirst(add) ||
      !add->hasOneUse() || !isConstant(add->getOperand(1)) ||
      !getScalableConv(add->getOperand(0), op.getY()))
    return rewriter.notifyMatchFailure(op,
                                       "not a scale of a biased convolution");
  InferringBuilder emit(rewriter, op.getLoc());
  Value scaled = emit.create<MulOp>(add->getOperand(0), op.getY());
  Value bias = emit.create<MulOp>(add->getOperand(1), op.getY());
  auto sum =
      AddV2Op::create(rewriter, add->getLoc(), op.getType(), scaled, bias);
  copyDeviceAndUnderscoredAttributes(add, sum);
  rewriter.replaceOp(op, sum);
  // The convolution is down to one use only once the old sum is gone.
  rewriter.eraseOp(add);
  return success();
}

static LogicalResult reshapeBeforeBroadcast(ReshapeOp op,
                                            PatternRewriter &rewriter) {
  auto broadcast = op.getTensor().getDefiningOp<BroadcastToOp>();
  if (!broadcast || !broadcast->hasOneUse())
    return rewriter.notifyMatchFailure(op, "not a broadcast's only user");
  Shape input = Shape::of(broadcast.getInput());
  Shape expanded = Shape::of(broadcast), result = Shape::of(op.getType());
  if (!input.isStatic() || !expanded.isStatic() || !result.isStatic() ||
      !broadcastsInto(broadcast.getInput(), broadcast))
    return rewriter.notifyMatchFailure(op, "a shape is dynamic");

  // Pairs the axes that are not of size one, from the last. `from` is the axis
  // of the broadcast, counted from its end.
  Dims sizes(result.getRank(), 1);
  int64_t from = 0;
  for (int64_t axis = result.getRank() - 1; axis >= 0; --axis) {
    if (result[axis] == 1)
      continue;
    do
      --from;
    while (-from <= expanded.getRank() && expanded.getDim(from) == 1);
    if (-from > expanded.getRank() || expanded.getDim(from) != result[axis])
      return rewriter.notifyMatchFailure(op, "it merges or splits axes");
    if (-from <= input.getRank())
      sizes[axis] = input.getDim(from);
  }
  if (multiplyDims(sizes) != input.getNumElements())
    return rewriter.notifyMatchFailure(op, "it drops an axis");
  InferringBuilder emit(rewriter, op.getLoc());
  Value reshaped =
      emit.create<ReshapeOp>(broadcast.getInput(), emit.i64s(sizes));
  rewriter.replaceOpWithNewOp<BroadcastToOp>(op, op.getType(), reshaped,
                                             emit.i64s(result.getDims()));
  return success();
}

static LogicalResult dropBroadcast(BroadcastToOp op,
                                   PatternRewriter &rewriter) {
  if (failed(broadcastInUsers(rewriter, op, op.getInput())))
    return rewriter.notifyMatchFailure(op, "no user broadcasts as far");
  return success();
}

namespace {
struct OptimizePass : PatternPass<TF::impl::OptimizePassBase<OptimizePass>> {
  void populatePatterns(RewritePatternSet &patterns) override {
    addPattern(patterns, "FoldScaleIntoConv", foldScaleIntoConv);
    addPattern(patterns, "MoveScaleBeforeBias", moveScaleBeforeBias);
    addPattern(patterns, "ReshapeBeforeBroadcast", reshapeBeforeBroadcast);
  }
};

struct BroadcastFoldPass
    : PatternPass<TF::impl::BroadcastFoldPassBase<BroadcastFoldPass>> {
  void populatePatterns(RewritePatternSet &patterns) override {
    addPattern(patterns, "DropBroadcast", dropBroadcast);
  }
};
} // namespace

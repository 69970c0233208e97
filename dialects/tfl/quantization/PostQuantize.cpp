//===- PostQuantize.cpp - Cleans up after quantization --------------------===//

#include "dialects/interfaces/Patterns.h"
#include "dialects/tfl/quantization/Pairs.h"
#include "dialects/tfl/quantization/Passes.h"
#include "dialects/tfl/quantization/Ports.h"
#include "utils/tensor/Movement.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_POSTQUANTIZEPASS
#define GEN_PASS_DEF_REMOVEQDQPASS
#include "dialects/tfl/quantization/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;
using quant::QuantizedType;

static LogicalResult removeVolatilePair(DequantizeOp op,
                                        PatternRewriter &rewriter) {
  auto quantize = op.getInput().getDefiningOp<QuantizeOp>();
  if (!quantize || !isVolatile(quantize))
    return rewriter.notifyMatchFailure(op, "the pair is not volatile");
  Value source = quantize.getInput();
  if (isQuantized(source))
    rewriter.modifyOpInPlace(op, [&] { op.getInputMutable().assign(source); });
  else if (source.getType() == op.getType())
    rewriter.replaceOp(op, source);
  else
    return rewriter.notifyMatchFailure(op, "the pair changes the shape");
  return success();
}

/// Folds a transpose or a reshape of a quantized constant.
template <typename OpTy>
static LogicalResult foldMovement(OpTy op, PatternRewriter &rewriter) {
  auto source = op.getInput().template getDefiningOp<QConstOp>();
  std::optional<Tensor> stored =
      source ? getTensor(source.getValue()) : std::nullopt;
  Shape shape = Shape::of(op.getType());
  if (!stored || shape.getNumElements() != stored->getNumElements())
    return rewriter.notifyMatchFailure(op, "it is of no quantized constant");
  FailureOr<Tensor> moved = failure();
  if constexpr (std::is_same_v<OpTy, ReshapeOp>)
    moved = stored->reshape(shape.getDims());
  else if (std::optional<Dims> order = getPermutation(op))
    moved = kernels::transpose(std::nullopt, *stored, *order);
  if (failed(moved))
    return rewriter.notifyMatchFailure(op, "its permutation is unknown");
  rewriter.replaceOpWithNewOp<QConstOp>(op, op.getType(), op.getType(),
                                        getAttribute(*moved, op.getContext()));
  return success();
}

/// The state that such an op updates is its own.
template <typename OpTy>
static LogicalResult eraseUnused(OpTy op, PatternRewriter &rewriter) {
  if (!op->use_empty())
    return rewriter.notifyMatchFailure(op, "it is used");
  rewriter.eraseOp(op);
  return success();
}

static void populateCleanUps(RewritePatternSet &patterns) {
  addPattern(patterns, "RemoveVolatilePair", removeVolatilePair);
  addPattern(patterns, "FoldQuantizedReshape", foldMovement<ReshapeOp>);
  addPattern(patterns, "FoldQuantizedTranspose", foldMovement<TransposeOp>);
  addPattern(patterns, "EraseUnusedLSTM", eraseUnused<LSTMOp>);
  addPattern(patterns, "EraseUnusedSequenceLSTM",
             eraseUnused<UnidirectionalSequenceLSTMOp>);
  addPattern(patterns, "EraseUnusedSVDF", eraseUnused<SVDFOp>);
}

namespace {
template <typename Base>
struct CleanUpPass : PatternPass<Base> {
  void populatePatterns(RewritePatternSet &patterns) override {
    populateCleanUps(patterns);
  }
  GreedyRewriteConfig getRewriteConfig() override {
    return getDefaultRewriteConfig().enableFolding(false);
  }
};

struct RemoveQDQPass
    : CleanUpPass<TFL::impl::RemoveQDQPassBase<RemoveQDQPass>> {};

struct PostQuantizePass
    : CleanUpPass<TFL::impl::PostQuantizePassBase<PostQuantizePass>> {
  void runOnOperation() override {
    auto same = [](QuantizedType type) { return type; };
    if (getOperation().isPublic())
      retypePorts(getOperation(), same, same, /*needsOneUse=*/true);
    CleanUpPass::runOnOperation();
  }
};

} // namespace

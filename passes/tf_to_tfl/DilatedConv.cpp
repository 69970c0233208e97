//===- DilatedConv.cpp - Finds dilated convolutions -----------------------===//
//
// TensorFlow writes a dilated convolution as space-to-batch, convolution and
// batch-to-space. In one dimension, an expansion and a squeeze surround the
// convolution.
//
//===----------------------------------------------------------------------===//

#include "dialects/tf/ir/OpAttributes.h"
#include "passes/tf_to_tfl/Passes.h"
#include "passes/tf_to_tfl/Rewrites.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_IDENTIFYDILATEDCONVPASS
#include "passes/tf_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

constexpr int64_t kImageRank = 4;

/// The op that defines the first operand of `op`, if it is an OpTy that has no
/// other user.
template <typename OpTy>
static OpTy getProducer(Operation *op) {
  Value input = op->getOperand(0);
  return input.hasOneUse() ? input.getDefiningOp<OpTy>() : OpTy();
}

namespace {
/// The ops before a batch-to-space.
struct Chain {
  TF::SpaceToBatchNDOp toBatch;
  TF::ExpandDimsOp expand;
  Operation *conv = nullptr;
  TF::SqueezeOp squeeze;
  /// The axis that `expand` adds and `squeeze` drops.
  int64_t addedAxis = 0;
  /// The axis of the image that each dimension of the block lies along.
  Dims axes;
};
} // namespace

static FailureOr<Chain> matchChain(TF::BatchToSpaceNDOp op, size_t blockRank) {
  Chain chain;
  Operation *user = op;
  if (auto pad = getProducer<TF::PadOp>(user)) {
    if (getSplatNumber(pad.getPaddings()) != 0.0)
      return failure();
    user = pad;
  }
  if ((chain.squeeze = getProducer<TF::SqueezeOp>(user)))
    user = chain.squeeze;
  chain.conv = getProducer<TF::Conv2DOp>(user);
  if (!chain.conv)
    chain.conv = getProducer<TF::DepthwiseConv2dNativeOp>(user);
  if (!chain.conv)
    return failure();
  user = chain.conv;
  chain.axes = {1, 2};
  if (chain.squeeze) {
    chain.expand = getProducer<TF::ExpandDimsOp>(user);
    if (!chain.expand)
      return failure();
    user = chain.expand;
    std::optional<int64_t> added = getConstantInt(chain.expand.getDim());
    Dims dropped = TF::getInts(chain.squeeze.getSqueezeDimsAttr());
    if (!added || dropped.size() != 1)
      return failure();
    chain.addedAxis = llvm::mod(*added, kImageRank);
    if (chain.addedAxis == 0 ||
        chain.addedAxis != llvm::mod(dropped[0], kImageRank))
      return failure();
    llvm::erase(chain.axes, chain.addedAxis);
  }
  chain.toBatch = user->getOperand(0).getDefiningOp<TF::SpaceToBatchNDOp>();
  if (!chain.toBatch || chain.axes.size() != blockRank)
    return failure();
  return chain;
}

/// The ops of `chain` without the batching, for a result of shape `result`.
static Value buildDilatedConv(PatternRewriter &rewriter, Chain &chain,
                              const Shape &result, ArrayRef<int64_t> dilations,
                              StringRef padding) {
  Value value = chain.toBatch.getInput();
  auto cloneWithInput = [&](Operation *original, Shape shape) {
    Operation *copy = rewriter.clone(*original);
    copy->setOperand(0, value);
    value = copy->getResult(0);
    value.setType(shape.toType(getElementTypeOrSelf(value)));
    return copy;
  };
  auto expanded = [&](Shape shape) {
    if (!chain.expand || shape.getRank() != kImageRank - 1)
      return chain.expand ? Shape::ofRank(kImageRank) : shape;
    Dims dims(shape.getDims());
    dims.insert(dims.begin() + chain.addedAxis, 1);
    return Shape(dims);
  };
  if (chain.expand)
    cloneWithInput(chain.expand, expanded(Shape::of(value)));
  Operation *dilated = cloneWithInput(chain.conv, expanded(result));
  dilated->setAttr("dilations", rewriter.getI64ArrayAttr(dilations));
  dilated->setAttr("padding", rewriter.getStringAttr(padding));
  if (chain.squeeze)
    cloneWithInput(chain.squeeze, result);
  return value;
}

static LogicalResult identifyDilatedConv(TF::BatchToSpaceNDOp op,
                                         PatternRewriter &rewriter) {
  std::optional<Dims> block = getConstantInts(op.getBlockShape());
  std::optional<Dims> crops = getConstantInts(op.getCrops());
  FailureOr<Chain> chain = failure();
  if (block && crops)
    chain = matchChain(op, block->size());
  if (failed(chain) || getConstantInts(chain->toBatch.getBlockShape()) != block)
    return rewriter.notifyMatchFailure(op, "no convolution of batched blocks");
  std::optional<Dims> paddings = getConstantInts(chain->toBatch.getPaddings());
  FailureOr<sluice::Convolution> conv =
      TF::getConvolution(std::nullopt, chain->conv);
  Shape filter = Shape::of(chain->conv->getOperand(1));
  if (!paddings || paddings->size() != crops->size() ||
      crops->size() != 2 * block->size() || failed(conv) ||
      !filter.isStatic() || TF::isChannelsFirst(chain->conv) ||
      conv->window.padding != sluice::Padding::Valid ||
      llvm::any_of(conv->window.dims, [](auto &dim) {
        return dim.stride != 1 || dim.dilation != 1;
      }))
    return rewriter.notifyMatchFailure(op, "not a plain VALID convolution");

  // What is padded and then cropped again never reaches the result.
  Dims dilations(kImageRank, 1);
  // SAME would also pad an added axis, unless the filter has size 1 there.
  bool isValid = true, isSame = !chain->squeeze || block->size() == 2 ||
                                filter[2 - chain->axes[0]] == 1;
  for (auto [index, axis] : llvm::enumerate(chain->axes)) {
    dilations[axis] = (*block)[index];
    int64_t low = (*paddings)[2 * index] - (*crops)[2 * index];
    int64_t high = (*paddings)[2 * index + 1] - (*crops)[2 * index + 1];
    int64_t total = (filter[axis - 1] - 1) * dilations[axis];
    isValid &= low == 0 && high == 0;
    isSame &= low == total / 2 && high == total - low;
  }
  if (!isValid && !isSame)
    return rewriter.notifyMatchFailure(op,
                                       "the padding is neither SAME nor VALID");

  rewriter.replaceOp(op,
                     buildDilatedConv(rewriter, *chain, Shape::of(op.getType()),
                                      dilations, isValid ? "VALID" : "SAME"));
  return success();
}

void TFL::populateDilatedConvPatterns(RewritePatternSet &patterns) {
  sluice::addPattern(patterns, "IdentifyDilatedConv", identifyDilatedConv);
}

namespace {
struct IdentifyDilatedConvPass
    : sluice::PatternPass<
          TFL::impl::IdentifyDilatedConvPassBase<IdentifyDilatedConvPass>> {
  void populatePatterns(RewritePatternSet &patterns) override {
    populateDilatedConvPatterns(patterns);
  }
};
} // namespace

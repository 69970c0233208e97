//===- BlobReclaimer.cpp - Frees weights while patterns run ---------------===//

#include "dialects/interfaces/BlobReclaimer.h"

#include "dialects/interfaces/Constants.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace {
class BlobReclaimer : public RewriterBase::Listener {
public:
  explicit BlobReclaimer(Operation *root) : root(root) {}

  void notifyOperationErased(Operation *op) override {
    DenseResourceElementsAttr blob;
    if (op->getNumResults() == 1 && matchPattern(op, m_Constant(&blob)))
      erasedBytes += blob.getData().size();
  }

  /// Between patterns, every blob that is still wanted belongs to an op.
  void notifyPatternBegin(const Pattern &, Operation *) override {
    // A release walks all ops, so it must be worth many bytes.
    constexpr size_t worthwhileBytes = 8 << 20;
    if (erasedBytes < worthwhileBytes)
      return;
    erasedBytes = 0;
    sluice::releaseUnusedBlobs(root);
  }

private:
  Operation *root;
  size_t erasedBytes = 0;
};
} // namespace

LogicalResult
sluice::applyPatternsReclaimingBlobs(Operation *root,
                                     const FrozenRewritePatternSet &patterns,
                                     GreedyRewriteConfig config) {
  BlobReclaimer reclaimer(root);
  if (!root->getParentOp())
    config.setListener(&reclaimer);
  return applyPatterns(root, patterns, config);
}

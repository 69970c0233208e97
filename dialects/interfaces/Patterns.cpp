//===- Patterns.cpp - Naming and applying rewrite patterns ----------------===//

#include "dialects/interfaces/Patterns.h"

#include "dialects/interfaces/PatternRemarks.h"

using namespace mlir;

namespace {
class FunctionPattern : public RewritePattern {
public:
  FunctionPattern(std::string name, StringRef rootName,
                  sluice::RewriteFn rewrite, PatternBenefit benefit,
                  MLIRContext *context)
      : RewritePattern(rootName, benefit, context), name(std::move(name)),
        rewrite(std::move(rewrite)) {
    setDebugName(this->name);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return rewrite(op, rewriter);
  }

private:
  std::string name;
  sluice::RewriteFn rewrite;
};
} // namespace

StringRef sluice::getPatternName(StringRef debugName) {
  StringRef name = debugName.split('<').first;
  return name.substr(name.rfind(':') + 1);
}

void sluice::addPatternOn(RewritePatternSet &patterns, const Twine &name,
                          const Twine &rootName, RewriteFn rewrite,
                          PatternBenefit benefit) {
  patterns.add<FunctionPattern>(name.str(), rootName.str(), std::move(rewrite),
                                benefit, patterns.getContext());
}

GreedyRewriteConfig sluice::getDefaultRewriteConfig() {
  // The worklist erases dead ops, so a further search for them only takes time.
  return GreedyRewriteConfig()
      .setUseTopDownTraversal()
      .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled);
}

LogicalResult sluice::applyPatterns(Operation *root,
                                    const FrozenRewritePatternSet &patterns,
                                    GreedyRewriteConfig config) {
  RemarkListener remarks(config.getListener());
  if (root->getContext()->getRemarkEngine())
    config.setListener(&remarks);
  if (succeeded(applyPatternsGreedily(root, patterns, config)))
    return success();
  return emitError(root->getLoc())
         << "rewrite patterns did not converge within "
         << config.getMaxIterations() << " iterations";
}

LogicalResult
sluice::applyPatternsTo(Operation *root,
                        const FrozenRewritePatternSet &patterns,
                        function_ref<bool(Operation *)> isWanted) {
  SmallVector<Operation *> ops;
  root->walk([&](Operation *op) {
    if (isWanted(op))
      ops.push_back(op);
  });
  auto config = GreedyRewriteConfig().setStrictness(
      GreedyRewriteStrictness::ExistingAndNewOps);
  if (succeeded(applyOpPatternsGreedily(ops, patterns, config)))
    return success();
  return emitError(root->getLoc(), "rewrite patterns did not converge");
}

//===- PdlPatterns.cpp - PDL patterns that keep their names ---------------===//

#include "dialects/interfaces/PdlPatterns.h"
#include "mlir/Dialect/PDL/IR/PDLOps.h"
#include "mlir/Rewrite/PatternApplicator.h"

using namespace mlir;

namespace {
class NamedPdlPattern : public RewritePattern {
public:
  using RewritePattern::MatchAnyOpTypeTag;

  /// `root` is the name of an op, or MatchAnyOpTypeTag.
  template <typename Root>
  NamedPdlPattern(Root root, pdl::PatternOp source, PDLPatternModule pdl)
      : RewritePattern(root, source.getBenefit(), source.getContext()) {
    // The context owns the name, so it outlives the PDL.
    setDebugName(source.getSymName().value_or("Unnamed"));
    compiled = RewritePatternSet(std::move(pdl));
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    PatternApplicator applicator(compiled);
    applicator.applyDefaultCostModel();
    return applicator.matchAndRewrite(op, rewriter);
  }

private:
  FrozenRewritePatternSet compiled;
};
} // namespace

void sluice::addPdlPattern(RewritePatternSet &patterns, PDLPatternModule pdl) {
  pdl::PatternOp source =
      llvm::getSingleElement(pdl.getModule().getOps<pdl::PatternOp>());
  Value root = source.getRewriter().getRoot();
  auto rootOp = root ? root.getDefiningOp<pdl::OperationOp>() : nullptr;
  if (rootOp && rootOp.getOpName())
    patterns.add<NamedPdlPattern>(*rootOp.getOpName(), source, std::move(pdl));
  else
    patterns.add<NamedPdlPattern>(NamedPdlPattern::MatchAnyOpTypeTag(), source,
                                  std::move(pdl));
}

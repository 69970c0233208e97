//===- InheritingPatterns.cpp - Rewrites that keep the placement ----------===//

#include "dialects/tf/ir/Builders.h"

using namespace mlir;
using namespace mlir::TF;

namespace {
/// Sets attributes on the ops that a rewriter creates while this lives.
class AttributeSetter : public RewriterBase::ForwardingListener {
public:
  AttributeSetter(RewriterBase &rewriter, ArrayRef<NamedAttribute> attrs)
      : ForwardingListener(rewriter.getListener()), rewriter(rewriter),
        outer(rewriter.getListener()), attrs(attrs) {
    rewriter.setListener(this);
  }
  ~AttributeSetter() override { rewriter.setListener(outer); }

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override {
    if (!previous.isSet() && isTFOp(op) && !isa<ConstOp, YieldOp>(op))
      for (NamedAttribute attr : attrs)
        if (!op->hasAttr(attr.getName()))
          op->setAttr(attr.getName(), attr.getValue());
    ForwardingListener::notifyOperationInserted(op, previous);
  }

private:
  RewriterBase &rewriter;
  OpBuilder::Listener *outer;
  ArrayRef<NamedAttribute> attrs;
};

/// Runs a pattern, and hands attributes of the matched op on to the new ones.
class InheritingPattern : public RewritePattern {
public:
  explicit InheritingPattern(std::unique_ptr<RewritePattern> pattern)
      : RewritePattern(pattern->getRootKind()->getStringRef(),
                       pattern->getBenefit(), pattern->getContext()),
        pattern(std::move(pattern)) {
    setDebugName(this->pattern->getDebugName());
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    SmallVector<NamedAttribute> attrs = getDeviceAndUnderscoredAttributes(op);
    AttributeSetter setter(rewriter, attrs);
    return pattern->matchAndRewrite(op, rewriter);
  }

private:
  std::unique_ptr<RewritePattern> pattern;
};
} // namespace

void TF::addInheritingPatterns(RewritePatternSet &to,
                               RewritePatternSet &&from) {
  for (std::unique_ptr<RewritePattern> &pattern : from.getNativePatterns())
    to.add(std::make_unique<InheritingPattern>(std::move(pattern)));
}

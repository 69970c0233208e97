//===- Patterns.cpp - Naming and applying rewrite patterns ----------------===//

#include "dialects/interfaces/Patterns.h"

#include "mlir/IR/Remarks.h"

using namespace mlir;

namespace {
class FunctionPattern : public RewritePattern {
public:
  FunctionPattern(StringRef name, StringRef rootName,
                  sluice::detail::RewriteFn rewrite, PatternBenefit benefit,
                  MLIRContext *context)
      : RewritePattern(rootName, benefit, context),
        rewrite(std::move(rewrite)) {
    setDebugName(name);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return rewrite(op, rewriter);
  }

private:
  sluice::detail::RewriteFn rewrite;
};

/// Turns each try of a pattern into a remark whose category is its name.
class RemarkListener : public RewriterBase::ForwardingListener {
public:
  using ForwardingListener::ForwardingListener;

  void notifyPatternBegin(const Pattern &pattern, Operation *op) override {
    ForwardingListener::notifyPatternBegin(pattern, op);
    loc = op->getLoc();
    opName = op->getName().getStringRef();
    reason = "no match";
  }

  void notifyMatchFailure(Location failureLoc,
                          function_ref<void(Diagnostic &)> explain) override {
    Diagnostic diagnostic(failureLoc, DiagnosticSeverity::Remark);
    explain(diagnostic);
    reason = diagnostic.str();
  }

  void notifyPatternEnd(const Pattern &pattern, LogicalResult status) override {
    ForwardingListener::notifyPatternEnd(pattern, status);
    auto options = remark::RemarkOpts::name(opName).category(
        sluice::getPatternName(pattern.getDebugName()));
    if (succeeded(status))
      remark::passed(loc, options);
    else
      remark::missed(loc, options) << remark::reason("{0}", reason);
  }

private:
  LocationAttr loc;
  StringRef opName;
  std::string reason;
};
} // namespace

StringRef sluice::getPatternName(StringRef debugName) {
  StringRef name = debugName.split('<').first;
  return name.substr(name.rfind(':') + 1);
}

void sluice::detail::addPattern(RewritePatternSet &patterns, StringRef name,
                                StringRef rootName, RewriteFn rewrite,
                                PatternBenefit benefit) {
  patterns.add<FunctionPattern>(name, rootName, std::move(rewrite), benefit,
                                patterns.getContext());
}

GreedyRewriteConfig sluice::getDefaultRewriteConfig() {
  return GreedyRewriteConfig()
      .setUseTopDownTraversal()
      .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal);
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

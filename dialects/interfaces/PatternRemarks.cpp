//===- PatternRemarks.cpp - Says what patterns do -------------------------===//

#include "dialects/interfaces/PatternRemarks.h"

#include "dialects/interfaces/Patterns.h"
#include "mlir/IR/Remarks.h"

using namespace mlir;
using namespace mlir::sluice;

/// Whether a listener already follows the pattern that this thread tries.
static thread_local bool isObserved = false;

void RemarkListener::notifyPatternBegin(const Pattern &pattern, Operation *op) {
  ForwardingListener::notifyPatternBegin(pattern, op);
  isObserved = true;
  loc = op->getLoc();
  opName = op->getName().getStringRef();
  reason = "no match";
}

void RemarkListener::notifyMatchFailure(
    Location failureLoc, function_ref<void(Diagnostic &)> explain) {
  Diagnostic diagnostic(failureLoc, DiagnosticSeverity::Remark);
  explain(diagnostic);
  reason = diagnostic.str();
}

void RemarkListener::notifyPatternEnd(const Pattern &pattern,
                                      LogicalResult status) {
  ForwardingListener::notifyPatternEnd(pattern, status);
  isObserved = false;
  auto options = remark::RemarkOpts::name(opName).category(
      getPatternName(pattern.getDebugName()));
  if (succeeded(status))
    remark::passed(loc, options);
  else
    remark::missed(loc, options) << remark::reason("{0}", reason);
}

namespace {
class RemarkingPattern : public RewritePattern {
public:
  explicit RemarkingPattern(std::unique_ptr<RewritePattern> pattern)
      : RewritePattern(pattern->getRootKind()->getStringRef(),
                       pattern->getBenefit(), pattern->getContext()),
        inner(std::move(pattern)) {
    setDebugName(inner->getDebugName());
    addDebugLabels(inner->getDebugLabels());
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (isObserved)
      return inner->matchAndRewrite(op, rewriter);
    OpBuilder::Listener *previous = rewriter.getListener();
    RemarkListener remarks(previous);
    rewriter.setListener(&remarks);
    remarks.notifyPatternBegin(*inner, op);
    LogicalResult status = inner->matchAndRewrite(op, rewriter);
    remarks.notifyPatternEnd(*inner, status);
    rewriter.setListener(previous);
    return status;
  }

private:
  std::unique_ptr<RewritePattern> inner;
};
} // namespace

RewritePatternSet &sluice::addRemarks(RewritePatternSet &patterns) {
  if (patterns.getContext()->getRemarkEngine())
    for (std::unique_ptr<RewritePattern> &pattern :
         patterns.getNativePatterns())
      if (pattern->getRootKind())
        pattern = std::make_unique<RemarkingPattern>(std::move(pattern));
  return patterns;
}

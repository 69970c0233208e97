//===- PatternRemarks.h - Says what patterns do -----------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_INTERFACES_PATTERNREMARKS_H
#define SLUICE_DIALECTS_INTERFACES_PATTERNREMARKS_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::sluice {

/// Turns each try of a pattern into a remark whose category is its name.
class RemarkListener : public RewriterBase::ForwardingListener {
public:
  using ForwardingListener::ForwardingListener;

  void notifyPatternBegin(const Pattern &pattern, Operation *op) override;
  void notifyMatchFailure(Location failureLoc,
                          function_ref<void(Diagnostic &)> explain) override;
  void notifyPatternEnd(const Pattern &pattern, LogicalResult status) override;

private:
  LocationAttr loc;
  StringRef opName;
  std::string reason;
};

/// If remarks are on, has the C++ and DRR patterns among `patterns` make them
/// themselves. This is for drivers other than applyPatterns.
RewritePatternSet &addRemarks(RewritePatternSet &patterns);

} // namespace mlir::sluice

#endif // SLUICE_DIALECTS_INTERFACES_PATTERNREMARKS_H

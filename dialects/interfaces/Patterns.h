//===- Patterns.h - Naming and applying rewrite patterns --------*- C++ -*-===//
//
// Every pass adds and applies its patterns through this file, so that each
// pattern has a name and no driver's result goes unchecked.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_INTERFACES_PATTERNS_H
#define SLUICE_DIALECTS_INTERFACES_PATTERNS_H

#include "mlir/IR/PatternMatch.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include <functional>

namespace mlir::sluice {

using RewriteFn = std::function<LogicalResult(Operation *, PatternRewriter &)>;

/// Adds `rewrite` as a pattern on the ops called `rootName`, which need no
/// class. `name` identifies it on the command line and in remarks.
void addPatternOn(RewritePatternSet &patterns, const Twine &name,
                  const Twine &rootName, RewriteFn rewrite,
                  PatternBenefit benefit = 1);

/// The same for a function or lambda `LogicalResult(OpTy, PatternRewriter &)`.
template <typename Fn>
void addPattern(RewritePatternSet &patterns, StringLiteral name, Fn rewrite,
                PatternBenefit benefit = 1) {
  using OpTy = typename llvm::function_traits<Fn>::template arg_t<0>;
  addPatternOn(
      patterns, name, OpTy::getOperationName(),
      [rewrite](Operation *op, PatternRewriter &rewriter) -> LogicalResult {
        return rewrite(cast<OpTy>(op), rewriter);
      },
      benefit);
}

/// The name that a pattern goes by on the command line and in remarks: for a
/// class, its name without namespaces and template arguments.
StringRef getPatternName(StringRef debugName);

/// The driver settings that suit dataflow graphs: producers before consumers,
/// and no merging of blocks.
GreedyRewriteConfig getDefaultRewriteConfig();

/// Applies `patterns` within `root` until nothing changes. Patterns that do not
/// converge are an error. If remarks are on, each try of a pattern makes one.
LogicalResult
applyPatterns(Operation *root, const FrozenRewritePatternSet &patterns,
              GreedyRewriteConfig config = getDefaultRewriteConfig());

/// The same for just the ops within `root` that `isWanted` accepts, and for the
/// ops that the patterns make of them. No other op is folded or erased.
LogicalResult applyPatternsTo(Operation *root,
                              const FrozenRewritePatternSet &patterns,
                              function_ref<bool(Operation *)> isWanted);

/// Whether one of `patterns` is written for the kind of `op`.
inline bool hasPatternFor(const FrozenRewritePatternSet &patterns,
                          Operation *op) {
  return patterns.getOpSpecificNativePatterns().contains(op->getName());
}

/// A pass that is just a set of patterns, built once. `Base` is the class that
/// TableGen generates for the pass.
template <typename Base>
class PatternPass : public Base {
public:
  using Base::Base;

protected:
  virtual void populatePatterns(RewritePatternSet &patterns) = 0;

  virtual GreedyRewriteConfig getRewriteConfig() {
    return getDefaultRewriteConfig();
  }

  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet patterns(context);
    populatePatterns(patterns);
    frozenPatterns = std::move(patterns);
    return success();
  }

  void runOnOperation() override {
    if (failed(applyPatterns(this->getOperation(), frozenPatterns,
                             getRewriteConfig())))
      this->signalPassFailure();
  }

private:
  FrozenRewritePatternSet frozenPatterns;
};

} // namespace mlir::sluice

#endif // SLUICE_DIALECTS_INTERFACES_PATTERNS_H

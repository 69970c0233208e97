//===- Optimize.cpp - Fuses and simplifies tfl ops ------------------------===//

#include "dialects/interfaces/BlobReclaimer.h"
#include "dialects/tfl/transforms/optimize/Passes.h"
#include "dialects/tfl/transforms/optimize/Patterns.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_OPTIMIZEPASS
#include "dialects/tfl/transforms/optimize/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

namespace {
struct OptimizePass : TFL::impl::OptimizePassBase<OptimizePass> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    // Fusion would take the pieces of an idiom apart, so idioms go first.
    RewritePatternSet idioms(context), all(context);
    populateIdiomPatterns(idioms);
    populateIdiomPatterns(all);
    populateFusionPatterns(all, !disableFuseMulAndFC);
    populateLayoutPatterns(all);
    populateFullyConnectedPatterns(all, enableCanonicalization);
    populateBatchMatMulPatterns(all, enableCanonicalization);
    populateSimplificationPatterns(all);
    if (enableCanonicalization)
      context->getLoadedDialect<TFLDialect>()->getCanonicalizationPatterns(all);

    idiomPatterns = std::move(idioms);
    allPatterns = std::move(all);
    return success();
  }

  void runOnOperation() override {
    // An idiom ends at a later op than its parts, so that is where to start.
    // Weights are at the top, and are freed soonest if they come first.
    GreedyRewriteConfig bottomUp =
        sluice::getDefaultRewriteConfig().setUseTopDownTraversal(false);
    if (failed(
            sluice::applyPatterns(getOperation(), idiomPatterns, bottomUp)) ||
        failed(
            sluice::applyPatternsReclaimingBlobs(getOperation(), allPatterns)))
      signalPassFailure();
  }

  FrozenRewritePatternSet idiomPatterns, allPatterns;
};
} // namespace

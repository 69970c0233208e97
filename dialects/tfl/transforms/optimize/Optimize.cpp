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
    populateProductPatterns(all);
    populateSimplificationPatterns(all);
    if (enableCanonicalization) {
      context->getLoadedDialect<TFLDialect>()->getCanonicalizationPatterns(all);
      populateCanonicalProductPatterns(all);
    }
    stages = {std::move(idioms), std::move(all)};
    return success();
  }

  void runOnOperation() override {
    // The larger pattern, which ends at the later op, is to match first.
    GreedyRewriteConfig config =
        sluice::getDefaultRewriteConfig().setUseTopDownTraversal(false);
    for (const FrozenRewritePatternSet &patterns : stages)
      if (failed(sluice::applyPatternsReclaimingBlobs(getOperation(), patterns,
                                                      config)))
        return signalPassFailure();
  }

  std::array<FrozenRewritePatternSet, 2> stages;
};
} // namespace

//===- LegalizeTF.cpp - Converts tf ops to tfl ops ------------------------===//

#include "dialects/interfaces/PatternRemarks.h"
#include "dialects/tf/transforms/lowering/Lowering.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "passes/tf_to_tfl/Passes.h"
#include "passes/tf_to_tfl/Rewrites.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_LEGALIZETFPASS
#include "passes/tf_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

namespace {
struct LegalizeTFPass : TFL::impl::LegalizeTFPassBase<LegalizeTFPass> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet patterns(context);
    Legalizations legalizations(patterns, runRuntimeVerification);
    addDirectLegalizations(legalizations);
    addLayerLegalizations(legalizations);
    addCompoundLegalizations(legalizations);
    if (!preserveAssertOp)
      legalizations.add("Assert", [](Operation *, Emitter &) {
        return Replacement(SmallVector<Value>());
      });

    DenseSet<OperationName> converted;
    for (const auto &pattern : patterns.getNativePatterns())
      converted.insert(*pattern->getRootKind());
    RewritePatternSet compound(context);
    TF::populateLoweringPatterns(compound, [&](OperationName name) {
      return !converted.contains(name);
    });
    decompositions = std::move(sluice::addRemarks(compound));
    conversions = std::move(sluice::addRemarks(patterns));
    return success();
  }

  void runOnOperation() override {
    if (failed(sluice::applyPatternsTo(
            getOperation(), decompositions, [&](Operation *op) {
              return sluice::hasPatternFor(decompositions, op) &&
                     !isa<CustomTfOp>(op->getParentOp());
            })))
      return signalPassFailure();
    walkAndApplyPatterns(getOperation(), conversions);
  }

  FrozenRewritePatternSet decompositions, conversions;
};
} // namespace

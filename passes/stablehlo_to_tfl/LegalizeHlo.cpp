//===- LegalizeHlo.cpp - Converts stablehlo ops to tfl ops ----------------===//

#include "dialects/interfaces/PatternRemarks.h"
#include "dialects/interfaces/Walks.h"
#include "dialects/stablehlo/transforms/Expansions.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "passes/stablehlo_to_tfl/Conversions.h"
#include "passes/stablehlo_to_tfl/Passes.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_LEGALIZEHLOPASS
#include "passes/stablehlo_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::from_hlo;

static bool isStablehloOp(Operation *op) {
  return isa_and_present<hlo::StablehloDialect>(op->getDialect());
}

static RewritePatternSet getConversions(MLIRContext *context) {
  RewritePatternSet patterns(context);
  populateBitPatterns(patterns);
  populateControlFlowPatterns(patterns);
  populateElementwisePatterns(patterns);
  populateIndexingPatterns(patterns);
  populateMovementPatterns(patterns);
  populateProductPatterns(patterns);
  populateReductionPatterns(patterns);
  populateSortPatterns(patterns);
  populateWindowPatterns(patterns);
  return patterns;
}

static RewritePatternSet getExpansions(MLIRContext *context) {
  RewritePatternSet patterns(context);
  hlo::populateExpansionPatterns(patterns);
  return patterns;
}

/// The idioms, and the expansions of the ops that have none of `conversions`.
static RewritePatternSet
getPreparations(MLIRContext *context,
                const FrozenRewritePatternSet &conversions) {
  RewritePatternSet patterns = getExpansions(context);
  llvm::erase_if(patterns.getNativePatterns(), [&](const auto &pattern) {
    return conversions.getOpSpecificNativePatterns().contains(
        *pattern->getRootKind());
  });
  populateIdiomPatterns(patterns);
  return patterns;
}

static FrozenRewritePatternSet freeze(RewritePatternSet patterns) {
  return std::move(sluice::addRemarks(patterns));
}

namespace {
struct LegalizeHloPass : TFL::impl::LegalizeHloPassBase<LegalizeHloPass> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    conversions = freeze(getConversions(context));
    expansions = freeze(getExpansions(context));
    preparations = freeze(getPreparations(context, conversions));
    return success();
  }

  void runOnOperation() override {
    Operation *root = getOperation();
    // An op that one round leaves is expanded in the next, and an expansion may
    // hold ops that need theirs.
    constexpr int maxRounds = 4;
    for (int round = 0;
         round < maxRounds && sluice::containsOp(root, isStablehloOp);
         ++round) {
      walkAndApplyPatterns(root, round == 0 ? preparations : expansions);
      walkAndApplyPatterns(root, conversions);
      // Folds the rearranged weights, and drops the broadcasts that were
      // skipped.
      if (failed(sluice::applyPatterns(root, /*patterns=*/{})))
        return signalPassFailure();
    }
    if (propagatesNan)
      propagateNan(root);
  }

  FrozenRewritePatternSet preparations, conversions, expansions;
};
} // namespace

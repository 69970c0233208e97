//===- Passes.cpp - From stablehlo to tfl ---------------------------------===//

#include "passes/stablehlo_to_tfl/Passes.h"

#include "dialects/interfaces/PatternRemarks.h"
#include "dialects/tfl/transforms/optimize/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "passes/neutral/Passes.h"
#include "passes/stablehlo_to_tfl/Support.h"
#include "passes/tf_to_tfl/Passes.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_COMPOSITELOWERINGPASS
#define GEN_PASS_DEF_LEGALIZEHLOPASS
#include "passes/stablehlo_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

namespace {
struct LegalizeHloPass : TFL::impl::LegalizeHloPassBase<LegalizeHloPass> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet patterns(context);
    from_hlo::populateControlFlowPatterns(patterns);
    from_hlo::populateElementwisePatterns(patterns);
    from_hlo::populateIndexingPatterns(patterns);
    from_hlo::populateLayerPatterns(patterns);
    from_hlo::populateMovementPatterns(patterns);
    from_hlo::populateReductionPatterns(patterns);
    conversions = std::move(sluice::addRemarks(patterns));
    return success();
  }

  void runOnOperation() override {
    walkAndApplyPatterns(getOperation(), conversions);
    // Folds the rearranged weights, and drops the broadcasts that were skipped.
    if (failed(sluice::applyPatterns(getOperation(), {})))
      signalPassFailure();
  }

  FrozenRewritePatternSet conversions;
};

struct CompositeLoweringPass
    : TFL::impl::CompositeLoweringPassBase<CompositeLoweringPass> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet patterns(context);
    from_hlo::populateCompositePatterns(patterns);
    conversions = std::move(sluice::addRemarks(patterns));
    return success();
  }

  void runOnOperation() override {
    walkAndApplyPatterns(getOperation(), conversions);
  }

  FrozenRewritePatternSet conversions;
};
} // namespace

void TFL::buildStablehloToTFLPipeline(OpPassManager &manager) {
  manager.addPass(createCompositeLoweringPass());
  // Nothing is folded yet, since a broadcast constant would be spelled out.
  manager.addPass(sluice::createInlineCallsPass());
  manager.addPass(createSymbolDCEPass());
  manager.addPass(createLegalizeHloPass());
  manager.addPass(createCSEPass());
  manager.addPass(createOptimizeBatchMatMulPass());
  manager.addPass(createOptimizePass());
  manager.addPass(createCSEPass());
  manager.addPass(createFinishConversionPass());
}

void TFL::registerStablehloToTFLPipeline() {
  PassPipelineRegistration<>("stablehlo-to-tfl-pipeline",
                             "Converts a StableHLO module to TensorFlow Lite",
                             buildStablehloToTFLPipeline);
}

//===- Passes.cpp - From stablehlo to tfl ---------------------------------===//

#include "passes/stablehlo_to_tfl/Passes.h"

#include "dialects/interfaces/PatternRemarks.h"
#include "dialects/stablehlo/transforms/Expansions.h"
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
#define GEN_PASS_DEF_PROPAGATENANPASS
#include "passes/stablehlo_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

namespace {
struct LegalizeHloPass : TFL::impl::LegalizeHloPassBase<LegalizeHloPass> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet patterns(context), first(context), all(context);
    from_hlo::populateBitPatterns(patterns);
    from_hlo::populateControlFlowPatterns(patterns);
    from_hlo::populateElementwisePatterns(patterns);
    from_hlo::populateIndexingPatterns(patterns);
    from_hlo::populateLayerPatterns(patterns);
    from_hlo::populateMovementPatterns(patterns);
    from_hlo::populateReductionPatterns(patterns);
    conversions = std::move(sluice::addRemarks(patterns));
    stablehlo::populateExpansionPatterns(all);
    expansions = std::move(sluice::addRemarks(all));
    stablehlo::populateExpansionPatterns(first);
    llvm::erase_if(first.getNativePatterns(), [&](const auto &pattern) {
      return conversions.getOpSpecificNativePatterns().contains(
          *pattern->getRootKind());
    });
    from_hlo::populateIdiomPatterns(first);
    preparations = std::move(sluice::addRemarks(first));
    return success();
  }

  bool hasStablehlo() {
    return getOperation()
        ->walk([](Operation *op) {
          return WalkResult(success(
              !isa_and_present<stablehlo::StablehloDialect>(op->getDialect())));
        })
        .wasInterrupted();
  }

  void runOnOperation() override {
    // An op's expansion may hold ops that need theirs.
    constexpr int maxRounds = 4;
    for (int round = 0; round < maxRounds && hasStablehlo(); ++round) {
      walkAndApplyPatterns(getOperation(), round ? expansions : preparations);
      walkAndApplyPatterns(getOperation(), conversions);
      // Folds the rearranged weights, and drops the broadcasts that were
      // skipped.
      if (failed(sluice::applyPatterns(getOperation(), {})))
        return signalPassFailure();
    }
    if (propagatesNan)
      from_hlo::propagateNan(getOperation());
  }

  FrozenRewritePatternSet preparations, conversions, expansions;
};

struct PropagateNanPass : TFL::impl::PropagateNanPassBase<PropagateNanPass> {
  void runOnOperation() override { from_hlo::propagateNan(getOperation()); }
};

struct PipelineOptions : PassPipelineOptions<PipelineOptions> {
  Option<bool> propagatesNan{
      *this, "propagate-nan",
      llvm::cl::desc("Make maxima and minima give NaN as in StableHLO"),
      llvm::cl::init(true)};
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

void TFL::buildStablehloToTFLPipeline(OpPassManager &manager,
                                      bool propagatesNan) {
  manager.addPass(createCompositeLoweringPass());
  // Nothing is folded yet, since a broadcast constant would be spelled out.
  manager.addPass(sluice::createInlineCallsPass());
  manager.addPass(createSymbolDCEPass());
  manager.addPass(createCSEPass());
  // Tests for NaN would hide activations and softmax from the optimizer.
  manager.addPass(createLegalizeHloPass({.propagatesNan = false}));
  manager.addPass(createCSEPass());
  manager.addPass(createOptimizeBatchMatMulPass());
  manager.addPass(createOptimizePass());
  if (propagatesNan)
    manager.addPass(createPropagateNanPass());
  manager.addPass(createCSEPass());
  manager.addPass(createFinishConversionPass());
}

void TFL::registerStablehloToTFLPipeline() {
  PassPipelineRegistration<PipelineOptions>(
      "stablehlo-to-tfl-pipeline",
      "Converts a StableHLO module to TensorFlow Lite",
      [](OpPassManager &manager, const PipelineOptions &options) {
        buildStablehloToTFLPipeline(manager, options.propagatesNan);
      });
}

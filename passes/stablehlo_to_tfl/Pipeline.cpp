//===- Pipeline.cpp - From a StableHLO module to tfl ops alone ------------===//

#include "dialects/tfl/transforms/optimize/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "passes/neutral/Passes.h"
#include "passes/stablehlo_to_tfl/Passes.h"
#include "passes/tf_to_tfl/Passes.h"

using namespace mlir;
using namespace mlir::TFL;

namespace {
struct PipelineOptions : PassPipelineOptions<PipelineOptions> {
  Option<bool> propagatesNan{
      *this, "propagate-nan",
      llvm::cl::desc("Make maxima and minima give NaN as in StableHLO"),
      llvm::cl::init(true)};
};
} // namespace

void TFL::addStablehloToTFLPasses(OpPassManager &manager, bool propagatesNan) {
  // Tests for NaN would hide activations and softmax from the optimizer.
  manager.addPass(createLegalizeHloPass({.propagatesNan = false}));
  manager.addPass(createFitKernelsPass());
  manager.addPass(createCSEPass());
  manager.addPass(createOptimizeBatchMatMulPass());
  manager.addPass(createOptimizePass());
  if (propagatesNan)
    manager.addPass(createPropagateNanPass());
  manager.addPass(createCSEPass());
}

void TFL::buildStablehloToTFLPipeline(OpPassManager &manager,
                                      bool propagatesNan) {
  manager.addPass(createCompositeLoweringPass());
  // Nothing is folded yet, since a broadcast constant would be spelled out.
  manager.addPass(sluice::createInlineCallsPass());
  manager.addPass(createSymbolDCEPass());
  manager.addPass(createCSEPass());
  addStablehloToTFLPasses(manager, propagatesNan);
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

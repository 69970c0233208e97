//===- StandardPipeline.cpp - The usual clean-up of a tf module -----------===//

#include "passes/tf_standard/StandardPipeline.h"
#include "dialects/tf/transforms/optimization/Passes.h"
#include "dialects/tf/transforms/resources/Passes.h"
#include "dialects/tf/transforms/shape_inference/Passes.h"
#include "dialects/tf_device/transforms/placement/Passes.h"
#include "dialects/tf_executor/transforms/Passes.h"
#include "mlir/Transforms/Passes.h"
#include "passes/neutral/Passes.h"

using namespace mlir;

void TF::buildStandardPipeline(OpPassManager &manager, bool enableInliner,
                               bool formClusters) {
  // Canonicalization dissolves a graph that coarsening has left one island.
  OpPassManager &graphs = manager.nest<func::FuncOp>();
  graphs.addPass(tf_executor::createGraphPruningPass());
  graphs.addPass(tf_executor::createIslandCoarseningPass());
  graphs.addPass(createCanonicalizerPass());
  if (formClusters)
    manager.addPass(tf_device::createClusterFormationPass());

  manager.addPass(createShapeInferencePass());
  if (enableInliner) {
    manager.addPass(sluice::createInlineCallsPass());
    manager.addNestedPass<func::FuncOp>(createCanonicalizerPass());
  }
  manager.addPass(createSymbolDCEPass());

  OpPassManager &functions = manager.nest<func::FuncOp>();
  functions.addPass(createOptimizePass());
  functions.addPass(createMergeVariableReadsPass());
  functions.addPass(createCSEPass());
}

namespace {
struct StandardPipelineOptions : PassPipelineOptions<StandardPipelineOptions> {
  Option<bool> enableInliner{*this, "enable-inliner",
                             llvm::cl::desc("Inline calls as well")};
  Option<bool> formClusters{
      *this, "form-clusters",
      llvm::cl::desc("Group ops into launches by their devices")};
};
} // namespace

void TF::registerStandardPipeline() {
  PassPipelineRegistration<StandardPipelineOptions>(
      "tf-standard-pipeline",
      "Prunes and dissolves graphs, infers shapes, folds and simplifies",
      [](OpPassManager &manager, const StandardPipelineOptions &options) {
        buildStandardPipeline(manager, options.enableInliner,
                              options.formClusters);
      });
}

//===- TargetPipeline.cpp - Conversion for target hardware ----------------===//

#include "passes/targets/TargetPipeline.h"
#include "dialects/tfl/targets/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "passes/neutral/Passes.h"

using namespace mlir;
using func::FuncOp;

namespace {
struct TargetPipelineOptions : PassPipelineOptions<TargetPipelineOptions> {
  ListOption<std::string> devices{*this, "device-specs",
                                  llvm::cl::desc("The targets, best first")};
};
} // namespace

void TFL::registerTargetPipeline() {
  PassPipelineRegistration<TargetPipelineOptions>(
      "tfl-target-pipeline",
      "Gives each op the target, and the form, that is cheapest overall",
      [](OpPassManager &manager, const TargetPipelineOptions &options) {
        auto devices = llvm::to_vector(options.devices);
        manager.addNestedPass<FuncOp>(createAnnotateTargetsPass({devices}));
        manager.addPass(createRaiseSubgraphsPass());
        manager.addPass(createFoldConstantsPass());
        manager.addPass(createAlternativeSubgraphsPass({devices}));
        manager.addNestedPass<FuncOp>(createSubgraphCostPass());
        manager.addPass(createPickSubgraphsPass());
        manager.addPass(sluice::createInlineCallsPass());
        manager.addPass(createSymbolDCEPass());
      });
}

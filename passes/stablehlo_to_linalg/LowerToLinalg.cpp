//===- LowerToLinalg.cpp - From any model to upstream dialects ------------===//

#include "mlir/Conversion/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Transforms/Passes.h"
#include "passes/interpreter/NativeFunction.h"
#include "passes/stablehlo_to_linalg/Passes.h"
#include "passes/tf_to_stablehlo/Passes.h"
#include "passes/tfl_to_tosa/Passes.h"

namespace mlir::stablehlo {
#define GEN_PASS_DEF_LOWERTOLINALGPASS
#include "passes/stablehlo_to_linalg/Passes.h.inc"
} // namespace mlir::stablehlo

using namespace mlir;
using namespace mlir::stablehlo;

using DialectNames = llvm::SmallDenseSet<StringRef, 8>;

/// The pipeline for a module that has ops of `dialects`.
static OpPassManager buildPipeline(const DialectNames &dialects) {
  OpPassManager manager(ModuleOp::getOperationName());
  if (dialects.contains("tfl")) {
    TFL::buildTFLToTosaPipeline(manager);
    manager.addPass(createTosaToMLProgram());
    if (failed(parsePassPipeline(sluice::kTosaToLinalg, manager)))
      llvm_unreachable("upstream's passes are not registered");
  } else if (dialects.contains("tf") || dialects.contains("tf_executor") ||
             dialects.contains("tf_saved_model")) {
    buildTFToStablehloPipeline(manager, /*freezesVariables=*/true);
  }
  manager.addPass(createLegalizeToLinalgPass());
  manager.addPass(createCanonicalizerPass());
  manager.addPass(createCSEPass());
  return manager;
}

namespace {
struct LowerToLinalgPass
    : stablehlo::impl::LowerToLinalgPassBase<LowerToLinalgPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    for (StringRef dialect : {"tf", "tfl"})
      buildPipeline({dialect}).getDependentDialects(registry);
  }

  void runOnOperation() override {
    DialectNames dialects;
    getOperation().walk([&](Operation *op) {
      dialects.insert(op->getName().getDialectNamespace());
    });
    OpPassManager manager = buildPipeline(dialects);
    if (failed(runPipeline(manager, getOperation())))
      signalPassFailure();
  }
};
} // namespace

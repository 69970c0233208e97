//===- Pipeline.cpp - From tfl ops to TOSA alone --------------------------===//

#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "passes/neutral/Passes.h"
#include "passes/tfl_to_tosa/Passes.h"

using namespace mlir;

void TFL::buildTFLToTosaPipeline(OpPassManager &manager,
                                 bool allowOtherDialects) {
  // TOSA has no calls, and needs constant shapes and axes.
  manager.addPass(sluice::createInlineCallsPass());
  manager.addPass(createCanonicalizerPass());
  manager.addNestedPass<func::FuncOp>(createDecomposeHybridQuantizationPass());
  manager.addPass(
      createLegalizeToTosaPass({.allowOtherDialects = allowOtherDialects}));
}

void TFL::registerTFLToTosaPipeline() {
  PassPipelineRegistration<>(
      "tfl-to-tosa-pipeline", "Converts a TensorFlow Lite model to TOSA",
      [](OpPassManager &manager) { buildTFLToTosaPipeline(manager); });
}

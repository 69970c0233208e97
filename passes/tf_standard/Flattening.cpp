//===- Flattening.cpp - The first steps of each converter -----------------===//

#include "passes/tf_standard/Flattening.h"
#include "dialects/tf/transforms/cleanup/Passes.h"
#include "dialects/tf/transforms/control_flow/Passes.h"
#include "dialects/tf/transforms/shape_inference/Passes.h"
#include "dialects/tf_executor/transforms/Passes.h"
#include "dialects/tf_saved_model/transforms/Passes.h"
#include "mlir/Transforms/Passes.h"
#include "passes/neutral/Passes.h"

using namespace mlir;
using func::FuncOp;

void TF::addGraphLoweringPasses(OpPassManager &manager) {
  manager.addNestedPass<FuncOp>(tf_executor::createGraphPruningPass());
  manager.addPass(tf_executor::createFunctionalizeControlFlowPass());
  manager.addNestedPass<FuncOp>(tf_executor::createExecutorToFunctionalPass());
}

void TF::addFreezingPasses(OpPassManager &manager) {
  manager.addPass(tf_saved_model::createOptimizeGlobalTensorsPass());
  manager.addPass(tf_saved_model::createFreezeGlobalTensorsPass(
      {.allowMutableTensors = true}));
}

void TF::addInliningPasses(OpPassManager &manager) {
  manager.addPass(createStripNoinlineAttributePass());
  manager.addPass(createFunctionalControlFlowToRegionsPass());
  manager.addPass(sluice::createInlineCallsPass());
  manager.addPass(createSymbolDCEPass());
  manager.addPass(createShapeInferencePass());
}

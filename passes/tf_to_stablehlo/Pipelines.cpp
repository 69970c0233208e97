//===- Pipelines.cpp - From a TensorFlow model to StableHLO ---------------===//

#include "dialects/ml_program/Passes.h"
#include "dialects/tf/transforms/cleanup/Passes.h"
#include "dialects/tf/transforms/control_flow/Passes.h"
#include "dialects/tf/transforms/resources/Passes.h"
#include "dialects/tf/transforms/shape_inference/Passes.h"
#include "dialects/tf_saved_model/transforms/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "passes/tf_standard/Flattening.h"
#include "passes/tf_to_stablehlo/Passes.h"
#include "passes/tf_to_tfl/Passes.h"

using namespace mlir;
using namespace mlir::stablehlo;

using func::FuncOp;

void stablehlo::buildTFToStablehloPipeline(OpPassManager &manager,
                                           bool freezesVariables,
                                           bool sizesByValues) {
  TF::addGraphLoweringPasses(manager);
  if (freezesVariables)
    TF::addFreezingPasses(manager);
  TF::addInliningPasses(manager);
  manager.addPass(
      TFL::createLowerStaticTensorListPass({.enableDynamicUpdateSlice = true}));
  manager.addNestedPass<FuncOp>(TF::createDecomposeResourceOpsPass());
  manager.addPass(createCanonicalizerPass());
  manager.addNestedPass<FuncOp>(TF::createRemoveUnusedWhileResultsPass());
  manager.addPass(TF::createShapeInferencePass());
  manager.addPass(
      tf_saved_model::createConvertSessionInitializerToFunctionPass());
  manager.addPass(tf_saved_model::createLowerGlobalsToMlProgramPass());
  manager.addPass(tf_saved_model::createLowerVariableOpsToMlProgramPass());
  manager.addPass(tf_saved_model::createStripSavedModuleMetadataPass());
  manager.addPass(createTFToStablehloPass({.sizesByValues = sizesByValues}));
  manager.addPass(createCSEPass());
  manager.addPass(createSymbolDCEPass());
  manager.addPass(createVerifyLegalizationPass());
}

void stablehlo::registerTFToStablehloPipelines() {
  auto add = [](StringRef flag, StringRef summary, bool freezesVariables) {
    PassPipelineRegistration<>(flag, summary, [=](OpPassManager &manager) {
      buildTFToStablehloPipeline(manager, freezesVariables);
      manager.addPass(createPrepareForXlaPass());
    });
  };
  add("tf-to-stablehlo-pipeline",
      "Converts a TensorFlow model to a module that XLA compiles",
      /*freezesVariables=*/true);
  add("tf-lower-to-mlprogram-and-hlo",
      "Converts a TensorFlow model to StableHLO, with a global per variable",
      /*freezesVariables=*/false);
}

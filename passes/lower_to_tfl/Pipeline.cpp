//===- Pipeline.cpp - From a TensorFlow model to tfl ops alone ------------===//

#include "dialects/tf/transforms/control_flow/Passes.h"
#include "dialects/tf/transforms/shape_inference/Passes.h"
#include "dialects/tf_saved_model/transforms/Passes.h"
#include "dialects/tfl/transforms/optimize/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "passes/lower_to_tfl/Passes.h"
#include "passes/stablehlo_to_tfl/Passes.h"
#include "passes/tf_standard/Flattening.h"
#include "passes/tf_to_tfl/Passes.h"

using namespace mlir;
using func::FuncOp;

void TFL::buildTFToTFLPipeline(OpPassManager &manager,
                               const TFToTFLPipelineOptions &options) {
  TF::addGraphLoweringPasses(manager);
  TF::addFreezingPasses(manager);
  manager.addPass(createLowerGlobalTensorsPass());
  TF::addInliningPasses(manager);
  manager.addPass(tf_saved_model::createMergeSignaturesPass());
  manager.addPass(
      createLowerStaticTensorListPass({.allowPassThrough = options.allowFlexOps,
                                       .enableDynamicUpdateSlice = true}));
  manager.addNestedPass<FuncOp>(createRaiseCustomOpsPass());
  manager.addPass(createPrepareTFPass(
      {.unfoldBatchMatMul = false, .useFakeQuantNumBits = true}));
  manager.addPass(createCanonicalizerPass());
  manager.addNestedPass<FuncOp>(TF::createRemoveUnusedWhileResultsPass());
  manager.addPass(TF::createShapeInferencePass());
  // What the first round has folded may let the second one convert more.
  manager.addPass(createPrepareTFPass(
      {.unfoldBatchMatMul = false, .useFakeQuantNumBits = true}));

  manager.addPass(createLegalizeWhilePass());
  manager.addPass(createAnalyzeVariablesPass());
  manager.addPass(createLegalizeVariablesPass());
  manager.addPass(createLegalizeHashTablesPass());
  manager.addPass(createLegalizeTFPass());
  manager.addPass(createFitKernelsPass());
  manager.addPass(createCSEPass());
  manager.addPass(createOptimizeBatchMatMulPass());
  manager.addPass(createOptimizePass());
  manager.addPass(createPropagateNanPass({.onlyIfTested = true}));
  // This comes late, since the optimizer finds GELU by its tf.Erf.
  if (!options.allowFlexOps)
    manager.addPass(createLegalizeThroughStablehloPass());
  manager.addPass(createCSEPass());
  manager.addPass(createSymbolDCEPass());
  manager.addPass(tf_saved_model::createSplitSignaturesPass());
  manager.addPass(createInsertCallOncePass());
  manager.addPass(
      createFinishConversionPass({.allowFlexOps = options.allowFlexOps,
                                  .allowCustomOps = options.allowCustomOps}));
}

void TFL::registerTFToTFLPipeline() {
  PassPipelineRegistration<TFToTFLPipelineOptions>(
      "tf-to-tfl-pipeline", "Converts a TensorFlow model to TensorFlow Lite",
      buildTFToTFLPipeline);
}

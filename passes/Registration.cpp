//===- Registration.cpp - The one registration point ----------------------===//

#include "passes/Registration.h"

#include "dialects/ml_program/Passes.h"
#include "dialects/quantfork/QuantforkOps.h"
#include "dialects/stablehlo/evaluation/Evaluators.h"
#include "dialects/stablehlo/ir/StablehloOps.h"
#include "dialects/tf/analysis/Passes.h"
#include "dialects/tf/evaluation/Evaluators.h"
#include "dialects/tf/ir/TFDialect.h"
#include "dialects/tf/transforms/cleanup/Passes.h"
#include "dialects/tf/transforms/collections/Passes.h"
#include "dialects/tf/transforms/control_flow/Passes.h"
#include "dialects/tf/transforms/lowering/Passes.h"
#include "dialects/tf/transforms/optimization/Passes.h"
#include "dialects/tf/transforms/resources/Passes.h"
#include "dialects/tf/transforms/shape_inference/Passes.h"
#include "dialects/tf_device/evaluation/Evaluators.h"
#include "dialects/tf_device/ir/DeviceOps.h"
#include "dialects/tf_device/transforms/placement/Passes.h"
#include "dialects/tf_device/transforms/replication/Passes.h"
#include "dialects/tf_device/transforms/tpu/Passes.h"
#include "dialects/tf_device/transforms/xla/Passes.h"
#include "dialects/tf_executor/evaluation/Evaluators.h"
#include "dialects/tf_executor/transforms/Passes.h"
#include "dialects/tf_executor/transforms/islands/Passes.h"
#include "dialects/tf_saved_model/ir/SavedModelOps.h"
#include "dialects/tf_saved_model/transforms/Passes.h"
#include "dialects/tfl/evaluation/Evaluators.h"
#include "dialects/tfl/ir/TFLOps.h"
#include "dialects/tfl/quantization/Passes.h"
#include "dialects/tfl/targets/Passes.h"
#include "dialects/tfl/transforms/optimize/Passes.h"
#include "dialects/tfl/transforms/structure/Passes.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "passes/interpreter/UpstreamEvaluators.h"
#include "passes/lower_to_linalg/Passes.h"
#include "passes/lower_to_tfl/Passes.h"
#include "passes/lowering_table/Passes.h"
#include "passes/neutral/Passes.h"
#include "passes/pdll/Passes.h"
#include "passes/quantize/Passes.h"
#include "passes/stablehlo_to_linalg/Passes.h"
#include "passes/stablehlo_to_tfl/Passes.h"
#include "passes/targets/TargetPipeline.h"
#include "passes/tf_quantize/Passes.h"
#include "passes/tf_standard/StandardPipeline.h"
#include "passes/tf_to_stablehlo/Passes.h"
#include "passes/tf_to_tfl/Passes.h"
#include "passes/tfl_to_tosa/Passes.h"

using namespace mlir;

void sluice::registerAllDialects(DialectRegistry &registry) {
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  registry.insert<TF::TensorFlowDialect, tf_type::TFTypeDialect>();
  registry.insert<tf_device::TensorFlowDeviceDialect,
                  tf_executor::TensorFlowExecutorDialect,
                  tf_saved_model::TensorFlowSavedModelDialect>();
  registry.insert<quantfork::QuantforkDialect, TFL::TFLDialect>();
  registry.insert<stablehlo::StablehloDialect>();

  registerUpstreamEvaluators(registry);
  stablehlo::registerEvaluators(registry);
  TF::registerEvaluators(registry);
  tf_device::registerEvaluators(registry);
  tf_executor::registerEvaluators(registry);
  TFL::registerEvaluators(registry);
}

void sluice::registerAllPasses() {
  mlir::registerAllPasses();

  // The passes of each dialect.
  TF::registerAnalysisPasses();
  TF::registerCleanupPasses();
  TF::registerCollectionPasses();
  TF::registerControlFlowPasses();
  TF::registerLoweringPasses();
  TF::registerOptimizationPasses();
  TF::registerResourcePasses();
  TF::registerShapePasses();
  tf_device::registerPlacementPasses();
  tf_device::registerReplicationPasses();
  tf_device::registerTpuPasses();
  tf_device::registerXlaPasses();
  tf_executor::registerExecutorPasses();
  tf_executor::registerIslandPasses();
  tf_saved_model::registerMlProgramLoweringPasses();
  tf_saved_model::registerSavedModelPasses();
  TFL::registerOptimizingPasses();
  TFL::registerQuantizationPasses();
  TFL::registerStructurePasses();
  TFL::registerTargetPasses();

  // Passes that span dialects.
  registerLowerToLinalgPasses();
  registerLoweringTablePasses();
  registerNeutralPasses();
  registerPdllPasses();
  stablehlo::registerStablehloToLinalgPasses();
  stablehlo::registerTFToStablehloPasses();
  TF::registerTFQuantizationPasses();
  TFL::registerCalibrationPasses();
  TFL::registerLowerToTFLPasses();
  TFL::registerStablehloToTFLPasses();
  TFL::registerTFLToTosaPasses();
  TFL::registerTFToTFLPasses();

  // Pipelines.
  stablehlo::registerTFToStablehloPipelines();
  TF::registerGraphExportPipeline();
  TF::registerLayoutOptimizationPipeline();
  TF::registerStandardPipeline();
  TFL::registerStablehloToTFLPipeline();
  TFL::registerTargetPipeline();
  TFL::registerTFLToTosaPipeline();
  TFL::registerTFToTFLPipeline();
}

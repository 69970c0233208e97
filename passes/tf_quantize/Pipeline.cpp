//===- Pipeline.cpp - Calibrates and quantizes a TensorFlow model ---------===//

#include "dialects/tf/transforms/control_flow/Passes.h"
#include "dialects/tf/transforms/shape_inference/Passes.h"
#include "mlir/Transforms/Passes.h"
#include "passes/tf_quantize/Passes.h"
#include "passes/tf_standard/Flattening.h"

namespace mlir::TF {
#define GEN_PASS_DEF_TFQUANTIZEPIPELINEPASS
#include "passes/tf_quantize/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

namespace {
/// One pass, so that --check-numerics measures the loss over all of its steps.
struct TFQuantizePipelinePass
    : TF::impl::TFQuantizePipelinePassBase<TFQuantizePipelinePass> {
  using Base::Base;

  OpPassManager build() const;

  void getDependentDialects(DialectRegistry &registry) const override {
    build().getDependentDialects(registry);
  }

  void runOnOperation() override {
    if (mode != "int8" && !data.empty()) {
      emitError(getOperation().getLoc(),
                "only the mode 'int8' takes calibration data");
      return signalPassFailure();
    }
    OpPassManager manager = build();
    if (failed(runPipeline(manager, getOperation())))
      signalPassFailure();
  }
};
} // namespace

OpPassManager TFQuantizePipelinePass::build() const {
  OpPassManager manager(ModuleOp::getOperationName());
  addGraphLoweringPasses(manager);
  addFreezingPasses(manager);
  addInliningPasses(manager);
  manager.addPass(createCanonicalizerPass());
  manager.addPass(createShapeInferencePass());
  manager.addNestedPass<func::FuncOp>(createPrepareLiftingPass());
  manager.addPass(createLiftQuantizableSpotsPass());
  if (mode == "int8")
    manager.addPass(
        createCalibrateCompositesPass({llvm::to_vector(data), algorithm}));
  manager.addPass(createQuantizeCompositesPass(
      {.mode = mode,
       .excludedOps = llvm::to_vector(excludedOps),
       .excludedNodes = llvm::to_vector(excludedNodes)}));
  manager.addPass(createRegionControlFlowToFunctionalPass());
  return manager;
}

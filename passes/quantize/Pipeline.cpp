//===- Pipeline.cpp - Quantizes a TensorFlow Lite model -------------------===//

#include "dialects/tf_saved_model/transforms/Passes.h"
#include "dialects/tfl/ir/TFLOps.h"
#include "dialects/tfl/quantization/Passes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Pass/PassManager.h"
#include "passes/quantize/Passes.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_QUANTIZEPIPELINEPASS
#include "passes/quantize/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

using func::FuncOp;

namespace {
/// One pass, so that --check-numerics measures the loss over all of its steps.
struct QuantizePipelinePass
    : TFL::impl::QuantizePipelinePassBase<QuantizePipelinePass> {
  using Base::Base;

  void runOnOperation() override;
};
} // namespace

void QuantizePipelinePass::runOnOperation() {
  bool isStatic = mode == "int8" || mode == "int16x8";
  auto reject = [&](const Twine &message) {
    emitError(getOperation().getLoc(), message);
    signalPassFailure();
  };
  if (!isStatic && mode != "dynamic-range" && mode != "weight-only" &&
      mode != "float16")
    return reject("there is no mode '" + mode +
                  "'; there are int8, int16x8, dynamic-range, weight-only and "
                  "float16");
  if (!isStatic && (!data.empty() || !inputMeans.empty() ||
                    inputType != "float32" || outputType != "float32"))
    return reject("the mode '" + mode +
                  "' leaves activations as floats, so it takes no calibration "
                  "data, input ranges or port types");

  OpPassManager manager(ModuleOp::getOperationName());
  // The samples then calibrate every signature that equals the default one.
  manager.addPass(tf_saved_model::createMergeSignaturesPass());
  if (isStatic) {
    unsigned bits = mode == "int8" ? 8 : 16;
    manager.addPass(createCalibratePass(
        {llvm::to_vector(data), algorithm, bits, /*recordsMeans=*/true}));
    manager.addNestedPass<FuncOp>(createPrepareQuantizePass(
        {.isSigned = true,
         .activationBits = int(bits),
         .isPostTraining = true,
         .inputMeans = llvm::to_vector(inputMeans),
         .inputDeviations = llvm::to_vector(inputDeviations),
         .searchesScales = true}));
  } else {
    manager.addNestedPass<FuncOp>(
        createPrepareDynamicRangePass({.usesFloat16 = mode == "float16",
                                       .searchesScales = true,
                                       .keepsUnfitConstants = true}));
  }
  manager.addNestedPass<FuncOp>(
      createQuantizePass({.isDynamicRange = !isStatic,
                          .isWeightOnly = mode == "weight-only",
                          .excludedOps = llvm::to_vector(excludedOps),
                          .excludedNodes = llvm::to_vector(excludedNodes)}));
  manager.addNestedPass<FuncOp>(createRemoveQDQPass());
  manager.addNestedPass<FuncOp>(
      createModifyIONodesPass({{inputType, outputType}}));
  manager.addPass(tf_saved_model::createSplitSignaturesPass());
  if (failed(runPipeline(manager, getOperation())))
    signalPassFailure();
}

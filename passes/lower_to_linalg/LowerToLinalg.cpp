//===- LowerToLinalg.cpp - From any model to upstream dialects ------------===//

#include "mlir/Conversion/Passes.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Transforms/Passes.h"
#include "passes/lower_to_linalg/Passes.h"
#include "passes/neutral/TosaToLinalg.h"
#include "passes/stablehlo_to_linalg/Passes.h"
#include "passes/tf_to_stablehlo/Passes.h"
#include "passes/tfl_to_tosa/Passes.h"

namespace mlir::sluice {
#define GEN_PASS_DEF_LOWERTOLINALGPASS
#include "passes/lower_to_linalg/Passes.h.inc"
} // namespace mlir::sluice

using namespace mlir;
using namespace mlir::sluice;

static void addTosaLowering(OpPassManager &manager) {
  manager.addPass(createTosaToMLProgram());
  if (failed(parsePassPipeline(kTosaToLinalg, manager)))
    llvm_unreachable("upstream's passes are not registered");
}

static void addTFLowering(OpPassManager &manager) {
  stablehlo::buildTFToStablehloPipeline(manager, /*freezesVariables=*/true,
                                        /*sizesByValues=*/true);
}

static void addLastPasses(OpPassManager &manager) {
  manager.addPass(stablehlo::createLegalizeToLinalgPass());
  manager.addPass(createCanonicalizerPass());
  manager.addPass(createCSEPass());
}

/// TOSA has no tensors without elements, and no op need compute one.
static void bypassEmptyResults(ModuleOp module) {
  module.walk([](Operation *op) {
    for (Value result : op->getResults()) {
      auto type = dyn_cast<RankedTensorType>(result.getType());
      if (!type || !type.hasStaticShape() || type.getNumElements() != 0 ||
          op->hasTrait<OpTrait::ConstantLike>())
        continue;
      OpBuilder builder(op);
      result.replaceAllUsesWith(
          tensor::EmptyOp::create(builder, op->getLoc(), type, ValueRange()));
    }
  });
}

/// Lowers TOSA by upstream's passes, and makes up for what they get wrong.
static LogicalResult lowerTosa(ModuleOp module) {
  // They would not end on an unknown rank.
  WalkResult search = module.walk([](tosa::TosaOp op) {
    if (llvm::none_of(op->getOperandTypes(), llvm::IsaPred<UnrankedTensorType>))
      return WalkResult::advance();
    emitError(op.getLoc(), "linalg needs the rank of each operand; "
                           "--set-input-shapes may fix that");
    return WalkResult::interrupt();
  });
  PassManager manager(module.getContext(), ModuleOp::getOperationName());
  manager.enableVerifier(false);
  addTosaLowering(manager);
  if (search.wasInterrupted() || failed(manager.run(module)))
    return failure();
  // They pad the filter of a transposed convolution with its input's type.
  module.walk([](tensor::YieldOp yield) {
    Type element = getElementTypeOrSelf(yield->getParentOp()->getResult(0));
    OpBuilder builder(yield);
    if (yield.getValue().getType() != element && element.isInteger())
      yield->setOperand(0, arith::TruncIOp::create(builder, yield.getLoc(),
                                                   element, yield.getValue()));
  });
  return verify(module);
}

namespace {
struct LowerToLinalgPass
    : sluice::impl::LowerToLinalgPassBase<LowerToLinalgPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    OpPassManager all(ModuleOp::getOperationName());
    TFL::buildTFLToTosaPipeline(all);
    addTosaLowering(all);
    addTFLowering(all);
    addLastPasses(all);
    all.getDependentDialects(registry);
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    llvm::SmallDenseSet<StringRef, 8> dialects;
    module.walk([&](Operation *op) {
      dialects.insert(op->getName().getDialectNamespace());
    });
    OpPassManager manager(ModuleOp::getOperationName());
    if (dialects.contains("tfl")) {
      bypassEmptyResults(module);
      OpPassManager toTosa(ModuleOp::getOperationName());
      TFL::buildTFLToTosaPipeline(toTosa);
      if (failed(runPipeline(toTosa, module)) || failed(lowerTosa(module)))
        return signalPassFailure();
    } else if (dialects.contains("tf") || dialects.contains("tf_executor") ||
               dialects.contains("tf_saved_model")) {
      addTFLowering(manager);
    }
    addLastPasses(manager);
    if (failed(runPipeline(manager, module)))
      signalPassFailure();
  }
};
} // namespace

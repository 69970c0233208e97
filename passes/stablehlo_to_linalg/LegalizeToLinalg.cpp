//===- LegalizeToLinalg.cpp - Lowers StableHLO to linalg ------------------===//

#include "dialects/stablehlo/transforms/Expansions.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "passes/stablehlo_to_linalg/LinalgBuilder.h"
#include "passes/stablehlo_to_linalg/Passes.h"

namespace mlir::stablehlo {
#define GEN_PASS_DEF_LEGALIZETOLINALGPASS
#include "passes/stablehlo_to_linalg/Passes.h.inc"
} // namespace mlir::stablehlo

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

namespace {
struct LegalizeToLinalgPass
    : PatternPass<
          stablehlo::impl::LegalizeToLinalgPassBase<LegalizeToLinalgPass>> {
  void populatePatterns(RewritePatternSet &patterns) override {
    populateElementwiseToLinalg(patterns);
    populateMovementToLinalg(patterns);
    populateReductionsToLinalg(patterns);
    populateLoopsToLinalg(patterns);
    populateExpansionPatterns(patterns);
  }

  void runOnOperation() override {
    PatternPass::runOnOperation();
    getOperation()->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (!isa_and_nonnull<StablehloDialect>(op->getDialect()))
        return WalkResult::advance();
      emitError(op->getLoc())
          << "'" << op->getName() << "' has no lowering to linalg in this form";
      signalPassFailure();
      return WalkResult::skip();
    });
  }
};
} // namespace

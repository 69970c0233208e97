//===- CalibrateComposites.cpp - Records the ranges of factors ------------===//

#include "dialects/quantfork/QuantforkOps.h"
#include "passes/quantize/Calibration.h"
#include "passes/tf_quantize/Passes.h"
#include "passes/tf_quantize/Products.h"

namespace mlir::TF {
#define GEN_PASS_DEF_CALIBRATECOMPOSITESPASS
#include "passes/tf_quantize/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

/// Whether a lifted product multiplies `value`.
static bool isFactor(Value value) {
  return llvm::any_of(value.getUses(), [](OpOperand &use) {
    return use.getOperandNumber() < 2 && isLiftedCall(use.getOwner());
  });
}

namespace {
struct CalibrateCompositesPass
    : TF::impl::CalibrateCompositesPassBase<CalibrateCompositesPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(TFL::recordRanges(
            getOperation(),
            {.data = data, .algorithm = algorithm, .isWanted = isFactor})))
      signalPassFailure();
  }
};
} // namespace

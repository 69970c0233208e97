//===- LegalizeToTosa.cpp - The pass that converts tfl ops to TOSA --------===//

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "passes/tfl_to_tosa/Converter.h"
#include "passes/tfl_to_tosa/Passes.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_LEGALIZETOTOSAPASS
#include "passes/tfl_to_tosa/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

namespace {
struct LegalizeToTosaPass
    : TFL::impl::LegalizeToTosaPassBase<LegalizeToTosaPass> {
  using LegalizeToTosaPassBase::LegalizeToTosaPassBase;

  void runOnOperation() override {
    if (failed(TosaConverter(getOperation(), allowOtherDialects).run()))
      signalPassFailure();
  }
};
} // namespace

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

/// TOSA divides by a product with the reciprocal, which can fall just short of
/// a whole quotient. The lowering of a floor division makes up for that.
static void fuseFloorDivision(FloorOp op) {
  auto division = op.getX().getDefiningOp<DivOp>();
  if (!division || !isFloat(division) || hasActivation(division))
    return;
  IRRewriter rewriter(op);
  rewriter.replaceOpWithNewOp<FloorDivOp>(op, op.getType(), division.getLhs(),
                                          division.getRhs());
  if (division->use_empty())
    rewriter.eraseOp(division);
}

namespace {
struct LegalizeToTosaPass
    : TFL::impl::LegalizeToTosaPassBase<LegalizeToTosaPass> {
  using LegalizeToTosaPassBase::LegalizeToTosaPassBase;

  void runOnOperation() override {
    getOperation().walk(fuseFloorDivision);
    if (failed(TosaConverter(getOperation(), allowOtherDialects).run()))
      signalPassFailure();
  }
};
} // namespace

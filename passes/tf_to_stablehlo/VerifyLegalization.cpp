//===- VerifyLegalization.cpp - Reports what is not StableHLO -------------===//

#include "dialects/interfaces/Constants.h"
#include "dialects/tf/ir/TFOps.h"
#include "passes/tf_to_stablehlo/Lowerings.h"
#include "passes/tf_to_stablehlo/Passes.h"

namespace mlir::stablehlo {
#define GEN_PASS_DEF_VERIFYLEGALIZATIONPASS
#include "passes/tf_to_stablehlo/Passes.h.inc"
} // namespace mlir::stablehlo

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

/// Points at the nearest value that keeps `value` from being a constant.
static void explainNonConstant(Value value, InFlightDiagnostic &error) {
  while (Operation *op = value.getDefiningOp()) {
    auto variable = llvm::find_if(
        op->getOperands(), [](Value operand) { return !getConstant(operand); });
    if (isa<GetDimensionSizeOp, TF::ShapeOp, TF::ShapeNOp, TF::SizeOp>(op)) {
      error.attachNote(op->getLoc())
          << "it depends on a dynamic size; --set-input-shapes may fix that";
      return;
    }
    if (variable == op->operand_end() || op->getNumRegions() || !isPure(op)) {
      error.attachNote(op->getLoc())
          << "it depends on '" << op->getName() << "', which does not fold";
      return;
    }
    value = *variable;
  }
  auto argument = cast<BlockArgument>(value);
  error.attachNote(value.getLoc())
      << "it depends on argument " << argument.getArgNumber() << " of '"
      << argument.getOwner()->getParentOp()->getName() << "'";
}

static void reportIllegal(Operation *op) {
  InFlightDiagnostic error = emitError(op->getLoc());
  error << "'" << op->getName() << "' was not lowered to StableHLO";
  if (isa<TF::XlaCallModuleOp>(op)) {
    error << ": it holds versioned bytecode; export StableHLO text instead";
    return;
  }
  HloBuilder builder(op->getLoc());
  Source source(op, builder);
  Block scratch;
  if (succeeded(
          Lowerings::get().build(source, scratch, /*sizesByValues=*/false)))
    error << "; --tf-stablehlo lowers it";
  else if (!op->getNumRegions())
    error << ": " << source.refusal;
  if (source.nonConstantOperand)
    explainNonConstant(source.nonConstantOperand, error);
}

namespace {
struct VerifyLegalizationPass
    : stablehlo::impl::VerifyLegalizationPassBase<VerifyLegalizationPass> {
  void runOnOperation() override {
    constexpr StringLiteral legalDialects[] = {"builtin", "func", "ml_program",
                                               "stablehlo"};
    getOperation()->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (isa<TF::YieldOp>(op) ||
          llvm::is_contained(legalDialects,
                             op->getName().getDialectNamespace()))
        return;
      reportIllegal(op);
      signalPassFailure();
    });
  }
};
} // namespace

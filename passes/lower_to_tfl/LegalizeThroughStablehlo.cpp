//===- LegalizeThroughStablehlo.cpp - tf ops with no direct way to tfl ----===//
//
// Each op is tried on a copy, in a function of its own, so that one that gets
// only half of the way leaves no trace.
//
//===----------------------------------------------------------------------===//

#include "dialects/interfaces/Walks.h"
#include "dialects/tf/ir/TFOps.h"
#include "dialects/tfl/ir/TFLOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/PassManager.h"
#include "passes/lower_to_tfl/Passes.h"
#include "passes/stablehlo_to_tfl/Passes.h"
#include "passes/tf_to_stablehlo/Passes.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_LEGALIZETHROUGHSTABLEHLOPASS
#include "passes/lower_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

/// Whether `op` is a tf op that means the same in any function.
static bool isCandidate(Operation *op) {
  if (!TF::isTFOp(op) || op->getNumRegions() != 0 || op->getNumResults() == 0 ||
      isa<CustomTfOp>(op->getParentOp()))
    return false;
  return !op->getAttrDictionary()
              .walk([](SymbolRefAttr) { return WalkResult::interrupt(); })
              .wasInterrupted();
}

/// A function with the operands and results of `op`, and a copy of it. Its
/// constant operands are copied too.
static func::FuncOp createTrial(OpBuilder builder, StringRef name,
                                Operation *op) {
  auto trial = func::FuncOp::create(
      builder, op->getLoc(), name,
      builder.getFunctionType(op->getOperandTypes(), op->getResultTypes()));
  builder.setInsertionPointToStart(trial.addEntryBlock());
  IRMapping operands;
  for (auto [operand, argument] :
       llvm::zip_equal(op->getOperands(), trial.getArguments())) {
    if (matchPattern(operand, m_Constant()))
      builder.clone(*operand.getDefiningOp(), operands);
    else
      operands.map(operand, argument);
  }
  func::ReturnOp::create(builder, op->getLoc(),
                         builder.clone(*op, operands)->getResults());
  return trial;
}

static bool cannotRun(Operation *op) {
  return isa_and_present<TFLDialect>(op->getDialect())
             ? findRuntimeObstacle(op).has_value()
             : !isa<arith::ConstantOp, func::ReturnOp>(op);
}

static void replaceWithBody(Operation *op, func::FuncOp trial) {
  IRRewriter rewriter(op);
  Operation *terminator = trial.front().getTerminator();
  rewriter.inlineBlockBefore(&trial.front(), op, op->getOperands());
  rewriter.replaceOp(op, terminator->getOperands());
  rewriter.eraseOp(terminator);
}

static OpPassManager getConversion() {
  OpPassManager manager(ModuleOp::getOperationName());
  manager.addPass(stablehlo::createTFToStablehloPass());
  addStablehloToTFLPasses(manager, /*propagatesNan=*/true);
  return manager;
}

namespace {
struct LegalizeThroughStablehloPass
    : TFL::impl::LegalizeThroughStablehloPassBase<
          LegalizeThroughStablehloPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    getConversion().getDependentDialects(registry);
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    SmallVector<Operation *> candidates;
    module.walk([&](Operation *op) {
      if (isCandidate(op))
        candidates.push_back(op);
    });
    if (candidates.empty())
      return markAllAnalysesPreserved();

    auto builder = OpBuilder::atBlockEnd(module.getBody());
    OwningOpRef<ModuleOp> scratch = ModuleOp::create(builder, module.getLoc());
    builder.setInsertionPointToEnd(scratch->getBody());
    SmallVector<func::FuncOp> trials;
    for (auto [index, op] : llvm::enumerate(candidates))
      trials.push_back(createTrial(builder, std::to_string(index), op));
    OpPassManager conversion = getConversion();
    if (failed(runPipeline(conversion, *scratch)))
      return signalPassFailure();
    for (auto [op, trial] : llvm::zip_equal(candidates, trials))
      if (!sluice::containsOp(trial.getBody(), cannotRun))
        replaceWithBody(op, trial);
  }
};
} // namespace

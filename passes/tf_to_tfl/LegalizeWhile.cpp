//===- LegalizeWhile.cpp - Converts loops and conditionals ----------------===//

#include "passes/tf_to_tfl/Passes.h"
#include "passes/tf_to_tfl/Rewrites.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_LEGALIZEWHILEPASS
#include "passes/tf_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

/// Moves `from` into `to`, and keeps the first `count` values that it yields.
static void moveRegion(Region &from, Region &to, unsigned count) {
  to.takeBody(from);
  Operation *yield = to.front().getTerminator();
  OpBuilder builder(yield);
  YieldOp::create(builder, yield->getLoc(),
                  yield->getOperands().take_front(count));
  yield->erase();
}

static WhileOp createLoop(Operation *op, RewriterBase &rewriter) {
  return WhileOp::create(rewriter, op->getLoc(), op->getResultTypes(),
                         op->getOperands(), getTFFlag(op, "is_stateless"));
}

static void convertLoop(TF::WhileOp op, RewriterBase &rewriter,
                        SymbolTableCollection &symbols) {
  WhileOp loop = createLoop(op, rewriter);
  FlatSymbolRefAttr names[] = {op.getCondAttr(), op.getBodyAttr()};
  for (auto [name, region] : llvm::zip(names, loop.getRegions())) {
    auto callee = symbols.lookupNearestSymbolFrom<func::FuncOp>(op, name);
    callee.setPrivate();
    Block *block = rewriter.createBlock(
        region, {}, callee.getArgumentTypes(),
        SmallVector<Location>(callee.getNumArguments(), op.getLoc()));
    auto call = func::CallOp::create(rewriter, op.getLoc(), callee,
                                     block->getArguments());
    YieldOp::create(rewriter, op.getLoc(), call.getResults());
  }
  rewriter.replaceOp(op, loop);
}

static void convertLoop(TF::WhileRegionOp op, RewriterBase &rewriter) {
  // A condition may hand other values to the body, which tfl cannot express.
  OperandRange handed =
      op.getCond().front().getTerminator()->getOperands().drop_front();
  if (!handed.empty() && !llvm::equal(handed, op.getCond().getArguments()))
    return;
  WhileOp loop = createLoop(op, rewriter);
  moveRegion(op.getCond(), loop.getCond(), /*count=*/1);
  moveRegion(op.getBody(), loop.getBody(), op.getNumResults());
  rewriter.replaceOp(op, loop);
}

static void convertConditional(TF::IfRegionOp op, RewriterBase &rewriter) {
  auto choice =
      IfOp::create(rewriter, op.getLoc(), op.getResultTypes(), op.getCond());
  moveRegion(op.getThenBranch(), choice.getThenRegion(), op.getNumResults());
  moveRegion(op.getElseBranch(), choice.getElseRegion(), op.getNumResults());
  rewriter.replaceOp(op, choice);
}

/// The last branch is also the one for an index out of range.
static void convertCase(TF::CaseRegionOp op, RewriterBase &rewriter) {
  Emitter emit(rewriter, op.getLoc());
  MutableArrayRef<Region> branches = op.getBranches();
  IfOp outermost;
  for (auto [index, branch] : llvm::enumerate(branches.drop_back())) {
    auto choice = IfOp::create(
        rewriter, op.getLoc(), op.getResultTypes(),
        emit.compare<EqualOp>(op.getBranchIndex(), emit.i32(index)));
    if (outermost)
      YieldOp::create(rewriter, op.getLoc(), choice.getResults());
    else
      outermost = choice;
    moveRegion(branch, choice.getThenRegion(), op.getNumResults());
    if (index + 2 == branches.size())
      moveRegion(branches.back(), choice.getElseRegion(), op.getNumResults());
    else
      rewriter.createBlock(&choice.getElseRegion());
  }
  if (outermost)
    rewriter.replaceOp(op, outermost);
}

namespace {
struct LegalizeWhilePass : TFL::impl::LegalizeWhilePassBase<LegalizeWhilePass> {
  void runOnOperation() override {
    SymbolTableCollection symbols;
    getOperation().walk([&](Operation *op) {
      IRRewriter rewriter(op->getContext());
      rewriter.setInsertionPoint(op);
      if (auto loop = dyn_cast<TF::WhileOp>(op))
        convertLoop(loop, rewriter, symbols);
      else if (auto loop = dyn_cast<TF::WhileRegionOp>(op))
        convertLoop(loop, rewriter);
      else if (auto conditional = dyn_cast<TF::IfRegionOp>(op))
        convertConditional(conditional, rewriter);
      else if (auto choice = dyn_cast<TF::CaseRegionOp>(op))
        convertCase(choice, rewriter);
    });
  }
};
} // namespace

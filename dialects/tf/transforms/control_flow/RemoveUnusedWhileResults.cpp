//===- RemoveUnusedWhileResults.cpp - Loop values that nothing needs ------===//

#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/transforms/control_flow/Passes.h"

namespace mlir::TF {
#define GEN_PASS_DEF_REMOVEUNUSEDWHILERESULTSPASS
#include "dialects/tf/transforms/control_flow/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

static void removeUnusedValues(WhileRegionOp loop) {
  Block &cond = loop.getCond().front(), &body = loop.getBody().front();
  BitVector unneeded(loop.getNumResults(), true);
  DenseSet<Operation *> neededOps;
  SmallVector<Value> worklist;
  auto needOp = [&](Operation *op) {
    if (neededOps.insert(op).second)
      op->walk([&](Operation *inner) {
        llvm::append_range(worklist, inner->getOperands());
      });
  };

  for (auto [result, condArgument, bodyArgument] : llvm::zip_equal(
           loop.getResults(), cond.getArguments(), body.getArguments()))
    if (!result.use_empty() ||
        llvm::any_of(condArgument.getUses(), [&](OpOperand &use) {
          return use.getOwner() != cond.getTerminator() ||
                 use.getOperandNumber() == 0;
        }))
      worklist.push_back(bodyArgument);
  for (Operation &op : body.without_terminator())
    if (canHaveSideEffects(&op))
      needOp(&op);
  while (!worklist.empty()) {
    Value value = worklist.pop_back_val();
    if (value.getParentBlock() != &body)
      continue;
    auto argument = dyn_cast<BlockArgument>(value);
    if (!argument) {
      needOp(value.getDefiningOp());
    } else if (unneeded.test(argument.getArgNumber())) {
      unneeded.reset(argument.getArgNumber());
      worklist.push_back(body.back().getOperand(argument.getArgNumber()));
    }
  }
  if (unneeded.none())
    return;

  // The terminator lets go of the updates first.
  for (unsigned index : unneeded.set_bits())
    body.back().setOperand(index, body.getArgument(index));
  neededOps.insert(body.getTerminator());
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(body)))
    if (!neededOps.contains(&op) && op.use_empty())
      op.erase();
  IRRewriter rewriter(loop);
  eraseLoopValues(rewriter, loop, unneeded);
}

namespace {
struct RemoveUnusedWhileResultsPass
    : TF::impl::RemoveUnusedWhileResultsPassBase<RemoveUnusedWhileResultsPass> {
  void runOnOperation() override { getOperation().walk(removeUnusedValues); }
};
} // namespace

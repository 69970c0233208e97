//===- RemoveInitializerVariables.cpp - Erases initial variable values ----===//

#include "dialects/tf_saved_model/transforms/Passes.h"

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_saved_model/ir/SavedModelOps.h"

namespace mlir::tf_saved_model {
#define GEN_PASS_DEF_REMOVEVARIABLESINSESSIONINITIALIZERPASS
#include "dialects/tf_saved_model/transforms/Passes.h.inc"
} // namespace mlir::tf_saved_model

using namespace mlir;
using namespace mlir::tf_saved_model;

static void eraseVariables(Block &body) {
  // Both sweeps work on the ops of the body, with all that is within them.
  auto getUsers = [&](Operation &op) {
    return llvm::map_range(op.getUsers(), [&](Operation *user) {
      return body.findAncestorOpInBlock(*user);
    });
  };
  DenseSet<Operation *> doomed;
  for (Operation &op : body) {
    if (isa<TF::VarHandleOp>(op))
      doomed.insert(&op);
    if (doomed.contains(&op))
      doomed.insert_range(getUsers(op));
  }

  SmallVector<Operation *> erased;
  for (Operation &op : llvm::reverse(body.without_terminator())) {
    bool onlyFeedsDoomed =
        !op.use_empty() && llvm::all_of(getUsers(op), [&](Operation *user) {
          return doomed.contains(user);
        });
    bool isRemovable = !TF::canHaveSideEffects(&op) ||
                       (op.getNumOperands() == 0 &&
                        llvm::all_of(op.getResultTypes(), tf_type::isResource));
    if (onlyFeedsDoomed && isRemovable)
      doomed.insert(&op);
    if (doomed.contains(&op))
      erased.push_back(&op);
  }
  for (Operation *op : erased)
    op->erase();
}

namespace {
struct RemoveVariablesInSessionInitializerPass
    : tf_saved_model::impl::RemoveVariablesInSessionInitializerPassBase<
          RemoveVariablesInSessionInitializerPass> {
  void runOnOperation() override {
    for (func::FuncOp function : getInitializerFunctions(getOperation())) {
      if (!function.getBody().hasOneBlock()) {
        function.emitError("an initializer must have exactly one block");
        return signalPassFailure();
      }
      eraseVariables(function.front());
    }
  }
};
} // namespace

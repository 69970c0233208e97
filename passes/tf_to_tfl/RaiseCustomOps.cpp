//===- RaiseCustomOps.cpp - Wraps ops that are to stay as they are --------===//

#include "passes/tf_to_tfl/Passes.h"
#include "passes/tf_to_tfl/Rewrites.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_RAISECUSTOMOPSPASS
#include "passes/tf_to_tfl/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

/// Whether `op` could be an operator of a model.
static bool canWrap(Operation *op) {
  auto isTensorOrNone = llvm::IsaPred<TensorType, NoneType>;
  return op->getNumRegions() == 0 && op->getNextNode() &&
         !isa<CustomTfOp>(op->getParentOp()) &&
         llvm::all_of(op->getOperandTypes(), isTensorOrNone) &&
         llvm::all_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
}

static void wrap(Operation *op) {
  IRRewriter rewriter(op);
  auto wrapper =
      CustomTfOp::create(rewriter, op->getLoc(), op->getResultTypes(),
                         op->getOperands(), op->getAttrs());
  Block *body = rewriter.createBlock(
      &wrapper.getBody(), {}, op->getOperandTypes(),
      SmallVector<Location>(op->getNumOperands(), op->getLoc()));
  op->replaceAllUsesWith(wrapper);
  op->setOperands(body->getArguments());
  op->moveBefore(YieldOp::create(rewriter, op->getLoc(), op->getResults()));
}

namespace {
struct RaiseCustomOpsPass
    : TFL::impl::RaiseCustomOpsPassBase<RaiseCustomOpsPass> {
  using Base::Base;

  void runOnOperation() override {
    getOperation().walk([&](Operation *op) {
      bool isWanted =
          targets.empty()
              ? isUnknownOp(op)
              : llvm::is_contained(targets, op->getName().getStringRef());
      if (isWanted && canWrap(op))
        wrap(op);
    });
  }
};
} // namespace

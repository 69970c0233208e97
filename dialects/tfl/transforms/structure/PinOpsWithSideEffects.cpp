//===- PinOpsWithSideEffects.cpp - Orders ops by control tokens -----------===//

#include "dialects/tfl/ir/TFLOps.h"
#include "dialects/tfl/transforms/structure/Passes.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_PINOPSWITHSIDEEFFECTSPASS
#include "dialects/tfl/transforms/structure/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

static bool needsPinning(Operation &op) {
  StringRef name = op.getName().getStringRef();
  return isa<CallOnceOp, IfOp, WhileOp>(op) || name == "tf.If" ||
         name == "tf.While" ||
         (!isa<ControlNodeOp>(op) &&
          (llvm::any_of(op.getOperandTypes(), tf_type::isResource) ||
           llvm::any_of(op.getResultTypes(), tf_type::isResource)));
}

/// Wraps `op` in a node that waits for `tokens`, and returns its token.
static Value pin(Operation &op, ValueRange tokens) {
  OpBuilder builder(&op);
  auto node = ControlNodeOp::create(builder, op.getLoc(), op.getResultTypes(),
                                    builder.getType<ControlType>(), tokens);
  op.replaceAllUsesWith(node.getOutputs());
  builder.createBlock(&node.getBody());
  op.moveBefore(YieldOp::create(builder, op.getLoc(), op.getResults()));
  return node.getControl();
}

namespace {
struct PinOpsWithSideEffectsPass
    : TFL::impl::PinOpsWithSideEffectsPassBase<PinOpsWithSideEffectsPass> {
  void runOnOperation() override {
    for (Block &block : getOperation()) {
      SmallVector<Value, 1> tokens;
      for (Operation &op : llvm::make_early_inc_range(llvm::drop_end(block)))
        if (needsPinning(op))
          tokens = {pin(op, tokens)};
    }
  }
};
} // namespace

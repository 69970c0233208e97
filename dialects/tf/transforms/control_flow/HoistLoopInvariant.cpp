//===- HoistLoopInvariant.cpp - Moves unchanging ops out of loops ---------===//

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf/transforms/control_flow/Passes.h"
#include "mlir/Transforms/LoopInvariantCodeMotionUtils.h"

namespace mlir::TF {
#define GEN_PASS_DEF_HOISTLOOPINVARIANTPASS
#include "dialects/tf/transforms/control_flow/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

/// Handles with the same shared name may be one variable, whatever their
/// containers and devices say, and those with different names are not.
static StringAttr getVariableName(Value handle) {
  auto producer = handle.getDefiningOp<VarHandleOp>();
  return producer ? producer.getSharedNameAttr() : nullptr;
}

/// The names of the variables that `function` may write; nothing if it may
/// write any, or has handles that could be any.
static std::optional<DenseSet<StringAttr>>
findWrittenVariables(func::FuncOp function) {
  if (llvm::any_of(function.getArgumentTypes(), tf_type::isResource))
    return std::nullopt;
  DenseSet<StringAttr> written;
  WalkResult result = function.getBody().walk([&](Operation *op) {
    if (isa<ReadVariableOp>(op))
      return WalkResult::advance();
    // A callee can name a variable for itself.
    if (op->getNumRegions() == 0 && !isa<MemoryEffectOpInterface>(op) &&
        canHaveSideEffects(op))
      return WalkResult::interrupt();
    for (Value operand : op->getOperands()) {
      if (!tf_type::isResource(operand.getType()))
        continue;
      if (!getVariableName(operand))
        return WalkResult::interrupt();
      written.insert(getVariableName(operand));
    }
    return WalkResult::advance();
  });
  return result.wasInterrupted() ? std::nullopt : std::optional(written);
}

namespace {
struct HoistLoopInvariantPass
    : TF::impl::HoistLoopInvariantPassBase<HoistLoopInvariantPass> {
  void runOnOperation() override {
    std::optional<DenseSet<StringAttr>> written =
        findWrittenVariables(getOperation());
    auto canHoist = [&](Operation *op, Region *) {
      auto read = dyn_cast<ReadVariableOp>(op);
      if (!read)
        return isPure(op);
      StringAttr name = getVariableName(read.getResource());
      return written && name && !written->contains(name);
    };
    getOperation().walk([&](WhileRegionOp loop) {
      moveLoopInvariantCode(
          loop.getLoopRegions(),
          [&](Value value, Region *) {
            return loop.isDefinedOutsideOfLoop(value);
          },
          canHoist, [&](Operation *op, Region *) { op->moveBefore(loop); });
    });
  }
};
} // namespace

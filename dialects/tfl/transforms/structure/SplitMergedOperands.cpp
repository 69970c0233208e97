//===- SplitMergedOperands.cpp - One constant for each state --------------===//

#include "dialects/tfl/ir/Builders.h"
#include "dialects/tfl/transforms/structure/Passes.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_SPLITMERGEDOPERANDSPASS
#include "dialects/tfl/transforms/structure/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

/// A copy of the constant `value`, which may be dequantized; null if it is no
/// constant.
static Value cloneConstant(OpBuilder &builder, Value value) {
  Operation *op = value.getDefiningOp();
  if (auto dequantize = dyn_cast_if_present<DequantizeOp>(op)) {
    Value input = cloneConstant(builder, dequantize.getInput());
    if (!input)
      return {};
    return DequantizeOp::create(builder, op->getLoc(), value.getType(), input);
  }
  if (!isConstantOp(op))
    return {};
  return builder.clone(*op)->getResult(0);
}

namespace {
struct SplitMergedOperandsPass
    : TFL::impl::SplitMergedOperandsPassBase<SplitMergedOperandsPass> {
  void runOnOperation() override {
    DenseSet<Value> taken;
    getOperation().walk([&](Operation *op) {
      for (OpOperand &operand : op->getOpOperands()) {
        if (!isStateOperand(operand) || taken.insert(operand.get()).second)
          continue;
        OpBuilder builder(op);
        if (Value copy = cloneConstant(builder, operand.get())) {
          operand.set(copy);
          continue;
        }
        op->emitOpError("shares the state in operand ")
            << operand.getOperandNumber() << ", which is no constant";
        signalPassFailure();
      }
    });
  }
};
} // namespace

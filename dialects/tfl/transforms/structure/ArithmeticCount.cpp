//===- ArithmeticCount.cpp - Estimates of the work of ops -----------------===//

#include "dialects/tfl/ir/Builders.h"
#include "dialects/tfl/transforms/structure/Passes.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_GETARITHMETICCOUNTPASS
#include "dialects/tfl/transforms/structure/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;
using sluice::multiplyDims;

/// A multiplication and an addition for each weight that reaches one output,
/// and an addition for the bias.
static int64_t countPerWeightedOutput(Operation *op, int64_t channelAxis) {
  Shape filter = Shape::of(op->getOperand(1));
  if (!filter.isStatic() || filter.getRank() == 0 ||
      filter.getNumElements() == 0)
    return kDynamic;
  return 2 * (filter.getNumElements() / filter.getDim(channelAxis)) +
         !isAbsent(op->getOperand(2));
}

std::optional<int64_t> TFL::getArithmeticCount(Operation *op) {
  if (op->getNumResults() == 0)
    return std::nullopt;
  // What one exponential takes, roughly.
  static constexpr int64_t transcendental = 64;
  std::optional<int64_t> perOutput =
      TypeSwitch<Operation *, std::optional<int64_t>>(op)
          .Case<AddOp, SubOp, MulOp, DivOp>([](auto) { return 1; })
          .Case([](AddNOp op) { return int64_t(op.getNumOperands()) - 1; })
          .Case([](L2NormalizationOp) { return 3; })
          .Case<LogisticOp, LogSoftmaxOp, SoftmaxOp, TanhOp>(
              [](auto) { return transcendental; })
          .Case<AveragePool2DOp, MaxPool2DOp>([](auto op) {
            return multiplyDims(op.getFilterHeight(), op.getFilterWidth());
          })
          .Case<Conv2DOp, FullyConnectedOp>([](auto op) {
            return countPerWeightedOutput(op, /*channelAxis=*/0);
          })
          .Case<DepthwiseConv2DOp, Conv3DOp>([](auto op) {
            return countPerWeightedOutput(op, /*channelAxis=*/-1);
          })
          .Default(std::nullopt);
  int64_t count;
  if (perOutput) {
    count =
        multiplyDims(*perOutput, Shape::of(op->getResult(0)).getNumElements());
  } else if (auto conv = dyn_cast<TransposeConvOp>(op)) {
    // Each input element meets the weights of its own channel.
    Shape weights = Shape::of(conv.getWeights());
    count = weights.getRank() != 4
                ? kDynamic
                : multiplyDims({2, Shape::of(conv.getInput()).getNumElements(),
                                weights[0], weights[1], weights[2]});
  } else {
    return std::nullopt;
  }
  return count == kDynamic ? -1 : count;
}

namespace {
struct GetArithmeticCountPass
    : TFL::impl::GetArithmeticCountPassBase<GetArithmeticCountPass> {
  void runOnOperation() override {
    getOperation().walk([](Operation *op) {
      if (std::optional<int64_t> count = getArithmeticCount(op))
        op->setDiscardableAttr("_arithmetic_count",
                               Builder(op).getI64IntegerAttr(*count));
    });
  }
};
} // namespace

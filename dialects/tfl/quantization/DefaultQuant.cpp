//===- DefaultQuant.cpp - Gives tensors without a range a default one -----===//

#include "dialects/tfl/quantization/Kernels.h"
#include "dialects/tfl/quantization/Passes.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_DEFAULTQUANTPASS
#include "dialects/tfl/quantization/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;
using quant::QuantizedType;

namespace {
struct DefaultQuantPass : TFL::impl::DefaultQuantPassBase<DefaultQuantPass> {
  using Base::Base;

  void runOnOperation() override;
};
} // namespace

void DefaultQuantPass::runOnOperation() {
  if (!(min < max) || !std::isfinite(max - min)) {
    emitError(getOperation().getLoc(), "the default range is empty");
    return signalPassFailure();
  }
  QuantizedType type =
      getActivationType(&getContext(), {{min, max}}, {.isSigned = isSigned});
  SmallVector<Value> activations;
  SmallVector<std::pair<Operation *, WeightedOperands>> biased;
  getOperation().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto operands = getWeightedOperands(op); operands && operands->bias)
      biased.emplace_back(op, *operands);
    llvm::append_range(activations, op->getResults());
    // Other regions have rules for what they hold.
    if (!isa<func::FuncOp, IfOp, WhileOp>(op))
      return WalkResult::skip();
    for (Region &region : op->getRegions())
      llvm::append_range(activations, region.getArguments());
    return WalkResult::advance();
  });
  DenseSet<Value> biases;
  for (auto [op, operands] : biased)
    biases.insert(op->getOperand(*operands.bias));
  for (Value value : activations)
    if (isReal(value) && !getGivenType(value) && !biases.contains(value))
      insertPair(value, type, /*isVolatile=*/false);
  for (auto [op, operands] : biased) {
    Value bias = op->getOperand(*operands.bias);
    QuantizedType input = getGivenType(op->getOperand(operands.input));
    QuantizedType weights = getGivenType(op->getOperand(operands.weights));
    if (!isReal(bias) || getGivenType(bias) || !input || !weights)
      continue;
    OpBuilder builder(op);
    builder.setInsertionPointAfterValue(bias);
    if (QuantizedType biasType = getBiasType(input, weights, bias))
      op->setOperand(*operands.bias,
                     createPair(builder, bias, biasType, /*isVolatile=*/false));
  }
}

//===- Tracing.cpp - Seeing through ops on constants ----------------------===//

#include "passes/stablehlo_to_tfl/Tracing.h"
#include "dialects/stablehlo/evaluation/Kernels.h"
#include "utils/tensor/Elementwise.h"

using namespace mlir;
using namespace mlir::TFL;

static std::optional<Tensor> traceConstant(Value value, int &budget) {
  if (std::optional<Tensor> constant = getConstant(value))
    return constant;
  auto op = value.getDefiningOp<sluice::EvaluableOpInterface>();
  if (!op || !isPure(op) || op->getNumRegions() || --budget < 0)
    return std::nullopt;
  sluice::RuntimeValues operands;
  for (Value operand : op->getOperands()) {
    std::optional<Tensor> tensor = traceConstant(operand, budget);
    if (!tensor)
      return std::nullopt;
    operands.push_back(*tensor);
  }
  auto results = op.evaluate(operands, /*runtime=*/nullptr, std::nullopt);
  if (failed(results))
    return std::nullopt;
  const Tensor *result =
      (*results)[cast<OpResult>(value).getResultNumber()].getTensor();
  return result ? std::optional(*result) : std::nullopt;
}

std::optional<Tensor> from_hlo::traceConstant(Value value) {
  // How many ops may be evaluated: enough for what an exporter spells out.
  int budget = 12;
  return ::traceConstant(value, budget);
}

std::optional<double> from_hlo::traceNumber(Value value) {
  while (isa_and_present<BroadcastToOp, ReshapeOp>(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  std::optional<Tensor> tensor = traceConstant(value);
  if (!tensor || isComplex(tensor->getDType()) || !tensor->getNumElements())
    return std::nullopt;
  SmallVector<double> values = sluice::kernels::getDoubles(
      tensor->isSplat() ? tensor->getFirstElement() : *tensor);
  return llvm::all_equal(values) ? std::optional(values.front()) : std::nullopt;
}

bool from_hlo::isIota(Value value, int64_t axis) {
  if (!getElementTypeOrSelf(value).isInteger())
    return false;
  Shape shape = Shape::of(value);
  // What a broadcast repeats tells as much, and is smaller.
  if (auto broadcast = value.getDefiningOp<BroadcastToOp>())
    value = broadcast.getInput();
  std::optional<Tensor> tensor = traceConstant(value);
  int64_t own = tensor ? axis - shape.getRank() + tensor->getRank() : -1;
  if (own < 0 || tensor->getDim(own) != shape[axis])
    return false;
  sluice::kernels::MaybeTensor iota =
      stablehlo::makeIota(std::nullopt, tensor->getShape(), own);
  return succeeded(iota) && iota->getInts() == tensor->getInts();
}

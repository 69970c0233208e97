//===- BiasCorrection.cpp - Offsets the rounding of weights ---------------===//

#include "dialects/tfl/quantization/BiasCorrection.h"

#include "dialects/interfaces/Evaluation.h"
#include "dialects/tfl/quantization/Kernels.h"
#include "utils/tensor/Movement.h"
#include "utils/tensor/Reduction.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;
using kernels::Binary;
using kernels::MaybeTensor;

/// The quantization that `value` is dequantized from, if propagation chose it.
static QuantizeOp getChosenPair(Value value) {
  auto dequantize = value.getDefiningOp<DequantizeOp>();
  auto quantize =
      dequantize ? dequantize.getInput().getDefiningOp<QuantizeOp>() : nullptr;
  return quantize && isVolatile(quantize) && getQuantizedType(quantize)
             ? quantize
             : nullptr;
}

static MaybeTensor getRoundingErrors(QuantizeOp op) {
  std::optional<Tensor> exact = getRealConstant(op.getInput());
  std::optional<DType> storage = getDType(op.getType());
  if (!exact || !storage)
    return failure();
  kernels::Levels levels = *getLevels(op.getType());
  MaybeTensor stored = kernels::roundToLevels(std::nullopt, *exact, levels,
                                              *storage, /*isSingle=*/false);
  if (failed(stored))
    return failure();
  return kernels::apply(std::nullopt, Binary::Sub,
                        kernels::getLevelValues(std::nullopt, *stored, levels),
                        *exact);
}

/// An input like `value` that has `means` everywhere.
static MaybeTensor getMeanInput(Value value, const Tensor &means) {
  // The size of an image only decides how much its padding counts.
  constexpr int64_t usualSize = 32;
  Shape shape = Shape::of(value);
  if (shape.getRank() < 1)
    return failure();
  Dims dims(shape.getDims());
  dims.back() = means.getNumElements();
  for (auto [axis, size] : llvm::enumerate(dims))
    if (size == kDynamic)
      size = axis == 0 ? 1 : usualSize;
  return kernels::broadcastTo(std::nullopt, means, dims);
}

std::optional<Tensor> TFL::getCorrectedBias(Operation *op) {
  std::optional<WeightedOperands> weighted = getWeightedOperands(op);
  auto recorded = op->getAttrOfType<ElementsAttr>(kInputMeansAttr);
  if (!weighted || !weighted->bias || !recorded)
    return std::nullopt;
  QuantizeOp weights = getChosenPair(op->getOperand(weighted->weights));
  QuantizeOp biasPair = getChosenPair(op->getOperand(*weighted->bias));
  std::optional<Tensor> means = getTensor(recorded);
  std::optional<Tensor> bias =
      biasPair ? getRealConstant(biasPair.getInput()) : std::nullopt;
  if (!weights || !means || !bias)
    return std::nullopt;

  // The op is linear, so it turns the mean input and the errors into the shift.
  RuntimeValues operands;
  for (auto [index, operand] : llvm::enumerate(op->getOperands())) {
    MaybeTensor value = failure();
    if (index == weighted->input)
      value = getMeanInput(operand, *means);
    else if (index == weighted->weights)
      value = getRoundingErrors(weights);
    else if (index == weighted->bias)
      value = Tensor::zeros(DType::F32, bias->getDims());
    else if (std::optional<Tensor> constant = getConstant(operand))
      value = *constant;
    if (failed(value))
      return std::nullopt;
    operands.emplace_back(*value);
  }
  OwningOpRef<Operation *> linear = op->clone();
  linear->setAttr(kActivationAttr, StringAttr::get(op->getContext(), "NONE"));
  FailureOr<RuntimeValues> results =
      cast<EvaluableOpInterface>(*linear).evaluate(
          operands, /*runtime=*/nullptr, std::nullopt);
  if (failed(results))
    return std::nullopt;
  MaybeTensor shifts =
      kernels::reshape(std::nullopt, *results->front().getTensor(),
                       {-1, bias->getNumElements()});
  MaybeTensor corrected = kernels::apply(
      std::nullopt, Binary::Sub, bias->reshape(bias->getNumElements()),
      kernels::mean(std::nullopt, shifts, 0, /*keepDims=*/false));
  if (failed(corrected) || !kernels::isFinite(*corrected))
    return std::nullopt;
  return corrected->reshape(bias->getDims());
}

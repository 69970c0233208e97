//===- Kernels.cpp - What quantized kernels demand ------------------------===//

#include "dialects/tfl/quantization/Kernels.h"

#include "dialects/tfl/ir/Geometry.h"
#include "dialects/tfl/ir/Recurrent.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;
using quant::QuantizedType;

std::optional<WeightedOperands> TFL::getWeightedOperands(Operation *op) {
  if (isa<Conv2DOp, DepthwiseConv2DOp, FullyConnectedOp, TransposeConvOp>(op))
    return {{.input = isa<TransposeConvOp>(op) ? 2U : 0U,
             .weights = 1,
             .bias = op->getNumOperands() - 1,
             .channelAxis = int(getFilterChannelAxis(op))}};
  if (isa<BatchMatMulOp, PReluOp>(op))
    return {{.input = 0, .weights = 1, .channelAxis = -1}};
  return std::nullopt;
}

bool TFL::isQuantizable(Operation *op) {
  if (isa<CustomTfOp>(op)) {
    auto trait = op->getAttrOfType<StringAttr>("_tfl_quant_trait");
    return (trait && trait == "fully_quantizable") ||
           op->hasAttr("_output_quantized");
  }
  auto builtin = dyn_cast<BuiltinOpInterface>(op);
  if (!builtin || op->getNumRegions() || op->hasAttr(kStaysFloatAttr) ||
      isa<AssignVariableOp, BitcastOp, CastOp, DequantizeOp, QuantizeOp,
          ReadVariableOp>(op))
    return false;
  return llvm::any_of(builtin.getSpec().operandTypes, [](TypeSet types) {
    return types & type_sets::Quantized;
  });
}

/// The kernels for sums and differences shift their operands left, and abort
/// unless the result is then scaled down.
static bool outgrowsShift(Operation *op, const Parameters &result) {
  int shift = result.bits == 16 ? 15 : 20;
  return llvm::any_of(op->getOperands(), [&](Value operand) {
    QuantizedType type = getQuantizedType(operand);
    return type && 2 * Parameters::of(type).scales.front() >=
                       std::ldexp(result.scales.front(), shift);
  });
}

/// A filter that is computed at run time has the type of an activation.
static bool suitsConvolution(QuantizedType filter) {
  if (!filter || !filter.isSigned())
    return true;
  Parameters parameters = Parameters::of(filter);
  return parameters.bits <= 8 &&
         llvm::all_of(parameters.zeroPoints,
                      [](int64_t zero) { return zero == 0; });
}

bool TFL::isUnreliablyQuantized(Operation *op) {
  if (isa<Conv2DOp, DepthwiseConv2DOp, TransposeConvOp>(op))
    return !suitsConvolution(getQuantizedType(op->getOperand(1)));
  QuantizedType type =
      op->getNumResults() ? getQuantizedType(op->getResult(0)) : nullptr;
  if (!type || !type.isSigned())
    return false;
  // The last three fill in or add stored values, whatever the zero point is.
  if (isa<CeilOp, DivOp, SqrtOp, MatrixDiagOp, ScatterNdOp, SparseToDenseOp>(
          op))
    return true;
  Parameters result = Parameters::of(type);
  if (isa<AddOp, SubOp>(op))
    return outgrowsShift(op, result);
  if (result.bits != 16)
    return isa<ReverseSequenceOp>(op);
  return isa<DepthToSpaceOp, DynamicUpdateSliceOp, SpaceToDepthOp, SumOp,
             TileOp>(op) ||
         (isa<SoftmaxOp>(op) && Shape::of(op->getResult(0)).getRank() > 4);
}

bool TFL::hasSameScales(Operation *op) {
  return (op->hasTrait<SameScales>() || isa<MaximumOp, MinimumOp>(op)) &&
         !op->hasAttr(kStaysFloatAttr);
}

QuantizedType TFL::getFixedResultType(Operation *op, Storage storage) {
  Range range;
  if (isa<LogisticOp, SoftmaxOp>(op))
    range = {0, 1};
  else if (isa<L2NormalizationOp, TanhOp>(op))
    range = {-1, 1};
  else if (isa<LogSoftmaxOp>(op))
    range = {-16, 0};
  else
    return nullptr;
  if (storage.bits == 16)
    range = range.getSymmetric();
  double scale = std::ldexp(range.max - range.min, -int(storage.bits));
  Parameters parameters = Parameters::fromScales(scale, storage);
  parameters.zeroPoints[0] =
      std::min<int64_t>(parameters.min - range.min / scale, parameters.max);
  return parameters.getType(op->getContext());
}

SmallVector<unsigned> TFL::getWeightOnlyOperands(Operation *op) {
  if (isa<LSTMOp, UnidirectionalSequenceLSTMOp>(op)) {
    SmallVector<unsigned> weights = llvm::to_vector(
        llvm::seq<unsigned>(lstm::kInputWeights, lstm::kBiases));
    weights.push_back(lstm::kProjection);
    return weights;
  }
  if (isa<SVDFOp, UnidirectionalSequenceRNNOp>(op))
    return {1, 2};
  if (isa<GatherOp>(op))
    return {0};
  if (isa<EmbeddingLookupOp>(op) ||
      (getWeightedOperands(op) && !isa<PReluOp>(op)))
    return {1};
  return {};
}

bool TFL::hasHybridKernel(Operation *op) {
  return !isa<GatherOp>(op) && !getWeightOnlyOperands(op).empty();
}

//===- Recurrent.cpp - Parameters for LSTM and SVDF -----------------------===//

#include "dialects/tfl/ir/Recurrent.h"
#include "dialects/quantfork/QuantforkOps.h"
#include "dialects/tfl/quantization/Propagation.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;
using quant::QuantizedType;
using quantfork::StatisticsOp;

namespace {
/// Quantizes the operands of one op, each for that op alone.
class Operands {
public:
  Operands(Operation *op, Storage activations)
      : op(op), activations(activations) {}

  std::optional<Range> getRange(unsigned index) const {
    auto statistics = op->getOperand(index).getDefiningOp<StatisticsOp>();
    if (!statistics)
      return std::nullopt;
    return getRecordedRanges(statistics.getLayerStats())[0];
  }

  /// The scale that an operand has or will have.
  std::optional<double> getScale(unsigned index) const {
    Value value = op->getOperand(index);
    QuantizedType type = getGivenType(value);
    if (std::optional<Range> range = getRange(index))
      type = getActivationType(op->getContext(), {*range}, activations);
    else if (Operation *source = value.getDefiningOp(); source && !type)
      type = getFixedResultType(source, activations);
    return type ? std::optional(Parameters::of(type).scales[0]) : std::nullopt;
  }

  void set(unsigned index, const Parameters &parameters) {
    Value value = op->getOperand(index);
    if (auto statistics = value.getDefiningOp<StatisticsOp>())
      value = statistics.getArg();
    OpBuilder builder(op);
    op->setOperand(index, createPair(builder, value,
                                     parameters.getType(op->getContext()),
                                     /*isVolatile=*/false));
  }

  void setWeights(unsigned index, unsigned bits) {
    if (std::optional<Tensor> values = getRealConstant(op->getOperand(index)))
      set(index, Parameters::of(getWeightType(op->getContext(), *values,
                                              Storage::getSymmetric(bits),
                                              /*isSymmetric=*/true)));
  }

  void setBias(unsigned index, std::optional<double> first,
               std::optional<double> second) {
    if (first && second && getRealConstant(op->getOperand(index)))
      set(index,
          Parameters::fromScales(*first * *second, Storage::getSigned(32)));
  }

  Operation *op;
  Storage activations;
};
} // namespace

/// Quantizes the calibrated type in the attribute `name`, and gives its scale.
static std::optional<double> setIntermediate(Operation *op, StringRef name,
                                             Storage storage) {
  auto attribute = op->getAttrOfType<TypeAttr>(name);
  auto tensor =
      attribute ? dyn_cast<TensorType>(attribute.getValue()) : nullptr;
  auto calibrated =
      tensor ? dyn_cast<quant::CalibratedQuantizedType>(tensor.getElementType())
             : nullptr;
  if (!calibrated)
    return std::nullopt;
  QuantizedType type = getActivationType(
      op->getContext(), {{calibrated.getMin(), calibrated.getMax()}}, storage);
  op->setAttr(name, TypeAttr::get(Shape::of(tensor).toType(type)));
  return Parameters::of(type).scales[0];
}

static void prepareLstm(Operands operands) {
  using namespace lstm;
  Operation *op = operands.op;
  std::optional<double> hidden =
      setIntermediate(op, kIntermediateAttrs[kNumGates], Storage::getSigned(8));
  for (unsigned gate = 0; gate < kNumGates; ++gate) {
    setIntermediate(op, kIntermediateAttrs[gate], Storage::getSymmetric(16));
    operands.setWeights(kInputWeights + gate, /*bits=*/8);
    operands.setWeights(kRecurrentWeights + gate, /*bits=*/8);
    if (kPeepholes + gate < kBiases)
      operands.setWeights(kPeepholes + gate, /*bits=*/16);
    operands.setWeights(kLayerNorms + gate, /*bits=*/16);
    // Layer normalization leaves ten fractional bits.
    if (std::optional<double> norm = operands.getScale(kLayerNorms + gate))
      operands.setBias(kBiases + gate, norm, 0x1p-10);
    else
      operands.setBias(kBiases + gate, operands.getScale(kInput),
                       operands.getScale(kInputWeights + gate));
  }
  operands.setWeights(kProjection, /*bits=*/8);
  operands.setBias(kProjectionBias, operands.getScale(kProjection), hidden);

  // The kernel shifts the cell state, so its scale is a power of two.
  if (std::optional<Range> cell = operands.getRange(kCellState)) {
    double bound = std::max(cell->getMagnitude(), 0x1p-10);
    operands.set(kCellState, Parameters::fromScales(
                                 std::exp2(std::ceil(std::log2(bound)) - 15),
                                 Storage::getSigned(16)));
  }
  // The output is the next state, so the two share a range.
  auto state = op->getOperand(kOutputState).getDefiningOp<StatisticsOp>();
  auto output =
      op->hasOneUse() ? dyn_cast<StatisticsOp>(*op->user_begin()) : nullptr;
  if (!state || !output)
    return;
  Range before = getRecordedRanges(state.getLayerStats())[0];
  Range after = getRecordedRanges(output.getLayerStats())[0];
  auto bounds = DenseFPElementsAttr::get(
      RankedTensorType::get(2, Float32Type::get(op->getContext())),
      {float(std::min(before.min, after.min)),
       float(std::max(before.max, after.max))});
  state.setLayerStatsAttr(bounds);
  output.setLayerStatsAttr(bounds);
}

static void prepareSvdf(Operands operands) {
  enum : unsigned { kFeatureWeights = 1, kTimeWeights, kBias, kState };
  operands.setWeights(kFeatureWeights, /*bits=*/8);
  // Ten bits leave the accumulator room for a long memory.
  if (auto values = getRealConstant(operands.op->getOperand(kTimeWeights))) {
    constexpr int64_t limit = 512;
    Parameters time = Parameters::fromScales(
        std::max(getRanges(*values)[0].getMagnitude(), 1e-6) / limit,
        Storage::getSigned(16));
    time.min = -limit;
    time.max = limit;
    operands.set(kTimeWeights, time);
  }
  if (std::optional<Range> state = operands.getRange(kState))
    operands.set(kState, Parameters::of(getActivationType(
                             operands.op->getContext(), {*state},
                             Storage::getSymmetric(16))));
  operands.setBias(kBias, operands.getScale(kTimeWeights),
                   operands.getScale(kState));
}

void TFL::prepareRecurrentOps(func::FuncOp function, Storage activations) {
  function.walk([&](Operation *op) {
    if (isa<LSTMOp, UnidirectionalSequenceLSTMOp>(op))
      prepareLstm({op, activations});
    else if (isa<SVDFOp>(op))
      prepareSvdf({op, activations});
  });
}

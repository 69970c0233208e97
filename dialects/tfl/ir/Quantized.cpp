//===- Quantized.cpp - The arithmetic of quantized ops --------------------===//

#include "dialects/tfl/ir/Quantized.h"

#include "dialects/tfl/ir/Geometry.h"
#include "utils/tensor/Elementwise.h"

#include <cmath>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::TFL;

std::optional<Levels> TFL::getLevels(Type type) {
  type = getElementTypeOrSelf(type);
  Levels result;
  if (auto uniform = dyn_cast<quant::UniformQuantizedType>(type)) {
    result.scales = {uniform.getScale()};
    result.zeroPoints = {uniform.getZeroPoint()};
  } else if (auto perAxis =
                 dyn_cast<quant::UniformQuantizedPerAxisType>(type)) {
    result.scales.assign(perAxis.getScales());
    result.zeroPoints.assign(perAxis.getZeroPoints());
    result.axis = perAxis.getQuantizedDimension();
  } else {
    return std::nullopt;
  }
  result.min = cast<quant::QuantizedType>(type).getStorageTypeMin();
  result.max = cast<quant::QuantizedType>(type).getStorageTypeMax();
  return result;
}

std::optional<QuantizationParameters> QuantizationParameters::of(Type type) {
  std::optional<Levels> levels = getLevels(type);
  if (!levels)
    return std::nullopt;
  return QuantizationParameters{llvm::to_vector_of<float>(levels->scales),
                                std::move(levels->zeroPoints), levels->axis,
                                levels->min, levels->max};
}

Dims QuantizationParameters::getBroadcastDims(int64_t rank) const {
  if (axis < 0)
    return {};
  Dims dims(std::max<int64_t>(rank - axis, 1), 1);
  dims.front() = scales.size();
  return dims;
}

int64_t QuantizationParameters::getNearest(double real) const {
  Levels levels{{scales.front()}, {zeroPoints.front()}, -1, min, max};
  return roundToLevels(std::nullopt, Tensor::scalar(real), levels, DType::I64,
                       /*isSingle=*/true)
      ->getInts()
      .front();
}

std::optional<int> TFL::followAxisThroughReshape(const Shape &from,
                                                 const Shape &to, int axis) {
  if (!from.isStatic() || !to.isStatic() || axis >= from.getRank())
    return std::nullopt;
  int64_t inner = multiplyDims(from.getDims().drop_front(axis + 1));
  for (int moved = to.getRank() - 1; moved >= 0; --moved)
    if (to[moved] == from[axis] &&
        multiplyDims(to.getDims().drop_front(moved + 1)) == inner)
      return moved;
  return std::nullopt;
}

Multiplier Multiplier::of(double real) {
  int exponent = 0;
  int64_t mantissa = std::llround(std::frexp(real, &exponent) * 0x1p31);
  if (mantissa == int64_t(1) << 31) {
    mantissa /= 2;
    ++exponent;
  }
  if (exponent < -31)
    return {};
  // A factor beyond this saturates every result anyway.
  return {int32_t(mantissa), std::min(exponent, 29)};
}

int64_t Multiplier::apply(int64_t value) const {
  int shift = 31 - exponent;
  int64_t rounding = int64_t(1) << (shift - 1);
  if (exponent < 0)
    rounding += value < 0 ? -(1 << 30) : 1 << 30;
  return (value * mantissa + rounding) >> shift;
}

int32_t Multiplier::getShortMantissa() const {
  return std::min<int64_t>((int64_t(mantissa) + (1 << 15)) >> 16, INT16_MAX);
}

int64_t Multiplier::applyWide(int64_t value) const {
  int shift = std::max(15 - exponent, 2);
  return (value * getShortMantissa() + (int64_t(1) << (shift - 1))) >> shift;
}

bool TFL::hasQuantizedValues(Operation *op) {
  return llvm::any_of(op->getOperands(), isQuantized) ||
         llvm::any_of(op->getResults(), isQuantized);
}

std::pair<double, double> TFL::getActivationBounds(Operation *op) {
  auto fused = op->getAttrOfType<StringAttr>(kActivationAttr);
  StringRef name = fused ? fused.getValue() : "";
  if (isa<ReluOp>(op) || name == "RELU")
    return {0, INFINITY};
  if (isa<Relu6Op>(op) || name == "RELU6")
    return {0, 6};
  if (isa<Relu1Op>(op) || name == "RELU_N1_TO_1")
    return {-1, 1};
  if (isa<Relu0To1Op>(op))
    return {0, 1};
  return {-INFINITY, INFINITY};
}

/// Whether `op` has an activation that is more than a clamp.
static bool hasCurvedActivation(Operation *op) {
  return hasActivation(op) && std::isinf(getActivationBounds(op).first);
}

bool TFL::worksOnStoredValues(Operation *op) {
  if (isa<CastOp, RankOp, ShapeOp>(op))
    return true;
  if (hasCurvedActivation(op) ||
      !isa<ArgMaxOp, ArgMinOp, AveragePool2DOp, BatchToSpaceNdOp, BroadcastToOp,
           ConcatenationOp, DepthToSpaceOp, DynamicUpdateSliceOp,
           EmbeddingLookupOp, ExpandDimsOp, FillOp, GatherNdOp, GatherOp,
           MaximumOp, MaxPool2DOp, MinimumOp, MirrorPadOp, PackOp, PadOp,
           PadV2Op, ReduceMaxOp, ReduceMinOp, ReshapeOp,
           ResizeNearestNeighborOp, ReverseV2Op, SelectOp, SelectV2Op, SliceOp,
           SpaceToBatchNdOp, SpaceToDepthOp, SplitOp, SplitVOp, SqueezeOp,
           StridedSliceOp, TileOp, TopKV2Op, TransposeOp, UnpackOp>(op))
    return false;
  SmallVector<Type> types;
  auto collect = [&](ValueRange values) {
    for (Value value : values)
      if (isQuantized(value) || isFloat(value))
        types.push_back(getElementTypeOrSelf(value));
  };
  collect(op->getOperands());
  collect(op->getResults());
  return llvm::all_equal(types) && !types.empty() &&
         isa<quant::UniformQuantizedType>(types.front());
}

/// The scale of a value of up to 16 bits that has a single one.
static std::optional<double> getScale(Value value) {
  auto type =
      dyn_cast<quant::UniformQuantizedType>(getElementTypeOrSelf(value));
  if (!type || type.getStorageTypeIntegralWidth() > 16)
    return std::nullopt;
  return float(type.getScale());
}

static bool has16Bits(Value value) {
  return cast<quant::QuantizedType>(getElementTypeOrSelf(value))
             .getStorageTypeIntegralWidth() == 16;
}

static std::optional<IntegerPlan> planProduct(Operation *op, double output) {
  Value input = getLayerInput(op);
  std::optional<double> scale = getScale(input);
  auto filter = QuantizationParameters::of(op->getOperand(1));
  Value bias = op->getOperands().back();
  if (!scale || !filter || isFloat(bias) ||
      !llvm::all_equal(filter->zeroPoints))
    return std::nullopt;
  if (filter->axis >= 0 &&
      (isa<BatchMatMulOp>(op) || filter->axis != getFilterChannelAxis(op)))
    return std::nullopt;
  IntegerPlan plan;
  plan.isWide = has16Bits(input);
  // Kernels that take a single scale multiply the two in single precision.
  bool isSingle =
      filter->axis < 0 &&
      (isa<BatchMatMulOp, FullyConnectedOp>(op) || filter->min >= 0);
  for (double filterScale : filter->scales) {
    double product = *scale * filterScale;
    plan.outputs.push_back(
        Multiplier::of((isSingle ? float(product) : product) / output));
  }
  return plan;
}

static std::optional<IntegerPlan> planBinary(Operation *op, double lhs,
                                             double output) {
  std::optional<double> rhs = getScale(op->getOperand(1));
  if (!rhs)
    return std::nullopt;
  IntegerPlan plan;
  if (isa<MulOp, PReluOp>(op)) {
    plan.outputs = {Multiplier::of(float(lhs) * float(*rhs) / float(output))};
    if (isa<PReluOp>(op))
      plan.negative = std::exchange(plan.outputs.front(),
                                    Multiplier::of(float(lhs / output)));
    return plan;
  }
  // Both operands get one scale, after a shift that keeps their precision.
  bool isSquare = isa<SquaredDifferenceOp>(op);
  if (has16Bits(op->getOperand(0)))
    plan.inputShift = isSquare ? 0 : 15;
  else
    plan.inputShift = isSquare ? 7 : 20;
  double common = 2 * std::max(lhs, *rhs);
  plan.inputs = {Multiplier::of(lhs / common), Multiplier::of(*rhs / common)};
  double unit = std::ldexp(common, -plan.inputShift);
  plan.outputs = {Multiplier::of((isSquare ? unit * unit : unit) / output)};
  return plan;
}

std::optional<IntegerPlan> TFL::getIntegerPlan(Operation *op, int64_t count) {
  if (op->getNumResults() != 1 || op->getNumOperands() == 0 ||
      hasCurvedActivation(op))
    return std::nullopt;
  std::optional<double> output = getScale(op->getResult(0));
  if (!output)
    return std::nullopt;
  if (isa<BatchMatMulOp, Conv2DOp, Conv3DOp, DepthwiseConv2DOp,
          FullyConnectedOp, TransposeConvOp>(op))
    return planProduct(op, *output);
  std::optional<double> input = getScale(op->getOperand(0));
  if (!input)
    return std::nullopt;
  if (isa<AddOp, MulOp, PReluOp, SquaredDifferenceOp, SubOp>(op))
    return planBinary(op, *input, *output);

  IntegerPlan plan;
  plan.isIdentity =
      isa<LeakyReluOp, QuantizeOp, Relu0To1Op, Relu1Op, Relu6Op, ReluOp>(op);
  if (!plan.isIdentity && !isa<AbsOp, MeanOp, SumOp>(op))
    return std::nullopt;
  double ratio = *input / *output;
  Multiplier &multiplier = plan.outputs.emplace_back(Multiplier::of(
      isa<MeanOp, QuantizeOp, SumOp>(op) ? ratio : float(ratio)));
  if (auto leaky = dyn_cast<LeakyReluOp>(op)) {
    float alpha = leaky.getAlpha().convertToFloat();
    if (!std::isfinite(alpha) || alpha < 0)
      return std::nullopt;
    plan.negative = Multiplier::of(float(*input) * alpha / float(*output));
  }
  if (isa<MeanOp>(op)) {
    if (count <= 0)
      return std::nullopt;
    // The multiplier also divides by the count, with as many bits as fit.
    int shift =
        std::min({int(llvm::Log2_64(count)), 32, 31 + multiplier.exponent});
    multiplier = {int32_t((int64_t(multiplier.mantissa) << shift) / count),
                  multiplier.exponent - shift};
  }
  return plan;
}

FailureOr<Tensor> TFL::quantize(OptionalLoc loc, const Tensor &real,
                                Type type) {
  std::optional<Levels> levels = getLevels(type);
  std::optional<DType> storage = getDType(type);
  if (!levels || !storage)
    return emitOptionalError(loc, "cannot quantize to ", type);
  return roundToLevels(loc, real, *levels, *storage, /*isSingle=*/true);
}

FailureOr<Tensor> TFL::dequantize(OptionalLoc loc, const Tensor &stored,
                                  Type type) {
  std::optional<Levels> levels = getLevels(type);
  if (!levels)
    return emitOptionalError(loc, "cannot dequantize ", type);
  return getLevelValues(loc, stored, *levels);
}

std::optional<Tensor> TFL::getStoredValues(QConstOp op) {
  std::optional<Tensor> values = getTensor(op.getValue());
  std::optional<DType> storage = getDType(op.getType());
  if (!values || !storage)
    return std::nullopt;
  return convert(std::nullopt, *values, *storage);
}

//===- Parameters.cpp - Scales and zero points ----------------------------===//

#include "dialects/tfl/quantization/Parameters.h"
#include "dialects/interfaces/Patterns.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "utils/tensor/Levels.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;
using quant::QuantizedType;

Parameters Parameters::of(QuantizedType type) {
  Parameters result{type.getStorageTypeIntegralWidth(), type.isSigned(),
                    type.getStorageTypeMin(), type.getStorageTypeMax(), -1};
  if (auto perAxis = dyn_cast<quant::UniformQuantizedPerAxisType>(type)) {
    result.axis = perAxis.getQuantizedDimension();
    result.scales.assign(perAxis.getScales());
    result.zeroPoints.assign(perAxis.getZeroPoints());
  } else {
    auto uniform = cast<quant::UniformQuantizedType>(type);
    result.scales = {uniform.getScale()};
    result.zeroPoints = {uniform.getZeroPoint()};
  }
  return result;
}

Parameters Parameters::fromScales(ArrayRef<double> scales, Storage storage,
                                  int axis) {
  return {storage.bits,
          storage.isSigned,
          storage.getMin(),
          storage.getMax(),
          axis,
          SmallVector<double, 1>(scales),
          SmallVector<int64_t, 1>(scales.size(), 0)};
}

Parameters Parameters::fromRanges(ArrayRef<Range> ranges, Storage storage,
                                  int axis, bool usesFloatScales) {
  Parameters result = fromScales({}, storage, axis);
  double first = result.min, last = result.max;
  for (auto [min, max] : ranges) {
    double scale = (max - min) / (last - first);
    // The bound with the smaller terms gives the smaller rounding error.
    double zero = std::abs(first) + std::abs(min / scale) <
                          std::abs(last) + std::abs(max / scale)
                      ? first - min / scale
                      : last - max / scale;
    if (usesFloatScales) {
      float single = (float(max) - float(min)) / float(last - first);
      scale = single;
      zero = float(first) - float(min) / single;
    }
    result.scales.push_back(scale);
    result.zeroPoints.push_back(std::round(std::clamp(zero, first, last)));
  }
  return result;
}

QuantizedType Parameters::getType(MLIRContext *context) const {
  unsigned flags = isSigned ? quant::QuantizationFlags::Signed : 0;
  Type storage = IntegerType::get(context, bits);
  Type real = Float32Type::get(context);
  if (axis < 0)
    return quant::UniformQuantizedType::get(flags, storage, real, scales[0],
                                            zeroPoints[0], min, max);
  return quant::UniformQuantizedPerAxisType::get(flags, storage, real, scales,
                                                 zeroPoints, axis, min, max);
}

Parameters Parameters::withSign(bool newIsSigned) const {
  Parameters result = *this;
  int64_t shift = (isSigned - newIsSigned) * (int64_t(1) << (bits - 1));
  result.isSigned = newIsSigned;
  result.min += shift;
  result.max += shift;
  for (int64_t &zero : result.zeroPoints)
    zero += shift;
  return result;
}

/// Calls `visit` with the channel and the offset of each run of `values` that
/// lies within one slice along `axis`.
static void
forEachRun(const Tensor &values, int axis,
           function_ref<void(int64_t, int64_t, ArrayRef<float>)> visit) {
  ArrayRef<float> all = values.getValues<float>();
  int64_t channels = axis < 0 ? 1 : values.getDim(axis);
  int64_t length = multiplyDims(values.getDims().drop_front(axis + 1));
  for (int64_t run = 0; run * length < values.getNumElements(); ++run)
    visit(run % channels, run * length, all.slice(run * length, length));
}

SmallVector<Range> TFL::getRanges(const Tensor &weights, int axis) {
  SmallVector<Range> ranges(axis < 0 ? 1 : weights.getDim(axis));
  forEachRun(weights, axis, [&](int64_t channel, int64_t, ArrayRef<float> run) {
    auto [min, max] = kernels::getExtremes(run);
    ranges[channel].min = std::min<double>(ranges[channel].min, min);
    ranges[channel].max = std::max<double>(ranges[channel].max, max);
  });
  return ranges;
}

QuantizedType TFL::getWeightType(MLIRContext *context, const Tensor &weights,
                                 Storage storage, bool isSymmetric, int axis) {
  // A scale must not be zero.
  constexpr double minWidth = 1e-6;
  SmallVector<Range> ranges = getRanges(weights, axis);
  for (Range &range : ranges) {
    if (isSymmetric)
      range = range.getSymmetric();
    if (range.max - range.min <= minWidth)
      range = {std::min(range.min, -minWidth / 2),
               std::max(range.max, minWidth / 2)};
  }
  return Parameters::fromRanges(ranges, storage, axis).getType(context);
}

QuantizedType TFL::getBiasType(QuantizedType input, QuantizedType weights,
                               Value bias) {
  Parameters left = Parameters::of(input), right = Parameters::of(weights);
  if (left.scales.size() < right.scales.size() || left.axis < right.axis)
    std::swap(left, right);
  if (right.scales.size() != 1 && right.scales.size() != left.scales.size())
    return nullptr;
  for (auto [index, scale] : llvm::enumerate(left.scales))
    scale *= right.scales[index % right.scales.size()];
  int axis = std::max<int64_t>(Shape::of(bias).getRank() - 1, 0);
  return Parameters::fromScales(left.scales, {32},
                                left.scales.size() == 1 ? -1 : axis)
      .getType(input.getContext());
}

ElementsAttr TFL::quantizeConstant(MLIRContext *context, const Tensor &values,
                                   const Parameters &parameters,
                                   bool usesFloatScales) {
  int axis = parameters.axis;
  if (axis >= values.getRank() ||
      (axis >= 0 && values.getDim(axis) != int64_t(parameters.scales.size())))
    return nullptr;
  unsigned width = std::max(8U, llvm::bit_ceil(parameters.bits));
  Tensor stored = Tensor::allocate(*getDType(IntegerType::get(context, width)),
                                   values.getDims());
  forEachRun(values, axis,
             [&](int64_t channel, int64_t offset, ArrayRef<float> run) {
               kernels::roundToLevels(
                   run,
                   {parameters.scales[channel], parameters.zeroPoints[channel],
                    parameters.min, parameters.max, usesFloatScales},
                   stored.getMutableBytes() + offset * width / 8, width / 8);
             });
  if (width == parameters.bits)
    return getAttribute(stored, context);
  return getDenseAttribute(stored, context)
      .mapValues(IntegerType::get(context, parameters.bits),
                 function_ref<APInt(const APInt &)>([&](const APInt &level) {
                   return level.trunc(parameters.bits);
                 }));
}

QuantizedType TFL::getQuantizedType(Value value) {
  Type type = getElementTypeOrSelf(value);
  return isa<quant::UniformQuantizedType, quant::UniformQuantizedPerAxisType>(
             type)
             ? cast<QuantizedType>(type)
             : nullptr;
}

bool TFL::isReal(Value value) {
  return isa<TensorType>(value.getType()) &&
         getElementTypeOrSelf(value).isF32();
}

std::optional<Tensor> TFL::getRealConstant(Value value) {
  std::optional<Tensor> tensor =
      isReal(value) ? getConstant(value) : std::nullopt;
  if (!tensor || !tensor->getNumElements())
    return std::nullopt;
  auto [min, max] = kernels::getExtremes(tensor->getValues<float>());
  return std::isfinite(min) && std::isfinite(max) ? tensor : std::nullopt;
}

static constexpr StringLiteral kVolatile = "volatile";

bool TFL::isVolatile(Operation *op) { return op->hasAttr(kVolatile); }

QuantizeOp TFL::createQuantize(OpBuilder &builder, Value value,
                               QuantizedType type, bool isVolatile) {
  TensorType quantized = Shape::of(value).toType(type);
  auto op =
      QuantizeOp::create(builder, value.getLoc(), quantized, value, quantized);
  if (isVolatile)
    op->setAttr(kVolatile, builder.getUnitAttr());
  return op;
}

Value TFL::createPair(OpBuilder &builder, Value value, QuantizedType type,
                      bool isVolatile) {
  return DequantizeOp::create(builder, value.getLoc(), value.getType(),
                              createQuantize(builder, value, type, isVolatile));
}

Value TFL::insertPair(Value value, QuantizedType type, bool isVolatile) {
  OpBuilder builder(value.getContext());
  builder.setInsertionPointAfterValue(value);
  Value result = createPair(builder, value, type, isVolatile);
  value.replaceAllUsesExcept(
      result, result.getDefiningOp()->getOperand(0).getDefiningOp());
  return result;
}

QuantizedType TFL::getGivenType(Value value) {
  if (auto dequantize = value.getDefiningOp<DequantizeOp>())
    return getQuantizedType(dequantize.getInput());
  if (value.hasOneUse())
    if (auto quantize = dyn_cast<QuantizeOp>(*value.user_begin()))
      return getQuantizedType(quantize);
  return nullptr;
}

LogicalResult TFL::gatherConstants(Operation *function) {
  function->walk([](ConstOp op) {
    if (!arith::ConstantOp::isBuildableWith(op.getValue(), op.getType()))
      return;
    auto builder = OpBuilder::atBlockBegin(op->getBlock());
    op.replaceAllUsesWith(
        arith::ConstantOp::create(builder, op.getLoc(), op.getValue())
            .getResult());
    op.erase();
  });
  // Folding would turn a quantized constant back into floats.
  return applyPatterns(function, {},
                       getDefaultRewriteConfig().enableFolding(false));
}

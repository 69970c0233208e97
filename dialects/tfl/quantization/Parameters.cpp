//===- Parameters.cpp - Scales and zero points ----------------------------===//

#include "dialects/tfl/quantization/Parameters.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;
using quant::QuantizedType;

Parameters Parameters::of(QuantizedType type) {
  return {*getLevels(type), type.getStorageTypeIntegralWidth(),
          type.isSigned()};
}

Parameters Parameters::fromScales(ArrayRef<double> scales, Storage storage,
                                  int axis) {
  return {{SmallVector<double, 1>(scales),
           SmallVector<int64_t, 1>(scales.size(), 0), axis, storage.getMin(),
           storage.getMax()},
          storage.bits,
          storage.isSigned};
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

SmallVector<Range> TFL::getRanges(const Tensor &weights, int axis) {
  SmallVector<Range> ranges;
  for (auto [min, max] : kernels::getExtremes(weights, axis))
    ranges.push_back({min, max});
  return ranges;
}

QuantizedType TFL::getWeightType(MLIRContext *context, const Tensor &weights,
                                 Storage storage, bool isSymmetric, int axis,
                                 bool searchesScales) {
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
  Parameters result = Parameters::fromRanges(ranges, storage, axis);
  if (isSymmetric && searchesScales)
    kernels::searchScales(weights, result);
  return result.getType(context);
}

SmallVector<Range> TFL::getRecordedRanges(ElementsAttr bounds) {
  SmallVector<Range> ranges;
  for (auto [index, bound] : llvm::enumerate(bounds.getValues<APFloat>()))
    (index % 2 ? ranges.back().max : ranges.emplace_back().min) =
        bound.convertToDouble();
  return ranges;
}

QuantizedType TFL::getActivationType(MLIRContext *context,
                                     SmallVector<Range> ranges, Storage storage,
                                     int axis, bool usesFloatScales) {
  // A scale must not be zero.
  constexpr double margin = 1e-6;
  SmallVector<double> scales;
  for (Range &range : ranges) {
    range = {std::min(range.min, 0.0), std::max(range.max, 0.0)};
    if (range.max - range.min < margin)
      range = {range.min - margin, range.max + margin};
    scales.push_back(range.getMagnitude() / storage.getMax());
  }
  // The 16-bit kernels take no zero point.
  return (storage.bits == 16 && storage.isSigned
              ? Parameters::fromScales(scales, storage, axis)
              : Parameters::fromRanges(ranges, storage, axis, usesFloatScales))
      .getType(context);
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
  return Parameters::fromScales(left.scales, Storage::getSigned(32),
                                left.scales.size() == 1 ? -1 : axis)
      .getType(input.getContext());
}

ElementsAttr TFL::quantizeConstant(MLIRContext *context, const Tensor &values,
                                   const Parameters &parameters,
                                   bool usesFloatScales) {
  unsigned width = std::max(8U, llvm::bit_ceil(parameters.bits));
  FailureOr<Tensor> stored = kernels::roundToLevels(
      std::nullopt, values, parameters,
      *getDType(IntegerType::get(context, width)), usesFloatScales);
  if (failed(stored))
    return nullptr;
  if (width == parameters.bits)
    return getAttribute(*stored, context);
  return getDenseAttribute(*stored, context)
      .mapValues(IntegerType::get(context, parameters.bits),
                 function_ref<APInt(const APInt &)>([&](const APInt &level) {
                   return level.trunc(parameters.bits);
                 }));
}

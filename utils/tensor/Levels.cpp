//===- Levels.cpp - Loops for choosing and applying scales ----------------===//

#include "utils/tensor/Levels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;

std::pair<float, float> kernels::getExtremes(ArrayRef<float> values) {
  // Separate lanes let the loop be vectorized without reordering it.
  constexpr size_t lanes = 16;
  std::array<float, lanes> mins, maxes, poison = {};
  mins.fill(values.front());
  maxes.fill(values.front());
  auto add = [&](size_t lane, float value) {
    mins[lane] = mins[lane] < value ? mins[lane] : value;
    maxes[lane] = maxes[lane] > value ? maxes[lane] : value;
    poison[lane] += value * 0;
  };
  for (; values.size() >= lanes; values = values.drop_front(lanes))
    for (size_t lane = 0; lane < lanes; ++lane)
      add(lane, values.data()[lane]);
  float min = *llvm::min_element(mins), max = *llvm::max_element(maxes);
  float total = std::accumulate(poison.begin(), poison.end(), 0.F);
  for (float value : values) {
    min = std::min(min, value);
    max = std::max(max, value);
    total += value * 0;
  }
  return {total == 0 ? min : total, max};
}

bool kernels::isFinite(const Tensor &values) {
  return !values.getNumElements() ||
         std::isfinite(getExtremes(values.getValues<float>()).first);
}

/// Calls `visit` with the channel, the offset and the length of each run of
/// elements of `x` that lies within one slice along `axis`.
template <typename Fn>
static void forEachRun(const Tensor &x, int64_t axis, Fn visit) {
  int64_t channels = axis < 0 ? 1 : x.getDim(axis);
  int64_t length = multiplyDims(x.getDims().drop_front(axis + 1));
  for (int64_t offset = 0; offset < x.getNumElements();)
    for (int64_t channel = 0; channel < channels; ++channel, offset += length)
      visit(channel, offset, length);
}

SmallVector<std::pair<float, float>> kernels::getExtremes(const Tensor &values,
                                                          int64_t axis) {
  SmallVector<std::pair<float, float>> all(axis < 0 ? 1 : values.getDim(axis));
  const auto *data = values.getData<float>();
  forEachRun(values, axis, [&](int64_t channel, int64_t offset, int64_t size) {
    auto [min, max] = size == 1 ? std::pair(data[offset], data[offset])
                                : getExtremes(ArrayRef(data + offset, size));
    all[channel] = {std::min(all[channel].first, min),
                    std::max(all[channel].second, max)};
  });
  return all;
}

/// The axis of `x` along which `levels` differ, or -1.
static FailureOr<int64_t> getAxis(OptionalLoc loc, const Tensor &x,
                                  const Levels &levels) {
  int64_t count = levels.scales.size();
  if (count == 1)
    return -1;
  if (levels.axis < 0 || levels.axis >= x.getRank() ||
      x.getDim(levels.axis) != count)
    return emitOptionalError(loc, "there are ", count, " scales for axis ",
                             levels.axis, " of a ", x.getTypeName());
  return levels.axis;
}

/// `Wide` holds every level.
template <typename T, typename Wide, bool IsSingle>
static void roundTo(const Tensor &values, const Levels &levels, int64_t axis,
                    Tensor &stored) {
  const auto *in = values.getData<float>();
  T *__restrict out = stored.getMutableData<T>();
  double min = levels.min, max = levels.max;
  forEachRun(values, axis, [&](int64_t channel, int64_t offset, int64_t size) {
    double scale = levels.scales[channel], zero = levels.zeroPoints[channel];
    for (int64_t index = offset; index < offset + size; ++index) {
      double steps =
          IsSingle ? std::round(in[index] / float(scale)) : in[index] / scale;
      double level = (std::isnan(steps) ? 0 : steps) + zero;
      level = std::min(std::max(level, min), max);
      out[index] = T(Wide(level + std::copysign(0.5, level)));
    }
  });
}

template <bool IsSingle>
static auto getRoundingLoop(size_t size) {
  return size == 1   ? roundTo<int8_t, int32_t, IsSingle>
         : size == 2 ? roundTo<int16_t, int32_t, IsSingle>
         : size == 4 ? roundTo<int32_t, int64_t, IsSingle>
                     : roundTo<int64_t, int64_t, IsSingle>;
}

MaybeTensor kernels::roundToLevels(OptionalLoc loc, const Tensor &values,
                                   const Levels &levels, DType storage,
                                   bool isSingle) {
  FailureOr<int64_t> axis = getAxis(loc, values, levels);
  MaybeTensor real = convert(loc, values, DType::F32);
  MaybeTensor stored = Tensor::allocate(loc, storage, values.getShape());
  if (failed(axis) || failed(real) || failed(stored))
    return failure();
  size_t size = getElementSize(storage);
  (isSingle ? getRoundingLoop<true>(size)
            : getRoundingLoop<false>(size))(*real, levels, *axis, *stored);
  return stored;
}

MaybeTensor kernels::getLevelValues(OptionalLoc loc, const Tensor &stored,
                                    const Levels &levels) {
  FailureOr<int64_t> axis = getAxis(loc, stored, levels);
  if (failed(axis))
    return failure();
  Dims dims(*axis < 0 ? 0 : stored.getRank() - *axis, 1);
  if (!dims.empty())
    dims.front() = levels.scales.size();
  DType wide = getElementSize(stored.getDType()) < 4 ? DType::I32 : DType::I64;
  MaybeTensor steps =
      apply(loc, Binary::Sub, convert(loc, stored, wide),
            convert(loc, Tensor::get<int64_t>(dims, levels.zeroPoints), wide));
  return apply(
      loc, Binary::Mul, convert(loc, steps, DType::F32),
      convert(loc, Tensor::get<double>(dims, levels.scales), DType::F32));
}

void kernels::searchScales(const Tensor &values, Levels &levels) {
  // Over more values, the errors of all candidates are about equal.
  constexpr int64_t maxValues = 128;
  constexpr size_t count = 32;
  int64_t channels = levels.scales.size();
  if (values.getNumElements() > maxValues * channels)
    return;
  // Each candidate moves the greatest value down by half a level.
  std::array<float, count> factors;
  for (size_t index = 0; index < count; ++index)
    factors[index] = 1 - 0.5 * index / std::max<int64_t>(levels.max, count);
  SmallVector<std::array<float, count>, 1> errors(channels);
  const auto *data = values.getData<float>();
  auto addErrors = [&](int64_t channel, int64_t offset, int64_t size) {
    for (float value : ArrayRef(data + offset, size)) {
      float finest = std::abs(value / levels.scales[channel]);
      for (size_t index = 0; index < count; ++index) {
        float steps = finest * factors[index];
        float error = (steps - float(int32_t(steps + 0.5F))) / factors[index];
        errors[channel][index] += error * error;
      }
    }
  };
  forEachRun(values, levels.axis, addErrors);
  for (auto [scale, each] : llvm::zip_equal(levels.scales, errors))
    scale /= factors[llvm::min_element(each) - each.begin()];
}

void kernels::countInBins(ArrayRef<float> values, float start, float width,
                          uint64_t weight, MutableArrayRef<uint64_t> bins) {
  // Bins are found a block at a time, so that this part is vectorized.
  constexpr size_t blockSize = 256;
  float density = 1 / width, last = bins.size() - 1;
  int32_t indices[blockSize];
  while (!values.empty()) {
    ArrayRef<float> block = values.take_front(blockSize);
    values = values.drop_front(block.size());
    for (size_t index = 0; index < block.size(); ++index)
      indices[index] = std::clamp((block[index] - start) * density, 0.F, last);
    // Half of what a ReLU gives is zero, which must not wait on one counter.
    size_t count = 0;
    for (size_t index = 0; index < block.size(); ++index) {
      indices[count] = indices[index];
      count += block[index] != 0;
    }
    for (size_t index = 0; index < count; ++index)
      bins[indices[index]] += weight;
  }
}

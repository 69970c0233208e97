//===- Levels.cpp - Loops for choosing and applying scales ----------------===//

#include "utils/tensor/Levels.h"

using namespace mlir;
using namespace mlir::sluice;

#include <algorithm>
#include <bit>
#include <cmath>

/// Maps the bits of floats to integers of the same order, and back. A loop over
/// integers is vectorized, and one over floats is not.
static int32_t toggleOrder(int32_t bits) {
  return bits ^ (bits >> 31 & INT32_MAX);
}

std::pair<float, float> kernels::getExtremes(ArrayRef<float> values) {
  int32_t min = INT32_MAX, max = INT32_MIN;
  for (float value : values) {
    int32_t key = toggleOrder(std::bit_cast<int32_t>(value));
    min = std::min(min, key);
    max = std::max(max, key);
  }
  return {std::bit_cast<float>(toggleOrder(min)),
          std::bit_cast<float>(toggleOrder(max))};
}

template <typename T>
static void roundTo(ArrayRef<float> values, const kernels::Levels &levels,
                    char *stored) {
  double min = levels.min, max = levels.max, zero = levels.zeroPoint;
  auto *next = reinterpret_cast<T *>(stored);
  for (float value : values) {
    double steps = levels.isSingle ? std::round(value / float(levels.scale))
                                   : value / levels.scale;
    double level = std::clamp(steps + zero, min, max);
    *next++ = T(int64_t(level + std::copysign(0.5, level)));
  }
}

void kernels::roundToLevels(ArrayRef<float> values, const Levels &levels,
                            char *stored, size_t size) {
  auto round = size == 1   ? roundTo<int8_t>
               : size == 2 ? roundTo<int16_t>
               : size == 4 ? roundTo<int32_t>
                           : roundTo<int64_t>;
  round(values, levels, stored);
}

void kernels::countInBins(ArrayRef<float> values, float start, float width,
                          MutableArrayRef<uint64_t> bins) {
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
      ++bins[indices[index]];
  }
}

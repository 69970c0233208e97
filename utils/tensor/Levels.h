//===- Levels.h - Loops for choosing and applying scales --------*- C++ -*-===//

#ifndef SLUICE_UTILS_TENSOR_LEVELS_H
#define SLUICE_UTILS_TENSOR_LEVELS_H

#include "utils/tensor/Elementwise.h"

namespace mlir::sluice::kernels {

/// The least and the greatest of `values`, which are not empty. The least is
/// NaN if a value is not finite.
std::pair<float, float> getExtremes(ArrayRef<float> values);

/// Whether all of the F32 `values` are.
bool isFinite(const Tensor &values);

/// The extremes for each slice of the F32 `values` along `axis`, with zero
/// counted as a value. A negative axis gives one slice.
SmallVector<std::pair<float, float>> getExtremes(const Tensor &values,
                                                 int64_t axis);

/// The integers from `min` to `max`, of which q means (q - zeroPoint) * scale.
struct Levels {
  /// One of each, or one for each index of `axis`.
  SmallVector<double, 1> scales;
  SmallVector<int64_t, 1> zeroPoints;
  int axis = -1;
  int64_t min = 0, max = 0;
};

/// The level that is nearest to each value, as integers of `storage`. Halves go
/// away from zero, and NaN becomes the zero point. If `isSingle`, the quotient
/// is rounded in single precision before the zero point is added, as kernels
/// do.
MaybeTensor roundToLevels(OptionalLoc loc, const Tensor &values,
                          const Levels &levels, DType storage, bool isSingle);

/// What the integers `stored` mean, as F32.
MaybeTensor getLevelValues(OptionalLoc loc, const Tensor &stored,
                           const Levels &levels);

/// Where a scale of `levels` serves few of the F32 `values`, a slightly coarser
/// one can happen to lie nearer to them. This takes the best of some. The zero
/// points must be 0.
void searchScales(const Tensor &values, Levels &levels);

/// Adds `weight` for each of `values` to `bins`, which are `width` wide from
/// `start` on. Zeros are left out.
void countInBins(ArrayRef<float> values, float start, float width,
                 uint64_t weight, MutableArrayRef<uint64_t> bins);

} // namespace mlir::sluice::kernels

#endif // SLUICE_UTILS_TENSOR_LEVELS_H

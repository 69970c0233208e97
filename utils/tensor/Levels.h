//===- Levels.h - Loops for choosing and applying scales --------*- C++ -*-===//

#ifndef SLUICE_UTILS_TENSOR_LEVELS_H
#define SLUICE_UTILS_TENSOR_LEVELS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"

namespace mlir::sluice::kernels {

/// The least and the greatest of `values`, which are not empty. One of the two
/// is NaN if a value is.
std::pair<float, float> getExtremes(ArrayRef<float> values);

/// The integers from `min` to `max`, of which q means (q - zeroPoint) * scale.
struct Levels {
  double scale;
  int64_t zeroPoint, min, max;
  /// Whether to divide in single precision.
  bool isSingle = false;
};

/// Stores the level that is nearest to each value, in `size` bytes each.
void roundToLevels(ArrayRef<float> values, const Levels &levels, char *stored,
                   size_t size);

/// Counts each of `values` in `bins`, which are `width` wide from `start` on.
/// Zeros are left out.
void countInBins(ArrayRef<float> values, float start, float width,
                 MutableArrayRef<uint64_t> bins);

} // namespace mlir::sluice::kernels

#endif // SLUICE_UTILS_TENSOR_LEVELS_H

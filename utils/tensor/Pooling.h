//===- Pooling.h - Kernels over moving windows ------------------*- C++ -*-===//

#ifndef SLUICE_UTILS_TENSOR_POOLING_H
#define SLUICE_UTILS_TENSOR_POOLING_H

#include "utils/shape/Windows.h"
#include "utils/tensor/Elementwise.h"

namespace mlir::sluice::kernels {

/// Finds the input elements under each position of a window. Positions, and the
/// places of the input and of the window, are numbered in row-major order.
class WindowWalker {
public:
  /// Fails if the window is unreasonably large.
  static FailureOr<WindowWalker> get(OptionalLoc loc, ArrayRef<int64_t> sizes,
                                     const PlacedWindow &window);

  int64_t getNumPositions() const { return multiplyDims(window.outputSizes); }
  int64_t getWindowSize() const { return places.size(); }
  int64_t getInputSize() const { return multiplyDims(sizes); }

  /// The input place under each element of the window, or -1 for padding. Valid
  /// until the next call.
  ArrayRef<int64_t> getPlaces(int64_t position);

private:
  WindowWalker() = default;

  Dims sizes;
  PlacedWindow window;
  Dims places;
};

/// Reduces each window of `x` by `op`, from `initial`. Padding takes no part.
/// `window` has an entry for every dimension of `x`, here and below.
MaybeTensor reduceWindow(OptionalLoc loc, Binary op, const Tensor &x,
                         const Tensor &initial, const Window &window);

MaybeTensor maxPool(OptionalLoc loc, const Tensor &x, const Window &window);

/// Padding does not count towards the divisor.
MaybeTensor averagePool(OptionalLoc loc, const Tensor &x, const Window &window);

} // namespace mlir::sluice::kernels

#endif // SLUICE_UTILS_TENSOR_POOLING_H

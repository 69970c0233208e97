//===- Strided.h - Strided views of tensors ---------------------*- C++ -*-===//
//
// What kernels that move data are made of. Nothing here checks its bounds.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_UTILS_TENSOR_STRIDED_H
#define SLUICE_UTILS_TENSOR_STRIDED_H

#include "utils/tensor/Tensor.h"

namespace mlir::sluice::kernels {

/// Some elements of a tensor. Offsets and strides count elements.
struct View {
  Dims dims;
  Dims strides;
  int64_t offset = 0;

  /// All of a tensor with these dimensions.
  static View of(ArrayRef<int64_t> dims);

  /// Keeps `size` indices of `axis`: start, start + step, ...
  View &slice(int64_t axis, int64_t start, int64_t size, int64_t step = 1);
  /// Makes dimension i the former dimension `permutation[i]`.
  View &permute(ArrayRef<int64_t> permutation);
  View &broadcast(ArrayRef<int64_t> newDims);
};

/// Drops the dimensions of size 1, and joins those that are adjacent in all
/// `views`, which have equal dimensions. At least one dimension is left.
void simplifyViews(ArrayRef<View *> views);

/// Calls `visit` with the offset in each view of each innermost row.
void forEachRow(ArrayRef<const View *> views,
                function_ref<void(const int64_t *offsets)> visit);

/// Calls `work` on parts of `views`, which have equal dimensions. If those hold
/// many elements, the parts are shared among the cores.
void forEachPart(ArrayRef<View> views,
                 function_ref<void(MutableArrayRef<View>)> work);

/// Copies `from` of `source` to `to` of `target`, which is not yet shared.
void copyView(Tensor &target, View to, const Tensor &source, View from);

/// The elements that `view` selects. Shares them if it selects all in order.
FailureOr<Tensor> readView(OptionalLoc loc, const Tensor &source, View view);

/// A copy of `source` that may be written to.
FailureOr<Tensor> clone(OptionalLoc loc, const Tensor &source);

/// Writes `count` copies of the `size` bytes at `element`.
void fillElements(char *target, const char *element, size_t size,
                  int64_t count);

} // namespace mlir::sluice::kernels

#endif // SLUICE_UTILS_TENSOR_STRIDED_H

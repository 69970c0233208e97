//===- Indexing.h - Kernels that take or make indices -----------*- C++ -*-===//
//
// An index that is out of range is an error, unless a kernel says otherwise.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_UTILS_TENSOR_INDEXING_H
#define SLUICE_UTILS_TENSOR_INDEXING_H

#include "utils/tensor/Elementwise.h"

namespace mlir::sluice::kernels {

MaybeTensor gather(OptionalLoc loc, const Tensor &params, const Tensor &indices,
                   int64_t axis, int64_t batchDims = 0);

MaybeTensor gatherNd(OptionalLoc loc, const Tensor &params,
                     const Tensor &indices);

/// `target` with `updates` written at `indices` in order, or combined with what
/// is there by `combiner`.
MaybeTensor scatterNd(OptionalLoc loc, const Tensor &target,
                      const Tensor &indices, const Tensor &updates,
                      std::optional<Binary> combiner = std::nullopt);

/// Reduces the slices of `data` that have the same id, each from `initial`.
/// Those with a negative id are dropped.
MaybeTensor reduceSegments(OptionalLoc loc, Binary op, const Tensor &data,
                           const Tensor &segmentIds, int64_t numSegments,
                           const Tensor &initial);

/// An index that is out of range gives `off` throughout.
MaybeTensor oneHot(OptionalLoc loc, const Tensor &indices, int64_t depth,
                   int64_t axis, const Tensor &on, const Tensor &off);

/// The coordinates of the elements that are not zero, as a matrix of I64.
MaybeTensor where(OptionalLoc loc, const Tensor &x);

/// The distinct elements of a vector in order of appearance, and for each
/// element its place among them, as I64.
FailureOr<SmallVector<Tensor>> unique(OptionalLoc loc, const Tensor &x);

/// Each element's index along `axis`.
MaybeTensor iota(OptionalLoc loc, DType dtype, ArrayRef<int64_t> dims,
                 int64_t axis);

MaybeTensor range(OptionalLoc loc, const Tensor &start, const Tensor &limit,
                  const Tensor &delta);

} // namespace mlir::sluice::kernels

#endif // SLUICE_UTILS_TENSOR_INDEXING_H

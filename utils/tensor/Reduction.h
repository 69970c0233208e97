//===- Reduction.h - Reductions, scans and sorting --------------*- C++ -*-===//

#ifndef SLUICE_UTILS_TENSOR_REDUCTION_H
#define SLUICE_UTILS_TENSOR_REDUCTION_H

#include "utils/tensor/Elementwise.h"

namespace mlir::sluice::kernels {

/// The value that `op` leaves others unchanged with. `op` is Add, Mul, Max,
/// Min, And, Or or Xor, here and below.
Tensor getIdentity(Binary op, DType dtype);

/// Sums are pairwise, and in single precision for the 16-bit floats.
MaybeTensor reduce(OptionalLoc loc, Binary op, const MaybeTensor &x,
                   ArrayRef<int64_t> axes, bool keepDims);

/// A mean of integers truncates.
MaybeTensor mean(OptionalLoc loc, const MaybeTensor &x, ArrayRef<int64_t> axes,
                 bool keepDims);

/// A running reduction along `axis`, which leaves out the element itself if
/// `exclusive`.
MaybeTensor scan(OptionalLoc loc, Binary op, const Tensor &x, int64_t axis,
                 bool exclusive, bool reverse);

/// The first index along `axis` of the extreme, as I64. NaN never wins.
MaybeTensor argMax(OptionalLoc loc, const Tensor &x, int64_t axis);
MaybeTensor argMin(OptionalLoc loc, const Tensor &x, int64_t axis);

/// The `k` largest of each row in descending order, and their indices as I64.
/// Of equal elements the first comes first. NaN counts as the largest.
FailureOr<SmallVector<Tensor>> topK(OptionalLoc loc, const Tensor &x,
                                    int64_t k);

/// Where each element of a row of the matrix `values` belongs in that row of
/// the matrix `sorted`, as I64: before the elements that equal it, or after
/// them.
MaybeTensor searchSorted(OptionalLoc loc, const Tensor &sorted,
                         const Tensor &values, bool isAfterEqual);

} // namespace mlir::sluice::kernels

#endif // SLUICE_UTILS_TENSOR_REDUCTION_H

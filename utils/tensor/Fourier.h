//===- Fourier.h - Discrete Fourier transforms ------------------*- C++ -*-===//
//
// These work on the innermost dimensions, and compute in double precision.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_UTILS_TENSOR_FOURIER_H
#define SLUICE_UTILS_TENSOR_FOURIER_H

#include "utils/tensor/Elementwise.h"

namespace mlir::sluice::kernels {

/// Of complex numbers, over `rank` dimensions. The inverse divides by the size.
MaybeTensor fourierTransform(OptionalLoc loc, const Tensor &x, int64_t rank,
                             bool isInverse);

/// Of real numbers, cut or padded to `lengths`. Gives C128, and only the half
/// of the last dimension that is not redundant.
MaybeTensor realFourierTransform(OptionalLoc loc, const Tensor &x,
                                 ArrayRef<int64_t> lengths);

/// The inverse of that, as F64.
MaybeTensor inverseRealFourierTransform(OptionalLoc loc, const Tensor &x,
                                        ArrayRef<int64_t> lengths);

} // namespace mlir::sluice::kernels

#endif // SLUICE_UTILS_TENSOR_FOURIER_H

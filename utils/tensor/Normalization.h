//===- Normalization.h - Kernels that rescale values ------------*- C++ -*-===//
//
// These compute in single precision for the 16-bit floats.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_UTILS_TENSOR_NORMALIZATION_H
#define SLUICE_UTILS_TENSOR_NORMALIZATION_H

#include "utils/tensor/Elementwise.h"

namespace mlir::sluice::kernels {

/// Along the last axis.
MaybeTensor softmax(OptionalLoc loc, const MaybeTensor &x);
MaybeTensor logSoftmax(OptionalLoc loc, const MaybeTensor &x);

MaybeTensor leakyRelu(OptionalLoc loc, const MaybeTensor &x, double alpha);

/// `vector`, which has an element for each index of `axis` of `x`, in a shape
/// that broadcasts along that axis.
MaybeTensor alignWithAxis(OptionalLoc loc, const MaybeTensor &vector,
                          const Tensor &x, int64_t axis);

/// (x - mean) * scale / sqrt(variance + epsilon) + offset, where the four are
/// vectors along `axis` and may be wider than `x`.
MaybeTensor batchNorm(OptionalLoc loc, const Tensor &x, const Tensor &scale,
                      const Tensor &offset, const Tensor &mean,
                      const Tensor &variance, double epsilon, int64_t axis);

/// x / (bias + alpha * s)^beta, where s is the sum of the squares within
/// `radius` along the last axis.
MaybeTensor localResponseNorm(OptionalLoc loc, const Tensor &x, int64_t radius,
                              double bias, double alpha, double beta);

/// Rounds `x` to the levels of `numBits` bits between `min` and `max`, which
/// broadcast, and are first moved so that zero is a level.
MaybeTensor fakeQuantize(OptionalLoc loc, const Tensor &x, const Tensor &min,
                         const Tensor &max, int64_t numBits, bool narrowRange);

/// The unsigned level that fakeQuantize gives to zero. A symmetric range puts
/// it on a tie, which the rounding errors of the bounds' own type decide.
MaybeTensor getFakeQuantZeroPoint(OptionalLoc loc, const Tensor &min,
                                  const Tensor &max, int64_t numBits,
                                  bool narrowRange);

} // namespace mlir::sluice::kernels

#endif // SLUICE_UTILS_TENSOR_NORMALIZATION_H

//===- Convolution.h - Convolution kernels ----------------------*- C++ -*-===//
//
// Their arguments are those of the shape rules in utils/shape/Windows.h.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_UTILS_TENSOR_CONVOLUTION_H
#define SLUICE_UTILS_TENSOR_CONVOLUTION_H

#include "utils/shape/Windows.h"
#include "utils/tensor/Elementwise.h"

namespace mlir::sluice::kernels {

MaybeTensor convolve(OptionalLoc loc, const Tensor &input, const Tensor &filter,
                     const Convolution &conv);

MaybeTensor convolveDepthwise(OptionalLoc loc, const Tensor &input,
                              const Tensor &filter, const Convolution &conv);

/// The gradient of `conv` for its input, given that for its `output`.
MaybeTensor convolveTransposed(OptionalLoc loc, ArrayRef<int64_t> inputSizes,
                               const Tensor &filter, const Tensor &output,
                               const Convolution &conv);

/// The gradient of `conv` for its filter, given that for its `output`.
MaybeTensor convolveForFilter(OptionalLoc loc, const Tensor &input,
                              ArrayRef<int64_t> filterSizes,
                              const Tensor &output, const Convolution &conv);

/// The windows of `images`, whose features come last, each as a vector of
/// features. `window` has an entry for each spatial dimension.
MaybeTensor extractPatches(OptionalLoc loc, const Tensor &images,
                           const Window &window);

} // namespace mlir::sluice::kernels

#endif // SLUICE_UTILS_TENSOR_CONVOLUTION_H

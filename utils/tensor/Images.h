//===- Images.h - Kernels on images -----------------------------*- C++ -*-===//

#ifndef SLUICE_UTILS_TENSOR_IMAGES_H
#define SLUICE_UTILS_TENSOR_IMAGES_H

#include "utils/tensor/Elementwise.h"

namespace mlir::sluice::kernels {

/// How the pixels of a resized image map to those of the original.
struct Sampling {
  bool alignCorners = false;
  bool halfPixelCenters = false;
};

/// These resize NHWC `images` to `size`, a height and a width. Interpolation
/// gives F32.
MaybeTensor resizeNearest(OptionalLoc loc, const Tensor &images,
                          ArrayRef<int64_t> size, Sampling sampling);
MaybeTensor resizeBilinear(OptionalLoc loc, const Tensor &images,
                           ArrayRef<int64_t> size, Sampling sampling);

struct Suppression {
  int64_t maxCount;
  float overlapThreshold;
  float scoreThreshold;
  /// If positive, overlap lowers a score, by a Gaussian of this variance.
  float softSigma = 0;
};

/// Picks `boxes` by falling score, leaving out those that overlap one already
/// picked. Gives their indices as I32, and their scores as F32.
FailureOr<SmallVector<Tensor>> suppressNonMaxima(OptionalLoc loc,
                                                 const Tensor &boxes,
                                                 const Tensor &scores,
                                                 const Suppression &options);

} // namespace mlir::sluice::kernels

#endif // SLUICE_UTILS_TENSOR_IMAGES_H

//===- OpAttributes.h - Decoding the attributes of tf ops -------*- C++ -*-===//
//
// Several ops spell a window, a layout or a slice in the same attributes. These
// functions decode them by name, for shape rules, evaluators and patterns.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TF_IR_OPATTRIBUTES_H
#define SLUICE_DIALECTS_TF_IR_OPATTRIBUTES_H

#include "mlir/IR/Operation.h"
#include "utils/shape/Slicing.h"
#include "utils/shape/Windows.h"

namespace mlir::TF {

/// The elements of an array of integers; none if `array` is null.
sluice::Dims getInts(ArrayAttr array);

/// Whether `data_format` puts the channels before the spatial axes.
bool isChannelsFirst(Operation *op);

/// Where `data_format` puts the channels of a tensor of rank `rank`.
inline int64_t getChannelAxis(Operation *op, int64_t rank) {
  return isChannelsFirst(op) ? 1 : rank - 1;
}

/// The convolution that `op` performs or transposes. That is a plain, depthwise
/// or fused one, in two or three dimensions.
FailureOr<sluice::Convolution> getConvolution(sluice::OptionalLoc loc,
                                              Operation *op);

/// The window of a pooling op, with an entry for every axis of its input.
FailureOr<sluice::Window> getPoolWindow(sluice::OptionalLoc loc, Operation *op);

/// The same, for an op that has `sizes` and `strides` elsewhere.
FailureOr<sluice::Window> getPoolWindow(sluice::OptionalLoc loc, Operation *op,
                                        ArrayRef<int64_t> sizes,
                                        ArrayRef<int64_t> strides);

sluice::StridedSliceMasks getStridedSliceMasks(Operation *op);

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_IR_OPATTRIBUTES_H

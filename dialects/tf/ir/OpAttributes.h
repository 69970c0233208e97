//===- OpAttributes.h - Decoding the attributes of tf ops -------*- C++ -*-===//
//
// Several ops spell a window, a layout or a slice in the same attributes. These
// functions decode them by name, for shape rules, evaluators and patterns.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TF_IR_OPATTRIBUTES_H
#define SLUICE_DIALECTS_TF_IR_OPATTRIBUTES_H

#include "dialects/interfaces/Attributes.h"
#include "mlir/IR/Operation.h"
#include "utils/shape/Slicing.h"
#include "utils/shape/Windows.h"

namespace mlir::TF {

/// The elements of an array of integers; none if `array` is null.
sluice::Dims getInts(ArrayAttr array);

using sluice::getBoolAttr;
using sluice::getFloatAttr;
using sluice::getIntAttr;
using sluice::getStringAttr;

/// The attribute `name` of `op`, or else an empty list or an unranked shape.
sluice::Dims getIntsAttr(Operation *op, StringRef name);
sluice::Shape getShapeAttr(Operation *op, StringRef name);

/// The `device` of `op`, or null if it has none or an empty one.
StringAttr getDevice(Operation *op);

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

/// The five masks of a strided slice, or of an op that updates one.
sluice::StridedSliceMasks getStridedSliceMasks(Operation *op);

} // namespace mlir::TF

#endif // SLUICE_DIALECTS_TF_IR_OPATTRIBUTES_H

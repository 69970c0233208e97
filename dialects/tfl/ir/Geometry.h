//===- Geometry.h - Attributes decoded for rules and kernels ----*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TFL_IR_GEOMETRY_H
#define SLUICE_DIALECTS_TFL_IR_GEOMETRY_H

#include "dialects/interfaces/Attributes.h"
#include "dialects/tfl/ir/TFLOps.h"
#include "utils/shape/Slicing.h"
#include "utils/shape/Windows.h"

namespace mlir::TFL {

using sluice::getBoolAttr;
using sluice::getFloatAttr;
using sluice::getIntAttr;

/// The layouts and the window of any of the five convolution ops. Those of a
/// transposed one describe the convolution that it is the transpose of.
sluice::Convolution getConvolution(Operation *op);

/// The operand that a convolution or a fully connected op weighs. The filter is
/// operand 1 of each, and the bias is the last.
Value getLayerInput(Operation *op);

/// The axis of the filter of such an op that has an index for each channel of
/// the result.
int64_t getFilterChannelAxis(Operation *op);

/// Whether the last of the windows that SAME padding places may stop short of
/// the end of some dimension. XNNPACK, the runtime's default delegate, then
/// computes a wrong padding for any filter but a 1x1 one.
bool mayStopShort(const sluice::PlacedWindow &window, ArrayRef<int64_t> sizes);

/// The window of a pooling op, over all four dimensions.
sluice::Window getPoolingWindow(Operation *op);

/// No axes stand for all dimensions of size 1.
sluice::Dims getSqueezedAxes(SqueezeOp op);

/// What `op` takes of `input`, given the values of its other operands.
FailureOr<sluice::StridedSlice>
resolveSlice(sluice::OptionalLoc loc, StridedSliceOp op,
             const sluice::Shape &input, const sluice::PartialInts &begin,
             const sluice::PartialInts &end,
             const sluice::PartialInts &strides);

/// The same, as far as types and constants tell.
FailureOr<sluice::StridedSlice> resolveSlice(StridedSliceOp op);

} // namespace mlir::TFL

#endif // SLUICE_DIALECTS_TFL_IR_GEOMETRY_H

//===- Movement.h - Kernels that rearrange data -----------------*- C++ -*-===//
//
// These work for every element type. Their arguments are those of the shape
// rules of the same names.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_UTILS_TENSOR_MOVEMENT_H
#define SLUICE_UTILS_TENSOR_MOVEMENT_H

#include "utils/shape/Slicing.h"
#include "utils/tensor/Elementwise.h"

namespace mlir::sluice::kernels {

/// `x` in a shape that a rule such as inferSqueezeShape gave for it.
MaybeTensor withShape(OptionalLoc loc, const MaybeTensor &x,
                      const FailureOr<Shape> &shape);

/// One of `sizes` may be -1.
MaybeTensor reshape(OptionalLoc loc, const MaybeTensor &x,
                    ArrayRef<int64_t> sizes);

MaybeTensor transpose(OptionalLoc loc, const MaybeTensor &x,
                      ArrayRef<int64_t> permutation);

MaybeTensor broadcastTo(OptionalLoc loc, const MaybeTensor &x,
                        ArrayRef<int64_t> sizes);

MaybeTensor tile(OptionalLoc loc, const Tensor &x, ArrayRef<int64_t> multiples);

MaybeTensor reverse(OptionalLoc loc, const Tensor &x, ArrayRef<int64_t> axes);

/// Reverses the first `lengths[i]` steps of sequence i.
MaybeTensor reverseSequence(OptionalLoc loc, const Tensor &x,
                            ArrayRef<int64_t> lengths, int64_t sequenceAxis,
                            int64_t batchAxis);

MaybeTensor concat(OptionalLoc loc, ArrayRef<Tensor> inputs, int64_t axis);
MaybeTensor pack(OptionalLoc loc, ArrayRef<Tensor> inputs, int64_t axis);

FailureOr<SmallVector<Tensor>> split(OptionalLoc loc, const Tensor &x,
                                     int64_t axis, int64_t count);
FailureOr<SmallVector<Tensor>> splitV(OptionalLoc loc, const Tensor &x,
                                      ArrayRef<int64_t> sizes, int64_t axis);
FailureOr<SmallVector<Tensor>> unpack(OptionalLoc loc, const Tensor &x,
                                      int64_t axis);

MaybeTensor slice(OptionalLoc loc, const Tensor &x, ArrayRef<int64_t> begin,
                  ArrayRef<int64_t> sizes);

/// `x` with `update` written at `begin`.
MaybeTensor updateSlice(OptionalLoc loc, const Tensor &x, const Tensor &update,
                        ArrayRef<int64_t> begin);

/// `slice` is what resolveStridedSlice gave for the shape of `x`.
MaybeTensor stridedSlice(OptionalLoc loc, const Tensor &x,
                         const FailureOr<StridedSlice> &slice);

/// `x` with `update`, which broadcasts, written to `slice`.
MaybeTensor updateStridedSlice(OptionalLoc loc, const Tensor &x,
                               const Tensor &update,
                               const FailureOr<StridedSlice> &slice);

MaybeTensor pad(OptionalLoc loc, const Tensor &x, ArrayRef<int64_t> paddings,
                const Tensor &value);

MaybeTensor generalPad(OptionalLoc loc, const Tensor &x, ArrayRef<int64_t> low,
                       ArrayRef<int64_t> high, ArrayRef<int64_t> interior,
                       const Tensor &value);

/// Pads with a mirror image, which `repeatsEdge` or starts beside the edge.
MaybeTensor mirrorPad(OptionalLoc loc, const Tensor &x,
                      ArrayRef<int64_t> paddings, bool repeatsEdge);

MaybeTensor spaceToDepth(OptionalLoc loc, const Tensor &x, int64_t blockSize,
                         bool channelsFirst = false);
MaybeTensor depthToSpace(OptionalLoc loc, const Tensor &x, int64_t blockSize,
                         bool channelsFirst = false);

MaybeTensor spaceToBatch(OptionalLoc loc, const Tensor &x,
                         ArrayRef<int64_t> block, ArrayRef<int64_t> paddings);
MaybeTensor batchToSpace(OptionalLoc loc, const Tensor &x,
                         ArrayRef<int64_t> block, ArrayRef<int64_t> crops);

} // namespace mlir::sluice::kernels

#endif // SLUICE_UTILS_TENSOR_MOVEMENT_H

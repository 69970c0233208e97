//===- Movement.h - Shapes of ops that rearrange data -----------*- C++ -*-===//
//
// An axis or a count may be kDynamic wherever it can come from an operand.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_UTILS_SHAPE_MOVEMENT_H
#define SLUICE_UTILS_SHAPE_MOVEMENT_H

#include "utils/shape/Shape.h"

namespace mlir::sluice {

FailureOr<Shape> inferConcatShape(OptionalLoc loc, ArrayRef<Shape> inputs,
                                  int64_t axis);

FailureOr<Shape> inferPackShape(OptionalLoc loc, ArrayRef<Shape> inputs,
                                int64_t axis);

/// The shape of each of the `count` results.
FailureOr<Shape> inferUnpackShape(OptionalLoc loc, const Shape &input,
                                  int64_t axis, int64_t count);

/// The shape of each of `count` equal parts.
FailureOr<Shape> inferSplitShape(OptionalLoc loc, const Shape &input,
                                 int64_t axis, int64_t count);

/// The shapes of `count` parts of the given sizes; one size may be -1.
FailureOr<SmallVector<Shape>> inferSplitVShapes(OptionalLoc loc,
                                                const Shape &input,
                                                const PartialInts &sizes,
                                                int64_t axis, int64_t count);

/// One of `sizes` may be -1.
FailureOr<Shape> inferReshapeShape(OptionalLoc loc, const Shape &input,
                                   const PartialInts &sizes);

/// No `axes` stands for every dimension of size 1.
FailureOr<Shape> inferSqueezeShape(OptionalLoc loc, const Shape &input,
                                   ArrayRef<int64_t> axes);

FailureOr<Shape> inferExpandDimsShape(OptionalLoc loc, const Shape &input,
                                      int64_t axis);

/// Negative entries of `permutation` count from the end.
FailureOr<Shape> inferTransposeShape(OptionalLoc loc, const Shape &input,
                                     const PartialInts &permutation);

FailureOr<Shape> inferBroadcastToShape(OptionalLoc loc, const Shape &input,
                                       const PartialInts &sizes);

FailureOr<Shape> inferTileShape(OptionalLoc loc, const Shape &input,
                                const PartialInts &multiples);

/// `paddings` is a low and a high amount for each dimension in turn.
FailureOr<Shape> inferPadShape(OptionalLoc loc, const Shape &input,
                               const PartialInts &paddings);

/// Padding that may be negative, with `interior` elements between neighbors.
FailureOr<Shape> inferGeneralPadShape(OptionalLoc loc, const Shape &input,
                                      ArrayRef<int64_t> low,
                                      ArrayRef<int64_t> high,
                                      ArrayRef<int64_t> interior);

FailureOr<Shape> inferSpaceToDepthShape(OptionalLoc loc, const Shape &input,
                                        int64_t blockSize,
                                        bool channelsFirst = false);
FailureOr<Shape> inferDepthToSpaceShape(OptionalLoc loc, const Shape &input,
                                        int64_t blockSize,
                                        bool channelsFirst = false);

/// `paddings` and `crops` are a low and a high amount per block dimension.
FailureOr<Shape> inferSpaceToBatchShape(OptionalLoc loc, const Shape &input,
                                        const PartialInts &block,
                                        const PartialInts &paddings);
FailureOr<Shape> inferBatchToSpaceShape(OptionalLoc loc, const Shape &input,
                                        const PartialInts &block,
                                        const PartialInts &crops);

} // namespace mlir::sluice

#endif // SLUICE_UTILS_SHAPE_MOVEMENT_H

//===- Slicing.h - Shapes of slices -----------------------------*- C++ -*-===//

#ifndef SLUICE_UTILS_SHAPE_SLICING_H
#define SLUICE_UTILS_SHAPE_SLICING_H

#include "utils/shape/Shape.h"

namespace mlir::sluice {

/// A size of -1 takes the rest of its dimension.
FailureOr<Shape> inferSliceShape(OptionalLoc loc, const Shape &input,
                                 const PartialInts &begin,
                                 const PartialInts &sizes);

/// Bit i of each mask applies to entry i of a strided slice's operands.
struct StridedSliceMasks {
  uint64_t begin = 0;
  uint64_t end = 0;
  uint64_t ellipsis = 0;
  uint64_t newAxis = 0;
  uint64_t shrinkAxis = 0;
};

/// What a strided slice takes of one input dimension: the `size` indices
/// begin, begin + stride, ... short of `end`. The bounds are clamped and never
/// count from the end, so `end` is -1 for a backward slice that includes 0.
/// Any of the four may be kDynamic.
struct SliceRange {
  int64_t begin = kDynamic;
  int64_t end = kDynamic;
  int64_t stride = kDynamic;
  int64_t size = kDynamic;
  /// The entry of the operands that it stems from, or -1 under an ellipsis.
  int64_t entry = -1;
  /// Whether it takes the whole dimension in order, even one of unknown size.
  bool isWhole = false;
  /// Whether the result lacks this dimension.
  bool isShrunk = false;
};

/// A strided slice without masks: take `ranges`, then reshape to `shape`.
struct StridedSlice {
  /// One for each input dimension; none if `shape` is unranked.
  SmallVector<SliceRange> ranges;
  Shape shape = Shape::unranked();
};

FailureOr<StridedSlice> resolveStridedSlice(OptionalLoc loc, const Shape &input,
                                            const PartialInts &begin,
                                            const PartialInts &end,
                                            const PartialInts &strides,
                                            const StridedSliceMasks &masks);

FailureOr<Shape> inferStridedSliceShape(OptionalLoc loc, const Shape &input,
                                        const PartialInts &begin,
                                        const PartialInts &end,
                                        const PartialInts &strides,
                                        const StridedSliceMasks &masks);

} // namespace mlir::sluice

#endif // SLUICE_UTILS_SHAPE_SLICING_H

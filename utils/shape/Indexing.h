//===- Indexing.h - Shapes of ops that take indices -------------*- C++ -*-===//
//
// An axis or a count may be kDynamic wherever it can come from an operand.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_UTILS_SHAPE_INDEXING_H
#define SLUICE_UTILS_SHAPE_INDEXING_H

#include "utils/shape/Shape.h"

namespace mlir::sluice {

/// A negative `batchDims` counts from the rank of `indices`.
FailureOr<Shape> inferGatherShape(OptionalLoc loc, const Shape &params,
                                  const Shape &indices, int64_t axis,
                                  int64_t batchDims = 0);

FailureOr<Shape> inferGatherNdShape(OptionalLoc loc, const Shape &params,
                                    const Shape &indices);

/// `target`, if `updates` can be scattered into it at `indices`.
FailureOr<Shape> inferScatterNdShape(OptionalLoc loc, const Shape &target,
                                     const Shape &indices,
                                     const Shape &updates);

/// An `axis` of -1 puts the new dimension last.
FailureOr<Shape> inferOneHotShape(OptionalLoc loc, const Shape &indices,
                                  int64_t depth, int64_t axis);

/// The shape of both the values and the indices.
FailureOr<Shape> inferTopKShape(OptionalLoc loc, const Shape &input, int64_t k);

/// A reduction of `data` by `segmentIds`, whose shape is a prefix of its own.
FailureOr<Shape> inferSegmentShape(OptionalLoc loc, const Shape &data,
                                   const Shape &segmentIds,
                                   int64_t numSegments);

/// Matrices with the diagonals `lower` to `upper` given. `rows` and `columns`
/// are -1 where they follow from the diagonals.
FailureOr<Shape> inferMatrixDiagShape(OptionalLoc loc, const Shape &diagonals,
                                      int64_t lower = 0, int64_t upper = 0,
                                      int64_t rows = -1, int64_t columns = -1);

/// The diagonals `lower` to `upper` of `matrices`.
FailureOr<Shape> inferMatrixDiagPartShape(OptionalLoc loc,
                                          const Shape &matrices,
                                          int64_t lower = 0, int64_t upper = 0);

} // namespace mlir::sluice

#endif // SLUICE_UTILS_SHAPE_INDEXING_H

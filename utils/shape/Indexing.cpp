//===- Indexing.cpp - Shapes of ops that take indices ---------------------===//

#include "utils/shape/Indexing.h"

using namespace mlir;
using namespace mlir::sluice;

static Shape concatenate(ArrayRef<ArrayRef<int64_t>> parts) {
  Dims dims;
  for (ArrayRef<int64_t> part : parts)
    llvm::append_range(dims, part);
  return dims;
}

FailureOr<Shape> sluice::inferGatherShape(OptionalLoc loc, const Shape &params,
                                          const Shape &indices, int64_t axis,
                                          int64_t batchDims) {
  if (indices.hasRank()) {
    int64_t rank = indices.getRank();
    if (batchDims < -rank || batchDims > rank)
      return emitOptionalError(loc, "batch_dims ", batchDims, " is not in [",
                               -rank, ", ", rank, "]");
    if (batchDims < 0)
      batchDims += rank;
  }
  if (failed(verifyMinRank(loc, params, 1, "the gathered operand")))
    return failure();
  if (params.hasRank() && isKnown(axis)) {
    FailureOr<int64_t> dim = normalizeAxis(loc, axis, params.getRank());
    if (failed(dim))
      return failure();
    axis = *dim;
  }
  if (axis >= 0 && axis < batchDims)
    return emitOptionalError(loc, "axis ", axis, " is one of the ", batchDims,
                             " batch dimensions");
  if (!params.hasRank() || !indices.hasRank())
    return Shape::unranked();
  if (!isKnown(axis))
    return Shape::ofRank(params.getRank() - 1 + indices.getRank() - batchDims);

  ArrayRef<int64_t> from = params.getDims(), at = indices.getDims();
  FailureOr<Shape> batch =
      mergeShapes(loc, from.take_front(batchDims), at.take_front(batchDims));
  if (failed(batch))
    return failure();
  return concatenate({batch->getDims(), from.slice(batchDims, axis - batchDims),
                      at.drop_front(batchDims), from.drop_front(axis + 1)});
}

FailureOr<Shape> sluice::inferGatherNdShape(OptionalLoc loc,
                                            const Shape &params,
                                            const Shape &indices) {
  if (failed(verifyMinRank(loc, indices, 1, "indices")))
    return failure();
  int64_t depth = indices.getDim(-1);
  if (!params.hasRank() || !isKnown(depth))
    return Shape::unranked();
  if (depth > params.getRank())
    return emitOptionalError(loc, "cannot index ", depth, " dimensions of ",
                             params);
  return concatenate(
      {indices.getDims().drop_back(), params.getDims().drop_front(depth)});
}

FailureOr<Shape> sluice::inferScatterNdShape(OptionalLoc loc,
                                             const Shape &target,
                                             const Shape &indices,
                                             const Shape &updates) {
  if (failed(verifyMinRank(loc, target, 1, "the scattered-to tensor")))
    return failure();
  FailureOr<Shape> expected = inferGatherNdShape(loc, target, indices);
  if (failed(expected))
    return failure();
  if (areCompatible(*expected, updates))
    return target;
  // A vector of indices may also be one index for each update.
  if (indices.getRank() == 1) {
    expected = inferGatherNdShape(loc, target, {indices[0], 1});
    if (areCompatible(*expected, updates))
      return target;
  }
  return emitOptionalError(loc, "updates must have shape ", *expected,
                           ", but have shape ", updates);
}

FailureOr<Shape> sluice::inferOneHotShape(OptionalLoc loc, const Shape &indices,
                                          int64_t depth, int64_t axis) {
  if (isKnown(depth) && depth < 0)
    return emitOptionalError(loc, "depth ", depth, " is negative");
  if (axis < -1 || (indices.hasRank() && axis > indices.getRank()))
    return emitOptionalError(loc, "axis ", axis,
                             " is neither -1 nor a position in ", indices);
  if (!indices.hasRank())
    return indices;
  Dims dims(indices.getDims());
  dims.insert(axis == -1 ? dims.end() : dims.begin() + axis, depth);
  return Shape(dims);
}

FailureOr<Shape> sluice::inferTopKShape(OptionalLoc loc, const Shape &input,
                                        int64_t k) {
  if (failed(verifyMinRank(loc, input, 1, "the input")))
    return failure();
  int64_t size = input.getDim(-1);
  if (isKnown(k) && (k < 0 || (isKnown(size) && k > size)))
    return emitOptionalError(loc, "cannot take the top ", k, " of ", input);
  if (!input.hasRank())
    return input;
  return concatenate({input.getDims().drop_back(), k});
}

FailureOr<Shape> sluice::inferSegmentShape(OptionalLoc loc, const Shape &data,
                                           const Shape &segmentIds,
                                           int64_t numSegments) {
  if (isKnown(numSegments) && numSegments < 0)
    return emitOptionalError(loc, "the number of segments is negative");
  if (!data.hasRank() || !segmentIds.hasRank())
    return Shape::unranked();
  if (!areCompatible(data.getDims().take_front(segmentIds.getRank()),
                     segmentIds))
    return emitOptionalError(loc, "the segment ids' shape ", segmentIds,
                             " is not a prefix of ", data);
  return concatenate(
      {numSegments, data.getDims().drop_front(segmentIds.getRank())});
}

static LogicalResult verifyBand(OptionalLoc loc, int64_t lower, int64_t upper) {
  if (lower <= upper && lower >= INT32_MIN && upper <= INT32_MAX)
    return success();
  return emitOptionalError(loc, "diagonals ", lower, " to ", upper,
                           " are not a band");
}

FailureOr<Shape> sluice::inferMatrixDiagShape(OptionalLoc loc,
                                              const Shape &diagonals,
                                              int64_t lower, int64_t upper,
                                              int64_t rows, int64_t columns) {
  if (!isKnown(lower) || !isKnown(upper))
    return Shape::unranked();
  int64_t innerRank = lower == upper ? 1 : 2;
  if (failed(verifyBand(loc, lower, upper)) ||
      failed(verifyMinRank(loc, diagonals, innerRank, "the diagonals")))
    return failure();
  if (!diagonals.hasRank())
    return diagonals;
  if (innerRank == 2 && !areCompatible(diagonals.getDim(-2), upper - lower + 1))
    return emitOptionalError(loc, "expected ", upper - lower + 1,
                             " diagonals, but got ", diagonals);

  int64_t length = diagonals.getDim(-1);
  int64_t minRows = addDims(length, -std::min<int64_t>(upper, 0));
  int64_t minColumns = addDims(length, std::max<int64_t>(lower, 0));
  if (rows == -1 && columns == -1)
    rows = columns = std::max(minRows, minColumns);
  else if (rows == -1)
    rows = isKnown(columns) ? minRows : kDynamic;
  else if (columns == -1)
    columns = isKnown(rows) ? minColumns : kDynamic;
  auto isBelow = [](int64_t size, int64_t least) {
    return isKnown(size) && size < std::max<int64_t>(least, 0);
  };
  if (isBelow(rows, minRows) || isBelow(columns, minColumns) ||
      (!areCompatible(rows, minRows) && !areCompatible(columns, minColumns)))
    return emitOptionalError(loc, "diagonals ", diagonals,
                             " do not fit matrices ", Shape{rows, columns});
  return concatenate({diagonals.getDims().drop_back(innerRank), rows, columns});
}

FailureOr<Shape> sluice::inferMatrixDiagPartShape(OptionalLoc loc,
                                                  const Shape &matrices,
                                                  int64_t lower,
                                                  int64_t upper) {
  if (failed(verifyMinRank(loc, matrices, 2, "the input")))
    return failure();
  if (!matrices.hasRank() || !isKnown(lower) || !isKnown(upper))
    return Shape::unranked();
  if (failed(verifyBand(loc, lower, upper)))
    return failure();
  int64_t rows = matrices.getDim(-2), columns = matrices.getDim(-1);
  if ((isKnown(rows) && lower < 0 && lower <= -rows) ||
      (isKnown(columns) && upper > 0 && upper >= columns))
    return emitOptionalError(loc, "diagonals ", lower, " to ", upper,
                             " are not all in ", matrices);
  Dims dims(matrices.getDims().drop_back(2));
  if (lower != upper)
    dims.push_back(upper - lower + 1);
  dims.push_back(std::min(addDims(rows, std::min<int64_t>(upper, 0)),
                          addDims(columns, -std::max<int64_t>(lower, 0))));
  return Shape(dims);
}

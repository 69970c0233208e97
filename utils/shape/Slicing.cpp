//===- Slicing.cpp - Shapes of slices -------------------------------------===//

#include "utils/shape/Slicing.h"

#include "llvm/ADT/bit.h"

using namespace mlir;
using namespace mlir::sluice;

/// The length that all of `lengths` share, or kDynamic if none is known.
static FailureOr<int64_t> getCommonLength(ArrayRef<int64_t> lengths) {
  int64_t common = kDynamic;
  for (int64_t length : lengths) {
    if (!areCompatible(common, length))
      return failure();
    common = std::max(common, length);
  }
  return common;
}

FailureOr<Shape> sluice::inferSliceShape(OptionalLoc loc, const Shape &input,
                                         const PartialInts &begin,
                                         const PartialInts &sizes) {
  FailureOr<int64_t> rank =
      getCommonLength({input.getRank(), begin.size(), sizes.size()});
  if (failed(rank))
    return emitOptionalError(
        loc, "begin and size must have one element for each dimension of ",
        input);
  Shape result = Shape::ofRank(*rank);
  for (int64_t index = 0; index < result.getRank(); ++index) {
    int64_t dim = input.getDim(index), start = begin[index];
    int64_t size = sizes[index];
    int64_t leastStart = isKnown(start) ? start : 0;
    int64_t leastSize = isKnown(size) && size != -1 ? size : 0;
    if (leastStart < 0 || leastSize < 0 ||
        (isKnown(dim) && leastSize > dim - leastStart))
      return emitOptionalError(loc, "the slice leaves dimension ", index,
                               " of ", input);
    result[index] = size == -1 ? addDims(dim, multiplyDims(start, -1)) : size;
  }
  return result;
}

/// Resolves Python's `[begin:end:stride]` on a dimension of size `dim`. A bound
/// that is left out is nullopt.
static SliceRange resolveRange(int64_t dim, std::optional<int64_t> begin,
                               std::optional<int64_t> end, int64_t stride) {
  SliceRange range;
  range.stride = stride;
  if (!isKnown(stride))
    return range;
  bool forward = stride > 0;
  int64_t lowest = forward ? 0 : -1;
  int64_t highest = addDims(dim, lowest);
  auto resolve = [&](std::optional<int64_t> bound, int64_t otherwise) {
    if (!bound)
      return otherwise;
    if (!isKnown(*bound) || !isKnown(dim))
      return forward && *bound == 0 ? 0 : kDynamic;
    return std::clamp(*bound < 0 ? *bound + dim : *bound, lowest, highest);
  };
  range.begin = resolve(begin, forward ? lowest : highest);
  range.end = resolve(end, forward ? highest : lowest);
  range.isWhole = stride == 1 && range.begin == 0 &&
                  (!end || (isKnown(dim) && range.end == dim));
  if (isKnown(range.begin) && isKnown(range.end)) {
    int64_t span = forward ? range.end - range.begin : range.begin - range.end;
    range.size = span <= 0 ? 0 : (span - 1) / std::abs(stride) + 1;
  }
  return range;
}

/// Resolves Python's `[index]`.
static FailureOr<SliceRange> resolveIndex(OptionalLoc loc, int64_t dim,
                                          int64_t index, int64_t stride) {
  if (isKnown(stride) && stride < 0)
    return emitOptionalError(loc, "a single index cannot have the stride ",
                             stride);
  if (isKnown(index) && isKnown(dim) && (index < -dim || index >= dim))
    return emitOptionalError(loc, "index ", index,
                             " is outside a dimension of size ", dim);
  SliceRange range;
  range.begin = index < 0 ? addDims(index, dim) : index;
  range.end = addDims(range.begin, 1);
  range.stride = range.size = 1;
  range.isWhole = dim == 1;
  range.isShrunk = true;
  return range;
}

FailureOr<StridedSlice>
sluice::resolveStridedSlice(OptionalLoc loc, const Shape &input,
                            const PartialInts &begin, const PartialInts &end,
                            const PartialInts &strides,
                            const StridedSliceMasks &masks) {
  FailureOr<int64_t> length =
      getCommonLength({begin.size(), end.size(), strides.size()});
  if (failed(length))
    return emitOptionalError(
        loc, "begin, end and strides must have the same length");
  if (*length >= 32)
    return emitOptionalError(loc, "a strided slice must have under 32 entries");
  if (llvm::is_contained(strides.getValues(), 0))
    return emitOptionalError(loc, "strides must not be zero");
  if (llvm::popcount(masks.ellipsis) > 1)
    return emitOptionalError(loc, "a strided slice can have only one ellipsis");
  if (!input.hasRank() || !isKnown(*length))
    return StridedSlice();

  auto has = [](uint64_t mask, int64_t entry) { return (mask >> entry) & 1; };
  int64_t numIndexed = 0;
  for (int64_t entry = 0; entry < *length; ++entry)
    numIndexed += !has(masks.ellipsis | masks.newAxis, entry);
  if (numIndexed > input.getRank())
    return emitOptionalError(loc, "cannot index ", numIndexed,
                             " dimensions of ", input);

  StridedSlice slice;
  Dims dims;
  auto takeWhole = [&](int64_t count) {
    for (; count > 0; --count) {
      dims.push_back(input[slice.ranges.size()]);
      slice.ranges.push_back(
          resolveRange(dims.back(), std::nullopt, std::nullopt, 1));
    }
  };
  for (int64_t entry = 0; entry < *length; ++entry) {
    if (has(masks.ellipsis, entry)) {
      takeWhole(input.getRank() - numIndexed);
      continue;
    }
    if (has(masks.newAxis, entry)) {
      dims.push_back(1);
      continue;
    }
    int64_t dim = input[slice.ranges.size()];
    if (has(masks.shrinkAxis, entry)) {
      FailureOr<SliceRange> range =
          resolveIndex(loc, dim, begin[entry], strides[entry]);
      if (failed(range))
        return failure();
      slice.ranges.push_back(*range);
    } else {
      auto unless = [&](uint64_t mask, int64_t bound) {
        return has(mask, entry) ? std::nullopt : std::optional(bound);
      };
      slice.ranges.push_back(
          resolveRange(dim, unless(masks.begin, begin[entry]),
                       unless(masks.end, end[entry]), strides[entry]));
      dims.push_back(slice.ranges.back().size);
    }
    slice.ranges.back().entry = entry;
  }
  takeWhole(input.getRank() - slice.ranges.size());
  slice.shape = dims;
  return slice;
}

FailureOr<Shape>
sluice::inferStridedSliceShape(OptionalLoc loc, const Shape &input,
                               const PartialInts &begin, const PartialInts &end,
                               const PartialInts &strides,
                               const StridedSliceMasks &masks) {
  FailureOr<StridedSlice> slice =
      resolveStridedSlice(loc, input, begin, end, strides, masks);
  if (failed(slice))
    return failure();
  return slice->shape;
}

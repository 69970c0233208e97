//===- Movement.cpp - Shapes of ops that rearrange data -------------------===//

#include "utils/shape/Movement.h"

using namespace mlir;
using namespace mlir::sluice;

static bool isNegative(int64_t value) { return isKnown(value) && value < 0; }

/// Divides `dim`, which `what` names, by a positive or unknown `divisor`.
static LogicalResult divideExactly(OptionalLoc loc, int64_t &dim,
                                   int64_t divisor, StringRef what) {
  if (!isKnown(dim) || !isKnown(divisor)) {
    dim = kDynamic;
    return success();
  }
  if (dim % divisor != 0)
    return emitOptionalError(loc, what, " has size ", dim,
                             ", which is not a multiple of ", divisor);
  dim /= divisor;
  return success();
}

/// The rank of `input`, which `values` must have `perDim` entries for each
/// dimension of. kDynamic if neither tells it.
static FailureOr<int64_t> getCommonRank(OptionalLoc loc, const Shape &input,
                                        const PartialInts &values,
                                        StringRef what, int64_t perDim = 1) {
  if (!values.hasSize())
    return input.getRank();
  int64_t rank = values.size() / perDim;
  if (values.size() % perDim != 0 || rank > kMaxRank ||
      !input.mayHaveRank(rank))
    return emitOptionalError(loc, what, " must have ", perDim,
                             " element(s) for each dimension of ", input,
                             ", but has ", values.size());
  return rank;
}

FailureOr<Shape> sluice::inferConcatShape(OptionalLoc loc,
                                          ArrayRef<Shape> inputs,
                                          int64_t axis) {
  const Shape *first =
      llvm::find_if(inputs, [](const Shape &shape) { return shape.hasRank(); });
  if (first == inputs.end())
    return Shape::unranked();
  int64_t rank = first->getRank();
  for (const Shape &input : inputs)
    if (failed(verifyRank(loc, input, rank, "each concatenated operand")))
      return failure();
  if (!isKnown(axis)) {
    // It can only be a dimension in which the operands differ.
    for (const Shape &input : inputs)
      for (int64_t index = 0; index < rank; ++index)
        if (!areCompatible(input.getDim(index), (*first)[index]))
          return inferConcatShape(loc, inputs, index);
    return Shape::ofRank(rank);
  }
  FailureOr<int64_t> dim = normalizeAxis(loc, axis, rank);
  if (failed(dim))
    return failure();

  Dims dims(rank, kDynamic);
  dims[*dim] = 0;
  for (const Shape &input : inputs) {
    for (int64_t index = 0; index < rank; ++index) {
      int64_t size = input.getDim(index);
      if (index == *dim)
        dims[index] = addDims(dims[index], size);
      else if (!areCompatible(dims[index], size))
        return emitOptionalError(loc, "cannot concatenate ", input,
                                 " with operands whose dimension ", index,
                                 " has size ", dims[index]);
      else if (isKnown(size))
        dims[index] = size;
    }
  }
  return Shape(dims);
}

static FailureOr<Shape> insertDim(OptionalLoc loc, const Shape &input,
                                  int64_t axis, int64_t size) {
  if (!input.hasRank())
    return input;
  if (!isKnown(axis))
    return Shape::ofRank(input.getRank() + 1);
  FailureOr<int64_t> dim = normalizeAxis(loc, axis, input.getRank() + 1);
  if (failed(dim))
    return failure();
  Dims dims(input.getDims());
  dims.insert(dims.begin() + *dim, size);
  return Shape(dims);
}

FailureOr<Shape> sluice::inferPackShape(OptionalLoc loc, ArrayRef<Shape> inputs,
                                        int64_t axis) {
  FailureOr<Shape> element = Shape::unranked();
  for (const Shape &input : inputs)
    if (failed(element = mergeShapes(loc, *element, input)))
      return failure();
  return insertDim(loc, *element, axis, inputs.size());
}

FailureOr<Shape> sluice::inferExpandDimsShape(OptionalLoc loc,
                                              const Shape &input,
                                              int64_t axis) {
  return insertDim(loc, input, axis, 1);
}

FailureOr<Shape> sluice::inferUnpackShape(OptionalLoc loc, const Shape &input,
                                          int64_t axis, int64_t count) {
  FailureOr<Shape> result =
      inferReduceShape(loc, input, {axis}, /*keepDims=*/false);
  if (succeeded(result) && isKnown(axis) &&
      !areCompatible(input.getDim(axis), count))
    return emitOptionalError(loc, "cannot unpack axis ", axis, " of ", input,
                             " into ", count, " results");
  return result;
}

FailureOr<Shape> sluice::inferSplitShape(OptionalLoc loc, const Shape &input,
                                         int64_t axis, int64_t count) {
  if (count < 1)
    return emitOptionalError(loc, "a split must have at least one result");
  if (failed(verifyMinRank(loc, input, 1, "the split operand")))
    return failure();
  if (!input.hasRank())
    return input;
  if (!isKnown(axis))
    return Shape::ofRank(input.getRank());
  FailureOr<int64_t> dim = normalizeAxis(loc, axis, input.getRank());
  Shape result = input;
  if (failed(dim) ||
      failed(divideExactly(loc, result[*dim], count, "the split dimension")))
    return failure();
  return result;
}

FailureOr<SmallVector<Shape>>
sluice::inferSplitVShapes(OptionalLoc loc, const Shape &input,
                          const PartialInts &sizes, int64_t axis,
                          int64_t count) {
  if (failed(verifyMinRank(loc, input, 1, "the split operand")))
    return failure();
  if (!areCompatible(sizes.size(), count))
    return emitOptionalError(loc, "a split into ", count, " parts cannot have ",
                             sizes.size(), " sizes");
  if (llvm::count(sizes.getValues(), -1) > 1)
    return emitOptionalError(loc, "only one split size can be -1");
  int64_t total = sizes.hasSize() ? 0 : kDynamic;
  for (int64_t size : sizes.getValues()) {
    if (isKnown(size) && size < -1)
      return emitOptionalError(loc, "split size ", size, " is negative");
    if (size != -1)
      total = addDims(total, size);
  }
  if (!input.hasRank() || !isKnown(axis))
    return SmallVector<Shape>(count, Shape::ofRank(input.getRank()));
  FailureOr<int64_t> dim = normalizeAxis(loc, axis, input.getRank());
  if (failed(dim))
    return failure();

  int64_t rest = isKnown(total) ? addDims(input[*dim], -total) : kDynamic;
  bool takesRest = llvm::is_contained(sizes.getValues(), -1);
  if (isKnown(rest) && (takesRest ? rest < 0 : rest != 0))
    return emitOptionalError(loc, "the split sizes add up to ", total,
                             ", but the dimension has size ", input[*dim]);
  SmallVector<Shape> results(count, input);
  for (auto [index, result] : llvm::enumerate(results))
    result[*dim] = sizes[index] == -1 ? rest : sizes[index];
  return results;
}

FailureOr<Shape> sluice::inferReshapeShape(OptionalLoc loc, const Shape &input,
                                           const PartialInts &sizes) {
  if (llvm::count(sizes.getValues(), -1) > 1)
    return emitOptionalError(loc, "only one size of a reshape can be -1");
  FailureOr<Shape> result =
      getShapeFromSizes(loc, sizes, /*allowUnknown=*/true);
  int64_t numElements = input.getNumElements();
  if (failed(result) || !result->hasRank() || !isKnown(numElements))
    return result;

  Dims known(result->getDims());
  llvm::erase(known, kDynamic);
  int64_t numUnknown = result->getRank() - known.size();
  int64_t product = multiplyDims(known);
  bool fits = isKnown(product) &&
              (numUnknown == 0 || product == 0 ? numElements == product
                                               : numElements % product == 0);
  if (!fits)
    return emitOptionalError(loc, "cannot reshape the ", numElements,
                             " elements of ", input, " to ", *result);
  if (numUnknown != 1)
    return result;

  size_t index =
      llvm::find(result->getDims(), kDynamic) - result->getDims().begin();
  if (product != 0) {
    (*result)[index] = numElements / product;
  } else if (sizes[index] == -1 && input.isStatic()) {
    // Between empty shapes, -1 stands for what the other dimensions leave.
    Dims from(input.getDims());
    llvm::erase(from, 0);
    llvm::erase(known, 0);
    int64_t left = multiplyDims(from), taken = multiplyDims(known);
    if (isKnown(left) && isKnown(taken))
      (*result)[index] = left / taken;
  }
  return result;
}

FailureOr<Shape> sluice::inferSqueezeShape(OptionalLoc loc, const Shape &input,
                                           ArrayRef<int64_t> axes) {
  if (!input.hasRank() || (axes.empty() && !input.isStatic()))
    return Shape::unranked();
  if (axes.empty()) {
    Dims dims(input.getDims());
    llvm::erase(dims, 1);
    return Shape(dims);
  }
  for (int64_t axis : axes) {
    if (failed(normalizeAxis(loc, axis, input.getRank())))
      return failure();
    if (!areCompatible(input.getDim(axis), 1))
      return emitOptionalError(loc, "cannot squeeze axis ", axis, " of ",
                               input);
  }
  return inferReduceShape(loc, input, axes, /*keepDims=*/false);
}

FailureOr<Shape> sluice::inferTransposeShape(OptionalLoc loc,
                                             const Shape &input,
                                             const PartialInts &permutation) {
  FailureOr<int64_t> rank =
      getCommonRank(loc, input, permutation, "the permutation");
  if (failed(rank))
    return failure();
  Shape result = Shape::ofRank(*rank);
  SmallVector<bool> seen(permutation.getValues().size());
  for (auto [index, axis] : llvm::enumerate(permutation.getValues())) {
    if (!isKnown(axis))
      continue;
    FailureOr<int64_t> dim = normalizeAxis(loc, axis, *rank);
    if (failed(dim))
      return failure();
    if (std::exchange(seen[*dim], true))
      return emitOptionalError(loc, "the permutation repeats axis ", *dim);
    result[index] = input.getDim(*dim);
  }
  return result;
}

FailureOr<Shape> sluice::inferBroadcastToShape(OptionalLoc loc,
                                               const Shape &input,
                                               const PartialInts &sizes) {
  FailureOr<Shape> result = getShapeFromSizes(loc, sizes);
  if (failed(result) || !result->hasRank() || !input.hasRank())
    return result;
  FailureOr<Shape> both = broadcastShapes(std::nullopt, input, *result);
  if (failed(both) || !areCompatible(*both, *result))
    return emitOptionalError(loc, "cannot broadcast ", input, " to ", *result);
  return mergeShapes(loc, *both, *result);
}

FailureOr<Shape> sluice::inferTileShape(OptionalLoc loc, const Shape &input,
                                        const PartialInts &multiples) {
  FailureOr<int64_t> rank = getCommonRank(loc, input, multiples, "multiples");
  if (failed(rank))
    return failure();
  Shape result = Shape::ofRank(*rank);
  for (auto [index, multiple] : llvm::enumerate(multiples.getValues())) {
    if (isNegative(multiple))
      return emitOptionalError(loc, "multiple ", multiple, " is negative");
    result[index] = multiplyDims(input.getDim(index), multiple);
  }
  return result;
}

FailureOr<Shape> sluice::inferPadShape(OptionalLoc loc, const Shape &input,
                                       const PartialInts &paddings) {
  FailureOr<int64_t> rank = getCommonRank(loc, input, paddings, "paddings", 2);
  if (failed(rank))
    return failure();
  if (llvm::any_of(paddings.getValues(), isNegative))
    return emitOptionalError(loc, "paddings must not be negative");
  Shape result = Shape::ofRank(*rank);
  for (int64_t dim = 0; dim < result.getRank(); ++dim)
    result[dim] = addDims(input.getDim(dim),
                          addDims(paddings[2 * dim], paddings[2 * dim + 1]));
  return result;
}

FailureOr<Shape> sluice::inferGeneralPadShape(OptionalLoc loc,
                                              const Shape &input,
                                              ArrayRef<int64_t> low,
                                              ArrayRef<int64_t> high,
                                              ArrayRef<int64_t> interior) {
  if (high.size() != low.size() || interior.size() != low.size())
    return emitOptionalError(
        loc, "low, high and interior padding must have the same length");
  if (failed(getCommonRank(loc, input, low, "the padding")))
    return failure();
  Dims dims;
  for (size_t dim = 0; dim < low.size(); ++dim) {
    if (isNegative(interior[dim]))
      return emitOptionalError(loc, "interior padding must not be negative");
    int64_t size = input.getDim(dim);
    if (size > 0)
      size = addDims(size, multiplyDims(size - 1, interior[dim]));
    dims.push_back(addDims(size, addDims(low[dim], high[dim])));
    if (isNegative(dims.back()))
      return emitOptionalError(loc, "padding gives dimension ", dim,
                               " the negative size ", dims.back());
  }
  return Shape(dims);
}

static FailureOr<Shape>
inferDepthShuffleShape(OptionalLoc loc, const Shape &input, int64_t blockSize,
                       bool channelsFirst, bool toDepth) {
  if (failed(verifyRank(loc, input, 4, "the input")))
    return failure();
  if (blockSize < 1)
    return emitOptionalError(loc, "the block size must be positive");
  Shape result = input.hasRank() ? input : Shape::ofRank(4);
  for (int64_t dim = 1; dim < 4; ++dim) {
    bool isDepth = dim == (channelsFirst ? 1 : 3);
    int64_t factor = isDepth ? multiplyDims(blockSize, blockSize) : blockSize;
    if (isDepth == toDepth)
      result[dim] = multiplyDims(result[dim], factor);
    else if (failed(divideExactly(loc, result[dim], factor,
                                  isDepth ? "the depth" : "an image side")))
      return failure();
  }
  return result;
}

FailureOr<Shape> sluice::inferSpaceToDepthShape(OptionalLoc loc,
                                                const Shape &input,
                                                int64_t blockSize,
                                                bool channelsFirst) {
  return inferDepthShuffleShape(loc, input, blockSize, channelsFirst,
                                /*toDepth=*/true);
}

FailureOr<Shape> sluice::inferDepthToSpaceShape(OptionalLoc loc,
                                                const Shape &input,
                                                int64_t blockSize,
                                                bool channelsFirst) {
  return inferDepthShuffleShape(loc, input, blockSize, channelsFirst,
                                /*toDepth=*/false);
}

static FailureOr<Shape> inferBatchShuffleShape(OptionalLoc loc,
                                               const Shape &input,
                                               const PartialInts &block,
                                               const PartialInts &margins,
                                               bool toBatch) {
  StringRef what = toBatch ? "paddings" : "crops";
  if (llvm::any_of(block.getValues(),
                   [](int64_t size) { return isKnown(size) && size < 1; }))
    return emitOptionalError(loc, "block sizes must be positive");
  if (llvm::any_of(margins.getValues(), isNegative))
    return emitOptionalError(loc, what, " must not be negative");
  if (!block.hasSize())
    return Shape::ofRank(input.getRank());
  if (!areCompatible(margins.size(), 2 * block.size()))
    return emitOptionalError(loc, what,
                             " must have two elements for each block size");
  if (failed(verifyMinRank(loc, input, block.size() + 1, "the input")))
    return failure();
  if (!input.hasRank())
    return input;

  Shape result = input;
  int64_t blockElements = multiplyDims(block.getValues());
  if (toBatch)
    result[0] = multiplyDims(result[0], blockElements);
  else if (failed(divideExactly(loc, result[0], blockElements, "the batch")))
    return failure();
  for (auto [index, size] : llvm::enumerate(block.getValues())) {
    int64_t &dim = result[index + 1];
    int64_t margin = addDims(margins[2 * index], margins[2 * index + 1]);
    if (toBatch) {
      dim = addDims(dim, margin);
      if (failed(divideExactly(loc, dim, size, "a padded dimension")))
        return failure();
      continue;
    }
    dim = addDims(multiplyDims(dim, size), multiplyDims(margin, -1));
    if (isNegative(dim))
      return emitOptionalError(loc, "the crops exceed dimension ", index + 1);
  }
  return result;
}

FailureOr<Shape> sluice::inferSpaceToBatchShape(OptionalLoc loc,
                                                const Shape &input,
                                                const PartialInts &block,
                                                const PartialInts &paddings) {
  return inferBatchShuffleShape(loc, input, block, paddings, /*toBatch=*/true);
}

FailureOr<Shape> sluice::inferBatchToSpaceShape(OptionalLoc loc,
                                                const Shape &input,
                                                const PartialInts &block,
                                                const PartialInts &crops) {
  return inferBatchShuffleShape(loc, input, block, crops, /*toBatch=*/false);
}

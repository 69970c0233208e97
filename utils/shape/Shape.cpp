//===- Shape.cpp - Partly known shapes and integers -----------------------===//

#include "utils/shape/Shape.h"

#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace mlir;
using namespace mlir::sluice;

int64_t sluice::addDims(int64_t lhs, int64_t rhs) {
  int64_t sum;
  if (!isKnown(lhs) || !isKnown(rhs) || llvm::AddOverflow(lhs, rhs, sum))
    return kDynamic;
  return sum;
}

int64_t sluice::multiplyDims(int64_t lhs, int64_t rhs) {
  if (lhs == 0 || rhs == 0)
    return 0;
  int64_t product;
  if (!isKnown(lhs) || !isKnown(rhs) || llvm::MulOverflow(lhs, rhs, product))
    return kDynamic;
  return product;
}

int64_t sluice::multiplyDims(ArrayRef<int64_t> dims) {
  int64_t product = 1;
  for (int64_t dim : dims)
    product = multiplyDims(product, dim);
  return product;
}

Shape Shape::ofRank(int64_t rank) {
  if (rank < 0 || rank > kMaxRank)
    return unranked();
  return Dims(rank, kDynamic);
}

Shape Shape::of(Type type) {
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return tensor.getShape();
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return scalar();
  return shaped.hasRank() ? Shape(shaped.getShape()) : unranked();
}

bool Shape::isStatic() const {
  return ranked && !llvm::is_contained(dims, kDynamic);
}

TensorType Shape::toType(Type elementType) const {
  if (!ranked)
    return UnrankedTensorType::get(elementType);
  return RankedTensorType::get(dims, elementType);
}

std::string Shape::str() const {
  if (!ranked)
    return "[*]";
  std::string text = "[";
  for (int64_t dim : dims) {
    if (text.size() > 1)
      text += ", ";
    text += isKnown(dim) ? std::to_string(dim) : "?";
  }
  return text + "]";
}

Diagnostic &sluice::operator<<(Diagnostic &diagnostic, const Shape &shape) {
  return diagnostic << Twine(shape.str());
}

PartialInts PartialInts::unknown(int64_t size) {
  if (size < 0 || size > 2 * kMaxRank)
    return PartialInts(UnsizedTag());
  return Dims(size, kDynamic);
}

bool PartialInts::isConstant() const {
  return sized && !llvm::is_contained(values, kDynamic);
}

bool sluice::areCompatible(const Shape &lhs, const Shape &rhs) {
  if (!lhs.hasRank() || !rhs.hasRank())
    return true;
  return llvm::equal(lhs.getDims(), rhs.getDims(),
                     [](int64_t a, int64_t b) { return areCompatible(a, b); });
}

FailureOr<Shape> sluice::mergeShapes(OptionalLoc loc, const Shape &lhs,
                                     const Shape &rhs) {
  if (!areCompatible(lhs, rhs))
    return emitOptionalError(loc, "shapes ", lhs, " and ", rhs,
                             " must be equal");
  if (!lhs.hasRank())
    return rhs;
  Shape merged = lhs;
  for (auto [index, dim] : llvm::enumerate(rhs.getDims()))
    if (isKnown(dim))
      merged[index] = dim;
  return merged;
}

Shape sluice::joinShapes(const Shape &lhs, const Shape &rhs) {
  if (lhs.getRank() != rhs.getRank())
    return Shape::unranked();
  Shape joined = lhs;
  for (auto [index, dim] : llvm::enumerate(rhs.getDims()))
    if (joined[index] != dim)
      joined[index] = kDynamic;
  return joined;
}

FailureOr<Shape> sluice::broadcastShapes(OptionalLoc loc, const Shape &lhs,
                                         const Shape &rhs) {
  if (!lhs.hasRank() || !rhs.hasRank())
    return Shape::unranked();
  bool lhsIsLonger = lhs.getRank() >= rhs.getRank();
  Shape result = lhsIsLonger ? lhs : rhs;
  ArrayRef<int64_t> shorter = (lhsIsLonger ? rhs : lhs).getDims();
  size_t offset = result.getRank() - shorter.size();
  for (auto [index, other] : llvm::enumerate(shorter)) {
    int64_t &dim = result[offset + index];
    if (other == 1)
      continue;
    if (dim == 1 || !isKnown(dim))
      dim = other;
    else if (!areCompatible(dim, other))
      return emitOptionalError(loc, "shapes ", lhs, " and ", rhs,
                               " are not broadcast-compatible");
  }
  return result;
}

bool sluice::broadcastsInto(const Shape &small, const Shape &large) {
  if (!small.hasRank() || small.getRank() > large.getRank())
    return small.getRank() == 0;
  for (auto [from, to] : llvm::zip(llvm::reverse(small.getDims()),
                                   llvm::reverse(large.getDims())))
    if (from != 1 && (!isKnown(to) || to == 1 || !areCompatible(from, to)))
      return false;
  return true;
}

std::optional<Dims> sluice::normalizePermutation(ArrayRef<int64_t> axes) {
  Dims permutation(axes);
  for (int64_t &axis : permutation)
    axis += axis < 0 ? std::ssize(axes) : 0;
  Dims sorted = permutation;
  llvm::sort(sorted);
  if (!llvm::equal(sorted, llvm::seq<int64_t>(axes.size())))
    return std::nullopt;
  return permutation;
}

FailureOr<Shape> sluice::getShapeFromSizes(OptionalLoc loc,
                                           const PartialInts &sizes,
                                           bool allowUnknown) {
  if (sizes.size() > kMaxRank)
    return emitOptionalError(loc, "rank ", sizes.size(),
                             " is above the limit of ", kMaxRank);
  Shape shape = Shape::ofRank(sizes.size());
  for (auto [index, size] : llvm::enumerate(sizes.getValues())) {
    if (!isKnown(size) || (allowUnknown && size == -1))
      continue;
    if (size < 0)
      return emitOptionalError(loc, "dimension ", index,
                               " has the negative size ", size);
    shape[index] = size;
  }
  return shape;
}

LogicalResult sluice::verifyRank(OptionalLoc loc, const Shape &shape,
                                 int64_t rank, StringRef what) {
  if (shape.mayHaveRank(rank))
    return success();
  return emitOptionalError(loc, what, " must have rank ", rank,
                           ", but has shape ", shape);
}

LogicalResult sluice::verifyMinRank(OptionalLoc loc, const Shape &shape,
                                    int64_t rank, StringRef what) {
  if (!shape.hasRank() || shape.getRank() >= rank)
    return success();
  return emitOptionalError(loc, what, " must have rank ", rank,
                           " or more, but has shape ", shape);
}

FailureOr<int64_t> sluice::normalizeAxis(OptionalLoc loc, int64_t axis,
                                         int64_t rank) {
  if (axis < -rank || axis >= rank)
    return emitOptionalError(loc, "axis ", axis, " is not in [", -rank, ", ",
                             rank, ")");
  return axis < 0 ? axis + rank : axis;
}

FailureOr<Dims> sluice::normalizeAxes(OptionalLoc loc, ArrayRef<int64_t> axes,
                                      int64_t rank) {
  Dims result;
  for (int64_t axis : axes) {
    FailureOr<int64_t> normalized = normalizeAxis(loc, axis, rank);
    if (failed(normalized))
      return failure();
    result.push_back(*normalized);
  }
  llvm::sort(result);
  result.erase(llvm::unique(result), result.end());
  return result;
}

FailureOr<Shape> sluice::inferReduceShape(OptionalLoc loc, const Shape &input,
                                          const PartialInts &axes,
                                          bool keepDims) {
  if (!input.hasRank())
    return input;
  if (!axes.isConstant()) {
    if (keepDims)
      return joinShapes(input, Dims(input.getRank(), 1));
    // Several axes could name one dimension twice.
    return Shape::ofRank(axes.size() == 1 ? input.getRank() - 1 : kDynamic);
  }
  FailureOr<Dims> reduced =
      normalizeAxes(loc, axes.getValues(), input.getRank());
  if (failed(reduced))
    return failure();
  Dims dims;
  for (auto [index, dim] : llvm::enumerate(input.getDims())) {
    if (!llvm::is_contained(*reduced, int64_t(index)))
      dims.push_back(dim);
    else if (keepDims)
      dims.push_back(1);
  }
  return Shape(dims);
}

template <typename T>
static LogicalResult verifyRange(OptionalLoc loc, T start, T limit, T delta) {
  if (delta > 0 ? start <= limit : delta < 0 && start >= limit)
    return success();
  return emitOptionalError(loc, "steps of ", delta, " do not lead from ", start,
                           " to ", limit);
}

FailureOr<Shape> sluice::inferRangeShape(OptionalLoc loc, int64_t start,
                                         int64_t limit, int64_t delta) {
  if (!isKnown(start) || !isKnown(limit) || !isKnown(delta))
    return Shape::ofRank(1);
  if (failed(verifyRange(loc, start, limit, delta)))
    return failure();
  uint64_t distance =
      uint64_t(std::max(start, limit)) - uint64_t(std::min(start, limit));
  uint64_t length = llvm::divideCeil(distance, uint64_t(std::abs(delta)));
  return Shape{length > uint64_t(INT64_MAX) ? kDynamic : int64_t(length)};
}

FailureOr<Shape> sluice::inferFloatRangeShape(OptionalLoc loc, double start,
                                              double limit, double delta,
                                              bool isSingle) {
  if (failed(verifyRange(loc, start, limit, delta)))
    return failure();
  double steps = isSingle ? (float(limit) - float(start)) / float(delta)
                          : (limit - start) / delta;
  double length = std::ceil(std::abs(steps));
  return Shape{length < 0x1p62 ? int64_t(length) : kDynamic};
}

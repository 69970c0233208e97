//===- Shape.h - Partly known shapes and integers ---------------*- C++ -*-===//
//
// A shape rule is a free function that takes an optional location and returns
// what can be known of a result's shape. It fails when its arguments cannot be
// valid, and says why if it has a location. So one rule infers, verifies and
// guards a kernel. A size that overflows is unknown.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_UTILS_SHAPE_SHAPE_H
#define SLUICE_UTILS_SHAPE_SHAPE_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Value.h"

#include <optional>

namespace mlir::sluice {

/// Where to report an error, or nothing to fail in silence.
using OptionalLoc = std::optional<Location>;

using Dims = SmallVector<int64_t, 6>;

/// A size or an integer that is not known.
constexpr int64_t kDynamic = ShapedType::kDynamic;

/// The highest rank that a tensor can have.
constexpr int64_t kMaxRank = 254;

inline bool isKnown(int64_t value) { return value != kDynamic; }

/// Whether the two can be equal at run time.
inline bool areCompatible(int64_t lhs, int64_t rhs) {
  return lhs == rhs || !isKnown(lhs) || !isKnown(rhs);
}

/// Arithmetic that gives kDynamic for an unknown operand and on overflow.
int64_t addDims(int64_t lhs, int64_t rhs);
int64_t multiplyDims(int64_t lhs, int64_t rhs);
int64_t multiplyDims(ArrayRef<int64_t> dims);

/// A tensor's shape, whose rank or dimensions may be unknown.
class Shape {
public:
  Shape(ArrayRef<int64_t> dims) : dims(dims), ranked(true) {}
  Shape(Dims dims) : dims(std::move(dims)), ranked(true) {}
  Shape(std::initializer_list<int64_t> dims) : dims(dims), ranked(true) {}

  static Shape unranked() { return Shape(UnrankedTag()); }
  static Shape scalar() { return Dims(); }
  /// All dimensions unknown. Unranked if `rank` is unknown or not a valid rank.
  static Shape ofRank(int64_t rank);
  /// A type that is not shaped counts as a scalar.
  static Shape of(Type type);
  static Shape of(Value value) { return of(value.getType()); }

  bool hasRank() const { return ranked; }
  /// Whether the rank is `rank` or unknown.
  bool mayHaveRank(int64_t rank) const { return !ranked || getRank() == rank; }
  bool isStatic() const;
  /// kDynamic if unranked.
  int64_t getRank() const { return ranked ? int64_t(dims.size()) : kDynamic; }
  /// Empty if unranked.
  ArrayRef<int64_t> getDims() const { return dims; }
  /// A negative index counts from the end. kDynamic if the shape is unranked or
  /// has no such dimension.
  int64_t getDim(int64_t index) const {
    size_t axis = index < 0 ? index + dims.size() : index;
    return axis < dims.size() ? dims[axis] : kDynamic;
  }
  int64_t operator[](size_t index) const { return dims[index]; }
  int64_t &operator[](size_t index) { return dims[index]; }
  int64_t getNumElements() const {
    return ranked ? multiplyDims(dims) : kDynamic;
  }

  TensorType toType(Type elementType) const;
  /// "[2, ?]", or "[*]" if unranked.
  std::string str() const;

  bool operator==(const Shape &) const = default;

private:
  struct UnrankedTag {};
  explicit Shape(UnrankedTag) : ranked(false) {}

  Dims dims;
  bool ranked;
};

Diagnostic &operator<<(Diagnostic &diagnostic, const Shape &shape);

/// The elements of an integer tensor in row-major order. Their number may be
/// unknown, and so may each one (kDynamic).
class PartialInts {
public:
  PartialInts(ArrayRef<int64_t> values) : values(values), sized(true) {}
  PartialInts(Dims values) : values(std::move(values)), sized(true) {}
  PartialInts(std::initializer_list<int64_t> values)
      : values(values), sized(true) {}

  /// `size` unknown elements; a long list is taken as one of unknown length.
  static PartialInts unknown(int64_t size = kDynamic);

  bool hasSize() const { return sized; }
  /// kDynamic if unknown.
  int64_t size() const { return sized ? int64_t(values.size()) : kDynamic; }
  /// Whether every element is known.
  bool isConstant() const;
  /// Empty if the size is unknown.
  ArrayRef<int64_t> getValues() const { return values; }
  /// kDynamic if the size is unknown.
  int64_t operator[](size_t index) const {
    return sized ? values[index] : kDynamic;
  }

  bool operator==(const PartialInts &) const = default;

private:
  struct UnsizedTag {};
  explicit PartialInts(UnsizedTag) : sized(false) {}

  Dims values;
  bool sized;
};

/// Whether the two can be the same shape at run time.
bool areCompatible(const Shape &lhs, const Shape &rhs);

/// All that is known of a shape that is both `lhs` and `rhs`.
FailureOr<Shape> mergeShapes(OptionalLoc loc, const Shape &lhs,
                             const Shape &rhs);

/// All that is known of a shape that is either `lhs` or `rhs`.
Shape joinShapes(const Shape &lhs, const Shape &rhs);

/// NumPy's broadcasting.
FailureOr<Shape> broadcastShapes(OptionalLoc loc, const Shape &lhs,
                                 const Shape &rhs);

/// Whether broadcasting `small` against `large` gives `large`, unless it fails.
bool broadcastsInto(const Shape &small, const Shape &large);

/// `axes` without negative entries, if they are a permutation.
std::optional<Dims> normalizePermutation(ArrayRef<int64_t> axes);

/// The shape that `sizes` spells. With `allowUnknown`, -1 is an unknown size.
FailureOr<Shape> getShapeFromSizes(OptionalLoc loc, const PartialInts &sizes,
                                   bool allowUnknown = false);

/// Fails if the rank is known and is not, or is below, `rank`. `what` names the
/// operand in the error.
LogicalResult verifyRank(OptionalLoc loc, const Shape &shape, int64_t rank,
                         StringRef what);
LogicalResult verifyMinRank(OptionalLoc loc, const Shape &shape, int64_t rank,
                            StringRef what);

/// Maps an axis in [-rank, rank) to [0, rank).
FailureOr<int64_t> normalizeAxis(OptionalLoc loc, int64_t axis, int64_t rank);

/// The same for a set of axes: sorted, and each one once.
FailureOr<Dims> normalizeAxes(OptionalLoc loc, ArrayRef<int64_t> axes,
                              int64_t rank);

/// The reduction of `input` over `axes`; also arg-min and arg-max.
FailureOr<Shape> inferReduceShape(OptionalLoc loc, const Shape &input,
                                  const PartialInts &axes, bool keepDims);

/// The length of the range [start, limit) in steps of `delta`. TensorFlow
/// rounds the floating-point length in the element type: `isSingle` if float.
FailureOr<Shape> inferRangeShape(OptionalLoc loc, int64_t start, int64_t limit,
                                 int64_t delta);
FailureOr<Shape> inferFloatRangeShape(OptionalLoc loc, double start,
                                      double limit, double delta,
                                      bool isSingle);

} // namespace mlir::sluice

#endif // SLUICE_UTILS_SHAPE_SHAPE_H

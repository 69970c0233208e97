//===- Contraction.h - Shapes of matrix products ----------------*- C++ -*-===//

#ifndef SLUICE_UTILS_SHAPE_CONTRACTION_H
#define SLUICE_UTILS_SHAPE_CONTRACTION_H

#include "utils/shape/Shape.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace mlir::sluice {

FailureOr<Shape> inferMatMulShape(OptionalLoc loc, const Shape &lhs,
                                  const Shape &rhs, bool transposeLhs,
                                  bool transposeRhs);

/// The batch dimensions broadcast, or else must be equal.
FailureOr<Shape> inferBatchMatMulShape(OptionalLoc loc, const Shape &lhs,
                                       const Shape &rhs, bool transposeLhs,
                                       bool transposeRhs,
                                       bool broadcast = true);

/// An einsum equation with a label for each dimension. A letter's label is its
/// character. The dimensions under an ellipsis are labeled -1, -2, ... from
/// the right, and broadcast.
struct EinsumEquation {
  SmallVector<Dims, 2> inputs;
  Dims output;

  /// Parses "ab,...bc->...ac" for operands of the given ranks.
  static FailureOr<EinsumEquation> parse(OptionalLoc loc, StringRef equation,
                                         ArrayRef<int64_t> ranks);
};

/// An operand of an einsum, or a partial result, with a label for each axis.
template <typename T>
struct Labeled {
  T tensor;
  Dims labels;

  bool has(int64_t label) const { return llvm::is_contained(labels, label); }
  int64_t getAxis(int64_t label) const {
    return llvm::find(labels, label) - labels.begin();
  }
  Dims getAxes(ArrayRef<int64_t> wanted) const {
    return llvm::map_to_vector<6>(
        wanted, [&](int64_t label) { return getAxis(label); });
  }
};

FailureOr<Shape> inferEinsumShape(OptionalLoc loc, StringRef equation,
                                  ArrayRef<Shape> inputs);

} // namespace mlir::sluice

#endif // SLUICE_UTILS_SHAPE_CONTRACTION_H

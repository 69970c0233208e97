//===- Contraction.cpp - Shapes of matrix products ------------------------===//

#include "utils/shape/Contraction.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::sluice;

/// The shape of the product of the innermost matrices.
static FailureOr<Shape> inferMatrixShape(OptionalLoc loc, const Shape &lhs,
                                         const Shape &rhs, bool transposeLhs,
                                         bool transposeRhs) {
  int64_t lhsDepth = lhs.getDim(transposeLhs ? -2 : -1);
  int64_t rhsDepth = rhs.getDim(transposeRhs ? -1 : -2);
  if (!areCompatible(lhsDepth, rhsDepth))
    return emitOptionalError(loc, "cannot multiply ", lhs, " by ", rhs,
                             ": the contracted sizes are ", lhsDepth, " and ",
                             rhsDepth);
  return Shape{lhs.getDim(transposeLhs ? -1 : -2),
               rhs.getDim(transposeRhs ? -2 : -1)};
}

FailureOr<Shape> sluice::inferMatMulShape(OptionalLoc loc, const Shape &lhs,
                                          const Shape &rhs, bool transposeLhs,
                                          bool transposeRhs) {
  if (failed(verifyRank(loc, lhs, 2, "the left operand")) ||
      failed(verifyRank(loc, rhs, 2, "the right operand")))
    return failure();
  return inferMatrixShape(loc, lhs, rhs, transposeLhs, transposeRhs);
}

FailureOr<Shape>
sluice::inferBatchMatMulShape(OptionalLoc loc, const Shape &lhs,
                              const Shape &rhs, bool transposeLhs,
                              bool transposeRhs, bool broadcast) {
  if (failed(verifyMinRank(loc, lhs, 2, "the left operand")) ||
      failed(verifyMinRank(loc, rhs, 2, "the right operand")))
    return failure();
  FailureOr<Shape> matrix =
      inferMatrixShape(loc, lhs, rhs, transposeLhs, transposeRhs);
  if (failed(matrix))
    return failure();
  auto getBatch = [](const Shape &shape) {
    return shape.hasRank() ? Shape(shape.getDims().drop_back(2)) : shape;
  };
  FailureOr<Shape> batch = (broadcast ? broadcastShapes : mergeShapes)(
      loc, getBatch(lhs), getBatch(rhs));
  if (failed(batch) || !batch->hasRank())
    return batch;
  Dims dims(batch->getDims());
  llvm::append_range(dims, matrix->getDims());
  return Shape(dims);
}

namespace {
/// One operand's part of an equation.
struct Subscripts {
  StringRef before, after;
  bool hasEllipsis;

  explicit Subscripts(StringRef text) : hasEllipsis(text.contains("...")) {
    std::tie(before, after) = text.split("...");
  }
  int64_t getNumLetters() const { return before.size() + after.size(); }
  bool isValid() const {
    return llvm::all_of(before, llvm::isAlpha) &&
           llvm::all_of(after, llvm::isAlpha);
  }
  Dims getLabels(int64_t ellipsisRank) const {
    Dims labels(before.begin(), before.end());
    for (int64_t label = -ellipsisRank; label < 0; ++label)
      labels.push_back(label);
    llvm::append_range(labels, after);
    return labels;
  }
};
} // namespace

/// Parses `equation`. An operand of unknown rank gets an empty ellipsis, and
/// then `isComplete` is cleared.
static FailureOr<EinsumEquation> parseEquation(OptionalLoc loc,
                                               StringRef equation,
                                               ArrayRef<int64_t> ranks,
                                               bool &isComplete) {
  auto reject = [&](const Twine &why) {
    return emitOptionalError(loc, "equation '", equation, "' ", why);
  };
  std::string text = equation.str();
  llvm::erase(text, ' ');
  if (!StringRef(text).contains("->"))
    return reject("has no '->'");
  auto [left, right] = StringRef(text).split("->");
  SmallVector<StringRef> terms;
  left.split(terms, ',');
  if (terms.size() != ranks.size())
    return reject("does not have " + Twine(ranks.size()) + " operand(s)");

  EinsumEquation result;
  int64_t ellipsisRank = 0;
  for (auto [term, rank] : llvm::zip_equal(terms, ranks)) {
    Subscripts subscripts(term);
    if (!subscripts.isValid())
      return reject("has a subscript that is not a letter");
    int64_t extra = isKnown(rank) ? rank - subscripts.getNumLetters() : 0;
    if (extra < 0 || (extra > 0 && !subscripts.hasEllipsis))
      return reject("does not fit an operand of rank " + Twine(rank));
    isComplete &= isKnown(rank) || !subscripts.hasEllipsis;
    ellipsisRank = std::max(ellipsisRank, extra);
    result.inputs.push_back(subscripts.getLabels(extra));
  }
  Subscripts subscripts(right);
  if (!subscripts.isValid())
    return reject("has a subscript that is not a letter");
  if (ellipsisRank > 0 && !subscripts.hasEllipsis)
    return reject("drops the dimensions under an ellipsis");
  result.output = subscripts.getLabels(ellipsisRank);
  for (int64_t label : result.output)
    if (label > 0 && !left.contains(char(label)))
      return reject("has an output subscript that no operand has");
  return result;
}

FailureOr<EinsumEquation> EinsumEquation::parse(OptionalLoc loc,
                                                StringRef equation,
                                                ArrayRef<int64_t> ranks) {
  bool isComplete = true;
  FailureOr<EinsumEquation> result =
      parseEquation(loc, equation, ranks, isComplete);
  if (succeeded(result) && !isComplete)
    return emitOptionalError(loc, "an ellipsis needs an operand of known rank");
  return result;
}

FailureOr<Shape> sluice::inferEinsumShape(OptionalLoc loc, StringRef equation,
                                          ArrayRef<Shape> inputs) {
  Dims ranks;
  for (const Shape &input : inputs)
    ranks.push_back(input.getRank());
  bool isComplete = true;
  FailureOr<EinsumEquation> parsed =
      parseEquation(loc, equation, ranks, isComplete);
  if (failed(parsed))
    return failure();
  if (!isComplete)
    return Shape::unranked();

  llvm::SmallDenseMap<int64_t, int64_t, 8> sizes;
  for (auto [input, labels] : llvm::zip_equal(inputs, parsed->inputs)) {
    for (auto [index, label] : llvm::enumerate(labels)) {
      int64_t dim = input.getDim(index);
      int64_t &size = sizes.try_emplace(label, dim).first->second;
      FailureOr<Shape> both = (label < 0 ? broadcastShapes : mergeShapes)(
          std::nullopt, {size}, {dim});
      if (failed(both))
        return emitOptionalError(loc, "equation '", equation,
                                 "' equates dimensions of sizes ", size,
                                 " and ", dim);
      size = (*both)[0];
    }
  }
  Dims dims;
  for (int64_t label : parsed->output)
    dims.push_back(sizes[label]);
  return Shape(dims);
}

//===- Broadcasting.cpp - The trait of broadcasting ops -------------------===//

#include "dialects/interfaces/Broadcasting.h"

#include "utils/shape/Shape.h"

using namespace mlir;
using namespace mlir::sluice;

/// Whether the last dimensions of `result` can be `known`, whose unit ones
/// another operand `mayStretch`. Like MLIR, this lets the result have more.
static bool fits(const Shape &known, const Shape &result, bool mayStretch) {
  if (!result.hasRank())
    return true;
  if (known.getRank() > result.getRank())
    return false;
  return llvm::all_of(llvm::seq<int64_t>(-known.getRank(), 0), [&](auto axis) {
    return (mayStretch && known.getDim(axis) == 1) ||
           areCompatible(known.getDim(axis), result.getDim(axis));
  });
}

LogicalResult sluice::detail::verifyBroadcast(Operation *op) {
  Type resultType = op->getResult(0).getType();
  if (llvm::all_of(op->getOperandTypes(),
                   [&](Type type) { return type == resultType; }))
    return success();
  if (isa<UnrankedTensorType>(resultType) &&
      llvm::count_if(op->getOperandTypes(), llvm::IsaPred<RankedTensorType>) <
          2)
    return success();

  Shape known = Shape::scalar();
  bool hasUnranked = false;
  for (Value operand : op->getOperands()) {
    Shape shape = Shape::of(operand);
    if (!shape.hasRank()) {
      hasUnranked = true;
      continue;
    }
    FailureOr<Shape> both = broadcastShapes(std::nullopt, known, shape);
    if (failed(both))
      return op->emitOpError("has operands of shapes ")
             << known << " and " << shape << ", which do not broadcast";
    known = std::move(*both);
  }
  if (fits(known, Shape::of(resultType), hasUnranked))
    return success();
  return op->emitOpError("cannot have a result of type ")
         << resultType << ": its " << (hasUnranked ? "ranked " : "")
         << "operands broadcast to " << known;
}

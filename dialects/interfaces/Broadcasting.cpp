//===- Broadcasting.cpp - The trait of broadcasting ops -------------------===//

#include "dialects/interfaces/Broadcasting.h"

#include "utils/shape/Shape.h"

using namespace mlir;
using namespace mlir::sluice;

/// Whether `narrow` can broadcast to `wide` with the help of another shape.
static bool mayStretchTo(const Shape &narrow, const Shape &wide) {
  if (!wide.hasRank())
    return true;
  if (narrow.getRank() > wide.getRank())
    return false;
  return llvm::all_of(llvm::seq<int64_t>(-narrow.getRank(), 0), [&](auto axis) {
    return narrow.getDim(axis) == 1 ||
           areCompatible(narrow.getDim(axis), wide.getDim(axis));
  });
}

LogicalResult sluice::detail::verifyBroadcast(Operation *op) {
  Type resultType = op->getResult(0).getType();
  if (llvm::all_of(op->getOperandTypes(),
                   [&](Type type) { return type == resultType; }))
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
  Shape result = Shape::of(resultType);
  if (hasUnranked ? mayStretchTo(known, result) : areCompatible(known, result))
    return success();
  return op->emitOpError("cannot have a result of type ")
         << resultType << ": its " << (hasUnranked ? "ranked " : "")
         << "operands broadcast to " << known;
}

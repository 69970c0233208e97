//===- RuntimeChecks.cpp - What kernels need beyond element types ---------===//
//
// The predicates behind the `TFL_Check`s of TFLOpBase.td, which says what each
// one asks. `n` and `m` are positions of operands.
//
//===----------------------------------------------------------------------===//

#include "dialects/interfaces/Attributes.h"
#include "dialects/tfl/ir/OpSpec.h"
#include "dialects/tfl/ir/Recurrent.h"
#include "dialects/tfl/ir/TFLOps.h"
#include "mlir/Dialect/Traits.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::type_sets;

static RankedTensorType getRanked(Operation &op, unsigned n) {
  return dyn_cast<RankedTensorType>(op.getOperand(n).getType());
}

static int64_t getDim(Operation &op, unsigned n, unsigned dim) {
  RankedTensorType type = getRanked(op, n);
  return type && dim < type.getRank() ? type.getDimSize(dim)
                                      : ShapedType::kDynamic;
}

/// Quantized types count as the integers that they store.
static bool areStoredAlike(Type lhs, Type rhs) {
  auto stored = [](Type type) -> TypeSet {
    TypeSet set = classifyElements(type);
    if (set & (QUI8 | TFQuint8))
      return UI8;
    return set == QI8 ? I8 : set == QI16 ? I16 : set;
  };
  return isa<NoneType>(lhs) || isa<NoneType>(rhs) || stored(lhs) == stored(rhs);
}

bool checks::rankIn(Operation &op, unsigned n, int64_t low, int64_t high) {
  RankedTensorType type = getRanked(op, n);
  return !type || (type.getRank() >= low && type.getRank() <= high);
}

bool checks::hasRank(Operation &op, unsigned n, int64_t rank) {
  return getRanked(op, n) && rankIn(op, n, rank, rank);
}

bool checks::isSingle(Operation &op, unsigned n) {
  return hasRank(op, n, 0) || (hasRank(op, n, 1) && getDim(op, n, 0) == 1);
}

bool checks::dimIn(Operation &op, unsigned n, unsigned dim, int64_t low,
                   int64_t high) {
  int64_t size = getDim(op, n, dim);
  return ShapedType::isDynamic(size) || (size >= low && size <= high);
}

bool checks::sameDim(Operation &op, unsigned n, unsigned dim, unsigned m,
                     unsigned otherDim) {
  int64_t size = getDim(op, m, otherDim);
  return ShapedType::isDynamic(size) || dimIn(op, n, dim, size, size);
}

bool checks::onePerDim(Operation &op, unsigned n, unsigned m) {
  RankedTensorType type = getRanked(op, m);
  return !type || dimIn(op, n, 0, type.getRank(), type.getRank());
}

bool checks::sameElements(Operation &op, unsigned n, unsigned m) {
  return areStoredAlike(op.getOperand(n).getType(), op.getOperand(m).getType());
}

bool checks::resultElements(Operation &op, unsigned n) {
  return op.getNumResults() == 0 ||
         areStoredAlike(op.getOperand(n).getType(), op.getResult(0).getType());
}

bool checks::allSameElements(Operation &op) {
  return llvm::all_of(llvm::seq(op.getNumOperands()),
                      [&](unsigned n) { return resultElements(op, n); });
}

bool checks::broadcastsWithin(Operation &op, int64_t rank) {
  if (llvm::all_of(llvm::seq(op.getNumOperands()),
                   [&](unsigned n) { return rankIn(op, n, 0, rank); }))
    return true;
  // Equal types do not make dynamic shapes equal; equal shape operands do.
  auto getShapeOperand = [](Value value) -> Value {
    auto broadcast = value.getDefiningOp<BroadcastToOp>();
    return broadcast ? broadcast.getShape() : Value();
  };
  Value first = op.getOperand(0);
  auto type = cast<ShapedType>(first.getType());
  // A kernel that never broadcasts compares the shapes itself.
  bool isChecked = type.hasStaticShape() || (rank == 0 && type.hasRank());
  return llvm::all_of(op.getOperands(), [&](Value operand) {
    auto other = cast<ShapedType>(operand.getType());
    return operand == first ||
           (isChecked && other.hasRank() &&
            other.getShape() == type.getShape()) ||
           (getShapeOperand(first) &&
            getShapeOperand(first) == getShapeOperand(operand));
  });
}

bool checks::isFalse(Operation &op, StringRef attribute) {
  return !sluice::getBoolAttr(&op, attribute);
}

bool checks::arithmeticResultType(Operation &op) {
  TypeSet result = classifyElements(op.getResult(0).getType());
  // The product of 16-bit values may be narrowed, but without broadcasting.
  if (isa<MulOp>(op) && classifyElements(op.getOperand(0).getType()) == QI16 &&
      (result & (QI8 | QUI8)))
    return broadcastsWithin(op, 0);
  return !isa<AddOp>(op) || resultElements(op, 0);
}

bool checks::lstmOptionalParts(Operation &op) {
  auto has = [&](unsigned n) { return !isAbsent(op.getOperand(n)); };
  using namespace lstm;
  unsigned inputPeephole = kPeepholes, forgetPeephole = kPeepholes + 1,
           outputPeephole = kPeepholes + 2;
  bool inputGate = has(kInputWeights) == has(kRecurrentWeights);
  bool peepholes = has(forgetPeephole) == has(outputPeephole) &&
                   (!has(inputPeephole) || has(forgetPeephole));
  bool projection = has(kProjection) || !has(kProjectionBias);
  return inputGate && peepholes && projection;
}

bool checks::preluShapes(Operation &op) {
  RankedTensorType input = getRanked(op, 0), alpha = getRanked(op, 1);
  return !input || !alpha ||
         (alpha.getRank() < std::max<int64_t>(input.getRank(), 1) &&
          succeeded(verifyCompatibleShape(input, op.getResult(0).getType())));
}

bool checks::productResultType(Operation &op) {
  return resultElements(op, 0) ||
         (classifyElements(op.getOperand(0).getType()) & (I8 | QI8) &&
          classifyElements(op.getResult(0).getType()) == I32);
}

bool checks::productShape(Operation &op) {
  RankedTensorType lhs = getRanked(op, 0), rhs = getRanked(op, 1);
  auto result = dyn_cast<RankedTensorType>(op.getResult(0).getType());
  if (!lhs || !rhs || !result)
    return true;
  auto product = cast<BatchMatMulOp>(op);
  SmallVector<int64_t> shape;
  if (!OpTrait::util::getBroadcastedShape(lhs.getShape().drop_back(2),
                                          rhs.getShape().drop_back(2), shape))
    return false;
  shape.push_back(lhs.getDimSize(lhs.getRank() - (product.getAdjX() ? 1 : 2)));
  shape.push_back(rhs.getDimSize(rhs.getRank() - (product.getAdjY() ? 2 : 1)));
  return succeeded(verifyCompatibleShape(shape, result.getShape()));
}

bool checks::stridedSliceRank(Operation &op) {
  // New axes count toward the rank that the kernel can take.
  constexpr int maxRank = 5;
  return rankIn(op, 0, 0,
                maxRank -
                    llvm::popcount(cast<StridedSliceOp>(op).getNewAxisMask()));
}

bool checks::stringsAreVector(Operation &op) {
  return classifyElements(op.getOperand(0).getType()) != String ||
         rankIn(op, 0, 1, 1);
}

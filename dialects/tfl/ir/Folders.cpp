//===- Folders.cpp - Folds that need no arithmetic ------------------------===//
//
// An op whose operands are all constants is folded by evaluating it. These are
// the identities, which hold for any value of the other operands.
//
//===----------------------------------------------------------------------===//

#include "dialects/tfl/ir/Builders.h"
#include "dialects/tfl/ir/Geometry.h"

using namespace mlir;
using namespace mlir::TFL;

OpFoldResult ConstOp::fold(FoldAdaptor) { return getValue(); }

OpFoldResult NoValueOp::fold(FoldAdaptor) { return getValueAttr(); }

/// `value`, if it can stand for the result of `op`.
static OpFoldResult foldTo(Operation *op, Value value) {
  return value.getType() == op->getResult(0).getType() ? value : Value();
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

/// Folds to the left operand if the right one is all `neutral`.
static OpFoldResult foldNeutral(Operation *op, double neutral) {
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  if (hasActivation(op) || getSplatNumber(rhs) != neutral ||
      !broadcastsInto(Shape::of(rhs), Shape::of(lhs)))
    return {};
  return foldTo(op, lhs);
}

OpFoldResult AddOp::fold(FoldAdaptor) { return foldNeutral(*this, 0); }

OpFoldResult SubOp::fold(FoldAdaptor) { return foldNeutral(*this, 0); }

OpFoldResult DivOp::fold(FoldAdaptor) { return foldNeutral(*this, 1); }

OpFoldResult MulOp::fold(FoldAdaptor) {
  // Infinity times zero is not zero, so this is for integers alone.
  if (!isFloat(getRhs()) && getSplatNumber(getRhs()) == 0.0 &&
      getType().hasStaticShape() && !hasActivation(*this))
    return foldTo(*this, getRhs());
  return foldNeutral(*this, 1);
}

OpFoldResult MaximumOp::fold(FoldAdaptor) {
  return foldNeutral(*this, -INFINITY);
}

OpFoldResult MinimumOp::fold(FoldAdaptor) {
  return foldNeutral(*this, INFINITY);
}

OpFoldResult CastOp::fold(FoldAdaptor) { return foldTo(*this, getInput()); }

//===----------------------------------------------------------------------===//
// Shapes and layout
//===----------------------------------------------------------------------===//

static OpFoldResult getIntegers(TensorType type, ArrayRef<int64_t> values) {
  auto elements = dyn_cast<IntegerType>(type.getElementType());
  if (!elements || !type.hasStaticShape() ||
      type.getNumElements() != int64_t(values.size()))
    return {};
  SmallVector<APInt> integers;
  for (int64_t value : values) {
    if (!llvm::isIntN(elements.getWidth(), value))
      return {};
    integers.emplace_back(elements.getWidth(), value, /*isSigned=*/true);
  }
  return DenseElementsAttr::get(type, integers);
}

OpFoldResult ShapeOp::fold(FoldAdaptor) {
  Shape shape = Shape::of(getInput());
  if (!shape.isStatic())
    return {};
  return getIntegers(getType().clone(shape.getRank()), shape.getDims());
}

OpFoldResult RankOp::fold(FoldAdaptor) {
  Shape shape = Shape::of(getInput());
  if (!shape.hasRank())
    return {};
  return getIntegers(getType().hasRank() ? getType()
                                         : getType().clone(ArrayRef<int64_t>()),
                     shape.getRank());
}

/// Folds an op that keeps every element in order if it keeps the shape.
static OpFoldResult foldIfShapeIsKept(Operation *op) {
  Value input = op->getOperand(0);
  return Shape::of(input).isStatic() ? foldTo(op, input) : OpFoldResult();
}

OpFoldResult ReshapeOp::fold(FoldAdaptor) {
  // The number of elements fixes a lone unknown size.
  return canReshapeTo(Shape::of(getInput())) ? foldTo(*this, getInput())
                                             : OpFoldResult();
}

OpFoldResult SqueezeOp::fold(FoldAdaptor) {
  return getType().hasRank() ? foldTo(*this, getInput()) : OpFoldResult();
}

OpFoldResult BroadcastToOp::fold(FoldAdaptor) {
  return foldIfShapeIsKept(*this);
}

OpFoldResult SliceOp::fold(FoldAdaptor) { return foldIfShapeIsKept(*this); }

OpFoldResult TransposeOp::fold(FoldAdaptor) {
  std::optional<Dims> permutation = getPermutation(*this);
  return permutation && llvm::is_sorted(*permutation)
             ? foldTo(*this, getInput())
             : OpFoldResult();
}

OpFoldResult ConcatenationOp::fold(FoldAdaptor) {
  if (hasActivation(*this) || getValues().empty())
    return {};
  // An operand that is empty along the axis adds nothing.
  int32_t axis = getAxis();
  auto kept = llvm::filter_to_vector(getValues(), [&](Value value) {
    return Shape::of(value).getDim(axis) != 0;
  });
  if (kept.size() == 1 && foldTo(*this, kept.front()))
    return kept.front();
  if (kept.empty() || kept.size() == getNumOperands())
    return {};
  getValuesMutable().assign(kept);
  return getResult();
}

static OpFoldResult foldEmptyPadding(Operation *op) {
  return getSplatNumber(op->getOperand(1)) == 0.0
             ? foldTo(op, op->getOperand(0))
             : OpFoldResult();
}

OpFoldResult PadOp::fold(FoldAdaptor) { return foldEmptyPadding(*this); }

OpFoldResult PadV2Op::fold(FoldAdaptor) { return foldEmptyPadding(*this); }

OpFoldResult StridedSliceOp::fold(FoldAdaptor) {
  if (getNewAxisMask() || getShrinkAxisMask() || !foldTo(*this, getInput()))
    return {};
  FailureOr<sluice::StridedSlice> slice = resolveSlice(*this);
  if (failed(slice) || !slice->shape.hasRank() ||
      !llvm::all_of(slice->ranges, [](auto &range) { return range.isWhole; }))
    return {};
  return getInput();
}

OpFoldResult DynamicUpdateSliceOp::fold(FoldAdaptor) {
  return getType().hasStaticShape() ? foldTo(*this, getUpdate())
                                    : OpFoldResult();
}

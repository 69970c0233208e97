//===- FitSlices.cpp - Strided slices that the runtime gets wrong ---------===//

#include "dialects/interfaces/Attributes.h"
#include "dialects/tfl/transforms/optimize/Patterns.h"

using namespace mlir;
using namespace mlir::TFL;

/// The kernel lets an ellipsis stand for at least one axis.
static Replacement dropEmptyEllipsis(StridedSliceOp op, Emitter &emit) {
  uint32_t ellipsis = op.getEllipsisMask();
  int64_t count = kDynamic;
  for (Value list : op->getOperands().drop_front())
    count = std::max(count, Shape::of(list).getNumElements());
  int64_t position = llvm::countr_zero(ellipsis);
  if (!llvm::has_single_bit(ellipsis) || position >= count ||
      count - 1 - llvm::popcount(op.getNewAxisMask() & ~ellipsis) !=
          Shape::of(op.getInput()).getRank())
    return "there is no ellipsis that stands for nothing";
  if (count == 1)
    return forward(op, op.getInput());

  Dims kept = llvm::to_vector<6>(llvm::seq(count));
  llvm::erase(kept, position);
  Value entries = emit.i32s(kept);
  SmallVector<Value> operands{op.getInput()};
  for (Value list : op->getOperands().drop_front())
    operands.push_back(
        emit.op<GatherOp>({list, entries}, emit.i32Attribute("axis", 0)));
  SmallVector<NamedAttribute> masks;
  for (StringRef name : {"begin_mask", "ellipsis_mask", "end_mask",
                         "new_axis_mask", "shrink_axis_mask"}) {
    uint32_t mask = sluice::getIntAttr(op, name), before = ellipsis - 1;
    masks.push_back(
        emit.i32Attribute(name, (mask & before) | (mask >> 1 & ~before)));
  }
  return emit.copy(op, operands, op.getType(), masks);
}

/// The kernel takes the first element if an axis that it drops is open.
static Replacement closeShrunkAxes(StridedSliceOp op, Emitter &emit) {
  if (!(op.getBeginMask() & op.getShrinkAxisMask()))
    return "no axis is both open and dropped";
  return emit.copy(
      op, op->getOperands(), op.getType(),
      emit.i32Attribute("begin_mask",
                        op.getBeginMask() & ~op.getShrinkAxisMask()));
}

/// XNNPACK does not clamp bounds, and takes an empty range for a whole one. It
/// leaves a slice to the runtime's own kernel if there is an ellipsis, and one
/// after the last entry changes nothing.
static Replacement keepFromDelegate(StridedSliceOp op, Emitter &emit) {
  Shape input = Shape::of(op.getInput()), result = Shape::of(op);
  std::optional<Dims> begin = getConstantInts(op.getBegin());
  if (!begin || !getConstant(op.getEnd()) ||
      getSplatNumber(op.getStrides()) != 1.0 || op.getEllipsisMask() ||
      op.getNewAxisMask() || op.getShrinkAxisMask() ||
      std::ssize(*begin) != input.getRank() || begin->size() >= 32)
    return "XNNPACK does not take this slice";
  auto mayGoWrong = [&](int64_t axis) {
    int64_t start = op.getBeginMask() >> axis & 1 ? 0 : (*begin)[axis];
    if (start == 0 && op.getEndMask() >> axis & 1)
      return false;
    return input[axis] == kDynamic || start < -input[axis] ||
           result.getDim(axis) == 0;
  };
  if (llvm::none_of(llvm::seq(input.getRank()), mayGoWrong))
    return "each range is within its axis";
  return emit.copy(op, op->getOperands(), op.getType(),
                   emit.i32Attribute("ellipsis_mask", 1U << begin->size()));
}

void TFL::populateSliceFittingPatterns(RewritePatternSet &patterns) {
  addRewrite(patterns, "DropEmptyEllipsis", dropEmptyEllipsis);
  addRewrite(patterns, "CloseShrunkAxes", closeShrunkAxes);
  addRewrite(patterns, "KeepFromDelegate", keepFromDelegate);
}

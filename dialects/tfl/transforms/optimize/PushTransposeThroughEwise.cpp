//===- PushTransposeThroughEwise.cpp - Moves transposes down --------------===//

#include "dialects/tfl/transforms/optimize/Passes.h"
#include "dialects/tfl/transforms/optimize/Patterns.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::TFL {
#define GEN_PASS_DEF_PUSHTRANSPOSETHROUGHEWISEPASS
#include "dialects/tfl/transforms/optimize/Passes.h.inc"
} // namespace mlir::TFL

using namespace mlir;
using namespace mlir::TFL;

static Replacement transposeAfterElementwise(Operation *op, Emitter &emit) {
  TransposeOp first;
  for (Value operand : llvm::reverse(op->getOperands()))
    if (auto transposition = getSoleProducer<TransposeOp>(operand))
      first = transposition;
  std::optional<Dims> permutation = getPermutation(first);
  if (!permutation || llvm::any_of(op->getOperands(), isPerAxis) ||
      isPerAxis(op->getResult(0)))
    return "no operand is a known transposition for this op alone";
  auto isTransposedAlike = [&](Value value) {
    return getPermutation(getSoleProducer<TransposeOp>(value)) == permutation;
  };
  // Transposing a broadcast result would move more elements than before.
  for (Value operand : op->getOperands()) {
    Shape shape = Shape::of(operand);
    if (!isTransposedAlike(operand) &&
        !(getConstant(operand) && broadcastsInto(shape, Shape::of(first)) &&
          (shape.getRank() == 0 ||
           shape.getRank() == int64_t(permutation->size()))))
      return "an operand is neither transposed alike nor a constant that fits";
  }
  SmallVector<Value> operands;
  for (Value operand : op->getOperands()) {
    if (isTransposedAlike(operand))
      operand = operand.getDefiningOp()->getOperand(0);
    else if (Shape::of(operand).getRank() != 0)
      operand = emit.transpose(operand, invertPermutationVector(*permutation));
    operands.push_back(operand);
  }
  return emit.copy(first, {emit.copy(op, operands), first.getPerm()},
                   getResultType(op));
}

namespace {
struct PushTransposeThroughEwisePass
    : sluice::PatternPass<TFL::impl::PushTransposeThroughEwisePassBase<
          PushTransposeThroughEwisePass>> {
  void populatePatterns(RewritePatternSet &patterns) override {
    addRewrite<AddOp, SubOp, MulOp, DivOp, FloorDivOp, FloorModOp, MaximumOp,
               MinimumOp, PowOp, SquaredDifferenceOp>(
        patterns, "TransposeAfterElementwise", transposeAfterElementwise);
  }
};
} // namespace

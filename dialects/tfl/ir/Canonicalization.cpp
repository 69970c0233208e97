//===- Canonicalization.cpp - The canonical forms of tfl ops --------------===//

#include "dialects/interfaces/PatternRemarks.h"
#include "dialects/interfaces/Patterns.h"
#include "dialects/tfl/ir/Builders.h"
#include "dialects/tfl/ir/Recurrent.h"

using namespace mlir;
using namespace mlir::TFL;

static LogicalResult useArithConstant(ConstOp op, PatternRewriter &rewriter) {
  if (!arith::ConstantOp::isBuildableWith(op.getValue(), op.getType()))
    return rewriter.notifyMatchFailure(op, "arith has no such constant");
  rewriter.replaceOpWithNewOp<arith::ConstantOp>(op, op.getValue());
  return success();
}

//===----------------------------------------------------------------------===//
// Layout
//===----------------------------------------------------------------------===//

static LogicalResult skipInnerReshape(ReshapeOp op, PatternRewriter &rewriter) {
  Operation *inner = op.getInput().getDefiningOp();
  if (!isa_and_present<ReshapeOp>(inner) ||
      getElementTypeOrSelf(inner->getOperand(0)) !=
          op.getType().getElementType())
    return rewriter.notifyMatchFailure(op, "the input is no plain reshape");
  rewriter.modifyOpInPlace(
      op, [&] { op.getInputMutable().assign(inner->getOperand(0)); });
  return success();
}

static LogicalResult cancelUnpackPack(PackOp op, PatternRewriter &rewriter) {
  auto unpack = op.getValues().front().getDefiningOp<UnpackOp>();
  if (!unpack || !llvm::equal(unpack.getResults(), op.getValues()) ||
      unpack.getAxis() != op.getAxis() ||
      unpack.getInput().getType() != op.getType())
    return rewriter.notifyMatchFailure(op, "does not undo an unpack");
  rewriter.replaceOp(op, unpack.getInput());
  return success();
}

static LogicalResult packOneToReshape(PackOp op, PatternRewriter &rewriter) {
  if (op.getNumOperands() != 1 || !op.getType().hasStaticShape() ||
      getElementTypeOrSelf(op.getOperand(0)) != op.getType().getElementType())
    return rewriter.notifyMatchFailure(op, "not one operand of static shape");
  rewriter.replaceOp(op, createReshape(rewriter, op.getLoc(), op.getOperand(0),
                                       op.getType().getShape()));
  return success();
}

static LogicalResult broadcastToReshape(BroadcastToOp op,
                                        PatternRewriter &rewriter) {
  int64_t count = Shape::of(op.getInput()).getNumElements();
  if (count == kDynamic || count == 0 ||
      count != Shape::of(op.getType()).getNumElements())
    return rewriter.notifyMatchFailure(op, "may repeat elements");
  rewriter.replaceOpWithNewOp<ReshapeOp>(
      op, op.getType(), op.getInput(),
      createI32Indices(rewriter, op.getLoc(), op.getShape()));
  return success();
}

/// The kernel transposes six dimensions at most, but those of size 1 need not
/// count.
static LogicalResult squeezeLongTranspose(TransposeOp op,
                                          PatternRewriter &rewriter) {
  constexpr size_t maxRank = 6;
  Shape input = Shape::of(op.getInput());
  std::optional<Dims> permutation = getPermutation(op);
  if (!permutation || permutation->size() <= maxRank || !input.isStatic() ||
      !op.getType().hasStaticShape() || isPerAxis(op))
    return rewriter.notifyMatchFailure(op, "not a long static transposition");
  Dims dims, newAxis, shortPermutation;
  for (int64_t size : input.getDims()) {
    newAxis.push_back(dims.size());
    if (size != 1)
      dims.push_back(size);
  }
  if (dims.size() > maxRank)
    return rewriter.notifyMatchFailure(op, "too few dimensions have size 1");
  for (int64_t axis : *permutation)
    if (input[axis] != 1)
      shortPermutation.push_back(newAxis[axis]);
  Location loc = op.getLoc();
  Value value = createReshape(rewriter, loc, op.getInput(), dims);
  value = createTranspose(rewriter, loc, value, shortPermutation);
  rewriter.replaceOp(
      op, createReshape(rewriter, loc, value, op.getType().getShape()));
  return success();
}

/// Narrows the constant 64-bit operands after the first, if all of them fit.
template <typename OpTy>
static LogicalResult narrowIndices(OpTy op, PatternRewriter &rewriter) {
  auto indices = op->getOpOperands().drop_front();
  for (OpOperand &operand : indices) {
    std::optional<Dims> values = getConstantInts(operand.get());
    if (!getElementTypeOrSelf(operand.get()).isInteger(64) || !values ||
        !llvm::all_of(*values, llvm::isInt<32>))
      return rewriter.notifyMatchFailure(op, "no small 64-bit constants");
  }
  rewriter.modifyOpInPlace(op, [&] {
    for (OpOperand &operand : indices)
      operand.set(createI32Indices(rewriter, op.getLoc(), operand.get()));
  });
  return success();
}

/// Replaces the optional operand `Index` with no value if it is all zeros.
template <typename OpTy, unsigned Index>
static LogicalResult dropZeroBias(OpTy op, PatternRewriter &rewriter) {
  if (getSplatNumber(op->getOperand(Index)) != 0.0)
    return rewriter.notifyMatchFailure(op, "the bias is not zero");
  Value none = NoValueOp::create(rewriter, op.getLoc());
  rewriter.modifyOpInPlace(op, [&] { op->setOperand(Index, none); });
  return success();
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

/// Stops carrying values that never change or that nothing reads.
static LogicalResult pruneLoopValues(WhileOp op, PatternRewriter &rewriter) {
  Block &cond = op.getCond().front(), &body = op.getBody().front();
  Operation *yield = body.getTerminator();
  unsigned count = op.getNumOperands();
  if (body.getNumArguments() != count || yield->getNumOperands() != count)
    return rewriter.notifyMatchFailure(op, "the regions carry other values");

  BitVector dropped(count);
  for (unsigned index : llvm::seq(count)) {
    Value initial = op.getOperand(index), next = yield->getOperand(index);
    Value copies[] = {cond.getArgument(index), body.getArgument(index),
                      op.getResult(index)};
    bool isInvariant = (next == body.getArgument(index) || next == initial) &&
                       !tf_type::isResource(initial.getType());
    auto canUseInitial = [&](Value copy) {
      return copy.use_empty() ||
             (isInvariant &&
              (copy.getType() == initial.getType() || canChangeType(copy)));
    };
    if (!llvm::all_of(copies, canUseInitial))
      continue;
    dropped.set(index);
    for (Value copy : copies)
      rewriter.replaceAllUsesWith(copy, initial);
  }
  if (dropped.none())
    return rewriter.notifyMatchFailure(op, "every value is needed");

  rewriter.modifyOpInPlace(yield, [&] { yield->eraseOperands(dropped); });
  rewriter.modifyOpInPlace(op, [&] {
    op->eraseOperands(dropped);
    cond.eraseArguments(dropped);
    body.eraseArguments(dropped);
  });
  rewriter.eraseOpResults(op, dropped);
  return success();
}

static LogicalResult inlineKnownBranch(IfOp op, PatternRewriter &rewriter) {
  std::optional<double> condition = getSplatNumber(op.getCond());
  if (!condition)
    return rewriter.notifyMatchFailure(op, "the condition is not constant");
  Region &taken = *condition != 0 ? op.getThenRegion() : op.getElseRegion();
  if (taken.empty()) {
    rewriter.eraseOp(op);
    return success();
  }
  Operation *yield = taken.front().getTerminator();
  if (!llvm::equal(yield->getOperandTypes(), op.getResultTypes()))
    return rewriter.notifyMatchFailure(op, "the branch yields other types");
  rewriter.inlineBlockBefore(&taken.front(), op);
  rewriter.replaceOp(op, yield->getOperands());
  rewriter.eraseOp(yield);
  return success();
}

void TFLDialect::getCanonicalizationPatterns(
    RewritePatternSet &patterns) const {
  using sluice::addPattern;
  addPattern(patterns, "UseArithConstant", useArithConstant);
  addPattern(patterns, "SkipInnerReshape", skipInnerReshape);
  addPattern(patterns, "CancelUnpackPack", cancelUnpackPack, /*benefit=*/2);
  addPattern(patterns, "PackOneToReshape", packOneToReshape);
  addPattern(patterns, "BroadcastToReshape", broadcastToReshape);
  addPattern(patterns, "SqueezeLongTranspose", squeezeLongTranspose);
  addPattern(patterns, "NarrowSliceIndices", narrowIndices<SliceOp>);
  addPattern(patterns, "NarrowPadding", narrowIndices<PadOp>);
  addPattern(patterns, "DropZeroBias", dropZeroBias<FullyConnectedOp, 2>);
  addPattern(patterns, "DropZeroProjectionBias",
             dropZeroBias<LSTMOp, lstm::kProjectionBias>);
  addPattern(patterns, "DropZeroSequenceProjectionBias",
             dropZeroBias<UnidirectionalSequenceLSTMOp, lstm::kProjectionBias>);
  addPattern(patterns, "PruneLoopValues", pruneLoopValues);
  addPattern(patterns, "InlineKnownBranch", inlineKnownBranch);
  sluice::addRemarks(patterns);
}

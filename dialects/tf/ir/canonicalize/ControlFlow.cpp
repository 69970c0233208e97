//===- ControlFlow.cpp - Canonicalization of conditionals and loops -------===//

#include "dialects/tf/ir/canonicalize/Canonicalize.h"

#include "dialects/interfaces/Constants.h"
#include "dialects/interfaces/Patterns.h"
#include "dialects/tf/ir/Builders.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

/// The branch that a conditional takes, if its selector is a constant.
static std::optional<size_t> getTakenBranch(Operation *op, size_t numBranches) {
  std::optional<Tensor> selector = getConstant(op->getOperand(0));
  if (!selector || selector->getRank() != 0 || selector->getInts().empty())
    return std::nullopt;
  int64_t value = selector->getInts().front();
  if (isa<IfOp, IfRegionOp>(op))
    return value != 0 ? 0 : 1;
  // A negative index is out of range too, and so selects the last branch.
  return std::min<size_t>(value, numBranches - 1);
}

template <typename OpTy>
static LogicalResult callTakenBranch(OpTy op, PatternRewriter &rewriter) {
  SmallVector<Attribute> branches;
  if constexpr (std::is_same_v<OpTy, IfOp>)
    branches = {op.getThenBranchAttr(), op.getElseBranchAttr()};
  else
    llvm::append_range(branches, op.getBranches());
  std::optional<size_t> taken = getTakenBranch(op, branches.size());
  if (!taken || !isa<FlatSymbolRefAttr>(branches[*taken]))
    return rewriter.notifyMatchFailure(op, "the branch is not known");
  rewriter.replaceOp(
      op, createPartitionedCall(rewriter, op.getLoc(), op.getResultTypes(),
                                cast<FlatSymbolRefAttr>(branches[*taken]),
                                op.getInput(), op.getIsStateless()));
  return success();
}

template <typename OpTy>
static LogicalResult inlineTakenBranch(OpTy op, PatternRewriter &rewriter) {
  std::optional<size_t> taken = getTakenBranch(op, op->getNumRegions());
  if (!taken)
    return rewriter.notifyMatchFailure(op, "the branch is not known");
  Block &block = op->getRegion(*taken).front();
  Operation *yield = block.getTerminator();
  rewriter.inlineBlockBefore(&block, op);
  replaceWithCasts(rewriter, op, yield->getOperands());
  rewriter.eraseOp(yield);
  return success();
}

/// A result that every branch takes from one outer value is that value.
template <typename OpTy>
static LogicalResult forwardCommonResults(OpTy op, PatternRewriter &rewriter) {
  BitVector forwarded(op->getNumResults());
  for (OpResult result : op->getResults()) {
    unsigned index = result.getResultNumber();
    auto yielded = llvm::map_range(op->getRegions(), [&](Region &region) {
      return region.front().getTerminator()->getOperand(index);
    });
    Value value = *yielded.begin();
    if (op->isAncestor(value.getParentBlock()->getParentOp()) ||
        value.getType() != result.getType() || !llvm::all_equal(yielded))
      continue;
    rewriter.replaceAllUsesWith(result, value);
    forwarded.set(index);
  }
  if (forwarded.none())
    return rewriter.notifyMatchFailure(op,
                                       "the branches differ in each result");
  for (Region &region : op->getRegions()) {
    Operation *yield = region.front().getTerminator();
    rewriter.modifyOpInPlace(yield, [&] { yield->eraseOperands(forwarded); });
  }
  rewriter.eraseOpResults(op, forwarded);
  return success();
}

/// Makes the change of type on entry to a loop an op of its own, so that a
/// value that the loop passes through can be forwarded.
static LogicalResult castLoopInputs(WhileRegionOp op,
                                    PatternRewriter &rewriter) {
  InferringBuilder emit(rewriter, op.getLoc());
  bool changed = false;
  for (auto [input, condType, bodyType] :
       llvm::zip_equal(op->getOpOperands(), op.getCond().getArgumentTypes(),
                       op.getBody().getArgumentTypes())) {
    Type type = input.get().getType();
    if (condType != bodyType || type == bodyType || tf_type::isRef(type) ||
        !tf_type::areCastCompatible(
            {type, bodyType, op.getType(input.getOperandNumber())}))
      continue;
    Value cast = emit.cast(input.get(), bodyType);
    rewriter.modifyOpInPlace(op, [&] { input.set(cast); });
    changed = true;
  }
  return changed ? success()
                 : rewriter.notifyMatchFailure(op, "no input changes its type");
}

/// What the condition of `loop` forwards to the body is no use of its own.
static bool isRealUseIn(WhileRegionOp loop, OpOperand &use) {
  return use.getOwner() != &loop.getCond().front().back() ||
         use.getOperandNumber() == 0;
}

/// The places where `loop` shows its value `index`.
static std::array<Value, 3> getCopies(WhileRegionOp loop, unsigned index) {
  return {loop.getCond().getArgument(index), loop.getBody().getArgument(index),
          loop.getResult(index)};
}

/// Counters with the same start and step are equal. tf.while_loop adds one of
/// its own to the one that most loops have.
static LogicalResult mergeLoopCounters(WhileRegionOp op,
                                       PatternRewriter &rewriter) {
  auto isRealUse = [&](OpOperand &use) { return isRealUseIn(op, use); };
  Block &body = op.getBody().front();
  DenseMap<std::pair<Value, Value>, unsigned> counters;
  bool changed = false;
  for (auto [index, start] : llvm::enumerate(op.getInput())) {
    auto next = lookThroughIdentity(body.getTerminator()->getOperand(index))
                    .getDefiningOp<AddV2Op>();
    if (!next || next.getX() != body.getArgument(index) ||
        tf_type::isRef(start.getType()) ||
        tf_type::isRef(next.getY().getType()))
      continue;
    unsigned first =
        counters.try_emplace({start, next.getY()}, index).first->second;
    for (auto [copy, twin] :
         llvm::zip(getCopies(op, index), getCopies(op, first))) {
      if (copy == twin || copy.getType() != twin.getType() ||
          llvm::none_of(copy.getUses(), isRealUse))
        continue;
      rewriter.replaceUsesWithIf(copy, twin, isRealUse);
      changed = true;
    }
  }
  return changed ? success()
                 : rewriter.notifyMatchFailure(op, "no two counters are equal");
}

/// Uses a loop's input in place of a value that the loop does not change, and
/// drops the values that nothing uses.
static LogicalResult dropLoopInvariants(WhileRegionOp op,
                                        PatternRewriter &rewriter) {
  Block &body = op.getBody().front();
  auto isRealUse = [&](OpOperand &use) { return isRealUseIn(op, use); };
  bool changed = false;
  BitVector unused(op.getNumOperands());
  for (auto [index, input] : llvm::enumerate(op.getInput())) {
    std::array<Value, 3> copies = getCopies(op, index);
    Value next = lookThroughIdentity(body.getTerminator()->getOperand(index));
    bool isInvariant = next == copies[1] || next == input;
    bool isUsed = false;
    for (Value copy : copies) {
      if (llvm::none_of(copy.getUses(), isRealUse))
        continue;
      if (isInvariant && copy.getType() == input.getType()) {
        rewriter.replaceUsesWithIf(copy, input, isRealUse);
        changed = true;
      } else {
        isUsed = true;
      }
    }
    unused[index] = !isUsed;
  }
  if (unused.any())
    eraseLoopValues(rewriter, op, unused);
  return changed || unused.any()
             ? success()
             : rewriter.notifyMatchFailure(op, "the loop needs all its values");
}

/// The result types say all that this attribute does, and stay up to date.
template <typename OpTy>
static LogicalResult dropOutputShapes(OpTy op, PatternRewriter &rewriter) {
  if (!op->getDiscardableAttr("output_shapes"))
    return rewriter.notifyMatchFailure(op, "there is no 'output_shapes'");
  rewriter.modifyOpInPlace(op,
                           [&] { op->removeDiscardableAttr("output_shapes"); });
  return success();
}

void TF::detail::populateControlFlowCanonicalizations(
    RewritePatternSet &patterns) {
  addPattern(patterns, "CallTakenIfBranch", callTakenBranch<IfOp>);
  addPattern(patterns, "CallTakenCaseBranch", callTakenBranch<CaseOp>);
  addPattern(patterns, "InlineTakenIfBranch", inlineTakenBranch<IfRegionOp>);
  addPattern(patterns, "InlineTakenCaseBranch",
             inlineTakenBranch<CaseRegionOp>);
  addPattern(patterns, "ForwardCommonIfResults",
             forwardCommonResults<IfRegionOp>);
  addPattern(patterns, "ForwardCommonCaseResults",
             forwardCommonResults<CaseRegionOp>);
  addPattern(patterns, "CastLoopInputs", castLoopInputs);
  addPattern(patterns, "MergeLoopCounters", mergeLoopCounters);
  addPattern(patterns, "DropLoopInvariants", dropLoopInvariants);
  addPattern(patterns, "DropIfOutputShapes", dropOutputShapes<IfOp>);
  addPattern(patterns, "DropCaseOutputShapes", dropOutputShapes<CaseOp>);
  addPattern(patterns, "DropWhileOutputShapes", dropOutputShapes<WhileOp>);
}

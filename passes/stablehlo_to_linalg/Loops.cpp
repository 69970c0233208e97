//===- Loops.cpp - Lowers control flow, scatters and sorts ----------------===//

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "passes/stablehlo_to_linalg/LinalgBuilder.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

/// Moves the ops of `region` into `block`, which then ends at the insertion
/// point. Gives the values that the region returned.
static Values moveBody(LinalgBuilder &b, Region &region, Block *block) {
  b.setInsertionPointToEnd(block);
  Values arguments = b.cast(block->getArguments(), region.getArgumentTypes());
  b.rewriter.mergeBlocks(&region.front(), block, arguments);
  Values results = block->back().getOperands();
  b.rewriter.eraseOp(&block->back());
  return results;
}

static void moveBranch(LinalgBuilder &b, Region &from, Region &to) {
  Values results = moveBody(b, from, b.createBlock(&to));
  scf::YieldOp::create(b, b.cast(results, to.getParentOp()->getResultTypes()));
}

static FailureOr<Values> lowerIf(IfOp op, LinalgBuilder &b) {
  auto branch = scf::IfOp::create(b, getSignless(op.getResultTypes()),
                                  b.read(op.getPred()), /*addThenBlock=*/false,
                                  /*addElseBlock=*/false);
  moveBranch(b, op.getTrueBranch(), branch.getThenRegion());
  moveBranch(b, op.getFalseBranch(), branch.getElseRegion());
  return Values(branch.getResults());
}

static FailureOr<Values> lowerCase(CaseOp op, LinalgBuilder &b) {
  // The last branch takes every index that is out of range.
  MutableArrayRef<Region> branches = op.getBranches();
  auto cases = llvm::to_vector(llvm::seq<int64_t>(branches.size() - 1));
  auto branch = scf::IndexSwitchOp::create(b, getSignless(op.getResultTypes()),
                                           b.readIndex(op.getIndex()), cases,
                                           cases.size());
  for (auto [from, to] : llvm::zip(branches, branch.getCaseRegions()))
    moveBranch(b, from, to);
  moveBranch(b, branches.back(), branch.getDefaultRegion());
  return Values(branch.getResults());
}

static FailureOr<Values> lowerWhile(WhileOp op, LinalgBuilder &b) {
  SmallVector<Type> types = getSignless(op.getResultTypes());
  auto loop = scf::WhileOp::create(b, types, b.cast(op->getOperands(), types),
                                   nullptr, nullptr);
  Value condition = moveBody(b, op.getCond(), loop.getBeforeBody())[0];
  scf::ConditionOp::create(b, b.read(condition), loop.getBeforeArguments());
  Values next = moveBody(b, op.getBody(), loop.getAfterBody());
  scf::YieldOp::create(b, b.cast(next, types));
  return Values(loop.getResults());
}

static FailureOr<Values> lowerAssertion(CustomCallOp op, LinalgBuilder &b) {
  if (op.getCallTargetName() != "shape_assertion" || op.getNumResults() ||
      op.getInputs().empty() ||
      op.getInputs()[0].getType() != RankedTensorType::get({}, b.getI1Type()))
    return b.rewriter.notifyMatchFailure(op, "it is no check of shapes");
  auto message = op->getAttrOfType<StringAttr>("error_message");
  cf::AssertOp::create(b, b.read(op.getInputs()[0]),
                       message ? message : op.getCallTargetNameAttr());
  return Values();
}

static Values readEach(LinalgBuilder &b, ValueRange tensors,
                       ValueRange position) {
  return llvm::map_to_vector(
      tensors, [&](Value tensor) { return b.read(tensor, position); });
}

static Values writeEach(LinalgBuilder &b, ValueRange elements,
                        ValueRange tensors, ValueRange position) {
  Values results;
  for (auto [element, tensor] : llvm::zip_equal(elements, tensors))
    results.push_back(tensor::InsertOp::create(b, element, tensor, position));
  return results;
}

static FailureOr<Values> lowerScatter(ScatterOp op, LinalgBuilder &b) {
  if (!llvm::equal(op.getInputs().getTypes(), op.getResultTypes(),
                   [](Type x, Type y) {
                     return getElementTypeOrSelf(x) == getElementTypeOrSelf(y);
                   }))
    return b.rewriter.notifyMatchFailure(op, "it widens its elements");
  SliceMap map = op.getScatterDimensionNumbers();
  Values inputs = b.signless(op.getInputs());
  Values updates = b.signless(op.getUpdates());
  Values sizes = b.indices(b.getExtents(inputs[0]));
  auto updateOne = [&](ValueRange position, ValueRange tensors) {
    Values target =
        b.locate(map, position, op.getScatterIndices(), sizes.size(),
                 [](Value start, int64_t) { return start; });
    // An update that is out of range is dropped.
    Value isWithin = b.number(b.getI1Type(), 1);
    for (auto [index, size] : llvm::zip_equal(target, sizes))
      isWithin = b.createOrFold<arith::AndIOp>(
          isWithin,
          arith::CmpIOp::create(b, arith::CmpIPredicate::ult, index, size));
    auto branch = scf::IfOp::create(b, tensors.getTypes(), isWithin,
                                    /*withElseRegion=*/true);
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointToEnd(branch.thenBlock());
    Values arguments = readEach(b, tensors, target);
    arguments.append(readEach(b, updates, position));
    Values combined = b.applyToScalars(op.getUpdateComputation(), arguments);
    scf::YieldOp::create(b, writeEach(b, combined, tensors, target));
    b.setInsertionPointToEnd(branch.elseBlock());
    scf::YieldOp::create(b, tensors);
    return Values(branch.getResults());
  };
  return b.loop(b.getExtents(updates[0]), inputs, updateOne);
}

/// Merges the sorted runs of `width` along `axis` of `tensors`, in pairs.
static Values mergeRuns(LinalgBuilder &b, Region &comparator,
                        ValueRange tensors, int64_t axis, Value width) {
  Extents extents = b.getExtents(tensors[0]);
  Value zero = b.index(0), one = b.index(1), size = b.index(extents[axis]);
  Value last = b.subtract(size, one), pairWidth = b.add(width, width);
  // The loops carry the heads of the two runs, and then the results.
  Values carried = {zero, zero};
  for (Value tensor : tensors)
    carried.push_back(
        b.empty(b.getExtents(tensor), getElementTypeOrSelf(tensor)));
  std::swap(extents[axis], extents.back());
  auto mergeOne = [&](Values position, ValueRange state) {
    std::swap(position[axis], position.back());
    Value index = position[axis];
    Value start =
        b.subtract(index, arith::RemUIOp::create(b, index, pairWidth));
    Value middle = b.min(b.add(start, width), size);
    Value end = b.min(b.add(middle, width), size);
    Value isWithin = b.isLess(start, index);
    Value left = b.select(isWithin, state[0], start);
    Value right = b.select(isWithin, state[1], middle);
    auto readAt = [&](Value head) {
      Values source = position;
      source[axis] = b.min(head, last);
      return readEach(b, tensors, source);
    };
    Values lefts = readAt(left), rights = readAt(right), arguments, taken;
    for (auto [x, y] : llvm::zip_equal(lefts, rights))
      arguments.append({y, x});
    // A tie takes from the left, so the sort is stable.
    Value precedes = b.applyToScalars(comparator, arguments)[0];
    Value hasLeft = b.isLess(left, middle), hasRight = b.isLess(right, end);
    Value takesRight = b.select(
        hasLeft, arith::AndIOp::create(b, hasRight, precedes), hasRight);
    for (auto [x, y] : llvm::zip_equal(lefts, rights))
      taken.push_back(b.select(takesRight, y, x));
    Values next = {b.select(takesRight, left, b.add(left, one)),
                   b.select(takesRight, b.add(right, one), right)};
    next.append(writeEach(b, taken, state.drop_front(2), position));
    return next;
  };
  return Values(ArrayRef(b.loop(extents, carried, mergeOne)).drop_front(2));
}

static FailureOr<Values> lowerSort(SortOp op, LinalgBuilder &b) {
  Values inputs = b.signless(op.getInputs());
  Extents extents = b.getExtents(inputs[0]);
  int64_t axis = op.getDimension();
  axis += axis < 0 ? extents.size() : 0;
  Value one = b.index(1), size = b.max(b.index(extents[axis]), one);
  // The rounds are the bits of the last index.
  Value last =
      b.createOrFold<arith::IndexCastOp>(b.getI64Type(), b.subtract(size, one));
  Value zeros = b.createOrFold<arith::IndexCastOp>(
      b.getIndexType(), b.createOrFold<math::CountLeadingZerosOp>(last));
  return b.loop({b.subtract(b.index(64), zeros)}, inputs,
                [&](ValueRange round, ValueRange tensors) {
                  return mergeRuns(b, op.getComparator(), tensors, axis,
                                   arith::ShLIOp::create(b, one, round[0]));
                });
}

void stablehlo::populateLoopsToLinalg(RewritePatternSet &patterns) {
  addLowering(patterns, lowerAssertion);
  addLowering(patterns, lowerIf);
  addLowering(patterns, lowerCase);
  addLowering(patterns, lowerWhile);
  addLowering(patterns, lowerScatter);
  addLowering(patterns, lowerSort);
}

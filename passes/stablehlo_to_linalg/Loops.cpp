//===- Loops.cpp - Lowers control flow, scatters and sorts ----------------===//

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "passes/stablehlo_to_linalg/LinalgBuilder.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

/// Moves the ops of `region` into `block`, which then ends at the insertion
/// point. Gives the values that the region returned.
static Values moveBody(LinalgBuilder &builder, Region &region, Block *block) {
  builder.setInsertionPointToEnd(block);
  Values arguments =
      builder.cast(block->getArguments(), region.getArgumentTypes());
  builder.rewriter.mergeBlocks(&region.front(), block, arguments);
  Values results = block->back().getOperands();
  builder.rewriter.eraseOp(&block->back());
  return results;
}

static void moveBranch(LinalgBuilder &builder, Region &from, Region &to) {
  Values results = moveBody(builder, from, builder.createBlock(&to));
  scf::YieldOp::create(
      builder, builder.cast(results, to.getParentOp()->getResultTypes()));
}

static FailureOr<Values> lowerIf(IfOp op, LinalgBuilder &builder) {
  auto branch =
      scf::IfOp::create(builder, getSignless(op.getResultTypes()),
                        builder.read(op.getPred()), /*addThenBlock=*/false,
                        /*addElseBlock=*/false);
  moveBranch(builder, op.getTrueBranch(), branch.getThenRegion());
  moveBranch(builder, op.getFalseBranch(), branch.getElseRegion());
  return Values(branch.getResults());
}

static FailureOr<Values> lowerCase(CaseOp op, LinalgBuilder &builder) {
  // The last branch takes every index that is out of range.
  MutableArrayRef<Region> branches = op.getBranches();
  auto cases = llvm::to_vector(llvm::seq<int64_t>(branches.size() - 1));
  auto branch = scf::IndexSwitchOp::create(
      builder, getSignless(op.getResultTypes()),
      builder.readIndex(op.getIndex()), cases, cases.size());
  for (auto [from, to] : llvm::zip(branches, branch.getCaseRegions()))
    moveBranch(builder, from, to);
  moveBranch(builder, branches.back(), branch.getDefaultRegion());
  return Values(branch.getResults());
}

static FailureOr<Values> lowerWhile(WhileOp op, LinalgBuilder &builder) {
  SmallVector<Type> types = getSignless(op.getResultTypes());
  auto loop = scf::WhileOp::create(
      builder, types, builder.cast(op->getOperands(), types), nullptr, nullptr);
  Value condition = moveBody(builder, op.getCond(), loop.getBeforeBody())[0];
  scf::ConditionOp::create(builder, builder.read(condition),
                           loop.getBeforeArguments());
  Values next = moveBody(builder, op.getBody(), loop.getAfterBody());
  scf::YieldOp::create(builder, builder.cast(next, types));
  return Values(loop.getResults());
}

static FailureOr<Values> lowerAssertion(CustomCallOp op,
                                        LinalgBuilder &builder) {
  if (op.getCallTargetName() != "shape_assertion" || op.getNumResults() ||
      op.getInputs().empty() ||
      op.getInputs()[0].getType() !=
          RankedTensorType::get({}, builder.getI1Type()))
    return builder.rewriter.notifyMatchFailure(op, "it is no check of shapes");
  auto message = op->getAttrOfType<StringAttr>("error_message");
  cf::AssertOp::create(builder, builder.read(op.getInputs()[0]),
                       message ? message : op.getCallTargetNameAttr());
  return Values();
}

static Values readEach(LinalgBuilder &builder, ValueRange tensors,
                       ValueRange position) {
  return llvm::map_to_vector(
      tensors, [&](Value tensor) { return builder.read(tensor, position); });
}

static Values writeEach(LinalgBuilder &builder, ValueRange elements,
                        ValueRange tensors, ValueRange position) {
  Values results;
  for (auto [element, tensor] : llvm::zip_equal(elements, tensors))
    results.push_back(
        tensor::InsertOp::create(builder, element, tensor, position));
  return results;
}

static FailureOr<Values> lowerScatter(ScatterOp op, LinalgBuilder &builder) {
  for (auto [input, update, result] :
       llvm::zip_equal(op.getInputs(), op.getUpdates(), op.getResults()))
    if (!llvm::all_equal({getElementTypeOrSelf(input),
                          getElementTypeOrSelf(update),
                          getElementTypeOrSelf(result)}))
      return builder.rewriter.notifyMatchFailure(op, "it widens its elements");
  SliceMap map = op.getScatterDimensionNumbers();
  Values inputs = builder.signless(op.getInputs());
  Values updates = builder.signless(op.getUpdates());
  Values sizes = builder.indices(builder.getExtents(inputs[0]));
  Extents updateSizes = builder.getExtents(updates[0]);
  Values sliceSizes(sizes.size(), builder.index(1));
  for (auto [axis, source] :
       llvm::zip_equal(map.getKeptDims(sizes.size()), map.windowDims))
    sliceSizes[axis] = builder.index(updateSizes[source]);
  auto updateOne = [&](ValueRange position, ValueRange tensors) {
    // As in XLA, a slice that does not fit is dropped as a whole.
    Value isWithin = builder.number(builder.getI1Type(), 1);
    auto checkStart = [&](Value start, int64_t axis) {
      Value room = builder.subtract(sizes[axis], sliceSizes[axis]);
      Value starts =
          builder.max(builder.add(room, builder.index(1)), builder.index(0));
      isWithin = builder.createOrFold<arith::AndIOp>(
          isWithin, arith::CmpIOp::create(builder, arith::CmpIPredicate::ult,
                                          start, starts));
      return start;
    };
    Values target = builder.locate(map, position, op.getScatterIndices(),
                                   sizes.size(), checkStart);
    auto branch = scf::IfOp::create(builder, tensors.getTypes(), isWithin,
                                    /*withElseRegion=*/true);
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToEnd(branch.thenBlock());
    Values arguments = readEach(builder, tensors, target);
    arguments.append(readEach(builder, updates, position));
    Values combined =
        builder.applyToScalars(op.getUpdateComputation(), arguments);
    scf::YieldOp::create(builder,
                         writeEach(builder, combined, tensors, target));
    builder.setInsertionPointToEnd(branch.elseBlock());
    scf::YieldOp::create(builder, tensors);
    return Values(branch.getResults());
  };
  return builder.loop(updateSizes, inputs, updateOne);
}

/// Merges the sorted runs of `width` along `axis` of `tensors`, in pairs.
static Values mergeRuns(LinalgBuilder &builder, Region &comparator,
                        ValueRange tensors, int64_t axis, Value width) {
  Extents extents = builder.getExtents(tensors[0]);
  Value zero = builder.index(0), one = builder.index(1),
        size = builder.index(extents[axis]);
  Value last = builder.subtract(size, one),
        pairWidth = builder.add(width, width);
  // The loops carry the heads of the two runs, and then the results.
  Values carried = {zero, zero};
  for (Value tensor : tensors)
    carried.push_back(builder.empty(builder.getExtents(tensor),
                                    getElementTypeOrSelf(tensor)));
  std::swap(extents[axis], extents.back());
  auto mergeOne = [&](Values position, ValueRange state) {
    std::swap(position[axis], position.back());
    Value index = position[axis];
    Value start = builder.subtract(
        index, arith::RemUIOp::create(builder, index, pairWidth));
    Value middle = builder.min(builder.add(start, width), size);
    Value end = builder.min(builder.add(middle, width), size);
    Value isWithin = builder.isLess(start, index);
    Value left = builder.select(isWithin, state[0], start);
    Value right = builder.select(isWithin, state[1], middle);
    auto readAt = [&](Value head) {
      Values source = position;
      source[axis] = builder.min(head, last);
      return readEach(builder, tensors, source);
    };
    Values lefts = readAt(left), rights = readAt(right), arguments, taken;
    for (auto [x, y] : llvm::zip_equal(lefts, rights))
      arguments.append({y, x});
    // A tie takes from the left, so the sort is stable.
    Value precedes = builder.applyToScalars(comparator, arguments)[0];
    Value hasLeft = builder.isLess(left, middle),
          hasRight = builder.isLess(right, end);
    Value takesRight = builder.select(
        hasLeft, arith::AndIOp::create(builder, hasRight, precedes), hasRight);
    for (auto [x, y] : llvm::zip_equal(lefts, rights))
      taken.push_back(builder.select(takesRight, y, x));
    Values next = {builder.select(takesRight, left, builder.add(left, one)),
                   builder.select(takesRight, builder.add(right, one), right)};
    next.append(writeEach(builder, taken, state.drop_front(2), position));
    return next;
  };
  return Values(
      ArrayRef(builder.loop(extents, carried, mergeOne)).drop_front(2));
}

/// A bottom-up merge sort: each round doubles the width of the sorted runs.
static FailureOr<Values> lowerSort(SortOp op, LinalgBuilder &builder) {
  Values inputs = builder.signless(op.getInputs());
  Extents extents = builder.getExtents(inputs[0]);
  int64_t axis = op.getDimension();
  axis += axis < 0 ? extents.size() : 0;
  Value one = builder.index(1),
        size = builder.max(builder.index(extents[axis]), one);
  // There is a round for each significant bit of the last index.
  Value last = builder.createOrFold<arith::IndexCastOp>(
      builder.getI64Type(), builder.subtract(size, one));
  Value zeros = builder.createOrFold<arith::IndexCastOp>(
      builder.getIndexType(),
      builder.createOrFold<math::CountLeadingZerosOp>(last));
  return builder.loop({builder.subtract(builder.index(64), zeros)}, inputs,
                      [&](ValueRange round, ValueRange tensors) {
                        return mergeRuns(
                            builder, op.getComparator(), tensors, axis,
                            arith::ShLIOp::create(builder, one, round[0]));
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

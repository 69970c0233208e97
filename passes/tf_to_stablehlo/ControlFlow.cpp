//===- ControlFlow.cpp - Lowers branches, loops and calls -----------------===//

#include "dialects/interfaces/Patterns.h"
#include "dialects/tf/ir/TFOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "passes/tf_to_stablehlo/Lowerings.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

static SmallVector<Value> castShapes(OpBuilder &builder, ValueRange values,
                                     TypeRange types) {
  SmallVector<Value> results;
  for (auto [value, type] : llvm::zip(values, types))
    results.push_back(castShape(builder, value, type));
  return results;
}

static LogicalResult checkTypes(Operation *op, PatternRewriter &rewriter) {
  auto areSupported = [](TypeRange types) {
    return llvm::all_of(types, isSupportedType);
  };
  if (areSupported(op->getOperandTypes()) &&
      areSupported(op->getResultTypes()) &&
      llvm::all_of(op->getRegions(), [&](Region &region) {
        return areSupported(region.getArgumentTypes()) &&
               areSupported(region.front().back().getOperandTypes());
      }))
    return success();
  return rewriter.notifyMatchFailure(op, "StableHLO lacks one of its types");
}

/// Moves `from` to `to`, where it takes `inputs` and returns `outputs`.
static void moveRegion(PatternRewriter &rewriter, Region &from, Region &to,
                       TypeRange inputs, TypeRange outputs) {
  OpBuilder::InsertionGuard guard(rewriter);
  Block *block = rewriter.createBlock(
      &to, {}, inputs, SmallVector<Location>(inputs.size(), from.getLoc()));
  rewriter.mergeBlocks(
      &from.front(), block,
      castShapes(rewriter, block->getArguments(), from.getArgumentTypes()));
  Operation *yield = block->getTerminator();
  rewriter.setInsertionPoint(yield);
  rewriter.replaceOpWithNewOp<ReturnOp>(
      yield, castShapes(rewriter, yield->getOperands(), outputs));
}

/// An op like `op`, with empty regions.
static Operation *createLike(PatternRewriter &rewriter, Operation *op,
                             StringRef name, ValueRange operands) {
  OperationState state(op->getLoc(), name, operands, op->getResultTypes());
  for (unsigned index = 0; index < op->getNumRegions(); ++index)
    state.addRegion();
  return rewriter.create(state);
}

template <typename From, typename To>
static LogicalResult lowerBranches(From op, PatternRewriter &rewriter) {
  if (failed(checkTypes(op, rewriter)))
    return failure();
  Operation *lowered =
      createLike(rewriter, op, To::getOperationName(), op->getOperands());
  for (auto [from, to] : llvm::zip(op->getRegions(), lowered->getRegions()))
    moveRegion(rewriter, from, to, {}, op->getResultTypes());
  rewriter.replaceOp(op, lowered);
  return success();
}

static LogicalResult lowerWhile(TF::WhileRegionOp op,
                                PatternRewriter &rewriter) {
  if (failed(checkTypes(op, rewriter)))
    return failure();
  Block &condition = op.getCond().front();
  auto forwarded = condition.back().getOperands().drop_front();
  if (!forwarded.empty() && !llvm::equal(forwarded, condition.getArguments()))
    return rewriter.notifyMatchFailure(op, "its condition changes values");
  // A value's type must hold in every iteration.
  SmallVector<Type> types;
  for (auto [input, argument, next] :
       llvm::zip_equal(op.getInput(), op.getBody().getArguments(),
                       op.getBody().front().back().getOperands())) {
    Shape shape = op.getShapeInvariant()
                      ? joinShapes(Shape::of(input), Shape::of(next))
                      : Shape::of(argument);
    if (!shape.hasRank())
      return rewriter.notifyMatchFailure(op, "a value changes its rank");
    types.push_back(shape.toType(getElementTypeOrSelf(input)));
  }
  auto loop = WhileOp::create(rewriter, op.getLoc(), types,
                              castShapes(rewriter, op.getInput(), types));
  moveRegion(rewriter, op.getCond(), loop.getCond(), types,
             RankedTensorType::get({}, rewriter.getI1Type()));
  moveRegion(rewriter, op.getBody(), loop.getBody(), types, types);
  rewriter.replaceOp(
      op, castShapes(rewriter, loop.getResults(), op.getResultTypes()));
  return success();
}

static LogicalResult lowerCall(Operation *op, PatternRewriter &rewriter,
                               SymbolTableCollection &symbols) {
  auto call = cast<CallOpInterface>(op);
  auto callee =
      dyn_cast_or_null<func::FuncOp>(call.resolveCallableInTable(&symbols));
  if (!callee || !llvm::all_of(callee.getArgumentTypes(), isSupportedType) ||
      !llvm::all_of(callee.getResultTypes(), isSupportedType))
    return rewriter.notifyMatchFailure(op, "StableHLO lacks a callee's type");
  if (failed(checkTypes(op, rewriter)))
    return failure();
  auto lowered = func::CallOp::create(
      rewriter, op->getLoc(), callee,
      castShapes(rewriter, call.getArgOperands(), callee.getArgumentTypes()));
  rewriter.replaceOp(
      op, castShapes(rewriter, lowered.getResults(), op->getResultTypes()));
  return success();
}

void stablehlo::populateControlFlowPatterns(RewritePatternSet &patterns) {
  addPattern(patterns, "tf.IfRegion", lowerBranches<TF::IfRegionOp, IfOp>);
  addPattern(patterns, "tf.CaseRegion",
             lowerBranches<TF::CaseRegionOp, CaseOp>);
  addPattern(patterns, "tf.WhileRegion", lowerWhile);
}

void stablehlo::populateCallPatterns(RewritePatternSet &patterns,
                                     SymbolTableCollection &symbols) {
  for (StringRef name : {TF::LegacyCallOp::getOperationName(),
                         TF::PartitionedCallOp::getOperationName(),
                         TF::StatefulPartitionedCallOp::getOperationName()})
    sluice::addPatternOn(patterns, name, name,
                         [&symbols](Operation *op, PatternRewriter &rewriter) {
                           return lowerCall(op, rewriter, symbols);
                         });
}

//===- Expansions.cpp - Rare ops in terms of common ones ------------------===//

#include "dialects/stablehlo/transforms/Expansions.h"
#include "dialects/interfaces/Patterns.h"
#include "dialects/stablehlo/transforms/expansions/Expansion.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

LogicalResult
stablehlo::applyExpansion(Operation *op, PatternRewriter &rewriter,
                          function_ref<Expansion(ArrayRef<Expr>)> expand) {
  auto isPlain = [](Type type) {
    return !isQuantizedElement(getElementTypeOrSelf(type)) &&
           !cast<RankedTensorType>(type).getEncoding();
  };
  if (!llvm::all_of(op->getOperandTypes(), isPlain) ||
      !llvm::all_of(op->getResultTypes(), isPlain))
    return rewriter.notifyMatchFailure(op, "a type is no plain tensor");
  for (Region &region : op->getRegions())
    if (!isElementwise(region) ||
        Shape::of(region.getArgument(0)).getRank() != 0)
      return rewriter.notifyMatchFailure(op, "its region is not elementwise");
  HloBuilder builder(op->getLoc());
  builder.setListener(rewriter.getListener());
  builder.setInsertionPoint(op);
  Expansion expansion = expand(builder.wrapEach(op->getOperands()));
  if (expansion.refusal)
    return rewriter.notifyMatchFailure(op, expansion.refusal);
  SmallVector<Value> results;
  for (auto [value, type] :
       llvm::zip_equal(expansion.values, op->getResultTypes()))
    results.push_back(castShape(builder, value, type));
  rewriter.replaceOp(op, results);
  return success();
}

static LogicalResult forwardTupleElement(GetTupleElementOp op,
                                         PatternRewriter &rewriter) {
  auto tuple = op.getOperand().getDefiningOp<TupleOp>();
  if (!tuple)
    return rewriter.notifyMatchFailure(op, "the tuple comes from elsewhere");
  rewriter.replaceOp(op, tuple.getVal()[op.getIndex()]);
  return success();
}

static LogicalResult dropSharding(CustomCallOp op, PatternRewriter &rewriter) {
  if (op.getCallTargetName() != "Sharding" ||
      op.getOperandTypes() != op.getResultTypes())
    return rewriter.notifyMatchFailure(op, "it is no hint about devices");
  rewriter.replaceOp(op, op.getInputs());
  return success();
}

void stablehlo::populateCompositeCallPattern(RewritePatternSet &patterns) {
  addPattern(
      patterns, "CallDecomposition",
      [](CompositeOp op, PatternRewriter &rewriter) {
        rewriter.replaceOpWithNewOp<func::CallOp>(
            op, op.getDecomposition(), op.getResultTypes(), op.getInputs());
        return success();
      },
      /*benefit=*/0);
}

void stablehlo::populateExpansionPatterns(RewritePatternSet &patterns) {
  populateCompositeCallPattern(patterns);
  addPattern(patterns, "DropSharding", dropSharding, /*benefit=*/0);
  addPattern(patterns, "ForwardTupleElement", forwardTupleElement,
             /*benefit=*/0);
  populateBatchNormExpansions(patterns);
  populateBitExpansions(patterns);
  populateProductExpansions(patterns);
  populateReductionExpansions(patterns);
  populateSolverExpansions(patterns);
}

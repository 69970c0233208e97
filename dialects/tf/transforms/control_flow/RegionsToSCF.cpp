//===- RegionsToSCF.cpp - scf in place of control flow over regions -------===//

#include "dialects/interfaces/Patterns.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/transforms/control_flow/Passes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::TF {
#define GEN_PASS_DEF_CONVERTCONTROLFLOWTOSCFPASS
#include "dialects/tf/transforms/control_flow/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

static Value extractScalar(PatternRewriter &rewriter, Location loc,
                           Value tensor) {
  auto type = RankedTensorType::get({}, InferringBuilder::getValueType(tensor));
  return tensor::ExtractOp::create(
      rewriter, loc, InferringBuilder(rewriter, loc).cast(tensor, type),
      ValueRange());
}

/// Moves the ops of `from` into a new block of `to` with arguments of
/// `argumentTypes`. Returns the tf.Yield, and leaves the rewriter before it.
static Operation *moveBody(PatternRewriter &rewriter, Region &from, Region &to,
                           TypeRange argumentTypes = {}) {
  Location loc = from.getLoc();
  Block *block =
      rewriter.createBlock(&to, to.end(), argumentTypes,
                           SmallVector<Location>(argumentTypes.size(), loc));
  rewriter.mergeBlocks(
      &from.front(), block,
      InferringBuilder(rewriter, loc)
          .cast(block->getArguments(), from.getArgumentTypes()));
  rewriter.setInsertionPoint(&block->back());
  return &block->back();
}

static void yieldAs(PatternRewriter &rewriter, Operation *yield,
                    TypeRange types) {
  rewriter.replaceOpWithNewOp<scf::YieldOp>(
      yield, InferringBuilder(rewriter, yield->getLoc())
                 .cast(yield->getOperands(), types));
}

static LogicalResult convertIf(IfRegionOp op, PatternRewriter &rewriter) {
  auto result =
      scf::IfOp::create(rewriter, op.getLoc(), op.getResultTypes(),
                        extractScalar(rewriter, op.getLoc(), op.getCond()),
                        /*addThenBlock=*/false, /*addElseBlock=*/false);
  for (auto [from, to] :
       llvm::zip_equal(op->getRegions(), result->getRegions()))
    yieldAs(rewriter, moveBody(rewriter, from, to), op.getResultTypes());
  rewriter.replaceOp(op, result);
  return success();
}

static LogicalResult convertCase(CaseRegionOp op, PatternRewriter &rewriter) {
  Value index = arith::IndexCastOp::create(
      rewriter, op.getLoc(), rewriter.getIndexType(),
      extractScalar(rewriter, op.getLoc(), op.getBranchIndex()));
  // The last branch is the default one.
  auto cases = llvm::to_vector(llvm::seq<int64_t>(op.getBranches().size() - 1));
  auto result = scf::IndexSwitchOp::create(
      rewriter, op.getLoc(), op.getResultTypes(), index, cases, cases.size());
  for (auto [position, from] : llvm::enumerate(op.getBranches())) {
    Region &to = position < cases.size() ? result.getCaseRegions()[position]
                                         : result.getDefaultRegion();
    yieldAs(rewriter, moveBody(rewriter, from, to), op.getResultTypes());
  }
  rewriter.replaceOp(op, result);
  return success();
}

static LogicalResult convertWhile(WhileRegionOp op, PatternRewriter &rewriter) {
  // Every value of the loop passes through its condition.
  SmallVector<Type> types(op.getCond().getArgumentTypes());
  InferringBuilder emit(rewriter, op.getLoc());
  auto result = scf::WhileOp::create(rewriter, op.getLoc(), types,
                                     emit.cast(op.getInput(), types));
  Operation *yield =
      moveBody(rewriter, op.getCond(), result.getBefore(), types);
  rewriter.replaceOpWithNewOp<scf::ConditionOp>(
      yield, extractScalar(rewriter, yield->getLoc(), yield->getOperand(0)),
      result.getBeforeArguments());
  yieldAs(rewriter, moveBody(rewriter, op.getBody(), result.getAfter(), types),
          types);
  replaceWithCasts(rewriter, op, result.getResults());
  return success();
}

namespace {
struct ConvertControlFlowToSCFPass
    : PatternPass<TF::impl::ConvertControlFlowToSCFPassBase<
          ConvertControlFlowToSCFPass>> {
  void populatePatterns(RewritePatternSet &patterns) override {
    addPattern(patterns, "IfRegionToSCF", convertIf);
    addPattern(patterns, "CaseRegionToSCF", convertCase);
    addPattern(patterns, "WhileRegionToSCF", convertWhile);
  }
};
} // namespace

//===- ExecutorCanonicalize.cpp - Simplifications of graphs ---------------===//

#include "dialects/tf_executor/ir/ExecutorOps.h"

#include "dialects/interfaces/Patterns.h"

using namespace mlir;
using namespace mlir::tf_executor;

void tf_executor::inlineIslands(RewriterBase &rewriter, GraphOp graph) {
  // A block keeps its nodes in an order that respects their edges.
  for (IslandOp island : graph.GetBody().getOps<IslandOp>()) {
    YieldOp yield = island.GetYield();
    rewriter.replaceAllUsesWith(island.getOutputs(), yield.getFetches());
    rewriter.eraseOp(yield);
    rewriter.inlineBlockBefore(&island.GetBody(), graph);
  }
  rewriter.replaceOp(graph, llvm::to_vector(getDataOperands(graph.GetFetch())));
}

static LogicalResult inlineTrivialGraph(GraphOp graph,
                                        PatternRewriter &rewriter) {
  auto nodes = graph.GetBody().without_terminator();
  if (!llvm::hasNItemsOrLess(nodes, 1) ||
      !llvm::all_of(nodes, llvm::IsaPred<IslandOp>))
    return rewriter.notifyMatchFailure(graph, "holds more than one island");
  inlineIslands(rewriter, graph);
  return success();
}

void GraphOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                          MLIRContext *) {
  sluice::addPattern(patterns, "InlineTrivialGraph", inlineTrivialGraph);
}

/// Erases `node`, which waits for nothing, with the control edges out of it.
static LogicalResult eraseWithControlEdges(Operation *node,
                                           PatternRewriter &rewriter) {
  Value control = node->getResults().back();
  for (Operation *user : control.getUsers())
    if (user->getBlock() != node->getBlock())
      return rewriter.notifyMatchFailure(node, "control is used as a value");
  while (!control.use_empty()) {
    OpOperand &use = *control.use_begin();
    Operation *user = use.getOwner();
    rewriter.modifyOpInPlace(
        user, [&] { user->eraseOperand(use.getOperandNumber()); });
  }
  rewriter.eraseOp(node);
  return success();
}

static bool isEmpty(IslandOp island) {
  return llvm::hasSingleElement(island.GetBody());
}

static LogicalResult dropEmptyIsland(IslandOp island,
                                     PatternRewriter &rewriter) {
  if (!isEmpty(island) || !island.getControlInputs().empty())
    return rewriter.notifyMatchFailure(island, "has ops or control inputs");
  if (island.getOutputs().empty())
    return eraseWithControlEdges(island, rewriter);
  // With more values, the island is dead as soon as one of them is.
  if (island.getOutputs().size() != 1 || !island.getControl().use_empty())
    return rewriter.notifyMatchFailure(island, "joins several edges");
  rewriter.replaceAllUsesWith(island.getOutputs(),
                              island.GetYield().getFetches());
  rewriter.eraseOp(island);
  return success();
}

void IslandOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                           MLIRContext *) {
  sluice::addPattern(patterns, "DropEmptyIsland", dropEmptyIsland);
}

LogicalResult IslandOp::fold(FoldAdaptor,
                             SmallVectorImpl<OpFoldResult> &results) {
  if (!isEmpty(*this) || getNumOperands() != 1 || !getOutputs().empty())
    return failure();
  results.push_back(getOperand(0));
  return success();
}

static LogicalResult dropEmptyControlTrigger(ControlTriggerOp trigger,
                                             PatternRewriter &rewriter) {
  if (!trigger.getControlInputs().empty())
    return rewriter.notifyMatchFailure(trigger, "has control inputs");
  return eraseWithControlEdges(trigger, rewriter);
}

void ControlTriggerOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                                   MLIRContext *) {
  sluice::addPattern(patterns, "DropEmptyControlTrigger",
                     dropEmptyControlTrigger);
}

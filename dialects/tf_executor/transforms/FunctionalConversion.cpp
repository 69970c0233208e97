//===- FunctionalConversion.cpp - Between graphs and plain ops ------------===//

#include "dialects/tf_executor/transforms/Passes.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::tf_executor {
#define GEN_PASS_DEF_EXECUTORTOFUNCTIONALPASS
#define GEN_PASS_DEF_FUNCTIONALTOEXECUTORPASS
#include "dialects/tf_executor/transforms/Passes.h.inc"
} // namespace mlir::tf_executor

using namespace mlir;
using namespace mlir::tf_executor;

void tf_executor::wrapInGraph(func::FuncOp function) {
  if (!function.getBody().hasOneBlock())
    return;
  Block &body = function.front();
  auto terminator = dyn_cast<func::ReturnOp>(body.back());
  if (!terminator ||
      (isa<GraphOp>(body.front()) && body.front().getNextNode() == terminator))
    return;

  OpBuilder builder(terminator);
  Location loc = function.getLoc();
  TypeRange types = function.getResultTypes();
  auto graph = GraphOp::create(builder, loc, types);
  builder.createBlock(&graph.getBody());
  auto island = IslandOp::create(builder, loc, types,
                                 builder.getType<ControlType>(), ValueRange());
  // Without results, only a control edge keeps the island alive.
  FetchOp::create(builder, loc,
                  types.empty() ? island.getResults() : island.getOutputs());

  Block *islandBody = builder.createBlock(&island.getBody());
  islandBody->getOperations().splice(islandBody->end(), body.getOperations(),
                                     body.begin(), graph->getIterator());
  YieldOp::create(builder, loc, terminator.getOperands());
  terminator->setOperands(graph.getResults());
}

namespace {
struct ExecutorToFunctionalPass
    : tf_executor::impl::ExecutorToFunctionalPassBase<
          ExecutorToFunctionalPass> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    WalkResult result = getOperation().walk([&](GraphOp graph) -> WalkResult {
      for (Operation &node : graph.GetBody().without_terminator())
        if (!isa<IslandOp>(node))
          return node.emitOpError(
              "has no functional form; run --tf-functionalize-control-flow "
              "first");
      inlineIslands(rewriter, graph);
      return WalkResult::advance();
    });
    if (result.wasInterrupted())
      signalPassFailure();
  }
};

struct FunctionalToExecutorPass
    : tf_executor::impl::FunctionalToExecutorPassBase<
          FunctionalToExecutorPass> {
  void runOnOperation() override { wrapInGraph(getOperation()); }
};
} // namespace

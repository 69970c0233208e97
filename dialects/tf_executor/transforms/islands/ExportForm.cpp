//===- ExportForm.cpp - Graphs with one op in each island -----------------===//

#include "dialects/tf/analysis/SideEffectAnalysis.h"
#include "dialects/tf_executor/transforms/islands/Islands.h"
#include "dialects/tf_executor/transforms/islands/Passes.h"

namespace mlir::tf_executor {
#define GEN_PASS_DEF_SPLITINTOISLANDPEROPPASS
#define GEN_PASS_DEF_UPDATECONTROLDEPENDENCIESPASS
#define GEN_PASS_DEF_VERIFYFOREXPORTPASS
#include "dialects/tf_executor/transforms/islands/Passes.h.inc"
} // namespace mlir::tf_executor

using namespace mlir;
using namespace mlir::tf_executor;

/// The graph that is all of `function`. Null after an error.
static GraphOp getOnlyGraph(func::FuncOp function) {
  if (function.getBody().hasOneBlock() &&
      llvm::hasSingleElement(function.front().without_terminator()))
    if (auto graph = dyn_cast<GraphOp>(function.front().front()))
      return graph;
  emitError(function.getLoc(),
            "the function's body must be one tf_executor.graph and a return");
  return nullptr;
}

/// The same, if each of its islands wraps one op.
static GraphOp getExportableGraph(func::FuncOp function) {
  if (!function.isExternal() && !isa<GraphOp>(function.front().front())) {
    emitError(function.front().front().getLoc(),
              "the function must start with a tf_executor.graph");
    return nullptr;
  }
  GraphOp graph = getOnlyGraph(function);
  if (!graph)
    return nullptr;
  for (auto island : graph.GetBody().getOps<IslandOp>()) {
    if (!island.WrapsSingleOp()) {
      emitError(island.getLoc(),
                "the island must wrap exactly one op, and yield its results");
      return nullptr;
    }
  }
  return graph;
}

static LogicalResult verifyForExport(func::FuncOp function) {
  GraphOp graph = getExportableGraph(function);
  if (!graph)
    return failure();
  for (auto island : graph.GetBody().getOps<IslandOp>())
    for (Type type : island.getOutputs().getTypes())
      if (!isa<TensorType>(type))
        return emitError(island.getLoc(), "an edge of a graph cannot carry a ")
               << type;
  return success();
}

static void setControls(Operation *node, ValueRange controls) {
  node->setOperands(getDataOperands(node).size(),
                    getControlOperands(node).size(), controls);
}

static LogicalResult updateControls(func::FuncOp function,
                                    TF::CalleeSummaries &callees) {
  GraphOp graph = getExportableGraph(function);
  if (!graph)
    return failure();
  for (Operation &node : graph.GetBody()) {
    if (!isa<IslandOp, FetchOp>(node))
      return node.emitOpError("has control edges that side effects do not "
                              "explain; functionalize the graph first");
    if (!TF::getParallelIds(&node))
      return node.emitOpError("has a malformed '")
             << TF::kParallelIdsAttr << "', which must look like \"r0:1,p2:0\"";
  }
  TF::SideEffectAnalysis effects(function, callees);
  for (Operation &node : graph.GetBody())
    setControls(
        &node, llvm::map_to_vector(effects.getPredecessors(&node),
                                   [](Operation *island) -> Value {
                                     return cast<IslandOp>(island).getControl();
                                   }));
  return success();
}

namespace {
struct SplitIntoIslandPerOpPass
    : tf_executor::impl::SplitIntoIslandPerOpPassBase<
          SplitIntoIslandPerOpPass> {
  using Base::Base;

  void runOnOperation() override {
    if (getOperation().isExternal())
      return;
    GraphOp graph = getOnlyGraph(getOperation());
    if (!graph)
      return signalPassFailure();
    auto nodes = graph.GetBody().without_terminator();
    if (nodes.empty())
      return;
    auto island = dyn_cast<IslandOp>(*nodes.begin());
    if (!island || !llvm::hasSingleElement(nodes)) {
      emitError(
          graph.getLoc(),
          "the graph must hold one island and its fetch, and nothing else");
      return signalPassFailure();
    }
    setControls(graph.GetFetch(), {});
    splitIslands(island, /*ordersUnknownOps=*/true);
  }
};

struct UpdateControlDependenciesPass
    : tf_executor::impl::UpdateControlDependenciesPassBase<
          UpdateControlDependenciesPass> {
  using Base::Base;

  void runOnOperation() override {
    TF::CalleeSummaries callees;
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (failed(updateControls(function, callees)))
        return signalPassFailure();
  }
};

struct VerifyForExportPass
    : tf_executor::impl::VerifyForExportPassBase<VerifyForExportPass> {
  using Base::Base;

  void runOnOperation() override {
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (failed(verifyForExport(function)))
        return signalPassFailure();
    markAllAnalysesPreserved();
  }
};
} // namespace

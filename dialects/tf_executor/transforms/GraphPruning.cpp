//===- GraphPruning.cpp - Erases unreachable nodes ------------------------===//

#include "dialects/tf_executor/transforms/Passes.h"

#include "dialects/interfaces/Walks.h"
#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf/ir/TFSideEffects.h"
#include "dialects/tf_executor/transforms/GraphWalks.h"

namespace mlir::tf_executor {
#define GEN_PASS_DEF_GRAPHPRUNINGPASS
#include "dialects/tf_executor/transforms/Passes.h.inc"
} // namespace mlir::tf_executor

using namespace mlir;
using namespace mlir::tf_executor;

static bool mustExecute(Operation *op) {
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface)
    return false;
  SmallVector<MemoryEffects::EffectInstance> effects;
  interface.getEffectsOnResource(TF::ResourceEffects::MustExecute::get(),
                                 effects);
  return !effects.empty();
}

void tf_executor::pruneGraph(GraphOp graph,
                             ArrayRef<std::string> opsToPreserve) {
  auto function = graph->getParentOfType<func::FuncOp>();
  if (function && function.getName() == "main" &&
      !function->hasAttr(TF::kEntryFunctionAttr))
    return;

  DenseSet<Operation *> live;
  auto keep = [&](Operation *root) {
    reachProducers(root,
                   [&](Operation *node) { return live.insert(node).second; });
  };
  auto isPreserved = [&](Operation *op) {
    return llvm::is_contained(opsToPreserve, op->getName().getStringRef()) ||
           mustExecute(op);
  };
  keep(graph.GetFetch());
  for (Operation &node : graph.GetBody())
    if (!live.contains(&node) && sluice::containsOp(&node, isPreserved))
      keep(&node);

  for (Operation &node :
       llvm::make_early_inc_range(llvm::reverse(graph.GetBody())))
    if (!live.contains(&node))
      node.erase();
}

namespace {
struct GraphPruningPass
    : tf_executor::impl::GraphPruningPassBase<GraphPruningPass> {
  using Base::Base;

  void runOnOperation() override {
    bool changed = false;
    getOperation().walk([&](GraphOp graph) {
      size_t numNodes = graph.GetBody().getOperations().size();
      pruneGraph(graph, *opsToPreserve);
      changed |= graph.GetBody().getOperations().size() != numNodes;
    });
    if (!changed)
      markAllAnalysesPreserved();
  }
};
} // namespace

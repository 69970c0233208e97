//===- GraphPruning.cpp - Erases unreachable nodes ------------------------===//

#include "dialects/tf_executor/transforms/Passes.h"

#include "dialects/tf/ir/TFSideEffects.h"

namespace mlir::tf_executor {
#define GEN_PASS_DEF_GRAPHPRUNINGPASS
#include "dialects/tf_executor/transforms/Passes.h.inc"
} // namespace mlir::tf_executor

using namespace mlir;
using namespace mlir::tf_executor;

void tf_executor::pruneGraph(GraphOp graph,
                             function_ref<bool(Operation *)> mustKeep) {
  DenseSet<Operation *> live;
  SmallVector<Operation *> worklist;
  auto reach = [&](Operation *node) {
    if (live.insert(node).second)
      worklist.push_back(node);
  };
  auto drain = [&] {
    while (!worklist.empty()) {
      Operation *node = worklist.pop_back_val();
      forEachProducer(node, reach);
      if (auto source = dyn_cast<NextIterationSourceOp>(node))
        reach(source.GetSink());
    }
  };
  reach(graph.GetFetch());
  drain();
  if (mustKeep) {
    for (Operation &node : graph.GetBody())
      if (!live.contains(&node) && mustKeep(&node))
        reach(&node);
    drain();
  }

  for (Operation &node :
       llvm::make_early_inc_range(llvm::reverse(graph.GetBody())))
    if (!live.contains(&node))
      node.erase();
}

static bool mustExecute(Operation *op) {
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface)
    return false;
  SmallVector<MemoryEffects::EffectInstance> effects;
  interface.getEffectsOnResource(TF::ResourceEffects::MustExecute::get(),
                                 effects);
  return !effects.empty();
}

namespace {
struct GraphPruningPass
    : tf_executor::impl::GraphPruningPassBase<GraphPruningPass> {
  using Base::Base;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (function.getName() == "main" && !function->hasAttr("tf.entry_function"))
      return;
    auto stopAtPreserved = [&](Operation *op) {
      bool preserved =
          llvm::is_contained(opsToPreserve, op->getName().getStringRef()) ||
          mustExecute(op);
      return preserved ? WalkResult::interrupt() : WalkResult::advance();
    };
    function.walk([&](GraphOp graph) {
      pruneGraph(graph, [&](Operation *node) {
        return node->walk(stopAtPreserved).wasInterrupted();
      });
    });
  }
};
} // namespace

//===- GraphWalks.cpp - Walks along the edges of a graph ------------------===//

#include "dialects/tf_executor/transforms/GraphWalks.h"

using namespace mlir;
using namespace mlir::tf_executor;

void tf_executor::reachProducers(Operation *root,
                                 function_ref<bool(Operation *)> enter) {
  SmallVector<Operation *> worklist;
  auto reach = [&](Operation *node) {
    if (enter(node))
      worklist.push_back(node);
  };
  reach(root);
  while (!worklist.empty()) {
    Operation *node = worklist.pop_back_val();
    forEachProducer(node, reach);
    if (auto source = dyn_cast<NextIterationSourceOp>(node))
      reach(source.GetSink());
  }
}

Operation *tf_executor::sortNodes(GraphOp graph) {
  enum class State { Unvisited, Open, Placed };
  DenseMap<Operation *, State> states;
  FetchOp fetch = graph.GetFetch();
  auto stack = llvm::to_vector(llvm::make_pointer_range(
      llvm::reverse(graph.GetBody().without_terminator())));
  Operation *onCycle = nullptr;
  while (!stack.empty() && !onCycle) {
    Operation *node = stack.back();
    State &state = states[node];
    if (state != State::Unvisited) {
      if (std::exchange(state, State::Placed) == State::Open)
        node->moveBefore(fetch);
      stack.pop_back();
      continue;
    }
    state = State::Open;
    forEachProducer(node, [&](Operation *producer) {
      if (states.lookup(producer) == State::Open)
        onCycle = producer;
      else if (states.lookup(producer) == State::Unvisited)
        stack.push_back(producer);
    });
  }
  return onCycle;
}

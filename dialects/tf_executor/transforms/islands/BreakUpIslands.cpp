//===- BreakUpIslands.cpp - One island for each op, in order --------------===//

#include "dialects/tf/analysis/SideEffectAnalysis.h"
#include "dialects/tf_executor/transforms/islands/Islands.h"
#include "dialects/tf_executor/transforms/islands/Passes.h"

namespace mlir::tf_executor {
#define GEN_PASS_DEF_BREAKUPISLANDSPASS
#include "dialects/tf_executor/transforms/islands/Passes.h.inc"
} // namespace mlir::tf_executor

using namespace mlir;
using namespace mlir::tf_executor;

/// TensorFlow inlines such an op, after which only a control edge makes sure
/// that its effects happen.
static bool isStatefulControlFlow(Operation *op) {
  return isa<TF::IfOp, TF::CaseOp, TF::WhileOp>(op) &&
         TF::canHaveSideEffects(op);
}

namespace {
class IslandBreaker {
public:
  IslandBreaker(GraphOp graph, const TF::SideEffectAnalysis &effects)
      : graph(graph), effects(effects) {}

  void run() {
    // Users come first, so that only the pieces that use a value wait for it.
    auto islands = llvm::to_vector(graph.GetBody().getOps<IslandOp>());
    for (IslandOp island : llvm::reverse(islands))
      if (!populateIfEmpty(island) && !island.WrapsSingleOp())
        breakUp(island);
    for (auto &[node, controls] : newControls) {
      llvm::SmallDenseSet<Operation *> producers;
      for (Value operand : node->getOperands())
        producers.insert(operand.getDefiningOp());
      SmallVector<Value> missing;
      for (Value control : llvm::reverse(controls))
        if (producers.insert(control.getDefiningOp()).second)
          missing.push_back(control);
      node->insertOperands(node->getNumOperands(), missing);
    }
  }

private:
  void breakUp(IslandOp island);

  GraphOp graph;
  const TF::SideEffectAnalysis &effects;
  llvm::MapVector<Operation *, SmallVector<Value, 2>> newControls;
};
} // namespace

void IslandBreaker::breakUp(IslandOp island) {
  llvm::SmallSetVector<Value, 4> inputs(llvm::from_range,
                                        island.getControlInputs());
  for (Value yielded : island.GetYield().getFetches())
    if (auto producer = yielded.getDefiningOp<IslandOp>();
        producer && producer->getParentOp() == graph)
      inputs.insert(producer.getControl());
  SmallVector<Value, 1> entry;
  if (!inputs.empty())
    entry.push_back(joinControls(island, inputs.getArrayRef()));

  // Each piece, with whether a later one waits for it.
  llvm::MapVector<Operation *, bool> pieces;
  SmallVector<Value> controlFlow;
  for (Operation &op :
       llvm::make_early_inc_range(island.GetBody().without_terminator())) {
    SmallVector<Value> controls;
    for (Operation *predecessor : effects.getPredecessors(&op)) {
      auto piece = cast<IslandOp>(predecessor->getParentOp());
      controls.push_back(piece.getControl());
      pieces[piece] = true;
    }
    bool isSource = controls.empty();
    for (Value operand : op.getOperands()) {
      auto *it = pieces.find(operand.getDefiningOp());
      if (it == pieces.end())
        continue;
      isSource = false;
      it->second |=
          !isStatefulControlFlow(&cast<IslandOp>(it->first).GetBody().front());
    }
    IslandOp piece = moveToOwnIsland(&op, isSource ? ValueRange(entry)
                                                   : ValueRange(controls));
    pieces[piece] = false;
    if (isStatefulControlFlow(&op))
      controlFlow.push_back(piece.getControl());
  }

  SmallVector<Value> sinks;
  for (auto [piece, isAwaited] : pieces)
    if (!isAwaited)
      sinks.push_back(cast<IslandOp>(piece).getControl());
  Value exit = joinControls(island, sinks);
  if (island->use_empty())
    newControls[graph.GetFetch()].append(controlFlow);
  island.getControl().replaceAllUsesWith(exit);
  for (Value output : island.getOutputs())
    for (Operation *user : output.getUsers())
      newControls[graph.GetBody().findAncestorOpInBlock(*user)].push_back(exit);
  island.getOutputs().replaceAllUsesWith(island.GetYield().getFetches());
  island.erase();
}

namespace {
struct BreakUpIslandsPass
    : tf_executor::impl::BreakUpIslandsPassBase<BreakUpIslandsPass> {
  using Base::Base;

  void runOnOperation() override {
    TF::CalleeSummaries callees;
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      TF::SideEffectAnalysis effects(function, callees);
      for (auto graph : function.getOps<GraphOp>())
        IslandBreaker(graph, effects).run();
    }
  }
};
} // namespace

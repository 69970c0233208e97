//===- Islands.cpp - Editing islands --------------------------------------===//

#include "dialects/tf_executor/transforms/islands/Islands.h"

#include "dialects/tf/analysis/SideEffectAnalysis.h"
#include "dialects/tf/ir/TFOps.h"

using namespace mlir;
using namespace mlir::tf_executor;

bool tf_executor::populateIfEmpty(IslandOp island) {
  if (!island.GetBody().without_terminator().empty())
    return false;
  YieldOp yield = island.GetYield();
  if (!llvm::all_of(yield.getOperandTypes(), llvm::IsaPred<TensorType>))
    return true;
  OpBuilder builder(yield);
  StringRef name = yield.getNumOperands() == 0 ? TF::NoOpOp::getOperationName()
                   : yield.getNumOperands() == 1
                       ? TF::IdentityOp::getOperationName()
                       : TF::IdentityNOp::getOperationName();
  OperationState state(island.getLoc(), name, yield.getOperands(),
                       yield.getOperandTypes());
  yield->setOperands(builder.create(state)->getResults());
  return true;
}

IslandOp tf_executor::moveToOwnIsland(Operation *op, ValueRange controlInputs) {
  OpBuilder builder(op->getParentOp());
  op->remove();
  IslandOp island = IslandOp::wrap(builder, op, controlInputs);
  for (auto [inner, outer] : llvm::zip(op->getResults(), island.getOutputs()))
    inner.replaceAllUsesExcept(outer, island.GetYield());
  return island;
}

Value tf_executor::joinControls(Operation *position, ValueRange controls) {
  if (controls.size() == 1)
    return controls.front();
  OpBuilder detached(position->getContext()), builder(position);
  return IslandOp::wrap(builder,
                        TF::NoOpOp::create(detached, position->getLoc()),
                        controls)
      .getControl();
}

/// Adds to `node` those of `controls` whose islands it does not use already.
static void awaitAll(Operation *node, ValueRange controls) {
  if (controls.empty())
    return;
  llvm::SmallDenseSet<Operation *> producers;
  forEachProducer(node, [&](Operation *other) { producers.insert(other); });
  SmallVector<Value> missing;
  for (Value control : controls)
    if (producers.insert(control.getDefiningOp()).second)
      missing.push_back(control);
  node->insertOperands(node->getNumOperands(), missing);
}

/// Returns the controls that are ready once all effects of `island` are done.
static SmallVector<Value> splitIsland(IslandOp island,
                                      const TF::SideEffectAnalysis &effects) {
  auto getControl = [](Operation *moved) -> Value {
    return cast<IslandOp>(moved->getParentOp()).getControl();
  };
  SmallVector<Value> controls, lastEffects;
  if (island.WrapsSingleOp() || island.GetBody().without_terminator().empty()) {
    if (effects.hasEffects(island))
      lastEffects.push_back(island.getControl());
    return lastEffects;
  }
  for (Operation &op :
       llvm::make_early_inc_range(island.GetBody().without_terminator())) {
    IslandOp piece = moveToOwnIsland(&op, island.getControlInputs());
    controls.push_back(piece.getControl());
    awaitAll(piece,
             llvm::map_to_vector(effects.getPredecessors(&op), getControl));
    if (effects.hasEffects(&op) &&
        llvm::all_of(effects.getSuccessors(&op), llvm::IsaPred<YieldOp>))
      lastEffects.push_back(piece.getControl());
  }
  if (!island.getControl().use_empty())
    island.getControl().replaceAllUsesWith(joinControls(island, controls));
  SetVector<Operation *> users;
  for (Operation *user : island->getUsers())
    if (!isa<FetchOp>(user))
      users.insert(island->getBlock()->findAncestorOpInBlock(*user));
  island.getOutputs().replaceAllUsesWith(island.GetYield().getFetches());
  island.erase();
  for (Operation *user : users)
    awaitAll(user, lastEffects);
  return lastEffects;
}

void tf_executor::splitIslands(ArrayRef<IslandOp> islands,
                               bool ordersUnknownOps) {
  if (islands.empty())
    return;
  llvm::for_each(islands, populateIfEmpty);
  TF::CalleeSummaries callees(TF::CalleeSummaries::Opaque);
  TF::SideEffectAnalysis effects(
      islands.front()->getParentOfType<func::FuncOp>(), callees,
      ordersUnknownOps ? nullptr : TF::hasOnlyAssumedEffects);
  llvm::MapVector<Operation *, SmallVector<Value>> awaited;
  for (IslandOp island : islands) {
    Operation *fetch = &island->getBlock()->back();
    awaited[fetch].append(splitIsland(island, effects));
  }
  for (auto &[fetch, controls] : awaited)
    awaitAll(fetch, controls);
}

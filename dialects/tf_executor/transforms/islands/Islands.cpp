//===- Islands.cpp - Editing islands --------------------------------------===//

#include "dialects/tf_executor/transforms/islands/Islands.h"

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

void tf_executor::splitIsland(IslandOp island) {
  if (populateIfEmpty(island) || island.WrapsSingleOp())
    return;
  SmallVector<Value> controls;
  for (Operation &op :
       llvm::make_early_inc_range(island.GetBody().without_terminator()))
    controls.push_back(
        moveToOwnIsland(&op, island.getControlInputs()).getControl());
  if (!island.getControl().use_empty())
    island.getControl().replaceAllUsesWith(joinControls(island, controls));
  island.getOutputs().replaceAllUsesWith(island.GetYield().getFetches());
  island.erase();
}

//===- BlockVariables.cpp - Variables as values within a block ------------===//

#include "dialects/tf/transforms/resources/BlockVariables.h"

#include "dialects/tf/analysis/ResourceAliasAnalysis.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/ir/Handles.h"

using namespace mlir;
using namespace mlir::TF;

void VariableUse::add(const VariableUse &other) {
  if (Type common = type && other.type
                        ? tf_type::getCommonSupertype(type, other.type)
                        : other.type)
    type = common;
  readsInitialValue |= other.readsInitialValue;
  isWritten |= other.isWritten;
  obstacle = obstacle ? obstacle : other.obstacle;
}

VariableUses TF::findVariableUses(Block &block, bool ignoreTerminator) {
  VariableUses uses;
  for (Operation &op : ignoreTerminator
                           ? block.without_terminator()
                           : llvm::make_range(block.begin(), block.end())) {
    if (isa<ReadVariableOp, AssignVariableOp>(op)) {
      VariableUse &use = uses[op.getOperand(0)];
      bool isWrite = isa<AssignVariableOp>(op);
      Type type = tf_type::getSingleSubtype(op.getOperand(0).getType());
      if (!type)
        type = (isWrite ? op.getOperand(1) : op.getResult(0)).getType();
      use.add({.type = type,
               .readsInitialValue = !isWrite && !use.isWritten,
               .isWritten = isWrite});
      continue;
    }
    op.walk([&](Operation *inner) {
      for (Value operand :
           llvm::make_filter_range(inner->getOperands(), isHandle))
        uses[operand].obstacle = inner;
    });
  }
  return uses;
}

void TF::replaceAccesses(Block &block, VariableValues &values) {
  if (values.empty())
    return;
  for (Operation &op : llvm::make_early_inc_range(block)) {
    auto it = isa<ReadVariableOp, AssignVariableOp>(op)
                  ? values.find(op.getOperand(0))
                  : values.end();
    if (it == values.end())
      continue;
    if (auto assignment = dyn_cast<AssignVariableOp>(op)) {
      it->second = assignment.getValue();
    } else {
      // Only tf ops accept any compatible type.
      op.getResult(0).replaceUsesWithIf(it->second, [](OpOperand &use) {
        return isTFOp(use.getOwner()) && !isa<YieldOp>(use.getOwner());
      });
      OpBuilder builder(&op);
      if (!op.use_empty())
        op.getResult(0).replaceAllUsesWith(
            InferringBuilder(builder, op.getLoc())
                .cast(it->second, op.getResult(0).getType()));
    }
    op.erase();
  }
}

bool TF::makesLocalVariable(Operation *op) {
  return isa<MlirLocalVarOp>(op) || (isa<VarHandleOp>(op) && isAnonymous(op));
}

void TF::eraseLocalVariables(Block &block) {
  SmallVector<Operation *> locals;
  for (Operation &op : block)
    if (makesLocalVariable(&op))
      locals.push_back(&op);
  if (locals.empty())
    return;
  for (Operation *local : locals)
    if (llvm::all_of(
            local->getUsers(),
            llvm::IsaPred<ReadVariableOp, AssignVariableOp, DestroyResourceOp>))
      for (Operation *user : llvm::make_early_inc_range(local->getUsers()))
        if (isa<DestroyResourceOp>(user))
          user->erase();

  VariableUses uses = findVariableUses(block);
  VariableValues values;
  for (Operation *local : locals)
    if (VariableUse use = uses.lookup(local->getResult(0));
        !use.obstacle && !use.readsInitialValue)
      values[local->getResult(0)] = nullptr;
  replaceAccesses(block, values);
  for (Operation *local : locals)
    if (local->use_empty())
      local->erase();
}

void TF::mergeVarHandles(Block &block) {
  DenseMap<Attribute, Value> first;
  for (auto handle : llvm::make_early_inc_range(block.getOps<VarHandleOp>())) {
    Attribute key = getResourceKey(handle);
    if (!key)
      continue;
    if (auto [it, isNew] = first.try_emplace(key, handle); !isNew) {
      OpBuilder builder(handle);
      handle.replaceAllUsesWith(InferringBuilder(builder, handle.getLoc())
                                    .cast(it->second, handle.getType()));
      handle.erase();
    }
  }
}

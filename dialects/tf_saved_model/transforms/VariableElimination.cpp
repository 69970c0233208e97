//===- VariableElimination.cpp - Removes handles --------------------------===//

#include "dialects/tf_saved_model/transforms/VariableElimination.h"

#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf/utils/Signatures.h"
#include "dialects/tf_saved_model/ir/SavedModelOps.h"

using namespace mlir;
using namespace mlir::tf_saved_model;

static bool isRead(Operation *op) {
  return isa<TF::ReadVariableOp, TF::ResourceGatherOp, TF::ResourceGatherNdOp,
             TF::VariableShapeOp>(op);
}

static bool isWrite(Operation *op) {
  return isa<TF::AssignVariableOp, TF::AssignAddVariableOp,
             TF::AssignSubVariableOp>(op);
}

VariableEliminator::Obstacle
VariableEliminator::findObstacle(Operation *origin, bool allowWrites) const {
  HandleFlow::Web web = flow.getWeb(origin);
  if (!web.isExclusive)
    return {.sharedHandle = web.handles.back()};
  auto global = dyn_cast<GlobalTensorOp>(origin);
  bool hasValue = global && global.getValueAttr();
  for (Value handle : web.handles) {
    for (OpOperand &use : handle.getUses()) {
      Operation *user = use.getOwner();
      bool isAccess = isRead(user) || (allowWrites && isWrite(user)) ||
                      (hasValue && isa<TF::VarIsInitializedOp>(user));
      if (!flow.isForwarded(use) && !(isAccess && use.getOperandNumber() == 0))
        return {.user = user};
    }
  }
  return {};
}

/// Creates what the read `op` gives for a variable that holds `value`.
static Value createRead(OpBuilder &builder, Operation *op, Value value) {
  Location loc = op->getLoc();
  TF::InferringBuilder emit(builder, loc);
  Type type = op->getResult(0).getType();
  if (auto gather = dyn_cast<TF::ResourceGatherOp>(op)) {
    int64_t batchDims = gather.getBatchDims();
    return TF::GatherV2Op::create(builder, loc, type, value,
                                  gather.getIndices(), emit.i64(batchDims),
                                  batchDims);
  }
  if (isa<TF::ResourceGatherNdOp>(op))
    return TF::GatherNdOp::create(builder, loc, type, value, op->getOperand(1));
  if (isa<TF::VariableShapeOp>(op))
    return TF::ShapeOp::create(builder, loc, type, value);
  return emit.cast(value, type);
}

/// Replaces the results of `access`, an op on a variable that holds a `type`,
/// and does its work through `load` and `store`.
static void replaceAccess(Operation *access, Type type,
                          VariableEliminator::LoadFn load,
                          VariableEliminator::StoreFn store) {
  OpBuilder builder(access);
  Location loc = access->getLoc();
  TF::InferringBuilder emit(builder, loc);
  if (isRead(access))
    return access->getResult(0).replaceAllUsesWith(
        createRead(builder, access, load(builder, loc)));
  if (auto test = dyn_cast<TF::VarIsInitializedOp>(access)) {
    Value isInitialized =
        TF::ConstOp::create(builder, loc, builder.getBoolAttr(true));
    return test.replaceAllUsesWith(emit.cast(isInitialized, test.getType()));
  }
  Value value = access->getOperand(1);
  if (isa<TF::AssignAddVariableOp>(access))
    value = TF::AddV2Op::create(builder, loc, type, load(builder, loc), value);
  else if (isa<TF::AssignSubVariableOp>(access))
    value = TF::SubOp::create(builder, loc, type, load(builder, loc), value);
  store(builder, loc, emit.cast(value, type));
}

void VariableEliminator::eliminate(Operation *origin, Type type, LoadFn load,
                                   StoreFn store) {
  HandleFlow::Web web = flow.getWeb(origin);
  for (Value handle : web.handles)
    for (OpOperand &use : handle.getUses())
      if (!flow.isForwarded(use))
        replaceAccess(accesses.emplace_back(use.getOwner()), type, load, store);
  handles.insert_range(web.handles);
  if (isa<GlobalTensorOp>(origin))
    globals.push_back(origin);
}

namespace {
/// Positions to erase, by their owner.
template <typename Owner>
struct Erasures : llvm::MapVector<Owner, BitVector> {
  void add(Owner owner, unsigned position, unsigned count) {
    this->try_emplace(owner, count).first->second.set(position);
  }
};
} // namespace

void VariableEliminator::finish() {
  for (Operation *access : accesses)
    access->erase();

  // All that is left of the handles' uses forwards them to each other.
  Erasures<Operation *> operands, results, functionResults;
  Erasures<Block *> arguments;
  for (Value handle : handles) {
    for (OpOperand &use : handle.getUses()) {
      Operation *user = use.getOwner();
      operands.add(user, use.getOperandNumber(), user->getNumOperands());
      if (isa<func::ReturnOp>(user))
        functionResults.add(user->getParentOp(), use.getOperandNumber(),
                            user->getNumOperands());
    }
    if (auto result = dyn_cast<OpResult>(handle)) {
      results.add(result.getOwner(), result.getResultNumber(),
                  result.getOwner()->getNumResults());
    } else {
      auto argument = cast<BlockArgument>(handle);
      arguments.add(argument.getOwner(), argument.getArgNumber(),
                    argument.getOwner()->getNumArguments());
    }
  }

  for (auto &[op, erased] : operands)
    TF::eraseOperands(op, erased);
  for (auto &[function, erased] : functionResults)
    TF::eraseResults(cast<FunctionOpInterface>(function), erased);
  for (auto &[block, erased] : arguments) {
    auto function = dyn_cast<FunctionOpInterface>(block->getParentOp());
    if (function && block->isEntryBlock())
      TF::eraseArguments(function, erased);
    else
      block->eraseArguments(erased);
  }
  for (auto &[op, erased] : results) {
    if (erased.all() &&
        isa<TF::VarHandleOp, TF::IdentityOp, TF::IdentityNOp, TF::CastOp>(op))
      op->erase();
    else
      TF::eraseOpResults(op, erased);
  }
  for (Operation *global : globals)
    global->erase();
}

//===- VariableElimination.cpp - Removes handles --------------------------===//

#include "dialects/tf_saved_model/transforms/VariableElimination.h"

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

static Value castIfNeeded(OpBuilder &builder, Location loc, Value value,
                          Type type) {
  if (value.getType() == type)
    return value;
  return TF::CastOp::create(builder, loc, type, value);
}

static Value createScalar(OpBuilder &builder, Location loc, IntegerAttr value) {
  auto type = RankedTensorType::get({}, value.getType());
  return TF::ConstOp::create(builder, loc, DenseElementsAttr::get(type, value));
}

/// Creates what the read `op` gives for a variable that holds `value`.
static Value createRead(OpBuilder &builder, Operation *op, Value value) {
  Location loc = op->getLoc();
  Type type = op->getResult(0).getType();
  if (auto gather = dyn_cast<TF::ResourceGatherOp>(op)) {
    int64_t batchDims = gather.getBatchDims();
    Value axis =
        createScalar(builder, loc, builder.getI64IntegerAttr(batchDims));
    return TF::GatherV2Op::create(builder, loc, type, value,
                                  gather.getIndices(), axis, batchDims);
  }
  if (isa<TF::ResourceGatherNdOp>(op))
    return TF::GatherNdOp::create(builder, loc, type, value, op->getOperand(1));
  if (isa<TF::VariableShapeOp>(op))
    return TF::ShapeOp::create(builder, loc, type, value);
  return castIfNeeded(builder, loc, value, type);
}

void VariableEliminator::eliminate(Operation *origin, Type type, LoadFn load,
                                   StoreFn store) {
  HandleFlow::Web web = flow.getWeb(origin);
  for (Value handle : web.handles) {
    for (OpOperand &use : handle.getUses()) {
      if (flow.isForwarded(use))
        continue;
      Operation *op = accesses.emplace_back(use.getOwner());
      OpBuilder builder(op);
      Location loc = op->getLoc();
      if (isRead(op)) {
        op->replaceAllUsesWith(
            ValueRange(createRead(builder, op, load(builder, loc))));
      } else if (isa<TF::VarIsInitializedOp>(op)) {
        Value yes = createScalar(builder, loc, builder.getBoolAttr(true));
        op->replaceAllUsesWith(ValueRange(
            castIfNeeded(builder, loc, yes, op->getResult(0).getType())));
      } else {
        Value value = op->getOperand(1);
        if (isa<TF::AssignAddVariableOp>(op))
          value = TF::AddV2Op::create(builder, loc, type, load(builder, loc),
                                      value);
        else if (isa<TF::AssignSubVariableOp>(op))
          value =
              TF::SubOp::create(builder, loc, type, load(builder, loc), value);
        store(builder, loc, castIfNeeded(builder, loc, value, type));
      }
    }
  }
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

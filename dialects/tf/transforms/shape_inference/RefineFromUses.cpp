//===- RefineFromUses.cpp - Types that follow from what is stored ---------===//

#include "dialects/tf/transforms/shape_inference/RefineFromUses.h"

#include "dialects/tf/ir/TFOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "utils/shape/Shape.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

namespace {
/// The most precise type that all of several values have.
class CommonType {
public:
  void add(Type type) {
    common = isEmpty  ? type
             : common ? tf_type::getCommonSupertype(common, type)
                      : Type();
    isEmpty = false;
  }
  /// Null if there are no values or they have nothing in common.
  Type get() const { return common; }

private:
  Type common;
  bool isEmpty = true;
};

/// Follows a tensor list wherever shape inference would carry its subtype.
class ListFlow {
public:
  explicit ListFlow(const FunctionUses &uses) : uses(uses) {}

  /// What all items of `list` and of the lists made from it have in common.
  Type getItemType(Operation *creator);

private:
  bool follow(OpOperand &use);
  bool enter(Attribute function, unsigned index);
  void leave(Operation *owner, unsigned index);
  void addRows(Value rows);

  const FunctionUses &uses;
  SetVector<Value> lists;
  CommonType items;
};
} // namespace

Type ListFlow::getItemType(Operation *creator) {
  if (auto fromTensor = dyn_cast<TensorListFromTensorOp>(creator))
    addRows(fromTensor.getTensor());
  lists.insert(creator->getResult(0));
  for (size_t next = 0; next < lists.size(); ++next)
    for (OpOperand &use : lists[next].getUses())
      if (!follow(use))
        return {};
  return items.get();
}

void ListFlow::addRows(Value rows) {
  Shape shape = Shape::of(rows);
  Shape row = shape.getRank() > 0 ? Shape(shape.getDims().drop_front())
                                  : Shape::unranked();
  items.add(row.toType(getElementTypeOrSelf(rows)));
}

bool ListFlow::enter(Attribute name, unsigned index) {
  func::FuncOp function = uses.lookup(name);
  if (!function || index >= function.getNumArguments())
    return false;
  lists.insert(function.getArgument(index));
  return true;
}

/// The list leaves a region or a function of `owner` as its value `index`.
void ListFlow::leave(Operation *owner, unsigned index) {
  if (index >= owner->getNumResults())
    return;
  lists.insert(owner->getResult(index));
  if (isa<WhileOp, WhileRegionOp>(owner))
    follow(owner->getOpOperand(index));
}

bool ListFlow::follow(OpOperand &use) {
  Operation *user = use.getOwner();
  unsigned index = use.getOperandNumber();
  auto continueAt = [&](unsigned result) {
    lists.insert(user->getResult(result));
    return true;
  };
  return TypeSwitch<Operation *, bool>(user)
      .Case<TensorListConcatV2Op, TensorListElementShapeOp, TensorListGatherOp,
            TensorListGetItemOp, TensorListLengthOp, TensorListStackOp>(
          [](auto) { return true; })
      .Case<TensorListPushBackOp, TensorListSetItemOp>([&](auto) {
        items.add(user->getOperands().back().getType());
        return index == 0 && continueAt(0);
      })
      .Case([&](TensorListScatterIntoExistingListOp op) {
        addRows(op.getTensor());
        return index == 0 && continueAt(0);
      })
      .Case<CastOp, IdentityOp, IdentityNOp, StopGradientOp,
            TensorListPopBackOp, TensorListResizeOp>([&](auto) {
        return index < user->getNumResults() && continueAt(index);
      })
      .Case([&](WhileRegionOp op) {
        lists.insert(op.getCond().getArgument(index));
        lists.insert(op.getBody().getArgument(index));
        return continueAt(index);
      })
      .Case([&](WhileOp op) {
        return enter(op.getCondAttr(), index) &&
               enter(op.getBodyAttr(), index) && continueAt(index);
      })
      .Case([&](IfOp op) {
        return enter(op.getThenBranchAttr(), index - 1) &&
               enter(op.getElseBranchAttr(), index - 1);
      })
      .Case([&](CaseOp op) {
        return llvm::all_of(op.getBranches(), [&](Attribute branch) {
          return enter(branch, index - 1);
        });
      })
      .Case<LegacyCallOp, PartitionedCallOp, StatefulPartitionedCallOp>(
          [&](auto op) { return enter(op.getFAttr(), index); })
      .Case([&](YieldOp op) {
        auto loop = dyn_cast<WhileRegionOp>(op->getParentOp());
        if (!loop || op->getParentRegion() == &loop.getBody())
          leave(op->getParentOp(), index);
        return true;
      })
      .Case([&](func::ReturnOp op) {
        // Only with one return does the function's type follow its operands.
        func::FuncOp function = op.getParentOp();
        for (Operation *caller : uses.getUsers(function))
          leave(caller, index);
        return function.getBody().hasOneBlock() &&
               llvm::all_of(uses.getUsers(function), isTFOp);
      })
      .Default(false);
}

/// Adds `held` to the subtype of `handle`. Returns whether that changed it.
static bool refineSubtype(Value handle, Type held) {
  TensorType subtype = tf_type::getSingleSubtype(handle.getType());
  Type merged =
      subtype && held ? tf_type::getCastCompatibleType(subtype, held) : Type();
  if (!merged || merged == subtype)
    return false;
  handle.setType(
      tf_type::withSubtypes(handle.getType(), cast<TensorType>(merged)));
  return true;
}

/// What a variable holds, if its `handles` are only read and assigned.
static Type getVariableType(ArrayRef<VarHandleOp> handles) {
  CommonType assigned, read;
  for (VarHandleOp handle : handles) {
    // Handles in two containers may or may not be one variable.
    if (handle.getContainer() != VarHandleOp(handles.front()).getContainer())
      return {};
    for (Operation *user : handle->getUsers()) {
      if (auto assign = dyn_cast<AssignVariableOp>(user))
        assigned.add(assign.getValue().getType());
      else if (isa<ReadVariableOp>(user))
        read.add(user->getResult(0).getType());
      else
        return {};
    }
  }
  return assigned.get() ? assigned.get() : read.get();
}

/// A tensor that is restored into a variable has the variable's shape.
static bool refineRestored(Value restored) {
  auto assign = restored.hasOneUse()
                    ? dyn_cast<AssignVariableOp>(*restored.user_begin())
                    : nullptr;
  TensorType held =
      assign ? tf_type::getSingleSubtype(assign.getResource().getType())
             : nullptr;
  Type merged =
      held ? tf_type::getCastCompatibleType(restored.getType(), held) : nullptr;
  if (!merged || merged == restored.getType())
    return false;
  restored.setType(merged);
  return true;
}

bool TF::refineFromUses(ModuleOp module, const FunctionUses &uses) {
  bool changed = false;
  llvm::MapVector<Attribute, SmallVector<VarHandleOp, 1>> variables;
  // A variable with the name of a global tensor has further values and users.
  DenseSet<Attribute> globals;
  for (auto symbol : module.getOps<SymbolOpInterface>())
    if (!isa<FunctionOpInterface>(*symbol))
      globals.insert(symbol.getNameAttr());
  module.walk([&](Operation *op) {
    if (isa<EmptyTensorListOp, TensorListFromTensorOp, TensorListReserveOp>(
            op)) {
      changed |=
          refineSubtype(op->getResult(0), ListFlow(uses).getItemType(op));
    } else if (isa<RestoreOp, RestoreV2Op>(op)) {
      for (Value restored : op->getResults())
        changed |= refineRestored(restored);
    } else if (auto handle = dyn_cast<VarHandleOp>(op);
               handle && !globals.contains(handle.getSharedNameAttr())) {
      variables[handle.getSharedNameAttr()].push_back(handle);
    }
  });
  for (auto &[name, handles] : variables) {
    Type held = getVariableType(handles);
    for (VarHandleOp handle : handles)
      changed |= refineSubtype(handle, held);
  }
  return changed;
}

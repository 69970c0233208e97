//===- ResourceAliasAnalysis.cpp - Which handles may be equal -------------===//

#include "dialects/tf/analysis/ResourceAliasAnalysis.h"

#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf/ir/Handles.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_device/ir/DeviceOps.h"

using namespace mlir;
using namespace mlir::TF;

Attribute TF::getResourceKey(Operation *op) {
  if (isAnonymous(op))
    return nullptr;
  return Builder(op).getStrArrayAttr({getStringAttr(op, "container"),
                                      getStringAttr(op, "shared_name"),
                                      getStringAttr(op, kDeviceAttr)});
}

ResourceAliasAnalysis::ResourceAliasAnalysis(func::FuncOp function,
                                             CalleeSummaries &callees)
    : callees(callees) {
  if (function.isExternal())
    return;
  for (BlockArgument argument : function.getArguments())
    if (isHandle(argument))
      setResource(argument, function.getArgAttr(argument.getArgNumber(),
                                                kResourceIdAttr));
  for (Operation &op : function.getOps())
    visit(&op);
}

ArrayRef<unsigned> ResourceAliasAnalysis::getResources(Value handle) const {
  auto it = resources.find(handle);
  return it == resources.end() ? ArrayRef<unsigned>() : it->second;
}

void ResourceAliasAnalysis::setResource(Value handle, Attribute key) {
  unsigned resource =
      key ? resourcesByKey.try_emplace(key, numResources).first->second
          : numResources;
  if (resource == numResources)
    ++numResources;
  resources[handle] = {resource};
}

void ResourceAliasAnalysis::setUnion(Value handle, ValueRange sources) {
  SmallVector<unsigned, 2> all;
  for (Value source : sources) {
    if (isUnknown(source))
      return;
    llvm::append_range(all, getResources(source));
  }
  llvm::sort(all);
  all.erase(llvm::unique(all), all.end());
  resources[handle] = std::move(all);
}

/// A loop's value is any operand that some number of iterations moves there.
void ResourceAliasAnalysis::setLoopValue(Value handle, Operation *loop,
                                         Region &body, unsigned index) {
  llvm::SmallDenseSet<unsigned> seen;
  SmallVector<Value> sources;
  while (seen.insert(index).second) {
    std::optional<unsigned> previous = callees.getPassedArgument(body, index);
    if (!previous || index >= loop->getNumOperands())
      return;
    sources.push_back(loop->getOperand(index));
    index = *previous;
  }
  setUnion(handle, sources);
}

void ResourceAliasAnalysis::visit(Operation *op) {
  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    for (BlockArgument argument :
         llvm::make_filter_range(region.getArguments(), isHandle)) {
      if (auto loop = dyn_cast<WhileRegionOp>(op)) {
        setLoopValue(argument, op, loop.getBody(), argument.getArgNumber());
      } else if (auto replicate = dyn_cast<tf_device::ReplicateOp>(op)) {
        SmallVector<Value> sources;
        for (OpOperand &operand :
             replicate.GetOperandsForBlockArgument(argument))
          sources.push_back(operand.get());
        setUnion(argument, sources);
      }
    }
    for (Operation &inner : region.getOps())
      visit(&inner);
  }
  for (OpResult result : op->getResults())
    if (isHandle(result))
      visitResult(result);
}

void ResourceAliasAnalysis::visitResult(OpResult result) {
  Operation *op = result.getOwner();
  unsigned index = result.getResultNumber();
  if (Value source = getForwardedValue(result))
    return setUnion(result, source);
  if (isa<TPUReplicatedInputOp, TPUPartitionedInputOp, TPUPartitionedInputV2Op>(
          op))
    return setUnion(result, op->getOperands());
  if (op->hasTrait<OpTrait::TF::UniqueResourceAllocation>())
    return setResource(result, {});

  if (isa<VarHandleOp, HashTableV2Op, MutableHashTableV2Op,
          MutableDenseHashTableV2Op>(op))
    return setResource(result, getResourceKey(op));

  if (auto loop = dyn_cast<WhileRegionOp>(op))
    return setLoopValue(result, op, loop.getBody(), index);
  if (auto loop = dyn_cast<WhileOp>(op)) {
    if (func::FuncOp body = callees.lookup(op, loop.getBodyAttr()))
      setLoopValue(result, op, body.getBody(), index);
    return;
  }

  SmallVector<Value> sources;
  if (isa<IfRegionOp, CaseRegionOp>(op))
    for (Region &region : op->getRegions())
      sources.push_back(region.front().getTerminator()->getOperand(index));
  for (SymbolRefAttr name : getBranchSymbols(op)) {
    func::FuncOp callee = callees.lookup(op, name);
    std::optional<unsigned> argument =
        callee ? callees.getPassedArgument(callee.getBody(), index)
               : std::nullopt;
    if (!argument || *argument >= getBranchOperands(op).size())
      return;
    sources.push_back(getBranchOperands(op)[*argument]);
  }
  if (!sources.empty())
    return setUnion(result, sources);

  // Of any other allocation only the kind is known. An op that takes a handle
  // may give a view of it.
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  if (!effects || llvm::any_of(op->getOperands(), isHandle))
    return;
  if (auto allocation =
          effects.getEffectOnValue<MemoryEffects::Allocate>(result))
    setResource(result, StringAttr::get(op->getContext(),
                                        allocation->getResource()->getName()));
}

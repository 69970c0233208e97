//===- SideEffectAnalysis.cpp - The order that side effects need ----------===//

#include "dialects/tf/analysis/SideEffectAnalysis.h"

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_device/ir/DeviceOps.h"
#include "dialects/tf_executor/ir/ExecutorOps.h"

using namespace mlir;
using namespace mlir::TF;
namespace Kinds = ResourceEffects;

std::optional<ParallelIds> TF::getParallelIds(Operation *op) {
  if (auto island = dyn_cast<tf_executor::IslandOp>(op))
    op = &island.GetBody().front();
  ParallelIds ids;
  auto text =
      dyn_cast_or_null<StringAttr>(op->getDiscardableAttr(kParallelIdsAttr));
  if (!text)
    return ids;
  auto isNumber = [](StringRef digits) {
    return !digits.empty() && llvm::all_of(digits, llvm::isDigit);
  };
  for (StringRef item : llvm::split(text.getValue(), ',')) {
    auto [group, branch] = item.split(':');
    if (!(group.starts_with("p") || group.starts_with("r")) ||
        !isNumber(group.drop_front()) || !isNumber(branch))
      return std::nullopt;
    ids.emplace_back(group, branch);
  }
  return ids;
}

bool TF::hasOnlyAssumedEffects(Operation *op) {
  return !op->isRegistered() && !getSignature(op) &&
         llvm::none_of(op->getOperandTypes(), tf_type::isResource);
}

namespace {
/// An access history that forks and joins with the parallel groups.
class BranchingHistory {
public:
  /// The history of the branch `ids`, for the op at `position`.
  AccessHistory &enter(const ParallelIds &ids, unsigned position) {
    // Leaves the groups that the op is not in, and then opens its branches.
    size_t depth = 0;
    auto isSameGroup = [&] {
      return depth < std::min(ids.size(), groups.size()) &&
             groups[depth].id.first == ids[depth].first;
    };
    while (isSameGroup() && groups[depth].id == ids[depth])
      ++depth;
    bool isNextBranch = isSameGroup();
    while (groups.size() > depth + isNextBranch) {
      Group group = groups.pop_back_val();
      getCurrent(groups.size()).join(group.branches, group.start);
    }
    for (; depth < ids.size(); ++depth) {
      if (depth == groups.size())
        groups.push_back({ids[depth], position, {}});
      groups[depth].id = ids[depth];
      groups[depth].branches.push_back(getCurrent(depth));
    }
    return getCurrent(depth);
  }

private:
  struct Group {
    ParallelIds::value_type id;
    unsigned start;
    std::vector<AccessHistory> branches;
  };

  AccessHistory &getCurrent(size_t depth) {
    return depth == 0 ? root : groups[depth - 1].branches.back();
  }

  AccessHistory root;
  SmallVector<Group, 2> groups;
};
} // namespace

SideEffectAnalysis::SideEffectAnalysis(func::FuncOp function,
                                       CalleeSummaries &callees,
                                       bool (*isIgnored)(Operation *))
    : callees(callees), isIgnored(isIgnored), aliases(function, callees) {
  for (Block &block : function.getBody())
    analyze(block);
}

ArrayRef<Operation *> SideEffectAnalysis::getPredecessors(Operation *op) const {
  Neighbors *found = neighbors.lookup(op);
  return found ? found->predecessors : ArrayRef<Operation *>();
}

ArrayRef<Operation *> SideEffectAnalysis::getSuccessors(Operation *op) const {
  Neighbors *found = neighbors.lookup(op);
  return found ? found->successors : ArrayRef<Operation *>();
}

Accesses SideEffectAnalysis::analyze(Block &block) {
  Accesses total;
  BranchingHistory history;
  SmallVector<std::pair<Operation *, Neighbors *>> ops;
  for (Operation &op : block) {
    AccessHistory::Positions earlier;
    if (isa<tf_executor::YieldOp, tf_executor::FetchOp>(op)) {
      earlier = history.enter({}, ops.size())
                    .getFrontier(isa<tf_executor::FetchOp>(op));
      if (earlier.empty())
        continue;
    } else if (Accesses accesses = getAccesses(&op); !accesses.empty()) {
      earlier =
          history.enter(getParallelIds(&op).value_or(ParallelIds()), ops.size())
              .append(ops.size(), accesses);
      total.add(accesses);
    } else {
      continue;
    }
    Neighbors *own = neighbors[&op] = new (storage.Allocate()) Neighbors;
    for (unsigned position : earlier) {
      own->predecessors.push_back(ops[position].first);
      ops[position].second->successors.push_back(&op);
    }
    ops.emplace_back(&op, own);
  }
  if (isa<func::FuncOp>(block.getParentOp()))
    for (auto [op, own] : ops)
      if (own->successors.empty())
        sinks.push_back(op);
  return total;
}

Accesses SideEffectAnalysis::getAccesses(Operation *op) {
  Accesses accesses;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      accesses.add(analyze(block));

  bool onlyRunsRegions =
      op->getNumRegions() != 0 &&
      (isa<IfRegionOp, CaseRegionOp, WhileRegionOp>(op) ||
       isa_and_present<tf_device::TensorFlowDeviceDialect>(op->getDialect()) ||
       op->hasTrait<OpTrait::HasRecursiveMemoryEffects>());
  bool isNode =
      isa_and_present<tf_executor::TensorFlowExecutorDialect>(op->getDialect());
  if (onlyRunsRegions || isNode || !canHaveSideEffects(op) ||
      (isIgnored && isIgnored(op)))
    return accesses;
  if (isa<CallOpInterface>(op))
    accesses.writesAny = !callees.callsOnlyPureFunctions(op);
  else if (auto declared = dyn_cast<MemoryEffectOpInterface>(op);
           declared && op->isRegistered())
    addDeclaredAccesses(declared, accesses);
  else
    accesses.writesAny = true;
  return accesses;
}

/// Which piece of state of `kind` it is that `op` touches.
static std::string getInstanceName(Operation *op, SideEffects::Resource *kind) {
  SmallVector<StringRef, 4> attrs;
  if (isa<Kinds::Send, Kinds::Recv>(kind))
    attrs = {"key", "tensor_name", "send_device", "recv_device"};
  else if (isa<Kinds::XlaLaunch, Kinds::NcclAllReduceOrdering>(kind))
    attrs = {kDeviceAttr};
  std::string name = kind->getName().str();
  for (StringRef attr : attrs)
    if (auto text = op->getAttrOfType<StringAttr>(attr); text && !text.empty())
      name += ";" + text.str();
  if (op->getName().stripDialect().starts_with("EnqueueTPUEmbedding")) {
    auto ordinal = op->getAttrOfType<IntegerAttr>("device_ordinal");
    name += std::to_string(ordinal ? ordinal.getInt() : -1);
  }
  return name;
}

void SideEffectAnalysis::addDeclaredAccesses(MemoryEffectOpInterface op,
                                             Accesses &accesses) {
  auto addHandle = [&](Value handle, bool isWrite) {
    if (aliases.isUnknown(handle))
      (isWrite ? accesses.writesAny : accesses.readsAny) = true;
    for (unsigned resource : aliases.getResources(handle))
      accesses.resources[resource] |= isWrite;
  };
  llvm::SmallDenseSet<Value> undeclared;
  for (Value operand : op->getOperands())
    if (tf_type::isResource(operand.getType()))
      undeclared.insert(operand);
  bool takesHandles = !undeclared.empty();

  SmallVector<MemoryEffects::EffectInstance> effects;
  op.getEffects(effects);
  for (const MemoryEffects::EffectInstance &effect : effects) {
    SideEffects::Resource *kind = effect.getResource();
    if (isa<MemoryEffects::Allocate>(effect.getEffect()) ||
        isa<Kinds::MustExecute, Kinds::GlobalIterId>(kind))
      continue;
    // Each random op has a generator of its own.
    bool isWrite = !isa<MemoryEffects::Read>(effect.getEffect()) &&
                   !isa<Kinds::RandomGenerator>(kind);
    Value value = effect.getValue();
    if (value && tf_type::isResource(value.getType())) {
      undeclared.erase(value);
      addHandle(value, isWrite);
    } else if (isa<SideEffects::DefaultResource>(kind)) {
      (isWrite ? accesses.writesAny : accesses.readsAny) = true;
    } else if (!isa<Kinds::CollectiveReduceOrdering>(kind) || !takesHandles) {
      // A collective's handles are tokens that say what it is ordered with.
      unsigned resource =
          namedResources
              .try_emplace(getInstanceName(op, kind),
                           aliases.getNumResources() + namedResources.size())
              .first->second;
      if (isa<Kinds::Send, Kinds::Recv, Kinds::XlaRun>(kind))
        accesses.channels[resource] |= isWrite;
      else
        accesses.resources[resource] |= isWrite;
    }
  }
  for (Value handle : undeclared)
    addHandle(handle, /*isWrite=*/true);
}

void TF::forEachDependence(Operation *op, const SideEffectAnalysis *effects,
                           function_ref<void(Operation *)> visit) {
  if (effects)
    llvm::for_each(effects->getPredecessors(op), visit);
  tf_executor::forEachProducer(op, visit);
}

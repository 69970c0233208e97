//===- HandleFlow.cpp - Where resource handles come from and go -----------===//

#include "dialects/tf_saved_model/analysis/HandleFlow.h"

#include "dialects/interfaces/Symbols.h"
#include "dialects/tf/ir/Handles.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_device/ir/DeviceOps.h"
#include "dialects/tf_executor/ir/ExecutorOps.h"
#include "dialects/tf_saved_model/ir/SavedModelOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tf_saved_model;
using TF::isHandle;

/// Builds the graph of a HandleFlow.
class HandleFlow::Builder {
public:
  Builder(HandleFlow &flow, ModuleOp module)
      : flow(flow), module(module), symbols(module) {}
  void run();

private:
  using Uses = MutableArrayRef<OpOperand>;

  /// One way in which an op runs a function.
  struct Call {
    func::FuncOp callee;
    Uses arguments;
    /// Where the callee's results go.
    SmallVector<ValueRange, 3> destinations;
  };

  SmallVector<Call> getCalls(Operation *op);
  void addRoot(Value handle, Operation *origin);
  void addNamedRoot(Operation *op);
  void addEdges(Uses uses, ValueRange targets);
  void addCall(const Call &call);
  void addLocalEdges(Operation *op);
  void addWhileRegionEdges(TF::WhileRegionOp loop);
  void addOp(Operation *op);
  void addSignature(func::FuncOp function);

  HandleFlow &flow;
  ModuleOp module;
  SymbolTable symbols;
  DenseMap<std::pair<StringRef, StringRef>, Operation *> namedOrigins;
  /// Functions that may have callers that are not followed.
  DenseSet<Operation *> escaping;
  /// The values that get all their handles through edges.
  DenseSet<Value> followed;
};

void HandleFlow::Builder::addRoot(Value handle, Operation *origin) {
  flow.nodes[handle].origin = origin;
  followed.insert(handle);
  flow.roots[origin].push_back(handle);
}

void HandleFlow::Builder::addNamedRoot(Operation *op) {
  Operation *origin = op;
  if (!TF::isAnonymous(op)) {
    std::pair name(TF::getStringAttr(op, "container"),
                   TF::getStringAttr(op, "shared_name"));
    origin = namedOrigins.try_emplace(name, op).first->second;
  }
  if (origin == op)
    flow.origins.push_back(op);
  addRoot(op->getResult(0), origin);
}

void HandleFlow::Builder::addEdges(Uses uses, ValueRange targets) {
  if (uses.size() != targets.size())
    return;
  for (auto [use, target] : llvm::zip(uses, targets)) {
    if (!isHandle(use.get()) || !isHandle(target))
      continue;
    flow.forwarded.insert(&use);
    followed.insert(target);
    flow.nodes[use.get()].targets.push_back(target);
    flow.nodes[target].sources.push_back(use.get());
  }
}

/// Returns nothing unless all that `op` does with functions is understood.
SmallVector<HandleFlow::Builder::Call>
HandleFlow::Builder::getCalls(Operation *op) {
  SmallVector<Call> calls;
  Uses operands = op->getOpOperands();
  auto lookup = [&](SymbolRefAttr name) {
    return symbols.lookup<func::FuncOp>(name.getRootReference());
  };
  auto addCallsOfAll = [&](Uses arguments) {
    sluice::forEachSymbolRef(op, [&](SymbolRefAttr name) {
      calls.push_back({lookup(name), arguments, {op->getResults()}});
    });
  };
  if (isa<TF::IfOp, TF::CaseOp>(op)) {
    addCallsOfAll(operands.drop_front());
  } else if (isa<TF::BatchFunctionOp>(op)) {
    addCallsOfAll(operands);
  } else if (auto loop = dyn_cast<TF::WhileOp>(op)) {
    func::FuncOp cond = lookup(loop.getCondAttr());
    func::FuncOp body = lookup(loop.getBodyAttr());
    if (!cond || !body || cond.isExternal() || body.isExternal())
      return {};
    calls.push_back({cond, operands, {}});
    calls.push_back(
        {body,
         operands,
         {op->getResults(), cond.getArguments(), body.getArguments()}});
  } else if (auto call = dyn_cast<CallOpInterface>(op)) {
    if (auto name = dyn_cast<SymbolRefAttr>(call.getCallableForCallee()))
      calls.push_back(
          {lookup(name), call.getArgOperandsMutable(), {op->getResults()}});
  }

  for (Call &call : calls)
    if (!call.callee || call.callee.isExternal() ||
        call.callee.getNumArguments() != call.arguments.size() ||
        (!call.destinations.empty() &&
         call.callee.getNumResults() != op->getNumResults()))
      return {};
  return calls;
}

void HandleFlow::Builder::addCall(const Call &call) {
  func::FuncOp callee = call.callee;
  addEdges(call.arguments, callee.getArguments());
  for (Block &block : callee)
    if (isa<func::ReturnOp>(block.back()))
      for (ValueRange destination : call.destinations)
        addEdges(block.back().getOpOperands(), destination);
}

void HandleFlow::Builder::addWhileRegionEdges(TF::WhileRegionOp loop) {
  Block &cond = loop.getCond().front(), &body = loop.getBody().front();
  Uses passedOn = cond.back().getOpOperands().drop_front();
  for (Uses values : {loop->getOpOperands(), body.back().getOpOperands()})
    addEdges(values, cond.getArguments());
  // A condition may yield only its verdict; the values then go around it.
  SmallVector<Uses> continuing = {passedOn};
  if (passedOn.empty())
    continuing = {loop->getOpOperands(), body.back().getOpOperands()};
  for (Uses values : continuing) {
    addEdges(values, body.getArguments());
    addEdges(values, loop.getResults());
  }
}

void HandleFlow::Builder::addLocalEdges(Operation *op) {
  if (isa<TF::IdentityOp, TF::IdentityNOp, TF::CastOp, TF::WhileOp>(op)) {
    addEdges(op->getOpOperands(), op->getResults());
  } else if (auto loop = dyn_cast<TF::WhileRegionOp>(op)) {
    addWhileRegionEdges(loop);
  } else if (isa<TF::IfRegionOp, TF::CaseRegionOp, tf_device::LaunchOp,
                 tf_device::ClusterOp, tf_executor::GraphOp,
                 tf_executor::IslandOp>(op)) {
    // Controls come last, and are no handles.
    for (Region &region : op->getRegions()) {
      Uses values = region.front().back().getOpOperands();
      size_t count = std::min<size_t>(values.size(), op->getNumResults());
      addEdges(values.take_front(count), op->getResults().take_front(count));
    }
  } else if (auto branch = dyn_cast<BranchOpInterface>(op)) {
    for (auto [index, successor] : llvm::enumerate(op->getSuccessors()))
      addEdges(branch.getSuccessorOperands(index).getMutableForwardedOperands(),
               successor->getArguments());
  }
}

void HandleFlow::Builder::addOp(Operation *op) {
  SmallVector<Call> calls = getCalls(op);
  for (const Call &call : calls)
    addCall(call);
  if (calls.empty())
    sluice::forEachSymbolRef(op, [&](SymbolRefAttr name) {
      escaping.insert(symbols.lookup(name.getRootReference()));
    });
  if (!calls.empty() || !isa<TF::WhileOp>(op))
    addLocalEdges(op);
  if (isa<TF::VarHandleOp, TF::IteratorOp>(op))
    addNamedRoot(op);

  auto addNodes = [&](ValueRange values) {
    for (Value value : llvm::make_filter_range(values, isHandle))
      flow.nodes.try_emplace(value);
  };
  addNodes(op->getResults());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      addNodes(block.getArguments());
}

/// Sees to the handles that `function` exchanges with the outside.
void HandleFlow::Builder::addSignature(func::FuncOp function) {
  bool hasUnknownCallers = function.isPublic() || escaping.contains(function);
  for (BlockArgument argument :
       llvm::make_filter_range(function.getArguments(), isHandle)) {
    if (auto global = lookupBoundInputOfType<GlobalTensorOp>(
            function, argument.getArgNumber(), symbols))
      addRoot(argument, global);
    else if (hasUnknownCallers)
      followed.erase(argument);
    else
      followed.insert(argument);
  }
  for (Block &block : function)
    if (hasUnknownCallers && isa<func::ReturnOp>(block.back()))
      for (OpOperand &use : block.back().getOpOperands())
        flow.forwarded.erase(&use);
}

void HandleFlow::Builder::run() {
  for (auto global : module.getOps<GlobalTensorOp>()) {
    flow.origins.push_back(global);
    namedOrigins[{"", global.getSymName()}] = global;
  }

  module.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->hasTrait<OpTrait::SymbolTable>())
      return WalkResult::skip();
    addOp(op);
    return WalkResult::advance();
  });

  for (auto function : module.getOps<func::FuncOp>())
    if (!function.isExternal())
      addSignature(function);

  for (auto &[value, node] : flow.nodes)
    if (!followed.contains(value))
      node.origin = nullptr;
}

HandleFlow::HandleFlow(ModuleOp module) {
  Builder(*this, module).run();
  propagateOrigins();
  propagateWrites();
}

void HandleFlow::propagateOrigins() {
  SmallVector<Node *> worklist;
  for (auto &[value, node] : nodes)
    if (node.origin)
      worklist.push_back(&node);
  while (!worklist.empty()) {
    Node *node = worklist.pop_back_val();
    for (Value value : node->targets) {
      Node &target = nodes[value];
      if (target.origin == node->origin || target.origin == nullptr)
        continue;
      // A value that two origins reach has none.
      target.origin = target.origin ? nullptr : *node->origin;
      worklist.push_back(&target);
    }
  }
}

/// Within an op that is not known, nothing says what an op does.
static bool onlyReads(OpOperand &use) {
  for (Operation *op = use.getOwner()->getParentOp(); op;
       op = op->getParentOp())
    if (!op->isRegistered())
      return false;
  auto interface = dyn_cast<MemoryEffectOpInterface>(use.getOwner());
  if (!interface || llvm::any_of(interface->getResults(), isHandle))
    return false;
  SmallVector<MemoryEffects::EffectInstance> effects;
  interface.getEffectsOnValue(use.get(), effects);
  return !effects.empty() && llvm::all_of(effects, [](auto &effect) {
    return isa<MemoryEffects::Read>(effect.getEffect());
  });
}

void HandleFlow::propagateWrites() {
  SmallVector<Node *> worklist;
  auto mark = [&](Node &node) {
    if (!std::exchange(node.mayBeWritten, true))
      worklist.push_back(&node);
  };
  for (auto &[value, node] : nodes)
    for (OpOperand &use : value.getUses())
      if (!isForwarded(use) && !onlyReads(use))
        mark(node);
  while (!worklist.empty())
    for (Value source : worklist.pop_back_val()->sources)
      mark(nodes[source]);
}

Operation *HandleFlow::getOrigin(Value handle) const {
  const auto *entry = nodes.find(handle);
  return entry == nodes.end() ? nullptr
                              : entry->second.origin.value_or(nullptr);
}

ArrayRef<Value> HandleFlow::getRoots(Operation *origin) const {
  auto entry = roots.find(origin);
  return entry == roots.end() ? ArrayRef<Value>() : entry->second;
}

bool HandleFlow::mayBeWritten(Operation *origin) const {
  return llvm::any_of(getRoots(origin), [&](Value root) {
    return nodes.find(root)->second.mayBeWritten;
  });
}

HandleFlow::Web HandleFlow::getWeb(Operation *origin) const {
  Web web;
  web.handles.insert_range(getRoots(origin));
  for (size_t next = 0; next < web.handles.size(); ++next) {
    const Node &node = nodes.find(web.handles[next])->second;
    for (Value neighbor :
         llvm::concat<const Value>(node.targets, node.sources)) {
      if (!web.handles.insert(neighbor) ||
          nodes.find(neighbor)->second.origin.value_or(origin) == origin)
        continue;
      web.isExclusive = false;
      return web;
    }
  }
  return web;
}

//===- Lifting.cpp - Moves variable accesses out of control flow ----------===//

#include "dialects/tf/transforms/resources/Lifting.h"
#include "dialects/tf/analysis/ResourceAliasAnalysis.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/transforms/resources/BlockVariables.h"
#include "dialects/tf/transforms/resources/Passes.h"
#include "dialects/tf_device/ir/DeviceOps.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::TF {
#define GEN_PASS_DEF_RESOURCEOPLIFTINGPASS
#define GEN_PASS_DEF_RESOURCEOPLIFTINGFORMAINFUNCTIONPASS
#include "dialects/tf/transforms/resources/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

static Value readBefore(Operation *op, Value handle, Type type) {
  OpBuilder builder(op);
  return ReadVariableOp::create(builder, op->getLoc(), type, handle);
}

/// Assigns to each handle the result of `op` with the index beside it.
static void assignAfter(Operation *op,
                        ArrayRef<std::pair<Value, unsigned>> results) {
  OpBuilder builder(op->getBlock(), std::next(op->getIterator()));
  for (auto [handle, index] : results)
    AssignVariableOp::create(builder, op->getLoc(), handle,
                             op->getResult(index));
}

static Value castAtEnd(Block *body, Value value, Type type) {
  OpBuilder builder(&body->back());
  return InferringBuilder(builder, body->back().getLoc()).cast(value, type);
}

static void appendResult(Block *body, Value value, Type type) {
  body->back().insertOperands(body->back().getNumOperands(),
                              castAtEnd(body, value, type));
}

/// A variable's shape may change from one iteration to the next.
static void allowShapeChange(Operation *loop, Type type) {
  if (!cast<ShapedType>(type).hasStaticShape())
    loop->setAttr("shape_invariant", UnitAttr::get(loop->getContext()));
}

ResourceLifter::ResourceLifter(ModuleOp module)
    : owner(module, "_resource_lifted") {
  DenseSet<Operation *> roots(llvm::from_range, owner.getRoots());
  DenseMap<Attribute, Block *> firstBlocks;
  module.walk([&](Operation *handle) {
    hasLocalVariables |= makesLocalVariable(handle);
    Attribute key = isa<VarHandleOp>(handle) ? getResourceKey(handle) : nullptr;
    if (!key)
      return;
    // Two roots never run at once.
    Block *first =
        firstBlocks.try_emplace(key, handle->getBlock()).first->second;
    if (first != handle->getBlock() && !(roots.contains(first->getParentOp()) &&
                                         roots.contains(handle->getParentOp())))
      namedElsewhere.insert(key);
  });
}

bool ResourceLifter::isNamedElsewhere(Value handle) const {
  auto op = handle.getDefiningOp<VarHandleOp>();
  return op && !namedElsewhere.empty() &&
         namedElsewhere.contains(getResourceKey(op));
}

bool ResourceLifter::mustStayHandle(Value handle) {
  if (!isHandle(handle) || (pinned.empty() && namedElsewhere.empty()))
    return false;
  Value origin = findOrigin(handle);
  return pinned.contains(origin) || isNamedElsewhere(origin);
}

bool ResourceLifter::mayLackValue(Value handle) {
  if (!hasLocalVariables || !isHandle(handle))
    return false;
  Value origin = findOrigin(handle);
  return origin.getDefiningOp() && makesLocalVariable(origin.getDefiningOp()) &&
         !assigned.contains(origin);
}

void ResourceLifter::noteValue(Value handle) {
  if (mayLackValue(handle))
    assigned.insert(findOrigin(handle));
}

LogicalResult ResourceLifter::liftWithin(Block &block) {
  return success(succeeded(forwardHandles(block)) && succeeded(liftOps(block)));
}

LogicalResult ResourceLifter::liftOutOf(Operation *cluster) {
  // An op outside the cluster may have assigned to what it uses.
  auto isOutside = [&](Operation *user) { return !cluster->isAncestor(user); };
  if (hasLocalVariables)
    visitUsedValuesDefinedAbove(cluster->getRegions(), [&](OpOperand *use) {
      if (mayLackValue(use->get()) &&
          llvm::any_of(findOrigin(use->get()).getUsers(), isOutside))
        noteValue(use->get());
    });
  if (failed(liftWithin(cluster->getRegion(0).front())))
    return failure();
  liftFromRegions(cluster);
  assigned.clear();
  return success();
}

LogicalResult ResourceLifter::liftOps(Block &block) {
  size_t numAssignedBefore = assigned.size();
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(block))) {
    if (hasCallees(op) && llvm::any_of(op->getOperands(), isHandle)) {
      if (failed(liftFromCallees(op)))
        return failure();
    } else if (isRegionControlFlow(op) || isa<tf_device::ClusterOp>(op)) {
      for (Region &region : op->getRegions())
        if (failed(liftOps(region.front())))
          return failure();
      liftFromRegions(op);
    } else if (hasLocalVariables) {
      // Any other user of a variable either gives it a value or needs one.
      for (Value operand : op->getOperands())
        noteValue(operand);
    }
  }
  // The block may not run at all.
  while (assigned.size() > numAssignedBefore)
    assigned.pop_back();
  eraseLocalVariables(block);
  return success();
}

/// What the regions of `op` do with the variables that come from outside it. A
/// value that a region leaves as it is counts as read.
static VariableUses findOuterVariableUses(Operation *op,
                                          ArrayRef<Block *> bodies) {
  VariableUses uses;
  DenseMap<Value, size_t> numWriters;
  for (Block *body : bodies) {
    for (auto &[handle, use] : findVariableUses(*body)) {
      if (op->isAncestor(handle.getParentBlock()->getParentOp()))
        continue;
      if (isLoop(op) && body == bodies.front() && use.isWritten)
        use.obstacle = op;
      uses[handle].add(use);
      numWriters[handle] += use.isWritten;
    }
  }
  for (auto &[handle, use] : uses)
    use.readsInitialValue |= isLoop(op) || numWriters[handle] != bodies.size();
  return uses;
}

void ResourceLifter::liftFromRegions(Operation *op) {
  SmallVector<Block *> bodies = owner.getBodies(op);
  VariableUses uses = findOuterVariableUses(op, bodies);
  Aliasing aliasing = mergeAliases(op, llvm::to_vector(uses.keys()));
  if (aliasing == Aliasing::Merged)
    return liftFromRegions(op);
  if (aliasing == Aliasing::Possible &&
      llvm::any_of(uses.values(), [](const VariableUse &use) {
        return use.isWritten || use.obstacle;
      }))
    return;

  SmallVector<Value> passed = getPassedOperands(op);
  SmallVector<Type> types(op->getResultTypes());
  SmallVector<VariableValues, 2> values(bodies.size());
  SmallVector<std::pair<Value, unsigned>> written;
  for (auto &[handle, use] : uses) {
    if (use.obstacle || mustStayHandle(handle) ||
        (use.readsInitialValue && mayLackValue(handle)))
      continue;
    bool isCarried = isLoop(op) && use.isWritten;
    Value initial =
        use.readsInitialValue ? readBefore(op, handle, use.type) : Value();
    for (auto [index, body] : llvm::enumerate(bodies))
      values[index][handle] =
          isCarried
              ? addBodyArgument(body, use.type, /*isCondition=*/index == 0)
              : initial;
    if (isCarried) {
      passed.push_back(initial);
      allowShapeChange(op, use.type);
    }
    if (use.isWritten) {
      written.emplace_back(handle, types.size());
      types.push_back(use.type);
      noteValue(handle);
    }
  }
  for (auto [body, current] : llvm::zip(bodies, values)) {
    replaceAccesses(*body, current);
    if (isLoop(op) && body == bodies.front())
      continue;
    for (auto [handle, index] : written) {
      if (bodies.size() == 1)
        types[index] = current[handle].getType();
      appendResult(body, current[handle], types[index]);
    }
  }
  if (!written.empty())
    assignAfter(replaceExtended(op, bodies, passed, types), written);
}

namespace {
/// What becomes of the operands that an op passes to its callees.
struct PassedVariables {
  SmallVector<Value> operands;
  SmallVector<VariableUse> uses;
  /// The positions of the handles that become values.
  SmallVector<unsigned> lifted;
  /// The handles that no callee needs.
  BitVector unused;
};
} // namespace

/// Makes `body`, a callee of `op`, take and give the values of the variables.
static void takeValues(Operation *op, Block *body, bool isLoopBody,
                       const PassedVariables &variables) {
  VariableValues values;
  for (unsigned index : variables.lifted) {
    BlockArgument argument = body->getArgument(index);
    argument.setType(variables.uses[index].type);
    values[argument] = argument;
  }
  replaceAccesses(*body, values);
  for (unsigned index : variables.lifted) {
    const VariableUse &use = variables.uses[index];
    Value last = values[body->getArgument(index)];
    if (isLoopBody)
      body->back().setOperand(index, castAtEnd(body, last, use.type));
    else if (use.isWritten && !isLoop(op))
      appendResult(body, last, use.type);
  }
  if (isLoopBody)
    body->back().eraseOperands(variables.unused);
  body->eraseArguments(variables.unused);
}

/// Replaces `op` with one that passes `passed`, and assigns the values that it
/// gives. A loop gives each in the place of its handle; other ops, at the end.
static void replaceCaller(Operation *op, ArrayRef<Block *> bodies,
                          ValueRange passed, const PassedVariables &variables) {
  SmallVector<Type> types;
  SmallVector<Value> kept;
  SmallVector<std::pair<Value, unsigned>> written;
  for (auto [index, result] : llvm::enumerate(op->getResults())) {
    if (isLoop(op) && variables.unused[index])
      continue;
    kept.push_back(result);
    types.push_back(result.getType());
    if (!isLoop(op) || !isHandle(result) || variables.uses[index].obstacle)
      continue;
    types.back() = variables.uses[index].type;
    if (variables.uses[index].isWritten) {
      written.emplace_back(variables.operands[index], types.size() - 1);
      allowShapeChange(op, types.back());
    }
  }
  for (unsigned index : variables.lifted) {
    if (variables.uses[index].isWritten && !isLoop(op)) {
      written.emplace_back(variables.operands[index], types.size());
      types.push_back(variables.uses[index].type);
    }
  }
  Operation *replacement = rebuild(op, bodies, passed, types);
  for (auto [from, to] : llvm::zip(kept, replacement->getResults()))
    from.replaceAllUsesWith(to);
  op->erase();
  assignAfter(replacement, written);
}

FailureOr<SmallVector<VariableUse>>
ResourceLifter::liftInCallees(Operation *op, ArrayRef<Block *> bodies) {
  OperandRange operands = getPassedOperands(op);
  SmallVector<VariableUse> uses(operands.size());
  for (Block *body : bodies) {
    // A handle that is passed twice is one variable.
    DenseMap<Value, BlockArgument> firstArguments;
    for (auto [operand, argument] : llvm::zip(operands, body->getArguments())) {
      if (auto [it, isNew] = firstArguments.try_emplace(operand, argument);
          !isNew && isHandle(operand))
        argument.replaceAllUsesExcept(it->second, &body->back());
      if (mustStayHandle(operand) || mayLackValue(operand))
        pinned.insert(argument);
    }
    if (failed(liftOps(*body)))
      return failure();
    VariableUses found = findVariableUses(*body, /*ignoreTerminator=*/true);
    for (auto [use, argument] : llvm::zip(uses, body->getArguments())) {
      use.add(found.lookup(argument));
      if (isLoop(op) && body == bodies.front() && use.isWritten)
        return op->emitOpError("assigns to a variable in its condition");
    }
  }
  return uses;
}

LogicalResult ResourceLifter::liftFromCallees(Operation *op) {
  // A callee takes its arguments for different variables.
  if (mergeAliases(op, llvm::filter_to_vector(getPassedOperands(op),
                                              isHandle)) == Aliasing::Possible)
    return success();
  SmallVector<Block *> bodies = owner.getBodies(op);
  FailureOr<SmallVector<VariableUse>> uses = liftInCallees(op, bodies);
  if (failed(uses))
    return failure();

  PassedVariables variables{getPassedOperands(op), std::move(*uses)};
  variables.unused.resize(variables.operands.size());
  SmallVector<Value> passed;
  for (auto [index, operand, use] :
       llvm::enumerate(variables.operands, variables.uses)) {
    if (mustStayHandle(operand) || (use.type && mayLackValue(operand)))
      use.obstacle = op;
    if (!isHandle(operand) || use.obstacle) {
      passed.push_back(operand);
    } else if (!use.type) {
      variables.unused.set(index);
    } else {
      if (Type subtype = tf_type::getSingleSubtype(operand.getType()))
        use.type = subtype;
      passed.push_back(readBefore(op, operand, use.type));
      variables.lifted.push_back(index);
    }
  }
  for (Block *body : bodies)
    takeValues(op, body, /*isLoopBody=*/isLoop(op) && body == bodies.back(),
               variables);
  replaceCaller(op, bodies, passed, variables);
  return success();
}

namespace {
struct ResourceOpLiftingPass
    : TF::impl::ResourceOpLiftingPassBase<ResourceOpLiftingPass> {
  using Base::Base;

  void runOnOperation() override {
    ResourceLifter lifter(getOperation());
    // Lifting adds functions, and may erase the clusters in those that it
    // changes.
    for (auto function :
         llvm::to_vector(getOperation().getOps<func::FuncOp>())) {
      SmallVector<Operation *> clusters;
      function.walk<WalkOrder::PreOrder>([&](tf_device::ClusterOp cluster) {
        clusters.push_back(cluster);
        return WalkResult::skip();
      });
      if (!clusters.empty())
        mergeVarHandles(function.front());
      for (Operation *cluster : clusters)
        if (failed(lifter.liftOutOf(cluster)))
          return signalPassFailure();
    }
  }
};

struct ResourceOpLiftingForMainFunctionPass
    : TF::impl::ResourceOpLiftingForMainFunctionPassBase<
          ResourceOpLiftingForMainFunctionPass> {
  using Base::Base;

  void runOnOperation() override {
    auto main = getOperation().lookupSymbol<func::FuncOp>("main");
    if (!main || main.isExternal())
      return;
    if (!main.getBody().hasOneBlock()) {
      main.emitOpError("must have a body of one block");
      return signalPassFailure();
    }
    if (failed(ResourceLifter(getOperation()).liftWithin(main.front())))
      signalPassFailure();
  }
};
} // namespace

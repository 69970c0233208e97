//===- Lifting.cpp - Moves variable accesses out of control flow ----------===//

#include "dialects/tf/transforms/resources/Lifting.h"
#include "dialects/tf/analysis/ResourceAliasAnalysis.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/transforms/resources/BlockVariables.h"
#include "dialects/tf/transforms/resources/Passes.h"
#include "dialects/tf_device/ir/DeviceOps.h"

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
  module.walk([&](VarHandleOp handle) {
    Attribute key = getResourceKey(handle);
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

LogicalResult ResourceLifter::liftWithin(Block &block) {
  return success(succeeded(forwardHandles(block)) && succeeded(liftOps(block)));
}

LogicalResult ResourceLifter::liftOutOf(Operation *cluster) {
  if (failed(liftWithin(cluster->getRegion(0).front())))
    return failure();
  liftFromRegions(cluster);
  return success();
}

LogicalResult ResourceLifter::liftOps(Block &block) {
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(block))) {
    if (hasCallees(op) && llvm::any_of(op->getOperands(), isHandle)) {
      if (failed(liftFromCallees(op)))
        return failure();
    } else if (isRegionControlFlow(op) || isa<tf_device::ClusterOp>(op)) {
      for (Region &region : op->getRegions())
        if (failed(liftOps(region.front())))
          return failure();
      liftFromRegions(op);
    }
  }
  eraseLocalVariables(block);
  return success();
}

void ResourceLifter::liftFromRegions(Operation *op) {
  SmallVector<Block *> bodies = owner.getBodies(op);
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
    if (use.obstacle || mustStayHandle(handle))
      continue;
    bool isCarried = isLoop(op) && use.isWritten;
    Value initial;
    if (use.readsInitialValue || isCarried ||
        numWriters[handle] != bodies.size())
      initial = readBefore(op, handle, use.type);
    for (auto [index, body] : llvm::enumerate(bodies))
      values[index][handle] =
          isCarried ? addBodyArgument(body, use.type, index == 0) : initial;
    if (isCarried) {
      passed.push_back(initial);
      allowShapeChange(op, use.type);
    }
    if (use.isWritten) {
      written.emplace_back(handle, types.size());
      types.push_back(use.type);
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

LogicalResult ResourceLifter::liftFromCallees(Operation *op) {
  // A callee takes its arguments for different variables.
  if (mergeAliases(op, llvm::filter_to_vector(getPassedOperands(op),
                                              isHandle)) == Aliasing::Possible)
    return success();
  SmallVector<Block *> bodies = owner.getBodies(op);
  SmallVector<Value> operands = getPassedOperands(op);
  SmallVector<VariableUse> uses(operands.size());
  for (Block *body : bodies) {
    // A handle that is passed twice is one variable.
    DenseMap<Value, BlockArgument> firstArguments;
    for (auto [operand, argument] : llvm::zip(operands, body->getArguments())) {
      if (auto [it, isNew] = firstArguments.try_emplace(operand, argument);
          !isNew && isHandle(operand))
        argument.replaceAllUsesExcept(it->second, &body->back());
      if (mustStayHandle(operand))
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

  BitVector unused(operands.size());
  SmallVector<unsigned> lifted;
  SmallVector<Value> passed;
  for (auto [index, operand, use] : llvm::enumerate(operands, uses)) {
    if (mustStayHandle(operand))
      use.obstacle = op;
    if (!isHandle(operand) || use.obstacle) {
      passed.push_back(operand);
    } else if (!use.type) {
      unused.set(index);
    } else {
      if (Type subtype = tf_type::getSingleSubtype(operand.getType()))
        use.type = subtype;
      passed.push_back(readBefore(op, operand, use.type));
      lifted.push_back(index);
    }
  }
  for (Block *body : bodies) {
    VariableValues values;
    for (unsigned index : lifted) {
      body->getArgument(index).setType(uses[index].type);
      values[body->getArgument(index)] = body->getArgument(index);
    }
    replaceAccesses(*body, values);
    bool isLoopBody = isLoop(op) && body == bodies.back();
    for (unsigned index : lifted) {
      Value last = values[body->getArgument(index)];
      if (isLoopBody)
        body->back().setOperand(index, castAtEnd(body, last, uses[index].type));
      else if (uses[index].isWritten && !isLoop(op))
        appendResult(body, last, uses[index].type);
    }
    if (isLoopBody)
      body->back().eraseOperands(unused);
    body->eraseArguments(unused);
  }

  SmallVector<Type> types;
  SmallVector<Value> kept;
  SmallVector<std::pair<Value, unsigned>> written;
  for (OpResult result : op->getResults()) {
    unsigned index = result.getResultNumber();
    if (isLoop(op) && unused[index])
      continue;
    kept.push_back(result);
    types.push_back(result.getType());
    if (!isLoop(op) || !isHandle(result) || uses[index].obstacle)
      continue;
    types.back() = uses[index].type;
    if (uses[index].isWritten) {
      written.emplace_back(operands[index], types.size() - 1);
      allowShapeChange(op, types.back());
    }
  }
  for (unsigned index : lifted) {
    if (uses[index].isWritten && !isLoop(op)) {
      written.emplace_back(operands[index], types.size());
      types.push_back(uses[index].type);
    }
  }
  Operation *replacement = rebuild(op, bodies, passed, types);
  for (auto [from, to] : llvm::zip(kept, replacement->getResults()))
    from.replaceAllUsesWith(to);
  op->erase();
  assignAfter(replacement, written);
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

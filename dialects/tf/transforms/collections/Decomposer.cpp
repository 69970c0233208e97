//===- Decomposer.cpp - What the three decompositions share ---------------===//

#include "dialects/tf/transforms/collections/Decomposer.h"

using namespace mlir;
using namespace mlir::TF;

LogicalResult Decomposer::run() {
  for (func::FuncOp function : owner.getRoots())
    for (Block &block : function.getBody())
      if (failed(visitBlock(block)))
        return failure();
  return success();
}

LogicalResult Decomposer::visitBlock(Block &block) {
  visited.insert(&block);
  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (hasCallees(&op) || isRegionControlFlow(&op)) {
      if (failed(visitControlFlow(&op)))
        return failure();
      continue;
    }
    for (Region &region : op.getRegions())
      for (Block &inner : region)
        if (failed(visitBlock(inner)))
          return failure();
    if (failed(visitOp(&op)))
      return failure();
  }
  return success();
}

LogicalResult Decomposer::visitUnchanged(Operation *op) {
  for (Block *body : owner.getBodies(op)) {
    if (visited.contains(body))
      continue;
    if (auto callee = dyn_cast<func::FuncOp>(body->getParentOp());
        callee && isCall(op) && !BodyOwner::isEntry(callee))
      callee.setPrivate();
    if (failed(visitBlock(*body)))
      return failure();
  }
  return success();
}

HandleDecomposer::Collection *HandleDecomposer::lookup(Operation *op) {
  auto it = collections.find(op->getOperand(0));
  if (it != collections.end())
    return &it->second;
  op->emitOpError("works on a collection that cannot be traced to the one op "
                  "that makes it");
  return nullptr;
}

void HandleDecomposer::forEachUser(Value handle,
                                   function_ref<void(Operation *)> visit) {
  SetVector<Value> reached;
  reached.insert(handle);
  for (size_t next = 0; next < reached.size(); ++next) {
    auto uses =
        llvm::to_vector(llvm::make_pointer_range(reached[next].getUses()));
    for (OpOperand *use : llvm::reverse(uses)) {
      Operation *op = use->getOwner();
      unsigned index = use->getOperandNumber();
      visit(op);
      if (isa<IdentityOp, IdentityNOp, WhileOp>(op))
        reached.insert(op->getResult(index));
      if (!hasCallees(op))
        continue;
      for (Block *body : owner.getBodies(op))
        if (BlockArgument argument = getBodyArgument(*use, body))
          reached.insert(argument);
    }
  }
}

LogicalResult HandleDecomposer::visitOtherOp(Operation *op) {
  auto isCollection = [&](Value value) { return collections.contains(value); };
  if (llvm::none_of(op->getOperands(), isCollection))
    return success();
  if (isa<IdentityOp, IdentityNOp>(op)) {
    op->replaceAllUsesWith(op->getOperands());
    op->erase();
    return success();
  }
  // The op that runs a callee sees to what it returns.
  if (isa<func::ReturnOp>(op) &&
      llvm::all_of(op->getOperands(), [&](Value value) {
        return !isCollection(value) || isa<BlockArgument>(value);
      }))
    return success();
  return (isa<YieldOp>(op) ? op->getParentOp() : op)
      ->emitOpError("must not take or give the handle of a collection that is "
                    "decomposed");
}

SmallVector<Value> HandleDecomposer::passCompanions(Operation *op,
                                                    ArrayRef<Block *> bodies) {
  SmallVector<Value> passed = getPassedOperands(op);
  for (auto [index, use] :
       llvm::enumerate(op->getOpOperands().take_back(passed.size()))) {
    if (!collections.contains(use.get()))
      continue;
    SmallVector<std::pair<StringRef, Value>> companions = getCompanions(use);
    llvm::append_range(passed, llvm::make_second_range(companions));
    for (Block *body : bodies) {
      Collection inner{{}, collections[use.get()].isGradient};
      for (auto [name, companion] : companions) {
        Value argument = inner.companions[name] =
            body->addArgument(companion.getType(), op->getLoc());
        if (collections.contains(companion))
          collections[argument].isGradient = true;
      }
      body->getArgument(index).setType(use.get().getType());
      collections[body->getArgument(index)] = std::move(inner);
    }
  }
  return passed;
}

LogicalResult HandleDecomposer::forwardResults(Operation *op,
                                               ArrayRef<Block *> bodies,
                                               ValueRange passed,
                                               MutableArrayRef<Type> types) {
  for (OpResult result : op->getResults()) {
    unsigned index = result.getResultNumber();
    auto getSource = [&](Block *body) {
      auto argument = dyn_cast<BlockArgument>(body->back().getOperand(index));
      return argument ? passed[argument.getArgNumber()] : Value();
    };
    Value source = isLoop(op) ? passed[index] : getSource(bodies.front());
    if (!collections.contains(source))
      continue;
    if (llvm::all_of(getResultBodies(op, bodies),
                     [&](Block *body) { return getSource(body) == source; })) {
      result.replaceAllUsesWith(source);
      types[index] = source.getType();
    } else if (isLoop(op)) {
      return op->emitOpError("must keep the collection that is its operand #")
             << index;
    }
  }
  return success();
}

LogicalResult HandleDecomposer::visitControlFlow(Operation *op) {
  if (llvm::none_of(op->getOperands(),
                    [&](Value value) { return collections.contains(value); }))
    return visitUnchanged(op);
  if (!hasCallees(op))
    return visitOtherOp(op);
  FailureOr<SmallVector<Block *>> bodies = owner.takeBodies(op);
  if (failed(bodies))
    return failure();

  size_t numOriginal = getPassedOperands(op).size();
  SmallVector<Value> passed = passCompanions(op, *bodies);
  for (Block *body : *bodies)
    if (failed(visitBlock(*body)))
      return failure();

  SmallVector<Type> types(op->getResultTypes());
  if (failed(forwardResults(op, *bodies, passed, types)))
    return failure();
  if (isLoop(op)) {
    Block *body = bodies->back();
    body->back().insertOperands(numOriginal,
                                body->getArguments().drop_front(numOriginal));
    llvm::append_range(types,
                       ValueRange(passed).drop_front(numOriginal).getTypes());
  }
  replaceExtended(op, *bodies, passed, types);
  return success();
}

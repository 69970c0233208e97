//===- HandleForwarding.cpp - Gives each handle one name ------------------===//

#include "dialects/tf/transforms/resources/Lifting.h"

#include "dialects/tf/analysis/ResourceAliasAnalysis.h"
#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/transforms/resources/BlockVariables.h"
#include "dialects/tf/utils/Signatures.h"
#include "dialects/tf_device/ir/DeviceOps.h"

using namespace mlir;
using namespace mlir::TF;

/// Whether `op` only hands its operands on, and says nothing about them.
static bool isPlainIdentity(Operation *op) {
  if (!isa<IdentityOp, IdentityNOp, CastOp>(op))
    return false;
  if (llvm::all_of(op->getOperands(), isHandle))
    return true;
  return !isa<CastOp>(op) && !getDevice(op) && !op->hasAttr("_XlaSharding") &&
         op->getOperandTypes() == op->getResultTypes();
}

/// Leaves `identity`, a `tf.IdentityN`, only the operands that are no handles.
static void bypassHandles(Operation *identity) {
  BitVector handles(identity->getNumOperands());
  for (auto [result, operand] :
       llvm::zip(identity->getResults(), identity->getOperands())) {
    if (!isHandle(operand))
      continue;
    result.replaceAllUsesWith(operand);
    handles.set(result.getResultNumber());
  }
  identity->eraseOperands(handles);
  eraseOpResults(identity, handles);
}

LogicalResult ResourceLifter::forwardHandles(Block &block) {
  mergeVarHandles(block);
  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (isPlainIdentity(&op)) {
      op.replaceAllUsesWith(op.getOperands());
      op.erase();
    } else if (isa<IdentityNOp>(op)) {
      bypassHandles(&op);
    } else if (isa<VarIsInitializedOp>(op)) {
      // A read that this guards would fail if it were lifted.
      pinned.insert(findOrigin(op.getOperand(0)));
    } else if (isRegionControlFlow(&op) ||
               isa<tf_device::ClusterOp, tf_device::LaunchOp>(op) ||
               (hasCallees(&op) && llvm::any_of(op.getOperands(), isHandle))) {
      if (failed(forwardResults(&op)))
        return failure();
    }
  }
  return success();
}

/// The value outside `op` that its result `index` always is, or null.
static Value findSource(Operation *op, ArrayRef<Block *> bodies,
                        unsigned index) {
  Value common = isLoop(op) ? op->getOperand(index) : Value();
  for (Block *body : getResultBodies(op, bodies)) {
    Value source = body->back().getOperand(index);
    if (source.getParentBlock() == body) {
      auto argument = dyn_cast<BlockArgument>(source);
      if (!argument || (isLoop(op) && argument.getArgNumber() != index))
        return nullptr;
      source = getPassedOperands(op)[argument.getArgNumber()];
    }
    if (common && common != source)
      return nullptr;
    common = source;
  }
  return common;
}

Value ResourceLifter::findOrigin(Value handle) {
  while (true) {
    Value source;
    if (auto result = dyn_cast<OpResult>(handle)) {
      Operation *op = result.getOwner();
      source = getForwardedValue(result);
      if (!source && (hasCallees(op) || isRegionControlFlow(op)))
        if (SmallVector<Block *> bodies = owner.getBodies(op); !bodies.empty())
          source = findSource(op, bodies, result.getResultNumber());
    } else if (auto loop = dyn_cast<WhileRegionOp>(
                   handle.getParentBlock()->getParentOp())) {
      source = findSource(loop, owner.getBodies(loop),
                          cast<BlockArgument>(handle).getArgNumber());
    }
    if (!source)
      return handle;
    handle = source;
  }
}

/// What tells the resource of `origin` from all others; null if it may be any.
static const void *identify(Value origin) {
  Attribute key;
  if (auto argument = dyn_cast<BlockArgument>(origin)) {
    Operation *parent = argument.getOwner()->getParentOp();
    if (auto function = dyn_cast<func::FuncOp>(parent);
        function && argument.getOwner()->isEntryBlock())
      key = function.getArgAttr(argument.getArgNumber(), kResourceIdAttr);
    else if (!isa<tf_device::ReplicateOp>(parent))
      return nullptr;
  } else if (Operation *op = origin.getDefiningOp(); isa<VarHandleOp>(op)) {
    key = getResourceKey(op);
  } else if (!isa<TPUReplicatedInputOp, TPUPartitionedInputOp,
                  TPUPartitionedInputV2Op>(op) &&
             !hasEffect<MemoryEffects::Allocate>(op, origin)) {
    return nullptr;
  }
  return key ? key.getAsOpaquePointer() : origin.getAsOpaquePointer();
}

ResourceLifter::Aliasing ResourceLifter::mergeAliases(Operation *op,
                                                      ArrayRef<Value> handles) {
  if (llvm::all_equal(handles))
    return Aliasing::None;
  Aliasing aliasing = Aliasing::None;
  DenseMap<const void *, Value> firstHandles;
  for (Value handle : handles) {
    const void *identity = identify(findOrigin(handle));
    Value first = firstHandles.try_emplace(identity, handle).first->second;
    if (!identity || first.getType() != handle.getType())
      return Aliasing::Possible;
    if (first == handle)
      continue;
    handle.replaceUsesWithIf(
        first, [&](OpOperand &use) { return op->isAncestor(use.getOwner()); });
    aliasing = Aliasing::Merged;
  }
  return aliasing;
}

LogicalResult ResourceLifter::forwardResults(Operation *op) {
  FailureOr<SmallVector<Block *>> bodies = owner.takeBodies(op);
  if (failed(bodies))
    return failure();
  for (Block *body : *bodies) {
    if (failed(forwardHandles(*body)))
      return failure();
    if (hasCallees(op) && !pinned.empty())
      for (auto [operand, argument] :
           llvm::zip(getPassedOperands(op), body->getArguments()))
        if (pinned.contains(argument))
          pinned.insert(findOrigin(operand));
  }

  BitVector forwarded(op->getNumResults());
  for (OpResult result : op->getResults()) {
    if (!isHandle(result))
      continue;
    unsigned index = result.getResultNumber();
    if (Value source = findSource(op, *bodies, index)) {
      result.replaceAllUsesWith(source);
      if (isa<WhileRegionOp>(op))
        for (Block *body : *bodies)
          body->getArgument(index).replaceAllUsesWith(source);
    } else if (isa<tf_device::ClusterOp, tf_device::LaunchOp>(op)) {
      continue;
    } else if (isLoop(op) || !result.use_empty()) {
      return (isCall(op) ? bodies->front()->getParentOp() : op)
                 ->emitOpError("gives a resource as result #")
             << index
             << " that is not always the same one of those it is given";
    }
    forwarded.set(index);
  }

  // A tf.While needs a result for each operand.
  if (forwarded.none() || isa<WhileOp>(op)) {
    updateSignatures(*bodies);
    return success();
  }
  if (auto loop = dyn_cast<WhileRegionOp>(op)) {
    IRRewriter rewriter(op);
    eraseLoopValues(rewriter, loop, forwarded);
    return success();
  }
  for (Block *body : *bodies)
    body->back().eraseOperands(forwarded);
  updateSignatures(*bodies);
  eraseOpResults(op, forwarded);
  return success();
}

//===- Invariants.cpp - Hoists what is the same in all replicas -----------===//

#include "dialects/interfaces/Walks.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf_device/transforms/replication/Passes.h"

namespace mlir::tf_device {
#define GEN_PASS_DEF_REPLICATEINVARIANTOPHOISTINGPASS
#include "dialects/tf_device/transforms/replication/Passes.h.inc"
} // namespace mlir::tf_device

using namespace mlir;
using namespace mlir::tf_device;

static BlockArgument asArgumentOf(ReplicateOp replicate, Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getOwner() == &replicate.GetBody() ? argument
                                                                 : nullptr;
}

/// Whether `op` names a device that each replica has its own of.
static bool hasDeviceAlias(Operation *op, ReplicateOp replicate) {
  StringAttr device = TF::getDevice(op);
  return device && replicate.getDevicesAttr() &&
         replicate.getDevicesAttr().contains(device);
}

/// Whether the tensors, or the variables, that `argument` stands for are sure
/// to have one shape in all replicas.
static bool hasOneShape(BlockArgument argument, ReplicateOp replicate) {
  auto getStaticType = [](Value value) {
    auto type = tf_type::isResource(value.getType())
                    ? tf_type::getSingleSubtype(value.getType())
                    : dyn_cast<TensorType>(value.getType());
    return type && type.hasStaticShape() ? type : nullptr;
  };
  Value first = replicate.GetReplicaOperandForBlockArgument(argument, 0);
  TensorType type = getStaticType(first);
  return getStaticType(argument) ||
         llvm::all_of(replicate.GetOperandsForBlockArgument(argument),
                      [&](OpOperand &operand) {
                        return operand.get() == first ||
                               (type && getStaticType(operand.get()) == type);
                      });
}

/// Takes the shape of an input or a variable from the first replica, if all
/// replicas have that shape.
static void shareShape(TF::ShapeOp shape, ReplicateOp replicate) {
  for (Operation *op = shape; op != replicate; op = op->getParentOp())
    if (hasDeviceAlias(op, replicate))
      return;
  if (BlockArgument input = asArgumentOf(replicate, shape.getInput());
      input && hasOneShape(input, replicate))
    return shape->setOperand(
        0, replicate.GetReplicaOperandForBlockArgument(input, 0));
  auto read = shape.getInput().getDefiningOp<TF::ReadVariableOp>();
  BlockArgument variable =
      read ? asArgumentOf(replicate, read.getResource()) : nullptr;
  auto keepsWhatIsRead = [&](Operation *user) {
    Block &body = replicate.GetBody();
    return isa<TF::ReadVariableOp>(user) ||
           body.findAncestorOpInBlock(*read)->isBeforeInBlock(
               body.findAncestorOpInBlock(*user));
  };
  if (!variable || !hasOneShape(variable, replicate) ||
      !llvm::all_of(variable.getUsers(), keepsWhatIsRead))
    return;
  IRRewriter rewriter(replicate);
  rewriter.replaceOpWithNewOp<TF::VariableShapeOp>(
      shape, shape.getType(),
      replicate.GetReplicaOperandForBlockArgument(variable, 0));
}

static bool onlyRunsRegions(Operation *op) {
  return op->getNumRegions() != 0 && op->isRegistered();
}

static bool mayWriteVariable(Operation *op) {
  if (isa<TF::ReadVariableOp>(op) || onlyRunsRegions(op) ||
      !TF::canHaveSideEffects(op))
    return false;
  // An op that does not declare its effects may find a variable by its name.
  return !isa<MemoryEffectOpInterface>(op) || isa<CallOpInterface>(op) ||
         llvm::any_of(op->getOperandTypes(), tf_type::isResource);
}

/// Whether running `op` once, before the replicas, does what running it in each
/// does.
static bool isInvariant(Operation *op, ReplicateOp replicate,
                        bool variablesAreFixed) {
  auto usesReplicaValue = [&](Operation *user) {
    return llvm::any_of(user->getOperands(), [&](Value operand) {
      return operand.getParentBlock() == &replicate.GetBody();
    });
  };
  auto varies = [&](Operation *inner) {
    return usesReplicaValue(inner) || hasDeviceAlias(inner, replicate) ||
           isa<TF::_TPUDeviceOrdinalPlaceholderOp, TF::XlaReplicaIdOp,
               TF::CrossReplicaSumOp, ClusterFuncOp>(inner) ||
           (!onlyRunsRegions(inner) && TF::canHaveSideEffects(inner) &&
            !(variablesAreFixed && isa<TF::ReadVariableOp>(inner)));
  };
  return !sluice::containsOp(op, varies);
}

namespace {
struct ReplicateInvariantOpHoistingPass
    : tf_device::impl::ReplicateInvariantOpHoistingPassBase<
          ReplicateInvariantOpHoistingPass> {
  using Base::Base;

  void runOnOperation() override {
    getOperation().walk([](ReplicateOp replicate) {
      bool hasReads = false;
      replicate.walk([&](Operation *op) {
        hasReads |= isa<TF::ReadVariableOp>(op);
        if (auto shape = dyn_cast<TF::ShapeOp>(op))
          shareShape(shape, replicate);
      });
      bool variablesAreFixed =
          hasReads &&
          !sluice::containsOp(replicate.getBody(), mayWriteVariable);
      for (Operation &op :
           llvm::make_early_inc_range(replicate.GetBody().without_terminator()))
        if (isInvariant(&op, replicate, variablesAreFixed))
          op.moveBefore(replicate);
    });
  }
};
} // namespace

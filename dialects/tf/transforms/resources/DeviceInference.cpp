//===- DeviceInference.cpp - Follows the devices of resources -------------===//

#include "dialects/tf/analysis/CalleeSummaries.h"
#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/transforms/resources/Bodies.h"
#include "dialects/tf/transforms/resources/Passes.h"

namespace mlir::TF {
#define GEN_PASS_DEF_RESOURCEDEVICEINFERENCEPASS
#include "dialects/tf/transforms/resources/Passes.h.inc"
} // namespace mlir::TF

using namespace mlir;
using namespace mlir::TF;

namespace {
/// The device of a handle, and the op that says so.
struct Placement {
  StringAttr device;
  Operation *cause = nullptr;
};

class DevicePropagator {
public:
  explicit DevicePropagator(ModuleOp module) : owner(module, "") {}

  /// Notes that `handle` is on `device`, because of `cause`.
  LogicalResult place(Value handle, StringAttr device, Operation *cause) {
    if (!device || device.empty() || !isHandle(handle))
      return success();
    Placement placement{device, cause};
    auto [it, isNew] = placements.try_emplace(handle, placement);
    if (isNew)
      pending.push_back(handle);
    Placement other = it->second;
    if (other.device == device)
      return success();
    if (cause->getBlock() == other.cause->getBlock() &&
        cause->isBeforeInBlock(other.cause))
      std::swap(placement, other);
    InFlightDiagnostic error =
        placement.cause->emitOpError("puts a resource on ") << placement.device;
    error.attachNote(other.cause->getLoc())
        << "this puts it on " << other.device;
    return error;
  }

  LogicalResult propagate() {
    for (size_t next = 0; next < pending.size(); ++next) {
      Value handle = pending[next];
      // Uses are listed from last to first.
      auto uses = llvm::to_vector(llvm::make_pointer_range(handle.getUses()));
      for (OpOperand *use : llvm::reverse(uses))
        if (failed(visit(*use, placements.lookup(handle).device)))
          return failure();
    }
    return success();
  }

private:
  LogicalResult visit(OpOperand &use, StringAttr device);

  BodyOwner owner;
  DenseMap<Value, Placement> placements;
  SmallVector<Value> pending;
};
} // namespace

LogicalResult DevicePropagator::visit(OpOperand &use, StringAttr device) {
  Operation *op = use.getOwner();
  unsigned index = use.getOperandNumber();
  if (isa<IdentityOp>(op) && !getDevice(op))
    op->setAttr(kDeviceAttr, device);
  Operation *forwarder =
      op->hasTrait<OpTrait::IsTerminator>() ? op->getParentOp() : op;
  if (index < forwarder->getNumResults() &&
      getForwardedValue(forwarder->getResult(index)) == use.get())
    return place(forwarder->getResult(index), device, op);
  if (!hasCallees(op) && !isLoop(op))
    return success();

  for (Block *body : owner.getBodies(op)) {
    BlockArgument argument = getBodyArgument(use, body);
    if (!argument)
      break;
    if (failed(place(argument, device, op)))
      return failure();
    if (auto callee = dyn_cast<func::FuncOp>(body->getParentOp()))
      callee.setArgAttr(argument.getArgNumber(), kPlacementAttr, device);
  }
  return success();
}

namespace {
struct ResourceDeviceInferencePass
    : TF::impl::ResourceDeviceInferencePassBase<ResourceDeviceInferencePass> {
  using Base::Base;

  void runOnOperation() override {
    DevicePropagator propagator(getOperation());
    // No value has a device yet, so these cannot conflict.
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      if (function.isExternal())
        continue;
      for (BlockArgument argument : function.getArguments())
        (void)propagator.place(argument,
                               function.getArgAttrOfType<StringAttr>(
                                   argument.getArgNumber(), kPlacementAttr),
                               function);
      function.walk([&](VarHandleOp handle) {
        (void)propagator.place(
            handle, handle->getAttrOfType<StringAttr>(kDeviceAttr), handle);
      });
    }
    if (failed(propagator.propagate()))
      signalPassFailure();
  }
};
} // namespace

//===- DeviceAttributes.cpp - Devices as attributes of ops ----------------===//

#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf_device/transforms/placement/Clusters.h"
#include "dialects/tf_device/transforms/placement/Passes.h"
#include "dialects/tf_executor/transforms/islands/Islands.h"

namespace mlir::tf_device {
#define GEN_PASS_DEF_SIMPLEDEVICEASSIGNMENTPASS
#define GEN_PASS_DEF_DEVICEASSIGNMENTBYFUNCATTRPASS
#define GEN_PASS_DEF_DEVICEATTRIBUTETOLAUNCHPASS
#define GEN_PASS_DEF_LAUNCHTODEVICEATTRIBUTEPASS
#include "dialects/tf_device/transforms/placement/Passes.h.inc"
} // namespace mlir::tf_device

using namespace mlir;
using namespace mlir::tf_device;

static void assignMissingDevices(func::FuncOp function, StringAttr device) {
  function.walk([&](Operation *op) {
    if (TF::isTFOp(op) && !TF::getDevice(op))
      op->setAttr(TF::kDeviceAttr, device);
  });
}

static LogicalResult dissolveLaunch(LaunchOp launch) {
  Attribute parallelIds = launch->getAttr(TF::kParallelIdsAttr);
  WalkResult result = launch.getBody().walk([&](Operation *op) -> WalkResult {
    if (!TF::isTFOp(op))
      return success();
    Attribute own = op->getAttr(TF::kDeviceAttr);
    if (own && (!isa<StringAttr>(own) ||
                (TF::getDevice(op) && own != launch.getDeviceAttr())))
      return launch.emitOpError("runs on ")
             << launch.getDeviceAttr() << ", but holds an op whose device is "
             << own;
    op->setAttr(TF::kDeviceAttr, launch.getDeviceAttr());
    if (parallelIds)
      op->setAttr(TF::kParallelIdsAttr, parallelIds);
    return success();
  });
  if (result.wasInterrupted())
    return failure();
  inlineBody(launch);
  return success();
}

namespace {
struct SimpleDeviceAssignmentPass
    : tf_device::impl::SimpleDeviceAssignmentPassBase<
          SimpleDeviceAssignmentPass> {
  using Base::Base;

  void runOnOperation() override {
    markAllAnalysesPreserved();
    assignMissingDevices(getOperation(),
                         StringAttr::get(&getContext(), defaultDevice));
  }
};

struct DeviceAssignmentByFuncAttrPass
    : tf_device::impl::DeviceAssignmentByFuncAttrPassBase<
          DeviceAssignmentByFuncAttrPass> {
  using Base::Base;

  void runOnOperation() override {
    markAllAnalysesPreserved();
    auto device = getOperation()->getAttrOfType<StringAttr>(TF::kPlacementAttr);
    if (device && !device.empty())
      assignMissingDevices(getOperation(), device);
  }
};

struct DeviceAttributeToLaunchPass
    : tf_device::impl::DeviceAttributeToLaunchPassBase<
          DeviceAttributeToLaunchPass> {
  using Base::Base;

  void runOnOperation() override {
    getOperation().walk([](Operation *op) {
      StringAttr device = TF::getDevice(op);
      if (!device || !TF::isTFOp(op) || op->hasTrait<OpTrait::IsTerminator>())
        return;
      op->removeDiscardableAttr(TF::kDeviceAttr);
      gatherOps(op, device);
    });
  }
};

struct LaunchToDeviceAttributePass
    : tf_device::impl::LaunchToDeviceAttributePassBase<
          LaunchToDeviceAttributePass> {
  using Base::Base;

  void runOnOperation() override {
    if (getOperation()
            .walk([](LaunchOp launch) -> WalkResult {
              return dissolveLaunch(launch);
            })
            .wasInterrupted())
      return signalPassFailure();
    if (legacyGraphExport)
      return;
    SmallVector<tf_executor::IslandOp> islands;
    getOperation().walk([&](tf_executor::IslandOp island) {
      if (!island.WrapsSingleOp())
        islands.push_back(island);
    });
    tf_executor::splitIslands(islands);
  }
};
} // namespace

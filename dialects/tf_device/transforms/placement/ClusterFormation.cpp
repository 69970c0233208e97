//===- ClusterFormation.cpp - Groups ops by their device ------------------===//

#include "dialects/tf_device/transforms/placement/Clusters.h"
#include "dialects/tf_device/transforms/placement/Passes.h"
#include "dialects/tf_executor/ir/ExecutorOps.h"

namespace mlir::tf_device {
#define GEN_PASS_DEF_CLUSTERFORMATIONPASS
#include "dialects/tf_device/transforms/placement/Passes.h.inc"
} // namespace mlir::tf_device

using namespace mlir;
using namespace mlir::tf_device;

static bool isPlacedOn(Operation *op, StringAttr device) {
  return !isa<LaunchOp>(op) && !op->hasTrait<OpTrait::IsTerminator>() &&
         TF::getDevice(op) == device;
}

namespace {
/// Ops that become one launch, and the other ops among them that must follow
/// it.
struct Run {
  SmallVector<Operation *> members, followers;
};
} // namespace

/// Splits the ops of `block` on `device` into runs, such that no other op has
/// to come between two ops of one run.
static SmallVector<Run> findRuns(Block &block, StringAttr device,
                                 const TF::SideEffectAnalysis &effects) {
  SmallVector<Run> runs;
  DenseSet<Operation *> members, followers;
  SmallVector<Operation *> pending;
  for (Operation &op : block) {
    bool followsMember = false, followsFollower = false;
    TF::forEachDependence(&op, &effects, [&](Operation *earlier) {
      followsMember |= members.contains(earlier);
      followsFollower |= followers.contains(earlier);
    });
    if (isPlacedOn(&op, device)) {
      if (runs.empty() || followsFollower) {
        runs.emplace_back();
        members = followers = {};
        pending.clear();
      }
      members.insert(&op);
      runs.back().members.push_back(&op);
      runs.back().followers.append(std::exchange(pending, {}));
    } else if (followsMember || followsFollower) {
      followers.insert(&op);
      pending.push_back(&op);
    }
  }
  return runs;
}

static void formLaunches(func::FuncOp function, TF::CalleeSummaries &callees) {
  SmallVector<Block *> blocks =
      llvm::to_vector(llvm::make_pointer_range(function.getBody()));
  function.walk([&](tf_executor::IslandOp island) {
    blocks.push_back(&island.GetBody());
  });
  SetVector<StringAttr> devices;
  for (Block *block : blocks)
    for (Operation &op : *block)
      if (StringAttr device = TF::getDevice(&op))
        devices.insert(device);

  // One device at a time, so that two launches cannot wait for each other.
  for (StringAttr device : devices) {
    TF::SideEffectAnalysis effects(function, callees);
    for (Block *block : blocks) {
      for (Run &run : findRuns(*block, device, effects)) {
        gatherOps(run.members, device, run.followers);
        for (Operation *op : run.members)
          op->removeDiscardableAttr(TF::kDeviceAttr);
      }
    }
  }
}

namespace {
struct ClusterFormationPass
    : tf_device::impl::ClusterFormationPassBase<ClusterFormationPass> {
  using Base::Base;

  void runOnOperation() override {
    TF::CalleeSummaries callees;
    for (auto function : getOperation().getOps<func::FuncOp>())
      formLaunches(function, callees);
  }
};
} // namespace

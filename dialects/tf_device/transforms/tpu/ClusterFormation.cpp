//===- ClusterFormation.cpp - Gathers the ops of TPU clusters -------------===//

#include "dialects/tf_device/transforms/tpu/Passes.h"
#include "dialects/tf_device/transforms/tpu/ReplicateCluster.h"
#include "dialects/tf_device/transforms/tpu/TpuAttributes.h"

namespace mlir::tf_device {
#define GEN_PASS_DEF_TPUCLUSTERFORMATIONPASS
#include "dialects/tf_device/transforms/tpu/Passes.h.inc"
} // namespace mlir::tf_device

using namespace mlir;
using namespace mlir::tf_device;

namespace {
/// What a `tf.TPUReplicateMetadata` says.
struct Description {
  DictionaryAttr metadata;
  int64_t numReplicas = 1, numCores = 1;
};
using Descriptions = DenseMap<StringAttr, Description>;
} // namespace

/// The other ops among `members` that depend on them. Fails if a member depends
/// on one of those in turn.
static FailureOr<SmallVector<Operation *>>
findFollowers(ArrayRef<Operation *> members, TF::CalleeSummaries &callees) {
  DenseSet<Operation *> inside(llvm::from_range, members);
  auto span = llvm::make_range(members.front()->getIterator(),
                               std::next(members.back()->getIterator()));
  // `certain` leaves out the effects that are only assumed of unknown ops. The
  // analyses take in the whole function, so they must not run in vain.
  std::optional<TF::SideEffectAnalysis> assumed, certain;
  if (llvm::any_of(span, [&](Operation &op) {
        return !inside.contains(&op) && TF::canHaveSideEffects(&op);
      })) {
    auto function = members.front()->getParentOfType<func::FuncOp>();
    assumed.emplace(function, callees);
    certain.emplace(function, callees, TF::hasOnlyAssumedEffects);
  }

  SetVector<Operation *> followers;
  for (Operation &op : span) {
    if (!inside.contains(&op)) {
      bool follows = false;
      TF::forEachDependence(
          &op, assumed ? &*assumed : nullptr, [&](Operation *earlier) {
            follows |= inside.contains(earlier) || followers.contains(earlier);
          });
      if (follows)
        followers.insert(&op);
      continue;
    }
    if (followers.empty())
      continue;
    Operation *between = nullptr;
    TF::forEachDependence(&op, certain ? &*certain : nullptr,
                          [&](Operation *earlier) {
                            if (followers.contains(earlier))
                              between = earlier;
                          });
    if (between) {
      InFlightDiagnostic error = between->emitOpError(
          "is outside a cluster, but must run between two of its ops");
      error.attachNote(op.getLoc()) << "this op of the cluster depends on it";
      return error;
    }
    if (!assumed)
      continue;
    for (Operation *earlier : assumed->getPredecessors(&op))
      if (followers.contains(earlier))
        earlier->emitWarning(
            "the op moves after the cluster whose ops it stands between");
  }
  return SmallVector<Operation *>(followers.getArrayRef());
}

static LogicalResult formCluster(ArrayRef<Operation *> members,
                                 const Description &cluster,
                                 TF::CalleeSummaries &callees) {
  if (cluster.numReplicas < 1)
    return members.back()->emitOpError("is in a cluster that has no replicas");
  FailureOr<SmallVector<Operation *>> followers =
      findFollowers(members, callees);
  if (failed(followers))
    return failure();
  auto op = cast<ClusterOp>(gatherOps(members, /*device=*/nullptr, *followers));
  op.getBody().walk([](Operation *member) {
    member->removeDiscardableAttr(kReplicationInfoAttr);
    member->removeDiscardableAttr(kCompileDeviceTypeAttr);
    if (StringAttr device = TF::getDevice(member);
        !device || !device.getValue().contains(kReplicatedCore))
      member->removeDiscardableAttr(TF::kDeviceAttr);
  });
  op->setDiscardableAttrs(cluster.metadata);
  op->removeDiscardableAttr("name");
  op->removeDiscardableAttr("num_replicas");
  op->setAttr(kCompileDeviceTypeAttr, StringAttr::get(op.getContext(), "TPU"));
  return replicateCluster(op, cluster.numReplicas, cluster.numCores);
}

/// Erases the `tf.TPUReplicateMetadata` ops of `function`, and keeps what they
/// say.
static LogicalResult takeDescriptions(func::FuncOp function,
                                      Descriptions &descriptions) {
  WalkResult result =
      function.walk([&](TF::TPUReplicateMetadataOp op) -> WalkResult {
        auto name =
            getRequiredAttr<StringAttr>(op, kReplicationInfoAttr, "a string");
        if (!name)
          return failure();
        Description description{op->getAttrDictionary(), op.getNumReplicas(),
                                op.getNumCoresPerReplica()};
        if (name.empty() || !descriptions.try_emplace(name, description).second)
          return op.emitOpError(
              "must be the only description of a named cluster");
        op.erase();
        return success();
      });
  return failure(result.wasInterrupted());
}

static LogicalResult formClusters(Block &block,
                                  const Descriptions &descriptions,
                                  TF::CalleeSummaries &callees) {
  llvm::MapVector<StringAttr, SmallVector<Operation *>> clusters;
  SetVector<StringAttr> deviceTypes;
  for (Operation &op : block) {
    // Equal constants may have been merged, whatever their clusters.
    if (isa<TF::ConstOp>(op)) {
      op.removeDiscardableAttr(kReplicationInfoAttr);
      op.removeDiscardableAttr(kCompileDeviceTypeAttr);
    }
    FailureOr<StringAttr> name = getTpuClusterName(&op);
    if (failed(name))
      return failure();
    if (auto type = op.getAttrOfType<StringAttr>(kCompileDeviceTypeAttr);
        type && !type.empty())
      deviceTypes.insert(type);
    if (*name && !isa<ClusterOp>(op)) {
      clusters[*name].push_back(&op);
      continue;
    }
    for (Region &region : op.getRegions())
      for (Block &inner : region)
        if (failed(formClusters(inner, descriptions, callees)))
          return failure();
  }
  if (deviceTypes.size() > 1)
    return block.getParentOp()->emitOpError("has ops to compile for both ")
           << deviceTypes[0] << " and " << deviceTypes[1];

  for (auto &[name, members] : clusters) {
    if (!descriptions.contains(name))
      members.front()->emitWarning(
          "no tf.TPUReplicateMetadata describes the cluster ")
          << name;
    else if (failed(formCluster(members, descriptions.at(name), callees)))
      return failure();
  }
  return success();
}

namespace {
struct TPUClusterFormationPass
    : tf_device::impl::TPUClusterFormationPassBase<TPUClusterFormationPass> {
  using Base::Base;

  void runOnOperation() override {
    TF::CalleeSummaries callees;
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      Descriptions descriptions;
      if (failed(takeDescriptions(function, descriptions)))
        return signalPassFailure();
      for (Block &block : function.getBody())
        if (failed(formClusters(block, descriptions, callees)))
          return signalPassFailure();
    }

    getOperation().walk([&](Operation *op) {
      if (!isa<TF::TPUReplicatedInputOp, TF::TPUReplicatedOutputOp>(op))
        return;
      if (op->getNumOperands() == 1 && op->getNumResults() == 1)
        op->replaceAllUsesWith(op->getOperands());
      if (op->use_empty())
        return op->erase();
      op->emitOpError("has a use that belongs to no cluster");
      signalPassFailure();
    });
  }
};
} // namespace

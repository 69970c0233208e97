//===- ValidateInputs.cpp - Checks a graph's TPU clusters -----------------===//

#include "dialects/tf_device/sharding/Sharding.h"
#include "dialects/tf_device/transforms/tpu/Passes.h"
#include "dialects/tf_device/transforms/tpu/TpuAttributes.h"
#include "dialects/tf_executor/ir/ExecutorOps.h"

namespace mlir::tf_device {
#define GEN_PASS_DEF_TPUVALIDATEINPUTSPASS
#include "dialects/tf_device/transforms/tpu/Passes.h.inc"
} // namespace mlir::tf_device

using namespace mlir;
using namespace mlir::tf_device;
using tf_executor::IslandOp;

static StringAttr getCluster(Operation *op) {
  auto name = op->getAttrOfType<StringAttr>(kTpuReplicateAttr);
  return name ? name : op->getAttrOfType<StringAttr>(kReplicationInfoAttr);
}

static bool isClusterInput(Operation *op) {
  return isa<TF::TPUReplicatedInputOp, TF::TPUPartitionedInputOp,
             TF::TPUPartitionedInputV2Op>(op);
}

static bool isClusterOutput(Operation *op) {
  return isa<TF::TPUReplicatedOutputOp, TF::TPUPartitionedOutputOp,
             TF::TPUPartitionedOutputV2Op>(op);
}

/// Checks that `op`, an input or output of a cluster, has one value for each
/// replica or core.
static LogicalResult checkCount(Operation *op,
                                TF::TPUReplicateMetadataOp metadata) {
  bool isPerReplica =
      isa<TF::TPUReplicatedInputOp, TF::TPUReplicatedOutputOp>(op);
  int64_t expected = isPerReplica ? metadata.getNumReplicas()
                                  : metadata.getNumCoresPerReplica();
  if (TF::getBoolAttr(op, "is_packed"))
    expected = 1;
  int64_t actual =
      isClusterInput(op) ? op->getNumOperands() : op->getNumResults();
  if (actual == expected)
    return success();
  InFlightDiagnostic error = op->emitOpError("has ")
                             << actual
                             << (isClusterInput(op) ? " operands" : " results")
                             << ", but its cluster needs " << expected;
  error.attachNote(metadata.getLoc()) << "the cluster is described here";
  return error;
}

static LogicalResult checkSharding(Operation *op, int64_t numCores) {
  auto bytes = op->getAttrOfType<StringAttr>(kXlaShardingAttr);
  std::optional<Sharding> sharding =
      bytes ? Sharding::parse(bytes) : std::nullopt;
  if (!sharding)
    return success();
  bool isTuple = sharding->kind == Sharding::Kind::Tuple;
  if (isTuple && op->getNumResults() != 0 &&
      sharding->elements.size() != op->getNumResults())
    return op->emitOpError("has ")
           << op->getNumResults() << " results, but shardings for "
           << sharding->elements.size();
  for (const Sharding &part :
       isTuple ? ArrayRef(sharding->elements) : ArrayRef(*sharding))
    for (int64_t core : part.cores)
      if (core < 0 || core >= numCores)
        return op->emitOpError("is sharded onto core ")
               << core << ", but a replica has " << numCores;
  return success();
}

namespace {
class Validator {
public:
  explicit Validator(ModuleOp module) {
    module.walk(
        [&](TF::TPUReplicateMetadataOp op) { clusters[getCluster(op)] = op; });
    clusters.erase(StringAttr());
  }

  LogicalResult checkOp(Operation *op) {
    StringAttr device = TF::getDevice(op);
    if (isa<TF::InfeedDequeueTupleOp>(op) && device &&
        device.getValue().contains(kReplicatedCore))
      op->emitWarning("an infeed cannot be compiled for ") << device;
    TF::TPUReplicateMetadataOp metadata = clusters.lookup(getCluster(op));
    if (!metadata)
      return success();
    auto isString = [](Type type) {
      return isa<TF::StringType>(getElementTypeOrSelf(type));
    };
    if (!metadata.getAllowSoftPlacement() &&
        !op->hasAttr("_xla_outside_compilation") && !isa<CallOpInterface>(op) &&
        (llvm::any_of(op->getOperandTypes(), isString) ||
         llvm::any_of(op->getResultTypes(), isString)))
      op->emitWarning("the op is in a cluster, but works on strings, so it "
                      "must also run outside it");
    return checkSharding(op, metadata.getNumCoresPerReplica());
  }

  LogicalResult checkEdge(Operation *producer, Operation *user) {
    StringAttr from = getCluster(producer), to = getCluster(user);
    if (auto metadata = clusters.lookup(to);
        metadata && isClusterInput(producer))
      return checkCount(producer, metadata);
    if (auto metadata = clusters.lookup(from);
        metadata && isClusterOutput(user))
      return checkCount(user, metadata);
    if (isa<TF::TPUReplicatedInputOp>(producer) && !to &&
        !isClusterInput(user) && !isClusterOutput(user))
      return producer->emitOpError("feeds '")
             << user->getName() << "', which is in no cluster";
    if (isa<TF::TPUReplicatedOutputOp>(user) && !from &&
        !isClusterInput(producer) && !isClusterOutput(producer) &&
        !isa<TF::ConstOp>(producer))
      return user->emitOpError("takes a result of '")
             << producer->getName() << "', which is in no cluster";
    // Equal constants of different clusters may have been merged.
    if (!from || isa<TF::ConstOp>(producer))
      return success();
    if (to && to != from)
      return user->emitOpError("is in the cluster ")
             << to << ", but takes a value straight from " << from;
    if (!to && !isClusterOutput(user))
      user->emitWarning("the op takes a value straight from the cluster ")
          << from;
    return success();
  }

private:
  DenseMap<StringAttr, TF::TPUReplicateMetadataOp> clusters;
};

struct TPUValidateInputsPass
    : tf_device::impl::TPUValidateInputsPassBase<TPUValidateInputsPass> {
  using Base::Base;

  void runOnOperation() override {
    markAllAnalysesPreserved();
    Validator validator(getOperation());
    getOperation().walk([&](tf_executor::GraphOp graph) {
      for (Operation &node : graph.GetBody().without_terminator()) {
        auto island = dyn_cast<IslandOp>(node);
        if (!island) {
          node.emitWarning("dataflow control flow cannot be compiled for TPUs");
          continue;
        }
        for (Operation &op : island.GetBody().without_terminator()) {
          if (failed(validator.checkOp(&op)))
            return signalPassFailure();
          for (Value operand : op.getOperands()) {
            if (operand.getDefiningOp<IslandOp>())
              operand = TF::getForwardedValue(cast<OpResult>(operand));
            if (operand && operand.getDefiningOp() &&
                failed(validator.checkEdge(operand.getDefiningOp(), &op)))
              return signalPassFailure();
          }
        }
      }
    });
  }
};
} // namespace

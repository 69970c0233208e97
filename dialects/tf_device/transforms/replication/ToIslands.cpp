//===- ToIslands.cpp - An island for each replica or region ---------------===//

#include "dialects/tf/analysis/SideEffectAnalysis.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf_device/transforms/replication/Passes.h"
#include "dialects/tf_executor/transforms/islands/Islands.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::tf_device {
#define GEN_PASS_DEF_PARALLELEXECUTETOISLANDSPASS
#define GEN_PASS_DEF_REPLICATETOISLANDPASS
#include "dialects/tf_device/transforms/replication/Passes.h.inc"
} // namespace mlir::tf_device

using namespace mlir;
using namespace mlir::tf_device;
using tf_executor::IslandOp;

/// The islands that wrap an `OpTy`, outermost first.
template <typename OpTy>
static SmallVector<IslandOp> findIslandsOf(func::FuncOp function) {
  SmallVector<IslandOp> islands;
  function.walk([&](IslandOp island) {
    if (island.WrapsSingleOp() && isa<OpTy>(island.GetBody().front()))
      islands.push_back(island);
  });
  return islands;
}

/// A new island before `original`, with its control inputs and a copy of
/// `body`.
static IslandOp copyToIsland(IslandOp original, Block &body,
                             IRMapping &mapping) {
  OpBuilder builder(original);
  Operation *terminator = body.getTerminator();
  auto island = IslandOp::create(
      builder, original.getLoc(), terminator->getOperandTypes(),
      original.getControl().getType(), original.getControlInputs());
  builder.createBlock(&island.getBody());
  for (Operation &op : body.without_terminator())
    builder.clone(op, mapping);
  tf_executor::YieldOp::create(
      builder, terminator->getLoc(),
      llvm::map_to_vector(terminator->getOperands(), [&](Value value) {
        return mapping.lookupOrDefault(value);
      }));
  return island;
}

/// Replaces `original` with `branches`, which give `results` and form the
/// parallel group `group`. Adds those that are still to be split to `unsplit`.
static void replaceWithBranches(IslandOp original, ArrayRef<IslandOp> branches,
                                ValueRange results, const std::string &group,
                                bool legacyExport,
                                SmallVectorImpl<IslandOp> &unsplit) {
  OpBuilder builder(original);
  auto outerIds = original.GetBody().front().getAttrOfType<StringAttr>(
      TF::kParallelIdsAttr);
  std::string prefix = (outerIds ? outerIds.str() + "," : "") + group + ":";
  original.getOutputs().replaceAllUsesWith(results);
  if (!original.getControl().use_empty()) {
    auto sink = IslandOp::create(
        builder, original.getLoc(), TypeRange(),
        original.getControl().getType(),
        llvm::map_to_vector(branches, [](IslandOp branch) -> Value {
          return branch.getControl();
        }));
    builder.createBlock(&sink.getBody());
    tf_executor::YieldOp::create(builder, original.getLoc());
    original.getControl().replaceAllUsesWith(sink.getControl());
  }
  tf_executor::FetchOp fetch =
      original->getParentOfType<tf_executor::GraphOp>().GetFetch();
  original.erase();

  for (size_t index = 0; index < branches.size(); ++index) {
    IslandOp branch = branches[index];
    if (legacyExport) {
      if (branch->use_empty())
        fetch.getFetchesMutable().append(branch.getControl());
      continue;
    }
    StringAttr ids = builder.getStringAttr(prefix + Twine(index));
    for (Operation &op : branch.GetBody())
      op.setAttr(TF::kParallelIdsAttr, ids);
    if (!branch.GetBody().without_terminator().empty())
      unsplit.push_back(branch);
  }
}

/// The device that `alias` stands for in `replica`, or null.
static StringAttr resolveDevice(ReplicateOp op, StringRef alias,
                                unsigned replica) {
  DictionaryAttr devices = op.getDevicesAttr();
  auto names = devices ? devices.getAs<ArrayAttr>(alias) : nullptr;
  return names ? cast<StringAttr>(names[replica]) : nullptr;
}

/// Makes `op`, a copy of an op in `replicate`, that of one replica.
static LogicalResult specialize(Operation *op, ReplicateOp replicate,
                                unsigned replica) {
  IRRewriter rewriter(op);
  if (auto placeholder = dyn_cast<TF::_TPUDeviceOrdinalPlaceholderOp>(op)) {
    std::string alias =
        "TPU_REPLICATED_CORE_" + std::to_string(placeholder.getLogicalCore());
    StringAttr device = resolveDevice(replicate, alias, replica);
    int64_t ordinal = 0;
    if (!device ||
        device.getValue().rsplit(':').second.getAsInteger(10, ordinal))
      return op->emitOpError(
                 "needs its tf_device.replicate to list numbered devices for ")
             << alias;
    rewriter.replaceOpWithNewOp<TF::ConstOp>(
        op, rewriter.getI64IntegerAttr(ordinal));
    return success();
  }
  if (isa<TF::EnqueueTPUEmbeddingSparseTensorBatchOp,
          TF::EnqueueTPUEmbeddingRaggedTensorBatchOp,
          TF::EnqueueTPUEmbeddingArbitraryTensorBatchOp>(op))
    op->setAttr("_xla_replica_id", rewriter.getI64IntegerAttr(replica));
  if (StringAttr alias = TF::getDevice(op))
    if (StringAttr device = resolveDevice(replicate, alias, replica))
      op->setAttr(TF::kDeviceAttr, device);
  return success();
}

static LogicalResult expandReplicas(IslandOp island, size_t group,
                                    bool legacyExport,
                                    SmallVectorImpl<IslandOp> &unsplit) {
  auto replicate = cast<ReplicateOp>(island.GetBody().front());
  unsigned count = replicate.getN();
  SmallVector<IslandOp> replicas;
  SmallVector<Value> results(replicate.getNumResults());
  for (unsigned replica = 0; replica < count; ++replica) {
    IRMapping mapping;
    for (BlockArgument argument : replicate.GetBody().getArguments())
      mapping.map(argument, replicate.GetReplicaOperandForBlockArgument(
                                argument, replica));
    IslandOp copy = replicas.emplace_back(
        copyToIsland(island, replicate.GetBody(), mapping));
    if (copy.getBody()
            .walk([&](Operation *op) -> WalkResult {
              return specialize(op, replicate, replica);
            })
            .wasInterrupted())
      return failure();
    for (auto [index, output] : llvm::enumerate(copy.getOutputs()))
      results[index * count + replica] = output;
  }
  replaceWithBranches(island, replicas, results, "r" + std::to_string(group),
                      legacyExport, unsplit);
  return success();
}

namespace {
struct ParallelExecuteToIslandsPass
    : tf_device::impl::ParallelExecuteToIslandsPassBase<
          ParallelExecuteToIslandsPass> {
  using Base::Base;

  void runOnOperation() override {
    SmallVector<IslandOp> unsplit;
    for (auto [group, island] :
         llvm::enumerate(findIslandsOf<ParallelExecuteOp>(getOperation()))) {
      SmallVector<IslandOp> branches;
      SmallVector<Value> results;
      for (Region &region : island.GetBody().front().getRegions()) {
        IRMapping mapping;
        branches.push_back(copyToIsland(island, region.front(), mapping));
        llvm::append_range(results, branches.back().getOutputs());
      }
      replaceWithBranches(island, branches, results,
                          "p" + std::to_string(group), legacyGraphExport,
                          unsplit);
    }
    tf_executor::splitIslands(unsplit);
  }
};

struct ReplicateToIslandPass
    : tf_device::impl::ReplicateToIslandPassBase<ReplicateToIslandPass> {
  using Base::Base;

  void runOnOperation() override {
    SmallVector<IslandOp> unsplit;
    for (auto [group, island] :
         llvm::enumerate(findIslandsOf<ReplicateOp>(getOperation())))
      if (failed(expandReplicas(island, group, legacyGraphExport, unsplit)))
        return signalPassFailure();
    tf_executor::splitIslands(unsplit);
  }
};
} // namespace

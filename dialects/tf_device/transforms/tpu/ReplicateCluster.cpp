//===- ReplicateCluster.cpp - Runs a cluster once per replica -------------===//

#include "dialects/tf_device/transforms/tpu/ReplicateCluster.h"

#include "dialects/tf/ir/TFOps.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::tf_device;

/// The op that spreads `value`, or an identity of it, over cores; or null.
static TF::TPUPartitionedOutputV2Op findPartitionedOutput(Value value) {
  while (value.hasOneUse() && isa<TF::IdentityOp>(*value.user_begin()))
    value = value.user_begin()->getResult(0);
  return value.hasOneUse()
             ? dyn_cast<TF::TPUPartitionedOutputV2Op>(*value.user_begin())
             : nullptr;
}

/// Makes `output` use `value` itself, and erases the identities between them.
static void bypassIdentities(TF::TPUPartitionedOutputV2Op output, Value value) {
  while (output.getInputs() != value) {
    Operation *identity = output.getInputs().getDefiningOp();
    output->setOperand(0, identity->getOperand(0));
    identity->erase();
  }
}

namespace {
class Replicator {
public:
  Replicator(ClusterOp cluster, unsigned numReplicas)
      : cluster(cluster), numReplicas(numReplicas) {}

  LogicalResult findInputs(int64_t numCores);
  LogicalResult findOutputs();
  void build();

private:
  struct Output {
    SmallVector<TF::TPUReplicatedOutputOp, 1> replicated;
    /// One for each replica, if the result is spread over cores.
    SmallVector<TF::TPUPartitionedOutputV2Op, 2> partitioned;
  };

  /// Gives the users of the cluster the results of `replicate` instead, and
  /// returns what its body must return for that.
  SmallVector<Value> routeOutputs(OpBuilder &builder, ReplicateOp replicate);

  ClusterOp cluster;
  unsigned numReplicas;
  /// The packed ones come last.
  SmallVector<TF::TPUReplicatedInputOp> inputs;
  SmallVector<Operation *> partitionedInputs;
  SmallVector<Output> outputs;
};
} // namespace

LogicalResult Replicator::findInputs(int64_t numCores) {
  SetVector<Value> captures;
  getUsedValuesDefinedAbove(cluster.getBody(), captures);
  SetVector<TF::TPUReplicatedInputOp> found;
  for (Value capture : captures) {
    if (auto input = capture.getDefiningOp<TF::TPUReplicatedInputOp>())
      found.insert(input);
    auto partitioned = capture.getDefiningOp<TF::TPUPartitionedInputV2Op>();
    if (!partitioned)
      continue;
    if (!partitioned.getIsPacked() && partitioned.getNumOperands() != numCores)
      return partitioned.emitOpError("needs an operand for each of ")
             << numCores << " cores";
    partitionedInputs.push_back(partitioned);
    for (Value part : partitioned.getInputs())
      if (auto input = part.getDefiningOp<TF::TPUReplicatedInputOp>())
        found.insert(input);
  }
  for (bool isPacked : {false, true})
    llvm::copy_if(found, std::back_inserter(inputs),
                  [&](TF::TPUReplicatedInputOp input) {
                    return input.getIsPacked() == isPacked;
                  });
  for (TF::TPUReplicatedInputOp input : inputs)
    if (unsigned expected = input.getIsPacked() ? 1 : numReplicas;
        input.getNumOperands() != expected)
      return input.emitOpError("has ")
             << input.getNumOperands() << " operands, but its cluster needs "
             << expected;
  return success();
}

LogicalResult Replicator::findOutputs() {
  for (Value result : cluster.getResults()) {
    Output &output = outputs.emplace_back();
    for (Operation *user : result.getUsers()) {
      auto replicated = dyn_cast<TF::TPUReplicatedOutputOp>(user);
      if (!replicated)
        continue;
      if (user->getNumResults() != numReplicas)
        return user->emitOpError("needs a result for each of ")
               << numReplicas << " replicas";
      output.replicated.push_back(replicated);
      for (Value value : user->getResults()) {
        if (TF::TPUPartitionedOutputV2Op partitioned =
                findPartitionedOutput(value)) {
          bypassIdentities(partitioned, value);
          output.partitioned.push_back(partitioned);
        }
      }
    }
    if (output.partitioned.empty())
      continue;
    TF::TPUPartitionedOutputV2Op first = output.partitioned.front();
    auto isAlike = [&](Operation *other) {
      return other->getResultTypes() == first->getResultTypes();
    };
    if (output.partitioned.size() != numReplicas || !result.hasOneUse() ||
        !llvm::all_of(output.partitioned, isAlike))
      return first.emitOpError("partitions the result of one replica, so all ")
             << numReplicas
             << " must be partitioned alike and have no other use";
  }
  return success();
}

SmallVector<Value> Replicator::routeOutputs(OpBuilder &builder,
                                            ReplicateOp replicate) {
  SmallVector<Value> returned;
  for (auto [result, output] : llvm::zip(cluster.getResults(), outputs)) {
    ResultRange copies =
        replicate.getResults().drop_front(returned.size() * numReplicas);
    if (output.partitioned.empty()) {
      for (Operation *op : output.replicated)
        op->replaceAllUsesWith(copies.take_front(numReplicas));
      // Such a user only makes sure that the cluster runs.
      result.replaceAllUsesWith(copies.front());
      returned.push_back(result);
      continue;
    }
    Operation *inner = builder.clone(*output.partitioned.front());
    inner->setOperand(0, result);
    llvm::append_range(returned, inner->getResults());
    for (auto [replica, op] : llvm::enumerate(output.partitioned)) {
      for (OpResult part : op->getResults())
        part.replaceAllUsesWith(
            copies[part.getResultNumber() * numReplicas + replica]);
      op.erase();
    }
    output.replicated.front().erase();
  }
  return returned;
}

void Replicator::build() {
  OpBuilder builder(cluster);
  SmallVector<std::pair<ValueRange, Type>> replicated;
  SmallVector<Value> packed;
  SmallVector<int64_t> mirrored;
  for (auto [index, input] : llvm::enumerate(inputs)) {
    if (input.getIsPacked())
      packed.push_back(input.getOperand(0));
    else
      replicated.emplace_back(input.getInputs(), input.getOperand(0).getType());
    if (input.getIsMirroredVariable())
      mirrored.push_back(static_cast<int64_t>(index));
  }
  SmallVector<Type> types;
  for (auto [type, output] : llvm::zip(cluster.getResultTypes(), outputs))
    if (output.partitioned.empty())
      types.push_back(type);
    else
      llvm::append_range(types, output.partitioned.front().getResultTypes());
  auto replicate =
      ReplicateOp::create(builder, cluster.getLoc(), numReplicas,
                          DictionaryAttr(), replicated, packed, types);
  if (!mirrored.empty())
    replicate->setAttr("_mirrored_variable_indices",
                       builder.getI64ArrayAttr(mirrored));

  Block &body = replicate.GetBody();
  builder.setInsertionPointToEnd(&body);
  cluster->moveBefore(&body, body.end());
  ReturnOp::create(builder, cluster.getLoc(), routeOutputs(builder, replicate));

  builder.setInsertionPoint(cluster);
  for (Operation *input : partitionedInputs) {
    replaceAllUsesInRegionWith(input->getResult(0),
                               builder.clone(*input)->getResult(0),
                               cluster.getBody());
    if (input->use_empty())
      input->erase();
  }
  for (auto [input, argument] : llvm::zip(inputs, body.getArguments()))
    replaceAllUsesInRegionWith(input, argument, replicate.getBody());
}

LogicalResult tf_device::replicateCluster(ClusterOp cluster,
                                          unsigned numReplicas,
                                          int64_t numCores) {
  Replicator replicator(cluster, numReplicas);
  if (failed(replicator.findInputs(numCores)) ||
      failed(replicator.findOutputs()))
    return failure();
  if (numReplicas > 1)
    replicator.build();
  return success();
}

//===- Rewrite.cpp - Clusters become compile and execute ops --------------===//

#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf_device/transforms/tpu/CompileRequest.h"
#include "dialects/tf_device/transforms/tpu/Passes.h"
#include "dialects/tf_device/transforms/tpu/TpuAttributes.h"
#include "mlir/IR/Dominance.h"

namespace mlir::tf_device {
#define GEN_PASS_DEF_TPUREWRITEPASS
#include "dialects/tf_device/transforms/tpu/Passes.h.inc"
} // namespace mlir::tf_device

using namespace mlir;
using namespace mlir::tf_device;

/// Marks the ops that hand weights to the cores, for a later pass to place.
constexpr StringLiteral kWeightDistributionAttr =
    "_ici_weight_distribution_mlir_bridge_marker";

namespace {
/// Rewrites one cluster.
class ClusterRewriter {
public:
  ClusterRewriter(ClusterFuncOp call, CompileRequest request)
      : call(call), request(std::move(request)),
        parent(dyn_cast<ParallelExecuteOp>(call->getParentOp())),
        loc(call.getLoc()),
        builder(parent ? parent.getOperation() : call.getOperation()) {}

  LogicalResult check();
  void compile(StringRef module, StringRef metadata,
               ArrayRef<Operation *> statusOps);
  void execute();

private:
  /// Wraps `op`, the last that was built, in a launch.
  Operation *launch(Operation *op, StringRef device);
  std::string getCoreDevice(int64_t core);
  SmallVector<SmallVector<Value>> distributeInputs();
  void executeOnOneCore();
  void executeOnCores();
  /// The types of the tiles that the program of `core` gives.
  SmallVector<Type> getCoreResultTypes(int64_t core);
  /// Replaces the cluster's results with the tiles that each core gives.
  void collectOutputs(MutableArrayRef<ValueRange> coreResults);
  /// The value that the users of result `index` see, or null if it has none.
  Value getVisibleResult(unsigned index);

  ClusterFuncOp call;
  CompileRequest request;
  /// The op that runs the cluster beside host code, or null.
  ParallelExecuteOp parent;
  Location loc;
  OpBuilder builder;
  SmallVector<Value> programs;
};
} // namespace

static TF::TPUPartitionedOutputV2Op getPartitionedUser(Value value) {
  if (value)
    for (Operation *user : value.getUsers())
      if (auto output = dyn_cast<TF::TPUPartitionedOutputV2Op>(user))
        return output;
  return nullptr;
}

Value ClusterRewriter::getVisibleResult(unsigned index) {
  Value result = call.getResult(index);
  if (!parent)
    return result;
  for (OpOperand &use : result.getUses())
    if (use.getOwner() == call->getBlock()->getTerminator())
      return parent.GetRegionOutputs(
          call->getParentRegion()->getRegionNumber())[use.getOperandNumber()];
  return nullptr;
}

LogicalResult ClusterRewriter::check() {
  if (!parent && call->getParentOfType<ParallelExecuteOp>())
    return call.emitOpError(
        "must be directly in the tf_device.parallel_execute around it");
  if (parent && !llvm::hasSingleElement(call->getBlock()->without_terminator()))
    return call.emitOpError(
        "must be alone in its region of a tf_device.parallel_execute");
  int64_t numCores = request.getNumCores();
  for (auto [operand, sharding] : llvm::zip(call.getArgs(), request.inputs)) {
    auto input = operand.getDefiningOp<TF::TPUPartitionedInputV2Op>();
    if (input && numCores > 1 && sharding.kind == Sharding::Kind::Maximal)
      return call.emitOpError(
          "has a partitioned input that is sharded onto one core");
    if (input && !input.getIsPacked() && input.getNumOperands() != numCores)
      return input.emitOpError("needs an operand for each of ")
             << numCores << " cores";
  }
  for (auto [index, sharding] : llvm::enumerate(request.outputs)) {
    TF::TPUPartitionedOutputV2Op output =
        getPartitionedUser(getVisibleResult(index));
    if (output &&
        (!output.getInputs().hasOneUse() || output.getNumResults() != numCores))
      return output.emitOpError("must be the only user of a cluster's result, "
                                "and have a result for each core");
    if (output && numCores > 1 && sharding.kind == Sharding::Kind::Maximal)
      return call.emitOpError(
          "has a partitioned output that is sharded onto one core");
  }
  return success();
}

Operation *ClusterRewriter::launch(Operation *op, StringRef device) {
  auto wrapper = LaunchOp::create(builder, loc, builder.getStringAttr(device),
                                  op->getResultTypes());
  OpBuilder::InsertionGuard guard(builder);
  builder.createBlock(&wrapper.getBody());
  op->moveBefore(ReturnOp::create(builder, loc, op->getResults()));
  return wrapper;
}

void ClusterRewriter::compile(StringRef module, StringRef metadata,
                              ArrayRef<Operation *> statusOps) {
  SmallVector<Value> shapes;
  for (Value operand : call.getArgs()) {
    auto type = cast<TensorType>(operand.getType());
    if (!type.hasStaticShape())
      shapes.push_back(TF::ShapeOp::create(
          builder, loc,
          RankedTensorType::get(
              {type.hasRank() ? type.getRank() : ShapedType::kDynamic},
              builder.getI64Type()),
          operand));
  }
  Type string = builder.getType<TF::StringType>();
  // The key of a program is three strings.
  SmallVector<Type> programTypes(request.getNumCores(),
                                 RankedTensorType::get({3}, string));
  const std::string &compiler = request.devices.compiler;
  Operation *compiled =
      launch(TF::_TPUCompileMlirOp::create(
                 builder, loc, RankedTensorType::get({}, string), programTypes,
                 shapes, module, metadata),
             compiler);
  programs = ValueRange(compiled->getResults().drop_front());
  if (parent) {
    parent.walk([&](TF::_XlaCompileMlirPlaceholderProgramKeyOp key) {
      key->replaceAllUsesWith(ValueRange(programs.front()));
      key.erase();
    });
  }

  // A client may fetch the status by the name of the op that stood for it.
  Value status = compiled->getResult(0);
  DominanceInfo dominance;
  for (Operation *op : statusOps) {
    auto identity =
        TF::IdentityOp::create(builder, op->getLoc(), status.getType(), status);
    identity->setAttr(TF::kDeviceAttr, TF::getDevice(op)
                                           ? TF::getDevice(op)
                                           : builder.getStringAttr(compiler));
    status = identity;
    op->getResult(0).replaceUsesWithIf(
        compiled->getResult(0), [&](OpOperand &use) {
          return dominance.properlyDominates(compiled, use.getOwner());
        });
    if (op->use_empty())
      op->erase();
  }
  launch(TF::TPUCompileSucceededAssertOp::create(builder, loc, status),
         compiler);
}

/// The device of `core`, or an alias that the enclosing replicate resolves.
std::string ClusterRewriter::getCoreDevice(int64_t core) {
  auto replicate = call->getParentOfType<ReplicateOp>();
  if (!replicate)
    return request.devices.replicas.front()[core].device;
  SmallVector<StringRef> devices, hosts;
  for (const auto &replica : request.devices.replicas) {
    devices.push_back(replica[core].device);
    hosts.push_back(replica[core].host);
  }
  std::string alias = (kReplicatedCore + "_" + Twine(core)).str();
  NamedAttrList aliases(replicate.getDevicesAttr());
  aliases.set(alias, builder.getStrArrayAttr(devices));
  aliases.set("TPU_REPLICATED_HOST_" + std::to_string(core),
              builder.getStrArrayAttr(hosts));
  replicate.setDevicesAttr(aliases.getDictionary(builder.getContext()));
  return alias;
}

/// The operands of each core's program.
SmallVector<SmallVector<Value>> ClusterRewriter::distributeInputs() {
  SmallVector<SmallVector<Value>> operands(request.getNumCores());
  for (auto [operand, sharding] : llvm::zip(call.getArgs(), request.inputs)) {
    if (auto input = operand.getDefiningOp<TF::TPUPartitionedInputV2Op>()) {
      for (auto [core, list] : llvm::enumerate(operands))
        list.push_back(input.getOperand(input.getIsPacked() ? 0 : core));
      continue;
    }
    if (operands.size() == 1) {
      operands.front().push_back(operand);
      continue;
    }
    SmallVector<NamedAttribute, 1> marks;
    if (Operation *producer = operand.getDefiningOp())
      if (Attribute mark = producer->getAttr(kWeightDistributionAttr))
        marks.push_back(builder.getNamedAttr(kWeightDistributionAttr, mark));
    SmallVector<Value> tiles =
        splitIntoTiles(builder, loc, operand, sharding, marks);
    for (int64_t core = 0; core < request.getNumCores(); ++core)
      if (std::optional<int64_t> tile = sharding.getTileOf(core))
        operands[core].push_back(tiles[*tile]);
  }
  return operands;
}

void ClusterRewriter::execute() {
  if (request.getNumCores() == 1)
    executeOnOneCore();
  else
    executeOnCores();
}

void ClusterRewriter::executeOnOneCore() {
  builder.setInsertionPoint(call);
  for (unsigned index = 0; index < call.getNumResults(); ++index) {
    if (TF::TPUPartitionedOutputV2Op output =
            getPartitionedUser(getVisibleResult(index))) {
      output->replaceAllUsesWith(output->getOperands());
      output.erase();
    }
  }
  auto run =
      TF::TPUExecuteOp::create(builder, loc, call.getResultTypes(),
                               distributeInputs().front(), programs.front());
  call.replaceAllUsesWith(launch(run, getCoreDevice(0)));
  call.erase();
}

SmallVector<Type> ClusterRewriter::getCoreResultTypes(int64_t core) {
  SmallVector<Type> types;
  for (auto [type, sharding] :
       llvm::zip(call.getResultTypes(), request.outputs))
    if (sharding.getTileOf(core))
      types.push_back(getTileType(type, sharding));
  return types;
}

void ClusterRewriter::collectOutputs(MutableArrayRef<ValueRange> coreResults) {
  for (auto [index, sharding] : llvm::enumerate(request.outputs)) {
    // Of the cores that have one tile, the first gives it.
    SmallVector<Value> parts, tiles(sharding.getNumTiles());
    for (auto [core, remaining] : llvm::enumerate(coreResults)) {
      std::optional<int64_t> tile = sharding.getTileOf(core);
      if (!tile)
        continue;
      parts.push_back(remaining.front());
      remaining = remaining.drop_front();
      if (!tiles[*tile])
        tiles[*tile] = parts.back();
    }
    Value result = getVisibleResult(index);
    if (TF::TPUPartitionedOutputV2Op output = getPartitionedUser(result)) {
      output->replaceAllUsesWith(parts);
      output.erase();
    } else if (result) {
      call.getResult(index).replaceAllUsesWith(
          joinTiles(builder, loc, tiles, sharding, result.getType()));
    }
  }
}

void ClusterRewriter::executeOnCores() {
  SmallVector<SmallVector<Value>> operands = distributeInputs();

  // The cores' regions take the place of the cluster's among those of `parent`.
  // Each region is one of those that stay, or null for a core.
  SmallVector<Region *> sources(1);
  if (parent)
    sources = llvm::to_vector(llvm::make_pointer_range(parent->getRegions()));
  unsigned firstCore = parent ? call->getParentRegion()->getRegionNumber() : 0;
  sources.insert(sources.erase(sources.begin() + firstCore),
                 request.getNumCores(), nullptr);
  SmallVector<SmallVector<Type>> types;
  SmallVector<Type> allTypes;
  for (auto [index, source] : llvm::enumerate(sources)) {
    types.push_back(
        source ? llvm::to_vector(source->front().back().getOperandTypes())
               : getCoreResultTypes(index - firstCore));
    allTypes.append(types.back());
  }
  auto parallel =
      ParallelExecuteOp::create(builder, loc, sources.size(), allTypes);
  if (parent)
    parallel->setDiscardableAttrs(parent->getDiscardableAttrDictionary());

  SmallVector<ValueRange> coreResults;
  ValueRange remaining = parallel.getResults();
  for (auto [index, source] : llvm::enumerate(sources)) {
    ValueRange results = remaining.take_front(types[index].size());
    remaining = remaining.drop_front(results.size());
    if (source) {
      parent.GetRegionOutputs(source->getRegionNumber())
          .replaceAllUsesWith(results);
      continue;
    }
    coreResults.push_back(results);
    unsigned core = index - firstCore;
    builder.setInsertionPointToEnd(&parallel.GetRegionBlockWithIndex(index));
    auto run = TF::TPUExecuteOp::create(builder, loc, types[index],
                                        operands[core], programs[core]);
    ReturnOp::create(builder, loc,
                     launch(run, getCoreDevice(core))->getResults());
  }

  builder.setInsertionPointAfter(parallel);
  collectOutputs(coreResults);
  if (!parent)
    return call.erase();
  parent.GetRegionOutputs(firstCore).replaceAllUsesWith(
      call->getBlock()->getTerminator()->getOperands());
  for (auto [region, source] : llvm::zip(parallel->getRegions(), sources))
    if (source)
      region.takeBody(*source);
  parent.erase();
}

static LogicalResult rewriteCluster(ClusterFuncOp call,
                                    const SymbolTable &symbols,
                                    ArrayRef<Operation *> statusOps,
                                    bool metadataAsText) {
  if (!symbols.getOp()->hasAttr(TF::kVersionsAttr))
    return emitError(
        symbols.getOp()->getLoc(),
        "the module needs 'tf.versions' for its clusters to be compiled");
  FailureOr<CompileRequest> request = CompileRequest::read(call);
  if (failed(request))
    return failure();
  auto callee = symbols.lookup<func::FuncOp>(call.getFunc());
  if (!callee || callee.getNumArguments() != call.getNumOperands())
    return call.emitOpError(
        "must call a function with an argument for each operand");
  FailureOr<std::string> metadata =
      writeMetadata(call, callee, *request, metadataAsText);
  ClusterRewriter rewriter(call, std::move(*request));
  if (failed(metadata) || failed(rewriter.check()))
    return failure();
  rewriter.compile(writeModule(callee, symbols), *metadata, statusOps);
  rewriter.execute();
  return success();
}

namespace {
struct TPURewritePass : tf_device::impl::TPURewritePassBase<TPURewritePass> {
  using Base::Base;

  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    SmallVector<ClusterFuncOp> calls;
    DenseMap<std::pair<Operation *, Attribute>, SmallVector<Operation *>>
        statusOps;
    getOperation().walk([&](Operation *op) {
      if (auto call = dyn_cast<ClusterFuncOp>(op))
        calls.push_back(call);
      else if (isa<TF::TPUCompilationResultOp>(op))
        statusOps[{op->getParentOfType<func::FuncOp>(),
                   op->getAttr("_tpu_compilation_status")}]
            .push_back(op);
    });
    for (ClusterFuncOp call : calls) {
      FailureOr<StringAttr> name = getTpuClusterName(call);
      if (failed(name))
        return signalPassFailure();
      if (!*name)
        continue;
      // The first cluster of a name takes its status ops.
      SmallVector<Operation *> status = std::exchange(
          statusOps[{call->getParentOfType<func::FuncOp>(), *name}], {});
      if (failed(rewriteCluster(call, symbols, status, metadataAsText)))
        return signalPassFailure();
    }

    WalkResult result = getOperation().walk([](Operation *op) -> WalkResult {
      if (!isa<TF::TPUPartitionedInputV2Op, TF::TPUPartitionedOutputV2Op>(op))
        return success();
      if (!op->use_empty())
        return op->emitOpError("must stand directly next to a TPU cluster");
      op->erase();
      return success();
    });
    if (result.wasInterrupted())
      signalPassFailure();
  }
};
} // namespace

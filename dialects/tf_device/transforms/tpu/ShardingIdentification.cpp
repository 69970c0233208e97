//===- ShardingIdentification.cpp - Finds a cluster's shardings -----------===//

#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf/ir/Builders.h"
#include "dialects/tf_device/sharding/Sharding.h"
#include "dialects/tf_device/transforms/tpu/Passes.h"
#include "dialects/tf_device/transforms/tpu/TpuAttributes.h"

namespace mlir::tf_device {
#define GEN_PASS_DEF_TPUSHARDINGIDENTIFICATIONPASS
#include "dialects/tf_device/transforms/tpu/Passes.h.inc"
} // namespace mlir::tf_device

using namespace mlir;
using namespace mlir::tf_device;

static StringAttr getOwnSharding(Operation *op) {
  auto newer = op->getAttrOfType<StringAttr>(kXlaShardingV2Attr);
  return newer ? newer : op->getAttrOfType<StringAttr>(kXlaShardingAttr);
}

/// The sharding that puts a tensor on the core that `op` is placed on, or null.
static StringAttr getCoreSharding(Operation *op) {
  StringAttr device = TF::getDevice(op);
  int64_t core = 0;
  if (!device || !device.getValue().contains(kReplicatedCore) ||
      device.getValue().rsplit(':').second.getAsInteger(10, core))
    return nullptr;
  return StringAttr::get(op->getContext(), Sharding::onCore(core).serialize());
}

static bool keepsSharding(Operation *op) {
  return isa<TF::CastOp, TF::IdentityOp, TF::ReadVariableOp>(op) ||
         op->hasTrait<OpTrait::TF::CwiseUnary>() ||
         op->hasTrait<OpTrait::TF::CwiseBinary>();
}

/// The sharding of the partitioned input or variable that `value` is, or null.
static StringAttr getShardingOfInput(Value value) {
  value = TF::lookThroughIdentity(value);
  if (auto read = value.getDefiningOp<TF::ReadVariableOp>())
    value = read.getResource();
  if (auto argument = dyn_cast<BlockArgument>(value))
    if (auto replicate =
            dyn_cast<ReplicateOp>(argument.getOwner()->getParentOp()))
      value = replicate.GetReplicaOperandForBlockArgument(argument, 0);
  auto input = value.getDefiningOp<TF::TPUPartitionedInputV2Op>();
  return input ? getOwnSharding(input) : nullptr;
}

/// The sharding of the partitioned output or variable that takes `value`, or
/// null.
static StringAttr getShardingOfOutput(Value value) {
  if (!value.hasOneUse())
    return nullptr;
  Operation *user = *value.user_begin();
  if (auto assignment = dyn_cast<TF::AssignVariableOp>(user))
    return getShardingOfInput(assignment.getResource());
  return isa<TF::TPUPartitionedOutputV2Op>(user) ? getOwnSharding(user)
                                                 : nullptr;
}

/// `type`, or what it holds if it is a variable, if that is ranked.
static RankedTensorType getShardedType(Type type) {
  return dyn_cast_or_null<RankedTensorType>(
      tf_type::isResource(type) ? tf_type::getSingleSubtype(type) : type);
}

/// The parts of a partitioned tensor are fixed, so its sharding has no
/// fallback.
static LogicalResult checkRank(Operation *op, Value whole) {
  StringAttr bytes = getOwnSharding(op);
  std::optional<Sharding> sharding =
      bytes ? Sharding::parse(bytes) : std::nullopt;
  RankedTensorType type = getShardedType(whole.getType());
  if (!sharding || !type || sharding->kind != Sharding::Kind::Tiled ||
      type.getRank() == std::ssize(sharding->tiles))
    return success();
  return op->emitOpError("has a sharding of rank ")
         << sharding->tiles.size() << " for " << type;
}

namespace {
class ShardingFinder {
public:
  ShardingFinder(ClusterFuncOp call, func::FuncOp function,
                 TF::CalleeSummaries &callees)
      : call(call), function(function), callees(callees) {}

  LogicalResult run();

private:
  StringAttr read(TF::XlaShardingOp op);
  StringAttr searchUses(Value start);
  StringAttr searchDefinitions(Value start);
  /// A sharding, or null, for each argument and then for each result.
  SmallVector<StringAttr> find(bool lookInside);

  ClusterFuncOp call;
  func::FuncOp function;
  TF::CalleeSummaries &callees;
  bool hasError = false;
};
} // namespace

StringAttr ShardingFinder::read(TF::XlaShardingOp op) {
  StringAttr older = op.get_XlaShardingAttr(),
             newer = op.get_XlaShardingV2Attr();
  if (!hasError && older && newer &&
      Sharding::parse(older) != Sharding::parse(newer)) {
    call.emitOpError("has a value with two different shardings, ")
            .append(older, " and ", newer)
            .attachNote(op.getLoc())
        << "they are given here";
    hasError = true;
  }
  return getOwnSharding(op);
}

StringAttr ShardingFinder::searchUses(Value start) {
  SetVector<Value> reached;
  reached.insert(start);
  for (size_t next = 0; next < reached.size(); ++next) {
    for (OpOperand &use : reached[next].getUses()) {
      Operation *op = use.getOwner();
      unsigned index = use.getOperandNumber();
      if (auto annotation = dyn_cast<TF::XlaShardingOp>(op))
        return read(annotation);
      if (StringAttr sharding = getCoreSharding(op))
        return sharding;
      if (keepsSharding(op)) {
        reached.insert(op->getResult(0));
      } else if (isa<TF::WhileRegionOp>(op)) {
        for (Region &region : op->getRegions())
          reached.insert(region.getArgument(index));
      } else if (isa<CallOpInterface>(op)) {
        for (SymbolRefAttr name : TF::getBranchSymbols(op))
          if (func::FuncOp callee = callees.lookup(op, name);
              callee && index < callee.getNumArguments())
            reached.insert(callee.getArgument(index));
      }
    }
  }
  return nullptr;
}

StringAttr ShardingFinder::searchDefinitions(Value start) {
  SetVector<Value> reached;
  reached.insert(start);
  for (size_t next = 0; next < reached.size(); ++next) {
    auto result = dyn_cast<OpResult>(reached[next]);
    if (!result)
      continue;
    Operation *op = result.getOwner();
    auto enter = [&](Region &region) {
      if (Operation &last = region.front().back();
          result.getResultNumber() < last.getNumOperands())
        reached.insert(last.getOperand(result.getResultNumber()));
    };
    if (auto annotation = dyn_cast<TF::XlaShardingOp>(op))
      return read(annotation);
    if (StringAttr sharding = getOwnSharding(op))
      return sharding;
    if (StringAttr sharding = getCoreSharding(op))
      return sharding;
    if (keepsSharding(op)) {
      reached.insert_range(op->getOperands());
    } else if (auto loop = dyn_cast<TF::WhileRegionOp>(op)) {
      enter(loop.getBody());
    } else if (isa<CallOpInterface>(op)) {
      for (SymbolRefAttr name : TF::getBranchSymbols(op))
        if (func::FuncOp callee = callees.lookup(op, name))
          enter(callee.getBody());
    }
  }
  return nullptr;
}

SmallVector<StringAttr> ShardingFinder::find(bool lookInside) {
  SmallVector<StringAttr> shardings;
  for (auto [operand, argument] :
       llvm::zip(call.getArgs(), function.getArguments())) {
    StringAttr given = getShardingOfInput(operand);
    shardings.push_back(given || !lookInside ? given : searchUses(argument));
  }
  for (auto [result, returned] :
       llvm::zip(call.getResults(), function.front().back().getOperands())) {
    StringAttr given = getShardingOfOutput(result);
    shardings.push_back(given || !lookInside ? given
                                             : searchDefinitions(returned));
  }
  // A result that reuses an argument's buffer is laid out like it.
  for (unsigned index = 0; index < function.getNumArguments(); ++index) {
    auto alias =
        function.getArgAttrOfType<IntegerAttr>(index, TF::kAliasingOutputAttr);
    if (!alias || alias.getValue().uge(function.getNumResults()))
      continue;
    StringAttr &output =
        shardings[function.getNumArguments() + alias.getValue().getZExtValue()];
    if (shardings[index])
      output = shardings[index];
    else
      shardings[index] = output;
  }
  return shardings;
}

/// Whether the compiler can take `bytes`, which may be null, for a `type`.
static bool isUsable(StringAttr bytes, Type type, bool useSpmd) {
  std::optional<Sharding> sharding =
      bytes ? Sharding::parse(bytes) : std::nullopt;
  if (!sharding)
    return true;
  if (useSpmd && sharding->kind == Sharding::Kind::Maximal)
    return false;
  RankedTensorType ranked = getShardedType(type);
  return !ranked || ranked.getRank() >= std::ssize(sharding->tiles);
}

/// The attributes `old` of all arguments or results, each with its sharding.
static SmallVector<DictionaryAttr> addShardings(ArrayAttr old,
                                                ArrayRef<Attribute> shardings) {
  SmallVector<DictionaryAttr> dictionaries;
  for (auto [index, sharding] : llvm::enumerate(shardings)) {
    NamedAttrList attrs(old ? cast<DictionaryAttr>(old[index])
                            : DictionaryAttr());
    attrs.set("mhlo.sharding", sharding);
    dictionaries.push_back(attrs.getDictionary(sharding.getContext()));
  }
  return dictionaries;
}

LogicalResult ShardingFinder::run() {
  if (!getRequiredAttr<IntegerAttr>(call, kNumCoresAttr, "an integer"))
    return failure();
  bool useSpmd = TF::getBoolAttr(call, kUseSpmdAttr);
  SmallVector<StringAttr> shardings = find(/*lookInside=*/true);
  if (hasError)
    return failure();

  SmallVector<Type> types(function.getArgumentTypes());
  llvm::append_range(types, function.getResultTypes());
  if (!llvm::all_of_zip(shardings, types, [&](StringAttr bytes, Type type) {
        return isUsable(bytes, type, useSpmd);
      })) {
    useSpmd = false;
    shardings = find(/*lookInside=*/false);
  }

  Builder builder(call);
  StringAttr fallback = builder.getStringAttr(
      (useSpmd ? Sharding() : Sharding::onCore(0)).serialize());
  SmallVector<Attribute> all =
      llvm::map_to_vector(shardings, [&](StringAttr found) -> Attribute {
        return found ? found : fallback;
      });
  ArrayRef<Attribute> inputs =
      ArrayRef(all).take_front(function.getNumArguments());
  ArrayRef<Attribute> outputs = ArrayRef(all).drop_front(inputs.size());
  function.setAllArgAttrs(addShardings(function.getArgAttrsAttr(), inputs));
  function.setAllResultAttrs(addShardings(function.getResAttrsAttr(), outputs));
  call->setAttr(kInputShardingsAttr, builder.getArrayAttr(inputs));
  call->setAttr(kOutputShardingsAttr, builder.getArrayAttr(outputs));
  call->setAttr(kUseSpmdAttr, builder.getBoolAttr(useSpmd));
  return success();
}

namespace {
struct TPUShardingIdentificationPass
    : tf_device::impl::TPUShardingIdentificationPassBase<
          TPUShardingIdentificationPass> {
  using Base::Base;

  void runOnOperation() override {
    TF::CalleeSummaries callees;
    WalkResult result = getOperation().walk([&](Operation *op) -> WalkResult {
      if (isa<TF::TPUPartitionedInputV2Op>(op))
        return checkRank(op, op->getResult(0));
      if (isa<TF::TPUPartitionedOutputV2Op>(op))
        return checkRank(op, op->getOperand(0));
      auto call = dyn_cast<ClusterFuncOp>(op);
      if (!call)
        return success();
      func::FuncOp function = callees.lookup(call, call.getFuncAttr());
      if (!function || function.getNumArguments() != call.getNumOperands() ||
          function.getNumResults() != call.getNumResults())
        return call.emitOpError("must call a function of one block, with "
                                "as many arguments and results as it has");
      return ShardingFinder(call, function, callees).run();
    });
    if (result.wasInterrupted())
      signalPassFailure();
  }
};
} // namespace

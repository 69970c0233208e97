//===- Communication.cpp - Rules of ops between processes -----------------===//

#include "dialects/stablehlo/ir/rules/Rules.h"

using namespace mlir;
using namespace mlir::stablehlo;

/// Checks that `groups` lists the processes from 0 once each. With `isRagged`,
/// -1 fills the shorter groups.
static LogicalResult verifyGroups(ShapeContext &s, DenseIntElementsAttr groups,
                                  bool isRagged = false) {
  if (failed(verifyRank(s.getLoc(), Shape::of(groups.getType()), 2,
                        "replica_groups")))
    return failure();
  Dims processes = llvm::to_vector<6>(groups.getValues<int64_t>());
  if (isRagged)
    llvm::erase(processes, -1);
  return verifyDims(s, "replica_groups", processes.size(), processes);
}

template <typename OpTy>
static LogicalResult verifyCollective(OpTy op, ShapeContext &s,
                                      bool isRagged = false) {
  ChannelHandleAttr channel = op.getChannelHandleAttr();
  if (op.getUseGlobalDeviceIds() &&
      (!channel || channel.getHandle() <= 0 || op.getReplicaGroups().empty()))
    return s.emitError("global device ids need groups and a positive channel");
  if (failed(
          verifyCount(s, "results", op->getNumResults(), op->getNumOperands())))
    return failure();
  return verifyGroups(s, op.getReplicaGroups(), isRagged);
}

/// Checks that `whole` is some copies of `part` along `dim`.
static LogicalResult verifyMultiple(ShapeContext &s, Shape whole, Shape part,
                                    int64_t dim) {
  if (failed(verifyDims(s, "dimension",
                        std::min(whole.getRank(), part.getRank()), dim)))
    return failure();
  if (whole[dim] == 0 || part[dim] == 0 ||
      (isKnown(whole[dim]) && isKnown(part[dim]) && whole[dim] % part[dim]))
    return s.emitError(whole, " does not split into parts of ", part);
  whole[dim] = kDynamic;
  return mergeShapes(s.getLoc(), whole, part);
}

static LogicalResult inferAllGather(AllGatherOp op, ShapeContext &s) {
  if (failed(verifyCollective(op, s)))
    return failure();
  for (auto [input, result] : llvm::zip(op.getInputs(), op->getResults()))
    if (failed(verifySameElements(s, input, result)) ||
        failed(verifyMultiple(s, Shape::of(result), s.getShape(input),
                              op.getAllGatherDim())))
      return failure();
  return success();
}

static FailureOr<Type> getSumType(ShapeContext &s, Region &body, Value input) {
  Type scalar = getScalarType(input);
  FailureOr<SmallVector<Type>> types = verifyReducer(s, body, scalar, scalar);
  if (failed(types))
    return failure();
  return types->front();
}

static LogicalResult inferAllReduce(AllReduceOp op, ShapeContext &s) {
  if (failed(verifyCollective(op, s, /*isRagged=*/true)))
    return failure();
  for (auto [index, input] : llvm::enumerate(op.getInputs())) {
    FailureOr<Type> type = getSumType(s, op.getComputation(), input);
    if (failed(type))
      return failure();
    s.setResultType(index, s.getShape(input).toType(*type));
  }
  return success();
}

static LogicalResult inferReduceScatter(ReduceScatterOp op, ShapeContext &s) {
  FailureOr<Type> type = getSumType(s, op.getComputation(), op.getOperand());
  if (failed(type) || failed(verifyCollective(op, s)) ||
      failed(verifyMultiple(s, s.getShape(op.getOperand()), Shape::of(op),
                            op.getScatterDimension())))
    return failure();
  return setResult(s, Shape::of(op), *type);
}

static LogicalResult inferAllToAll(AllToAllOp op, ShapeContext &s) {
  int64_t count = op.getSplitCount();
  int64_t split = op.getSplitDimension(), concat = op.getConcatDimension();
  DenseIntElementsAttr groups = op.getReplicaGroups();
  if (failed(verifyGroups(s, groups)) ||
      failed(verifyCount(s, "processes in a group",
                         groups.empty() ? 0 : groups.getType().getDimSize(1),
                         count)))
    return failure();
  SmallVector<Type> types;
  for (Value input : op.getInputs()) {
    Shape shape = s.getShape(input);
    if (failed(verifyDims(s, "split_dimension", shape.getRank(), split)) ||
        failed(verifyDims(s, "concat_dimension", shape.getRank(), concat)))
      return failure();
    if (isKnown(shape[split])) {
      if (shape[split] % count)
        return s.emitError(shape, " does not split into ", count, " parts");
      shape[split] /= count;
    }
    shape[concat] = sluice::multiplyDims(shape[concat], count);
    types.push_back(shape.toType(getElementTypeOrSelf(input)));
  }
  return setResults(op, s, types);
}

static LogicalResult verifyProcesses(ShapeContext &s, Dims processes) {
  llvm::sort(processes);
  if (llvm::adjacent_find(processes) != processes.end() ||
      (!processes.empty() && processes.front() < 0))
    return s.emitError("process ids must be distinct and not negative");
  return success();
}

static LogicalResult inferBroadcast(CollectiveBroadcastOp op, ShapeContext &s) {
  TypeRange types = op.getOperandTypes();
  if (types.size() <= op.getHasDynamicRoot())
    return s.emitError("expected at least one tensor to send");
  if (op.getHasDynamicRoot()) {
    Type roots = RankedTensorType::get({int64_t(types.size()) - 1},
                                       IntegerType::get(op.getContext(), 32));
    if (failed(verifySameTypes(s, types.back(), roots,
                               "the last operand and the roots")))
      return failure();
    types = types.drop_back();
  }
  DenseIntElementsAttr groups = op.getReplicaGroups();
  if (failed(verifyRank(s.getLoc(), Shape::of(groups.getType()), 2,
                        "replica_groups")) ||
      failed(
          verifyProcesses(s, llvm::to_vector<6>(groups.getValues<int64_t>()))))
    return failure();
  return setResults(op, s, types);
}

static LogicalResult inferPermute(CollectivePermuteOp op, ShapeContext &s) {
  DenseIntElementsAttr pairs = op.getSourceTargetPairs();
  if (!areCompatible(Shape::of(pairs.getType()), Shape{kDynamic, 2}))
    return s.emitError("source_target_pairs must be a list of pairs");
  Dims ends[2];
  for (auto [index, process] : llvm::enumerate(pairs.getValues<int64_t>()))
    ends[index % 2].push_back(process);
  if (failed(verifyProcesses(s, ends[0])) ||
      failed(verifyProcesses(s, ends[1])))
    return failure();
  return setShape(op, s, s.getShape(op.getOperand()));
}

static LogicalResult verifyReceived(ShapeContext &s, TypeRange types) {
  if (types.empty() || !isa<TokenType>(types.back()) ||
      !llvm::all_of(types.drop_back(), llvm::IsaPred<TensorType>))
    return s.emitError("the results must be tensors and then a token");
  return success();
}

static LogicalResult inferInfeed(InfeedOp op, ShapeContext &s) {
  if (failed(verifyReceived(s, op.getResultTypes())))
    return failure();
  ArrayAttr layouts = op.getLayoutAttr();
  if (!layouts)
    return success();
  for (Attribute attribute : layouts)
    if (auto layout = dyn_cast<ArrayAttr>(attribute);
        !layout || !llvm::all_of(layout, llvm::IsaPred<IntegerAttr>))
      return s.emitError("a layout must be an array of integers");
  return verifyCount(s, "layouts", layouts.size(), op.getNumResults() - 1);
}

namespace {
enum ChannelType { DeviceToDevice = 1, DeviceToHost, HostToDevice };
} // namespace

template <typename OpTy>
static LogicalResult verifyChannel(OpTy op, ShapeContext &s,
                                   ChannelType withHost) {
  int64_t expected = op.getIsHostTransfer() ? withHost : DeviceToDevice;
  if (op.getChannelHandle().getType() != expected)
    return s.emitError("expected a channel of type ", expected);
  return success();
}

void stablehlo::attachCommunicationRules(MLIRContext *context) {
  attachShapeRule(context, inferAllGather);
  attachShapeRule(context, inferAllReduce);
  attachShapeRule(context, inferAllToAll);
  attachShapeRule(context, inferBroadcast);
  attachShapeRule(context, inferInfeed);
  attachShapeRule(context, inferPermute);
  attachShapeRule(context, inferReduceScatter);
  attachShapeRule(context, [](SendOp op, ShapeContext &s) {
    return verifyChannel(op, s, DeviceToHost);
  });
  attachShapeRule(context, [](RecvOp op, ShapeContext &s) {
    return failure(failed(verifyChannel(op, s, HostToDevice)) ||
                   failed(verifyReceived(s, op.getResultTypes())));
  });
  attachShapeRule(context, [](AsyncStartOp op, ShapeContext &s) {
    FailureOr<TypeRange> types = getReturnedTypes(s, op.getBody());
    if (failed(types))
      return failure();
    return setResults(
        op, s, FutureType::get(op.getContext(), llvm::to_vector(*types)));
  });
  attachShapeRule(context, [](AsyncDoneOp op, ShapeContext &s) {
    return setResults(op, s, op.getOperand().getType().getTypes());
  });
}

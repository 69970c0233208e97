//===- Communication.cpp - Rules of ops between processes -----------------===//

#include "dialects/stablehlo/ir/rules/Rules.h"

using namespace mlir;
using namespace mlir::stablehlo;

/// Checks that `groups` lists the processes from 0 once each. With `isRagged`,
/// -1 fills the shorter groups.
static LogicalResult verifyGroups(ShapeContext &shapes,
                                  DenseIntElementsAttr groups,
                                  bool isRagged = false) {
  if (failed(verifyRank(shapes.getLoc(), Shape::of(groups.getType()), 2,
                        "replica_groups")))
    return failure();
  Dims processes = llvm::to_vector<6>(groups.getValues<int64_t>());
  if (isRagged)
    llvm::erase(processes, -1);
  return verifyDims(shapes, "replica_groups", processes.size(), processes);
}

template <typename OpTy>
static LogicalResult verifyCollective(OpTy op, ShapeContext &shapes,
                                      bool isRagged = false) {
  ChannelHandleAttr channel = op.getChannelHandleAttr();
  if (op.getUseGlobalDeviceIds() &&
      (!channel || channel.getHandle() <= 0 || op.getReplicaGroups().empty()))
    return shapes.emitError(
        "global device ids need groups and a positive channel");
  if (failed(verifyCount(shapes, "results", op->getNumResults(),
                         op->getNumOperands())))
    return failure();
  return verifyGroups(shapes, op.getReplicaGroups(), isRagged);
}

/// Checks that `whole` is some copies of `part` along `dim`.
static LogicalResult verifyMultiple(ShapeContext &shapes, Shape whole,
                                    Shape part, int64_t dim) {
  if (failed(verifyDims(shapes, "dimension",
                        std::min(whole.getRank(), part.getRank()), dim)))
    return failure();
  if (whole[dim] == 0 || part[dim] == 0 ||
      (isKnown(whole[dim]) && isKnown(part[dim]) && whole[dim] % part[dim]))
    return shapes.emitError(whole, " does not split into parts of ", part);
  whole[dim] = kDynamic;
  return mergeShapes(shapes.getLoc(), whole, part);
}

static LogicalResult inferAllGather(AllGatherOp op, ShapeContext &shapes) {
  if (failed(verifyCollective(op, shapes)))
    return failure();
  for (auto [input, result] : llvm::zip(op.getInputs(), op->getResults()))
    if (failed(verifySameElements(shapes, input, result)) ||
        failed(verifyMultiple(shapes, Shape::of(result), shapes.getShape(input),
                              op.getAllGatherDim())))
      return failure();
  return success();
}

static FailureOr<Type> getSumType(ShapeContext &shapes, Region &body,
                                  Value input) {
  Type scalar = getScalarType(input);
  FailureOr<SmallVector<Type>> types =
      verifyReducer(shapes, body, scalar, scalar);
  if (failed(types))
    return failure();
  return types->front();
}

static LogicalResult inferAllReduce(AllReduceOp op, ShapeContext &shapes) {
  if (failed(verifyCollective(op, shapes, /*isRagged=*/true)))
    return failure();
  for (auto [index, input] : llvm::enumerate(op.getInputs())) {
    FailureOr<Type> type = getSumType(shapes, op.getComputation(), input);
    if (failed(type))
      return failure();
    shapes.setResultType(index, shapes.getShape(input).toType(*type));
  }
  return success();
}

static LogicalResult inferReduceScatter(ReduceScatterOp op,
                                        ShapeContext &shapes) {
  FailureOr<Type> type =
      getSumType(shapes, op.getComputation(), op.getOperand());
  if (failed(type) || failed(verifyCollective(op, shapes)) ||
      failed(verifyMultiple(shapes, shapes.getShape(op.getOperand()),
                            Shape::of(op), op.getScatterDimension())))
    return failure();
  return setResult(shapes, Shape::of(op), *type);
}

static LogicalResult inferAllToAll(AllToAllOp op, ShapeContext &shapes) {
  int64_t count = op.getSplitCount();
  int64_t split = op.getSplitDimension(), concat = op.getConcatDimension();
  DenseIntElementsAttr groups = op.getReplicaGroups();
  if (failed(verifyGroups(shapes, groups)) ||
      failed(verifyCount(shapes, "processes in a group",
                         groups.empty() ? 0 : groups.getType().getDimSize(1),
                         count)))
    return failure();
  SmallVector<Type> types;
  for (Value input : op.getInputs()) {
    Shape shape = shapes.getShape(input);
    if (failed(verifyDims(shapes, "split_dimension", shape.getRank(), split)) ||
        failed(verifyDims(shapes, "concat_dimension", shape.getRank(), concat)))
      return failure();
    if (isKnown(shape[split])) {
      if (shape[split] % count)
        return shapes.emitError(shape, " does not split into ", count,
                                " parts");
      shape[split] /= count;
    }
    shape[concat] = sluice::multiplyDims(shape[concat], count);
    types.push_back(shape.toType(getElementTypeOrSelf(input)));
  }
  return setResults(op, shapes, types);
}

static LogicalResult verifyProcesses(ShapeContext &shapes, Dims processes) {
  llvm::sort(processes);
  if (llvm::adjacent_find(processes) != processes.end() ||
      (!processes.empty() && processes.front() < 0))
    return shapes.emitError("process ids must be distinct and not negative");
  return success();
}

static LogicalResult inferBroadcast(CollectiveBroadcastOp op,
                                    ShapeContext &shapes) {
  TypeRange types = op.getOperandTypes();
  if (types.size() <= op.getHasDynamicRoot())
    return shapes.emitError("expected at least one tensor to send");
  if (op.getHasDynamicRoot()) {
    Type roots = RankedTensorType::get({int64_t(types.size()) - 1},
                                       IntegerType::get(op.getContext(), 32));
    if (failed(verifySameTypes(shapes, types.back(), roots,
                               "the last operand and the roots")))
      return failure();
    types = types.drop_back();
  }
  DenseIntElementsAttr groups = op.getReplicaGroups();
  if (failed(verifyRank(shapes.getLoc(), Shape::of(groups.getType()), 2,
                        "replica_groups")) ||
      failed(verifyProcesses(shapes,
                             llvm::to_vector<6>(groups.getValues<int64_t>()))))
    return failure();
  return setResults(op, shapes, types);
}

static LogicalResult inferPermute(CollectivePermuteOp op,
                                  ShapeContext &shapes) {
  DenseIntElementsAttr pairs = op.getSourceTargetPairs();
  if (!areCompatible(Shape::of(pairs.getType()), Shape{kDynamic, 2}))
    return shapes.emitError("source_target_pairs must be a list of pairs");
  Dims ends[2];
  for (auto [index, process] : llvm::enumerate(pairs.getValues<int64_t>()))
    ends[index % 2].push_back(process);
  if (failed(verifyProcesses(shapes, ends[0])) ||
      failed(verifyProcesses(shapes, ends[1])))
    return failure();
  return setShape(op, shapes, shapes.getShape(op.getOperand()));
}

static LogicalResult verifyReceived(ShapeContext &shapes, TypeRange types) {
  if (types.empty() || !isa<TokenType>(types.back()) ||
      !llvm::all_of(types.drop_back(), llvm::IsaPred<TensorType>))
    return shapes.emitError("the results must be tensors and then a token");
  return success();
}

static LogicalResult inferInfeed(InfeedOp op, ShapeContext &shapes) {
  if (failed(verifyReceived(shapes, op.getResultTypes())))
    return failure();
  ArrayAttr layouts = op.getLayoutAttr();
  if (!layouts)
    return success();
  for (Attribute attribute : layouts)
    if (auto layout = dyn_cast<ArrayAttr>(attribute);
        !layout || !llvm::all_of(layout, llvm::IsaPred<IntegerAttr>))
      return shapes.emitError("a layout must be an array of integers");
  return verifyCount(shapes, "layouts", layouts.size(), op.getNumResults() - 1);
}

namespace {
enum ChannelType { DeviceToDevice = 1, DeviceToHost, HostToDevice };
} // namespace

template <typename OpTy>
static LogicalResult verifyChannel(OpTy op, ShapeContext &shapes,
                                   ChannelType withHost) {
  int64_t expected = op.getIsHostTransfer() ? withHost : DeviceToDevice;
  if (op.getChannelHandle().getType() != expected)
    return shapes.emitError("expected a channel of type ", expected);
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
  attachShapeRule(context, [](SendOp op, ShapeContext &shapes) {
    return verifyChannel(op, shapes, DeviceToHost);
  });
  attachShapeRule(context, [](RecvOp op, ShapeContext &shapes) {
    return failure(failed(verifyChannel(op, shapes, HostToDevice)) ||
                   failed(verifyReceived(shapes, op.getResultTypes())));
  });
  attachShapeRule(context, [](AsyncStartOp op, ShapeContext &shapes) {
    FailureOr<TypeRange> types = getReturnedTypes(shapes, op.getBody());
    if (failed(types))
      return failure();
    return setResults(
        op, shapes, FutureType::get(op.getContext(), llvm::to_vector(*types)));
  });
  attachShapeRule(context, [](AsyncDoneOp op, ShapeContext &shapes) {
    return setResults(op, shapes, op.getOperand().getType().getTypes());
  });
}

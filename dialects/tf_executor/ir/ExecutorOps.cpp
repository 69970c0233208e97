//===- ExecutorOps.cpp - Accessors and verifiers of tf_executor ops -------===//

#include "dialects/tf_executor/ir/ExecutorOps.h"

#include "dialects/tf/ir/TFTypes.h"

using namespace mlir;
using namespace mlir::tf_executor;

OperandRange tf_executor::getDataOperands(Operation *node) {
  return {node->operand_begin(), llvm::find_if(node->getOperands(), isControl)};
}

OperandRange tf_executor::getControlOperands(Operation *node) {
  return {getDataOperands(node).end(), node->operand_end()};
}

void tf_executor::forEachProducer(Operation *node,
                                  function_ref<void(Operation *)> visit) {
  Block *graph = node->getBlock();
  node->walk([&](Operation *op) {
    for (Value operand : op->getOperands()) {
      Operation *producer = operand.getDefiningOp();
      if (producer && producer->getBlock() == graph)
        visit(producer);
    }
  });
}

static LogicalResult verifyControlsComeLast(Operation *op) {
  if (llvm::all_of(getControlOperands(op), isControl))
    return success();
  return op->emitOpError("has a data operand after a control operand");
}

/// Checks that the node `op` can forward a value of type `from` as a `to`.
static LogicalResult verifyForwards(Operation *op, Type from, Type to) {
  if (tf_type::areBroadcastCompatible(tf_type::dropSubtypes(from),
                                      tf_type::dropSubtypes(to)))
    return success();
  return op->emitOpError("cannot forward ") << from << " as " << to;
}

/// The same for nodes that take only tensors, and create no references.
static LogicalResult verifyForwardsTensor(Operation *op, Type from, Type to) {
  for (Type type : {from, to})
    if (!isa<TensorType>(type))
      return op->emitOpError("forwards only tensors, not ") << type;
  if (tf_type::isRef(to) && !tf_type::isRef(from))
    return op->emitOpError("cannot forward the value ")
           << from << " as the reference " << to;
  return verifyForwards(op, from, to);
}

//===----------------------------------------------------------------------===//
// Graphs and islands
//===----------------------------------------------------------------------===//

FetchOp GraphOp::GetFetch() { return cast<FetchOp>(GetBody().back()); }

/// Checks that `terminator` hands its parent values of the types `expected`.
static LogicalResult verifyReturned(Operation *terminator, ValueRange values,
                                    TypeRange expected) {
  OperationName parent = terminator->getParentOp()->getName();
  if (values.size() != expected.size())
    return terminator->emitOpError("has ")
           << values.size() << " data operands, but its " << parent << " has "
           << expected.size() << " data results";
  for (auto [index, value, type] : llvm::enumerate(values, expected)) {
    if (isControl(value))
      return terminator->emitOpError("operand #")
             << index << " is a control, which cannot be a data result";
    if (value.getType() != type)
      return terminator->emitOpError("operand #")
             << index << " has type " << value.getType() << ", but its "
             << parent << " returns " << type;
  }
  return success();
}

LogicalResult GraphOp::verify() {
  for (Operation &node : GetBody()) {
    if (node.getDialect() != (*this)->getDialect())
      return node.emitOpError("must be inside an island to be in a graph");
    if (isa<GraphOp>(node))
      return node.emitOpError(
          "must be inside an island to be in another graph");
  }
  auto fetch = dyn_cast<FetchOp>(GetBody().back());
  if (!fetch)
    return GetBody().back().emitOpError(
        "cannot end a graph, which takes a tf_executor.fetch");
  if (GetBody().getNumArguments() != 0)
    return emitOpError("body must have no arguments");
  if (failed(verifyControlsComeLast(fetch)))
    return failure();
  return verifyReturned(fetch, getDataOperands(fetch), getResultTypes());
}

YieldOp IslandOp::GetYield() { return cast<YieldOp>(GetBody().back()); }

bool IslandOp::WrapsSingleOp() {
  Operation &first = GetBody().front();
  return first.getNextNode() == &GetBody().back() &&
         llvm::equal(first.getResults(), GetBody().back().getOperands());
}

IslandOp IslandOp::wrap(OpBuilder &builder, Operation *op,
                        ValueRange controlInputs) {
  auto island = IslandOp::create(builder, op->getLoc(), op->getResultTypes(),
                                 builder.getType<ControlType>(), controlInputs);
  OpBuilder::InsertionGuard guard(builder);
  builder.createBlock(&island.getBody());
  builder.insert(op);
  YieldOp::create(builder, op->getLoc(), op->getResults());
  return island;
}

LogicalResult IslandOp::verify() {
  if (GetBody().getNumArguments() != 0)
    return emitOpError("body must have no arguments");
  auto yield = dyn_cast<YieldOp>(GetBody().back());
  if (!yield)
    return GetBody().back().emitOpError(
        "cannot end an island, which takes a tf_executor.yield");
  return verifyReturned(yield, yield.getFetches(), getOutputs().getTypes());
}

//===----------------------------------------------------------------------===//
// Control flow nodes
//===----------------------------------------------------------------------===//

LogicalResult SwitchOp::verify() {
  for (Value output : {getFalseOutput(), getTrueOutput()})
    if (failed(verifyForwards(*this, getData().getType(), output.getType())))
      return failure();
  return success();
}

LogicalResult SwitchNOp::verify() {
  if (getNumOuts() != getOutputs().size() || getOutputs().empty())
    return emitOpError("has ")
           << getOutputs().size() << " data results, but needs 'num_outs' ("
           << getNumOutsAttr().getInt() << "), and at least one";
  for (Type type : getOutputs().getTypes())
    if (failed(verifyForwardsTensor(*this, getData().getType(), type)))
      return failure();
  return success();
}

LogicalResult MergeOp::verify() {
  OperandRange inputs = getDataOperands(*this);
  if (inputs.empty())
    return emitOpError("needs a data operand");
  for (Type type : inputs.getTypes())
    if (failed(verifyForwardsTensor(*this, type, getOutput().getType())))
      return failure();
  return verifyControlsComeLast(*this);
}

LogicalResult EnterOp::verify() {
  return verifyForwards(*this, getData().getType(), getOutput().getType());
}

LogicalResult ExitOp::verify() {
  return verifyForwards(*this, getData().getType(), getOutput().getType());
}

NextIterationSinkOp NextIterationSourceOp::GetSink() {
  return cast<NextIterationSinkOp>(*getToken().user_begin());
}

LogicalResult NextIterationSourceOp::verify() {
  if (!getToken().hasOneUse() ||
      !isa<NextIterationSinkOp>(*getToken().user_begin()))
    return emitOpError("token must be used once, by a NextIteration.Sink");
  return success();
}

NextIterationSourceOp NextIterationSinkOp::GetSource() {
  return getToken().getDefiningOp<NextIterationSourceOp>();
}

LogicalResult NextIterationSinkOp::verify() {
  NextIterationSourceOp source = GetSource();
  if (!source)
    return emitOpError("token must come from a NextIteration.Source");
  if (source.getOutput().getType() != getInput().getType())
    return emitOpError("sends ")
           << getInput().getType() << ", but its source receives "
           << source.getOutput().getType();
  return success();
}

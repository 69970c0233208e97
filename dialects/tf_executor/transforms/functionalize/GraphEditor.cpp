//===- GraphEditor.cpp - Moves nodes into functions -----------------------===//

#include "dialects/tf_executor/transforms/functionalize/GraphEditor.h"

#include "dialects/interfaces/Walks.h"
#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_executor/transforms/GraphWalks.h"

using namespace mlir;
using namespace mlir::tf_executor;

bool tf_executor::hasSideEffects(Operation *node) {
  return sluice::containsOp(node, [](Operation *op) {
    bool isNode = isa_and_present<TensorFlowExecutorDialect>(op->getDialect());
    return !isNode && !isa<func::FuncOp>(op) && TF::canHaveSideEffects(op);
  });
}

Value tf_executor::skipIdentities(Value value) {
  while (auto island = value.getDefiningOp<IslandOp>()) {
    auto identity = dyn_cast<TF::IdentityOp>(island.GetBody().front());
    if (!identity || !island.WrapsSingleOp())
      break;
    value = identity.getInput();
  }
  return value;
}

GraphEditor::GraphEditor(GraphOp graph, SymbolTable &symbols,
                         SmallVectorImpl<GraphOp> &newGraphs)
    : graph(graph), symbols(symbols), newGraphs(newGraphs) {
  for (auto [position, node] : llvm::enumerate(graph.GetBody()))
    positions[&node] = position;
}

IslandOp GraphEditor::forward(Operation *node, Value data, ValueRange outputs,
                              ValueRange controls) {
  OpBuilder builder(node);
  Location loc = node->getLoc();
  SetVector<Type> types(llvm::from_range, outputs.getTypes());
  auto island = IslandOp::create(builder, loc, types.getArrayRef(),
                                 builder.getType<ControlType>(), controls);
  builder.createBlock(&island.getBody());
  auto yielded = llvm::map_to_vector(types, [&](Type type) -> Value {
    return type == data.getType()
               ? data
               : TF::CastOp::create(builder, loc, type, data);
  });
  YieldOp::create(builder, loc, yielded);

  for (Value output : outputs)
    output.replaceAllUsesWith(
        island.getResult(llvm::find(types, output.getType()) - types.begin()));
  node->getResults().back().replaceAllUsesWith(island.getControl());
  unsigned position = positions.lookup(node);
  positions[island] = position;
  node->erase();
  return island;
}

Nodes GraphEditor::slice(ValueRange roots,
                         function_ref<bool(Operation *)> isInside) const {
  SetVector<Operation *> reached;
  for (Value root : roots)
    if (Operation *producer = root.getDefiningOp())
      reachProducers(producer, [&](Operation *node) {
        return isInside(node) && reached.insert(node);
      });
  Nodes nodes(reached.getArrayRef());
  llvm::sort(nodes, [&](Operation *first, Operation *second) {
    return positions.at(first) < positions.at(second);
  });
  return nodes;
}

void GraphEditor::addCaptures(ArrayRef<Operation *> nodes, ValueRange roots,
                              function_ref<bool(Value)> isOutside,
                              Captures &captures) const {
  Region &body = graph->getRegion(0);
  auto addAll = [&](ValueRange values) {
    for (Value value : values)
      if (value.getParentRegion()->isAncestor(&body) && isOutside(value))
        (isControl(value) ? captures.controls : captures.data).insert(value);
  };
  for (Operation *node : nodes)
    node->walk([&](Operation *op) { addAll(op->getOperands()); });
  addAll(roots);
}

func::FuncOp GraphEditor::outline(Location loc, StringRef name,
                                  ArrayRef<Operation *> nodes,
                                  ValueRange inputs, ValueRange fetches) {
  OpBuilder builder(loc.getContext());
  auto results = llvm::filter_to_vector(fetches, std::not_fn(isControl));
  TypeRange resultTypes = ValueRange(results);
  auto function = func::FuncOp::create(
      loc, name, builder.getFunctionType(inputs.getTypes(), resultTypes));
  function.setPrivate();
  symbols.insert(function);
  builder.setInsertionPointToStart(function.addEntryBlock());
  GraphOp copy =
      newGraphs.emplace_back(GraphOp::create(builder, loc, resultTypes));
  func::ReturnOp::create(builder, loc, copy.getResults());

  IRMapping mapping;
  mapping.map(inputs, function.getArguments());
  builder.createBlock(&copy.getBody());
  for (Operation *node : nodes) {
    BitVector dropped;
    for (Value operand : node->getOperands())
      dropped.push_back(isControl(operand) && !mapping.contains(operand));
    Operation *clone = builder.clone(*node, mapping);
    if (dropped.any())
      clone->eraseOperands(dropped);
  }
  for (Value &result : results)
    result = mapping.lookup(result);
  for (Value control : llvm::make_filter_range(fetches, isControl))
    if (Value inner = mapping.lookupOrNull(control))
      results.push_back(inner);
  FetchOp::create(builder, loc, results);
  return function;
}

IslandOp GraphEditor::add(Operation *op, ValueRange controls) {
  OpBuilder builder(graph.GetFetch());
  return IslandOp::wrap(builder, op, controls);
}

void GraphEditor::erase(ArrayRef<Operation *> nodes) {
  for (Operation *node : nodes)
    node->dropAllReferences();
  for (Operation *node : nodes)
    node->erase();
}

//===- BodyImporter.cpp - Chooses and orders the nodes to import ----------===//

#include "dialects/tf_executor/graphdef/BodyImporter.h"

#include "dialects/tf_executor/ir/ExecutorOps.h"

using namespace mlir;
using namespace mlir::tf_proto;
using namespace mlir::tf_executor;

StringRef BodyImporter::getStem(const NodeDef &node) {
  StringRef name = node.op();
  name.consume_front("Ref");
  return name;
}

bool BodyImporter::isControlFlow(const NodeDef &node) {
  return llvm::is_contained(
             {"Switch", "Merge", "Enter", "Exit", "NextIteration"},
             getStem(node)) ||
         llvm::is_contained({"_SwitchN", "LoopCond", "ControlTrigger"},
                            StringRef(node.op()));
}

bool BodyImporter::isBackEdge(const NodeDef &producer) {
  return getStem(producer) == "NextIteration";
}

bool BodyImporter::isCall(const NodeDef &node) {
  return node.op() == "PartitionedCall" ||
         node.op() == "StatefulPartitionedCall";
}

LogicalResult BodyImporter::addEdge(function_ref<Location()> getLoc,
                                    StringRef name,
                                    SmallVectorImpl<Edge> &edges) {
  Edge edge{name};
  edge.isControl = name.consume_front("^");
  if (edge.isControl && givenNames.contains(name))
    return success();

  // A function's nodes say `argument`, `node:output` or `node:output:index`.
  auto [stem, index] = splitTensorName(name);
  if (!isFunction || stem != name)
    edge.index = index;
  if (isFunction)
    std::tie(stem, edge.output) = stem.split(':');
  if (edge.output.empty())
    edge.given = given.lookup({stem, index});
  if (!edge.given) {
    std::optional<unsigned> node = table.find(stem);
    if (!node)
      return emitError(getLoc(), "there is no node for '") << edge.name << "'";
    edge.node = *node;
  }
  edges.push_back(edge);
  return success();
}

LogicalResult BodyImporter::markNeeded(SmallVector<unsigned> worklist) {
  while (!worklist.empty()) {
    unsigned index = worklist.pop_back_val();
    Node &node = nodes[index];
    if (node.def)
      continue;
    node.def = table.get(index);
    if (!node.def)
      return failure();
    node.inputs.reserve(node.def->input_size());
    for (StringRef input : node.def->input())
      if (failed(
              addEdge([&] { return table.getLoc(index); }, input, node.inputs)))
        return failure();
    for (const Edge &edge : node.inputs)
      if (!edge.given)
        worklist.push_back(edge.node);
  }
  return success();
}

/// Keeps the order of the file wherever the edges allow.
FailureOr<SmallVector<unsigned>> BodyImporter::order() {
  SmallVector<unsigned> ordered;
  SmallVector<std::pair<unsigned, ArrayRef<Edge>>> stack;
  auto open = [&](unsigned index) {
    nodes[index].state = Node::Open;
    stack.emplace_back(index, nodes[index].inputs);
  };
  for (auto [root, node] : llvm::enumerate(nodes)) {
    if (node.def && node.state == Node::Unvisited)
      open(root);
    while (!stack.empty()) {
      auto &[index, remaining] = stack.back();
      if (remaining.empty()) {
        nodes[index].state = Node::Ordered;
        ordered.push_back(stack.pop_back_val().first);
        continue;
      }
      const Edge &edge = remaining.consume_front();
      if (edge.given || isBackEdge(*nodes[edge.node].def))
        continue;
      if (nodes[edge.node].state == Node::Open)
        return emitError(table.getLoc(index), "the graph has a cycle through "
                                              "this node and its input '")
               << edge.name << "'";
      if (nodes[edge.node].state == Node::Unvisited)
        open(edge.node);
    }
  }
  return ordered;
}

FailureOr<BodyImporter::Values>
BodyImporter::import(ArrayRef<Edge> fetches, SmallVector<unsigned> roots) {
  for (const Edge &edge : fetches)
    if (!edge.given)
      roots.push_back(edge.node);
  if (failed(markNeeded(std::move(roots))))
    return failure();
  FailureOr<SmallVector<unsigned>> ordered = order();
  if (failed(ordered))
    return failure();

  auto count = [&](bool (*predicate)(const NodeDef &)) {
    return llvm::count_if(
        *ordered, [&](unsigned index) { return predicate(*nodes[index].def); });
  };
  isInGraph = !importer.options.simplify || count(isControlFlow) != 0;
  // Only a wrapper, which makes one call, has its callee inlined.
  if (isInGraph || count(isCall) != 1)
    inlineDepth = 0;

  Location loc = builder.getBlock()->getParentOp()->getLoc();
  OpBuilder::InsertPoint outside = builder.saveInsertionPoint();
  Region graphBody;
  if (isInGraph)
    builder.setInsertionPointToStart(&graphBody.emplaceBlock());
  for (unsigned index : *ordered)
    if (failed(emit(index)))
      return failure();

  Values results;
  SetVector<Value> controls;
  if (failed(resolve(loc, fetches, results, controls)))
    return failure();
  for (Value &result : results)
    result = readIfRef(loc, result, {});
  if (!isInGraph)
    return results;

  FetchOp::create(builder, loc,
                  llvm::to_vector(llvm::concat<const Value>(
                      results, controls.getArrayRef())));
  builder.restoreInsertionPoint(outside);
  auto graph = GraphOp::create(builder, loc, ValueRange(results).getTypes());
  graph.getBody().takeBody(graphBody);
  return Values(graph.getResults());
}

FailureOr<BodyImporter::Values>
BodyImporter::importGraph(const GraphImporter::Subgraph &subgraph) {
  auto getLoc = [&] { return builder.getUnknownLoc(); };
  for (auto [name, value] : subgraph.feeds) {
    given[splitTensorName(name)] = value;
    givenNames.insert(splitTensorName(name).first);
  }
  SmallVector<Edge> fetches;
  for (StringRef name : subgraph.fetches)
    if (failed(addEdge(getLoc, name, fetches)))
      return failure();
  for (StringRef name : subgraph.targets) {
    if (failed(addEdge(getLoc, name, fetches)))
      return failure();
    fetches.back().isControl = true;
  }

  SmallVector<unsigned> roots;
  if (subgraph.keepAllNodes) {
    BitVector isKept(table.size(), true);
    for (StringRef name :
         llvm::concat<const StringRef>(givenNames, subgraph.skipped))
      if (std::optional<unsigned> index = table.find(name))
        isKept.reset(*index);
    llvm::append_range(roots, isKept.set_bits());
  }
  return import(fetches, std::move(roots));
}

FailureOr<BodyImporter::Values>
BodyImporter::importFunction(const FunctionDef &def, ValueRange arguments) {
  const OpDef &signature = def.signature();
  auto getLoc = [&]() -> Location {
    return NameLoc::get(builder.getStringAttr(signature.name()));
  };
  if (arguments.size() != size_t(signature.input_arg_size()))
    return emitError(getLoc(), "the function takes ")
           << signature.input_arg_size() << " arguments, but gets "
           << arguments.size();
  isFunction = true;
  for (auto [arg, value] : llvm::zip(signature.input_arg(), arguments)) {
    given[{arg.name(), 0}] = value;
    givenNames.insert(arg.name());
  }

  DenseMap<StringRef, StringRef> returned;
  for (const StringEntry &entry : def.ret())
    returned[entry.key()] = entry.value();
  SmallVector<Edge> fetches;
  for (const ArgDef &arg : signature.output_arg()) {
    if (!returned.contains(arg.name()))
      return emitError(getLoc(), "the function does not return its output '")
             << arg.name() << "'";
    if (failed(addEdge(getLoc, returned[arg.name()], fetches)))
      return failure();
  }
  for (const StringEntry &entry : def.control_ret()) {
    if (failed(addEdge(getLoc, entry.value(), fetches)))
      return failure();
    fetches.back().isControl = true;
  }

  // A function's stateful nodes run whether or not a result depends on them.
  SmallVector<unsigned> roots;
  for (auto [index, node] : llvm::enumerate(def.node_def())) {
    const TF::OpSignature *op = importer.nodeReader->lookupSignature(node.op());
    if (!importer.options.simplify || !op || op->isStateful)
      roots.push_back(index);
  }
  FailureOr<Values> results = import(fetches, std::move(roots));
  if (succeeded(results) &&
      results->size() != size_t(signature.output_arg_size()))
    return emitError(getLoc(), "the function returns a list as one output");
  return results;
}

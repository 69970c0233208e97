//===- BodyImporter.cpp - Orders nodes and emits their ops ----------------===//

#include "dialects/tf_executor/graphdef/BodyImporter.h"

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_executor/ir/ExecutorOps.h"

using namespace mlir;
using namespace mlir::tf_proto;
using namespace mlir::tf_executor;

/// The name of the op of `node`, the same for values and for references.
static StringRef getStem(const NodeDef &node) {
  StringRef name = node.op();
  name.consume_front("Ref");
  return name;
}

static bool isControlFlow(const NodeDef &node) {
  return llvm::is_contained(
             {"Switch", "Merge", "Enter", "Exit", "NextIteration"},
             getStem(node)) ||
         llvm::is_contained({"_SwitchN", "LoopCond", "ControlTrigger"},
                            StringRef(node.op()));
}

static bool isBackEdge(const NodeDef &producer) {
  return getStem(producer) == "NextIteration";
}

static bool isCall(const NodeDef &node) {
  return node.op() == "PartitionedCall" ||
         node.op() == "StatefulPartitionedCall";
}

//===----------------------------------------------------------------------===//
// Choosing and ordering nodes
//===----------------------------------------------------------------------===//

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

//===----------------------------------------------------------------------===//
// Emitting ops
//===----------------------------------------------------------------------===//

LogicalResult BodyImporter::resolve(Location loc, ArrayRef<Edge> edges,
                                    Values &data, SetVector<Value> &controls) {
  for (const Edge &edge : edges) {
    if (edge.given) {
      if (!edge.isControl)
        data.push_back(edge.given);
      continue;
    }
    Node &node = nodes[edge.node];
    if (isBackEdge(*node.def) && failed(emitSource(edge.node)))
      return failure();
    if (edge.isControl) {
      if (node.control)
        controls.insert(node.control);
      continue;
    }

    ArrayRef<Value> candidates = node.results;
    if (!edge.output.empty()) {
      ArrayRef<Value> rest = std::exchange(candidates, {});
      for (auto [name, size] : node.outputs) {
        if (name == edge.output)
          candidates = rest.take_front(size);
        rest = rest.drop_front(size);
      }
    }
    if (edge.index.value_or(0) >= candidates.size())
      return emitError(loc, "there is no output '") << edge.name << "'";
    llvm::append_range(data, edge.index ? candidates.slice(*edge.index, 1)
                                        : candidates);
  }
  return success();
}

/// Lets an op that forwards `input` tell as much of its type as is known.
static void refineForwardedType(Value input, Type &result) {
  Type known = tf_type::isRef(result) ? input.getType()
                                      : tf_type::dropRef(input.getType());
  if (Type both = tf_type::getCastCompatibleType(known, result))
    result = both;
}

static void
nameOutputs(const NodeOp &op,
            SmallVectorImpl<std::pair<StringRef, unsigned>> &outputs) {
  if (op.callee)
    for (const ArgDef &arg : op.callee->output_arg())
      outputs.emplace_back(arg.name(), 1);
  else
    for (auto [arg, size] : llvm::zip(op.signature->outputs, op.outputSizes))
      outputs.emplace_back(arg.name, size);
}

static void nameResource(NodeOp &op, Location loc) {
  auto isResource = [](Type type) {
    return tf_type::isResource(type) || tf_type::isRef(type);
  };
  auto name = dyn_cast_or_null<StringAttr>(op.attributes.get("shared_name"));
  if (name && name.empty() && llvm::any_of(op.resultTypes, isResource))
    op.attributes.set("shared_name", cast<NameLoc>(loc).getName());
}

LogicalResult BodyImporter::emit(unsigned index) {
  Node &node = nodes[index];
  Location loc = table.getLoc(index);
  Values operands;
  SetVector<Value> controls;
  if (failed(resolve(loc, node.inputs, operands, controls)))
    return failure();
  if (inlineDepth != 0 && isCall(*node.def)) {
    FailureOr<bool> inlined = tryToInline(node, loc, operands);
    if (inlined.value_or(true))
      return inlined;
  }

  FailureOr<NodeOp> op = importer.readNode(loc, *node.def);
  if (failed(op) || failed(op->checkNumOperands(loc, operands.size())) ||
      (isBackEdge(*node.def) && failed(emitSource(index))))
    return failure();
  if (isFunction && !isBackEdge(*node.def))
    nameOutputs(*op, node.outputs);
  if (importer.options.nameResources)
    nameResource(*op, loc);
  if (isControlFlow(*node.def))
    emitControlFlow(node, loc, *op, operands, controls.getArrayRef());
  else
    emitOp(node, loc, *op, operands, controls.getArrayRef());
  return success();
}

FailureOr<bool> BodyImporter::tryToInline(Node &node, Location loc,
                                          ValueRange operands) {
  const AttrValue *reference = lookup(node.def->attr(), "f");
  const AttrValue *compiled = lookup(node.def->attr(), "_XlaMustCompile");
  if (!reference || (compiled && compiled->b()))
    return false;
  FailureOr<GraphImporter::Function *> callee =
      importer.lookupFunction(reference->func());
  if (failed(callee))
    return failure();
  if (!*callee)
    return false;

  Values arguments = llvm::map_to_vector(
      operands, [&](Value operand) { return readIfRef(loc, operand, {}); });
  FailureOr<Values> results =
      importer.inlineFunction(builder, **callee, arguments, inlineDepth - 1);
  if (failed(results))
    return failure();
  node.results.assign(*results);
  node.outputs.emplace_back("output", results->size());
  return true;
}

void BodyImporter::emitOp(Node &node, Location loc, NodeOp &op,
                          ValueRange operands, ValueRange controls) {
  bool isIdentity = node.def->op() == "Identity";
  if (isIdentity)
    refineForwardedType(operands[0], op.resultTypes[0]);
  if (isInGraph) {
    auto island = IslandOp::wrap(builder, op.create(loc, operands), controls);
    node.results = island.getOutputs();
    node.control = island.getControl();
  } else if (isIdentity && operands[0].getType() == op.resultTypes[0]) {
    node.results = operands;
  } else if (node.def->op() != "NoOp") {
    node.results = builder.insert(op.create(loc, operands))->getResults();
  }
}

Value BodyImporter::readIfRef(Location loc, Value value, ValueRange controls) {
  if (!tf_type::isRef(value.getType()))
    return value;
  OpBuilder detached(loc.getContext());
  Operation *read = TF::IdentityOp::create(
      detached, loc, tf_type::dropRef(value.getType()), value);
  return (isInGraph ? IslandOp::wrap(builder, read, controls)
                    : builder.insert(read))
      ->getResult(0);
}

/// The source of a back edge comes before its first user, or else its sink.
LogicalResult BodyImporter::emitSource(unsigned index) {
  Node &node = nodes[index];
  if (node.control)
    return success();
  Location loc = table.getLoc(index);
  FailureOr<NodeOp> op = importer.readNode(loc, *node.def);
  if (failed(op))
    return failure();
  auto source = NextIterationSourceOp::create(builder, loc, op->resultTypes[0],
                                              builder.getType<TokenType>(),
                                              builder.getType<ControlType>());
  node.results = {source.getOutput()};
  node.control = source.getControl();
  nameOutputs(*op, node.outputs);
  return success();
}

void BodyImporter::emitControlFlow(Node &node, Location loc, NodeOp &op,
                                   Values operands, ValueRange controls) {
  StringRef stem = getStem(*node.def);
  for (auto [index, operand] : llvm::enumerate(operands))
    if (stem == node.def->op() || (index != 0 && stem != "Merge"))
      operand = readIfRef(loc, operand, controls);
  if (stem != "Merge")
    for (Type &type : op.resultTypes)
      refineForwardedType(operands[0], type);
  else
    op.resultTypes[1] = RankedTensorType::get({}, builder.getI32Type());
  op.attributes.erase("T");
  op.attributes.erase("N");

  std::string name = ("tf_executor." + stem).str();
  if (isBackEdge(*node.def)) {
    auto source = node.control.getDefiningOp<NextIterationSourceOp>();
    source.getOutput().setType(operands[0].getType());
    operands.insert(operands.begin(), source.getToken());
    name += ".Sink";
    op.resultTypes.clear();
  } else {
    op.resultTypes.push_back(builder.getType<ControlType>());
  }
  op.name = OperationName(name, loc.getContext());
  llvm::append_range(operands, controls);
  ResultRange results = builder.insert(op.create(loc, operands))->getResults();
  if (!results.empty()) {
    node.results = results.drop_back();
    node.control = results.back();
  }
}

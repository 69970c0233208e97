//===- EmitNodes.cpp - Creates the op of each node ------------------------===//

#include "dialects/tf/ir/TFOps.h"
#include "dialects/tf_executor/graphdef/BodyImporter.h"
#include "dialects/tf_executor/ir/ExecutorOps.h"

using namespace mlir;
using namespace mlir::tf_proto;
using namespace mlir::tf_executor;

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

/// Lists the outputs of the signature of `op`, each with its count of results.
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

/// Gives a resource without a `shared_name` the name of its node.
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
    if (failed(inlined) || *inlined)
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
  // An op with the prefix Ref forwards references, but reads its predicate.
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

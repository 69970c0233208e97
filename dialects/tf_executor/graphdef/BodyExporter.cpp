//===- BodyExporter.cpp - Writes the ops of a function as nodes -----------===//

#include "dialects/tf_executor/graphdef/BodyExporter.h"

#include "dialects/tf/ir/TFDialect.h"
#include "dialects/tf_executor/graphdef/AttrValues.h"
#include "dialects/tf_executor/graphdef/NodeWriter.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::tf_proto;
using namespace mlir::tf_executor;

std::string tf_proto::getOutputName(unsigned index) {
  return "output_" + std::to_string(index);
}

StringRef BodyExporter::claimName(StringRef wanted) {
  std::string name = wanted.str();
  for (char &letter : name)
    if (!llvm::isAlnum(letter) && !StringRef("_.-/").contains(letter))
      letter = '_';
  if (name.empty() || !(llvm::isAlnum(name[0]) || name[0] == '.'))
    name.insert(0, "n");
  auto [entry, isNew] = takenNames.try_emplace(name);
  unsigned &suffix = entry->second;
  while (!isNew)
    std::tie(entry, isNew) =
        takenNames.try_emplace(name + "_" + std::to_string(++suffix));
  return entry->first();
}

/// An imported op's location has the name of its node. TensorFlow's own
/// importer puts the type of the op, which ends in a colon, before that.
static StringRef getPreferredName(Operation *op) {
  StringRef name = op->getName().stripDialect();
  op->getLoc()->walk([&](Location loc) {
    auto named = dyn_cast<NameLoc>(loc);
    if (!named || named.getName().getValue().ends_with(":"))
      return WalkResult::advance();
    name = named.getName().getValue().split('@').first;
    return WalkResult::interrupt();
  });
  return name;
}

StringRef BodyExporter::getName(Operation *op) {
  StringRef &name = names[op];
  if (name.empty())
    name = claimName(getPreferredName(op));
  return name;
}

BodyExporter::Names BodyExporter::getControls(Operation *node) const {
  Names all;
  for (Value control : getControlOperands(node))
    all.append(controls.lookup(control));
  return all;
}

static void addControlInputs(NodeDef &node, ArrayRef<StringRef> controls) {
  llvm::SmallDenseSet<StringRef> seen;
  for (StringRef control : controls)
    if (seen.insert(control).second)
      node.add_input(("^" + control).str());
}

static std::string spellTensor(StringRef node, StringRef output, unsigned index,
                               bool isFunction) {
  if (isFunction)
    return (node + ":" + output + ":" + Twine(index)).str();
  return index == 0 ? node.str() : (node + ":" + Twine(index)).str();
}

LogicalResult BodyExporter::addIdentity(StringRef name, ValueRange values,
                                        ArrayRef<StringRef> after) {
  NodeDef &node = *nodes.Add();
  node.set_name(name.str());
  node.set_op(values.size() == 1 ? "Identity" : "IdentityN");
  SmallVector<Attribute> types;
  for (Value value : values) {
    node.add_input(getTensor(value));
    types.push_back(
        TypeAttr::get(tf_type::dropRef(getElementTypeOrSelf(value))));
  }
  addControlInputs(node, after);
  Location loc = values[0].getLoc();
  Attribute type =
      values.size() == 1 ? types[0] : ArrayAttr::get(loc.getContext(), types);
  return writeAttr(loc, "T", type, *node.mutable_attr());
}

FailureOr<StringRef> BodyExporter::writeOp(Operation *op, ValueRange operands,
                                           ArrayRef<StringRef> after) {
  NodeDef &node = *nodes.Add();
  FailureOr<NodeOutputs> outputs = writeNode(op, node);
  if (failed(outputs))
    return failure();
  StringRef name = getName(op);
  node.set_name(name.str());
  for (Value operand : operands)
    node.add_input(getTensor(operand));
  addControlInputs(node, after);

  if (isa<NextIterationSinkOp>(op))
    return name;
  if (isFunction && outputs->signature) {
    auto result = op->result_begin();
    for (auto [arg, size] :
         llvm::zip(outputs->signature->outputs, outputs->sizes))
      for (int32_t index = 0; index < size; ++index)
        setTensor(*result++, spellTensor(name, arg.name, index, isFunction));
    return name;
  }
  if (isFunction && !isa<CallOpInterface>(op) && !op->use_empty())
    return op->emitOpError("is unknown, so a function cannot name its outputs; "
                           "give its OpDef with --tf-extra-opdefs");
  for (auto [index, result] : llvm::enumerate(op->getResults()))
    setTensor(result, spellTensor(name, getOutputName(index),
                                  isFunction ? 0 : index, isFunction));
  return name;
}

FailureOr<BodyExporter::Names>
BodyExporter::writeSequence(Block &block, ArrayRef<StringRef> after,
                            Names &ends) {
  auto isInside = [&](Value value) {
    return value.getDefiningOp() && value.getParentBlock() == &block;
  };
  Names effects;
  for (Operation &op : block.without_terminator()) {
    if (auto graph = dyn_cast<GraphOp>(op)) {
      FailureOr<Names> done = writeGraph(
          graph,
          llvm::to_vector(llvm::concat<const StringRef>(after, effects)));
      if (failed(done))
        return failure();
      effects.append(*done);
      continue;
    }

    Names waitsFor;
    if (llvm::none_of(op.getOperands(), isInside))
      llvm::append_range(waitsFor, after);
    bool hasEffects = TF::canHaveSideEffects(&op);
    if (hasEffects)
      waitsFor.append(effects);
    FailureOr<StringRef> name = writeOp(&op, op.getOperands(), waitsFor);
    if (failed(name))
      return failure();
    if (hasEffects)
      effects = {*name};
    else if (llvm::all_of(op.getUsers(), llvm::IsaPred<YieldOp>))
      ends.push_back(*name);
  }
  ends.append(effects);
  return effects;
}

LogicalResult BodyExporter::writeIsland(IslandOp island,
                                        ArrayRef<StringRef> after) {
  Names ends;
  if (failed(writeSequence(island.GetBody(), after, ends)))
    return failure();
  for (auto [output, value] :
       llvm::zip(island.getOutputs(), island.GetYield().getFetches())) {
    std::string tensor = getTensor(value);
    // A value that only passes through still waits for the island's controls.
    if (value.getParentBlock() != &island.GetBody()) {
      StringRef name = ends.emplace_back(claimName("Identity"));
      if (failed(addIdentity(name, value, after)))
        return failure();
      tensor = spellTensor(name, "output", 0, isFunction);
    }
    setTensor(output, tensor);
  }
  controls[island.getControl()] = ends.empty() ? Names(after) : ends;
  return success();
}

FailureOr<BodyExporter::Names>
BodyExporter::writeGraph(GraphOp graph, ArrayRef<StringRef> after) {
  for (Operation &node : graph.GetBody().without_terminator()) {
    if (auto source = dyn_cast<NextIterationSourceOp>(node)) {
      StringRef name = getName(source.GetSink());
      setTensor(source.getOutput(), spellTensor(name, "output", 0, isFunction));
      controls[source.getControl()] = {name};
      continue;
    }

    Names waitsFor = getControls(&node);
    bool hasProducer = false;
    if (!after.empty())
      forEachProducer(&node, [&](Operation *) { hasProducer = true; });
    if (!hasProducer)
      llvm::append_range(waitsFor, after);
    if (auto island = dyn_cast<IslandOp>(node)) {
      if (failed(writeIsland(island, waitsFor)))
        return failure();
      continue;
    }
    bool isSink = isa<NextIterationSinkOp>(node);
    FailureOr<StringRef> name =
        writeOp(&node, getDataOperands(&node).drop_front(isSink), waitsFor);
    if (failed(name))
      return failure();
    if (!isSink)
      controls[node.getResults().back()] = {*name};
  }
  for (auto [result, value] :
       llvm::zip(graph.getResults(), graph.GetFetch().getFetches()))
    setTensor(result, getTensor(value));
  return getControls(graph.GetFetch());
}

/// A node's `_class` lists nodes to share a device with, as "loc:@NAME".
/// TensorFlow refuses a graph in which a pass has removed one of those.
void BodyExporter::dropStaleColocations() {
  auto isStale = [&](StringRef group) {
    return group.consume_front("loc:@") && !takenNames.contains(group);
  };
  for (NodeDef &node : nodes) {
    for (AttrEntry &entry : *node.mutable_attr()) {
      if (entry.key() != "_class")
        continue;
      auto &groups = *entry.mutable_value()->mutable_list()->mutable_s();
      groups.erase(llvm::remove_if(groups, isStale), groups.end());
    }
  }
}

FailureOr<BodyExporter::Names> BodyExporter::write(Block &block) {
  Names ends;
  FailureOr<Names> effects = writeSequence(block, {}, ends);
  dropStaleColocations();
  return effects;
}

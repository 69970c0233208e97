//===- GraphImporter.cpp - Imports parts of a GraphDef --------------------===//

#include "dialects/tf_executor/graphdef/GraphImporter.h"

#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf_executor/graphdef/BodyImporter.h"
#include "dialects/tf_executor/ir/ExecutorOps.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::tf_proto;
using google::protobuf::Arena;

std::pair<StringRef, unsigned> tf_proto::splitTensorName(StringRef name) {
  auto [node, digits] = name.rsplit(':');
  unsigned index = 0;
  if (digits.getAsInteger(10, index))
    return {name, 0};
  return {node, index};
}

void tf_proto::finishFunction(func::FuncOp function, ValueRange results) {
  auto builder = OpBuilder::atBlockEnd(&function.front());
  func::ReturnOp::create(builder, function.getLoc(), results);
  function.setFunctionType(builder.getFunctionType(
      function.front().getArgumentTypes(), results.getTypes()));
}

void tf_proto::setEntryNames(func::FuncOp function, ArrayRef<StringRef> inputs,
                             ArrayRef<StringRef> outputs,
                             ArrayRef<StringRef> targets) {
  Builder builder(function);
  auto join = [&](StringRef key, ArrayRef<StringRef> names) {
    return NamedAttribute(key, builder.getStringAttr(llvm::join(names, ",")));
  };
  function->setAttr(TF::kEntryFunctionAttr,
                    builder.getDictionaryAttr({join("control_outputs", targets),
                                               join("inputs", inputs),
                                               join("outputs", outputs)}));
}

static std::shared_ptr<Arena> createArena() {
  google::protobuf::ArenaOptions options;
  options.max_block_size = 1 << 20;
  return std::make_shared<Arena>(options);
}

GraphImporter::GraphImporter(ModuleOp module, Options options)
    : module(module), options(options), arena(createArena()),
      nodes(module.getContext(), *arena) {
  module.getContext()
      ->loadDialect<func::FuncDialect, TF::TensorFlowDialect,
                    tf_executor::TensorFlowExecutorDialect>();
  attrReader.owner = arena;
  attrReader.lookupFunction = [this](const NameAttrList &reference) {
    FailureOr<Function *> function = lookupFunction(reference);
    hasCorruptFunction |= failed(function);
    return function.value_or(nullptr) ? getSymbol(**function) : nullptr;
  };
}

LogicalResult GraphImporter::open(StringRef graphDef) {
  SmallVector<StringRef> encodedNodes;
  VersionDef versions;
  bool isValid = true;
  auto readLibraryField = [&](int field, StringRef bytes) {
    if (field == FunctionDefLibrary::kFunctionFieldNumber)
      encodedFunctions[getField(
          getField(bytes, FunctionDef::kSignatureFieldNumber),
          OpDef::kNameFieldNumber)] = bytes;
    if (field == FunctionDefLibrary::kGradientFieldNumber)
      gradients[getField(bytes, GradientDef::kFunctionNameFieldNumber)] =
          getField(bytes, GradientDef::kGradientFuncFieldNumber);
  };
  auto readGraphField = [&](int field, StringRef bytes) {
    if (field == GraphDef::kNodeFieldNumber)
      encodedNodes.push_back(bytes);
    if (field == GraphDef::kLibraryFieldNumber)
      isValid &= forEachField(bytes, readLibraryField);
    if (field == GraphDef::kVersionsFieldNumber)
      isValid &= decode(bytes, versions);
  };
  if (!forEachField(graphDef, readGraphField) || !isValid)
    return emitError(module.getLoc(),
                     "the graph is truncated or corrupt, or is no GraphDef");
  for (StringRef node : encodedNodes)
    if (failed(nodes.addEncoded(node)))
      return failure();

  Builder builder(module);
  module->setAttr(
      TF::kVersionsAttr,
      builder.getDictionaryAttr(
          {{"bad_consumers",
            builder.getI32ArrayAttr(llvm::to_vector(versions.bad_consumers()))},
           {"min_consumer", builder.getI32IntegerAttr(versions.min_consumer())},
           {"producer", builder.getI32IntegerAttr(versions.producer())}}));
  nodeReader.emplace(module.getContext(), attrReader,
                     NodeReader::Options{options.useRecordedShapes,
                                         options.simplify,
                                         versions.producer()});
  return success();
}

StringAttr GraphImporter::claimName(StringRef name) {
  std::string unique = name.str();
  for (unsigned count = 1; !symbolNames.insert(unique).second; ++count)
    unique = (name + "_" + Twine(count)).str();
  return StringAttr::get(module.getContext(), unique);
}

func::FuncOp GraphImporter::appendFunction(StringAttr name) {
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  auto function = func::FuncOp::create(builder, NameLoc::get(name), name,
                                       builder.getFunctionType({}, {}));
  function.addEntryBlock();
  return function;
}

func::FuncOp GraphImporter::createFunction(StringRef name) {
  return appendFunction(claimName(name));
}

/// Old graphs feed their inputs through an op that TensorFlow no longer has.
static NodeDef getPlaceholderForLegacyInput(const NodeDef &node) {
  NodeDef placeholder;
  placeholder.set_op("Placeholder");
  placeholder.set_device(node.device());
  const AttrValue *types = lookup(node.attr(), "output_types");
  if (types && types->list().type_size() == 1) {
    AttrEntry &entry = *placeholder.add_attr();
    entry.set_key("dtype");
    entry.mutable_value()->set_type(types->list().type(0));
  }
  return placeholder;
}

FailureOr<NodeOp> GraphImporter::readNode(Location loc, const NodeDef &node) {
  if (node.op() == "LegacyFedInput")
    return nodeReader->read(loc, getPlaceholderForLegacyInput(node));
  if (node.op().empty() || !encodedFunctions.contains(node.op()) ||
      TF::lookupInOpRegistry(node.op())) {
    FailureOr<NodeOp> op = nodeReader->read(loc, node);
    if (hasCorruptFunction)
      return failure();
    return op;
  }

  NameAttrList reference;
  reference.set_name(node.op());
  *reference.mutable_attr() = node.attr();
  FailureOr<Function *> found = lookupFunction(reference);
  if (failed(found))
    return failure();
  Function &callee = **found;
  return nodeReader->readCall(loc, node, getSymbol(callee),
                              callee.def->signature(),
                              callee.resultElementTypes);
}

FailureOr<Type> GraphImporter::getTensorType(StringRef name) {
  auto [nodeName, output] = splitTensorName(name);
  std::optional<unsigned> index = nodes.find(nodeName);
  if (!index)
    return emitError(module.getLoc(), "the graph has no node '")
           << nodeName << "'";
  const NodeDef *node = nodes.get(*index);
  if (!node)
    return failure();
  FailureOr<NodeOp> op = readNode(nodes.getLoc(*index), *node);
  if (failed(op))
    return failure();
  if (output >= op->resultTypes.size())
    return emitError(nodes.getLoc(*index), "the node has no output ") << output;
  return tf_type::dropRef(op->resultTypes[output]);
}

FailureOr<GraphImporter::Values>
GraphImporter::importSubgraph(OpBuilder &builder, const Subgraph &subgraph) {
  // A signature calls a wrapper, which calls the model.
  constexpr unsigned inlineDepth = 3;
  return BodyImporter(*this, nodes, builder, inlineDepth).importGraph(subgraph);
}

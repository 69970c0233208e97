//===- GraphDefReader.cpp - Reads a graph as a module ---------------------===//

#include "dialects/tf_executor/graphdef/GraphDef.h"

#include "dialects/tf_executor/graphdef/GraphImporter.h"
#include "dialects/tf_executor/transforms/Passes.h"

#include <map>

using namespace mlir;
using namespace mlir::tf_proto;
using namespace mlir::tf_executor;

static FailureOr<tf_type::ShapeAttr> parseShape(Location loc, StringRef text,
                                                char separator) {
  text = text.trim();
  if (text == "*")
    return tf_type::ShapeAttr::get(loc.getContext(), std::nullopt);
  SmallVector<StringRef> sizes;
  if (!text.empty())
    text.split(sizes, separator);
  TensorShapeProto shape;
  for (StringRef digits : sizes) {
    int64_t size = -1;
    if (digits.trim() != "?" && digits.trim().getAsInteger(10, size))
      return emitError(loc, "'") << text << "' is no shape";
    shape.add_dim()->set_size(size);
  }
  return readShape(loc, shape);
}

/// Parses `DT_FLOAT`, `DT_RESOURCE(DT_FLOAT)` or `DT_VARIANT(2x3:DT_FLOAT)`.
static FailureOr<Type> parseDataType(Location loc, StringRef text) {
  auto parseName = [&](StringRef name) -> FailureOr<Type> {
    DataType dataType = DT_INVALID;
    if (!DataType_Parse(name.trim().str(), &dataType))
      return emitError(loc, "'") << name << "' is no data type like DT_FLOAT";
    return readType(loc, dataType);
  };
  auto [name, held] = text.trim().split('(');
  FailureOr<Type> type = parseName(name);
  if (failed(type) || held.empty())
    return type;
  if (!held.consume_back(")") ||
      !isa<tf_type::ResourceType, tf_type::VariantType>(*type))
    return emitError(loc, "'") << text << "' is no data type";

  auto [sizes, heldName] =
      held.contains(':') ? held.split(':') : std::pair(StringRef("*"), held);
  FailureOr<Type> heldType = parseName(heldName);
  if (failed(heldType))
    return failure();
  auto shape = parseShape(loc, sizes, 'x');
  if (failed(shape))
    return failure();
  return tf_type::withSubtypes(
      *type, shape->getTensorType(tf_type::dropRef(*heldType)));
}

static FailureOr<Type> getInputType(GraphImporter &importer, Location loc,
                                    const GraphDefOptions &options,
                                    size_t index) {
  FailureOr<Type> own = importer.getTensorType(options.inputs[index]);
  if (failed(own))
    return failure();
  auto type = cast<TensorType>(*own);
  if (!options.inputTypes.empty() && !options.inputTypes[index].empty()) {
    FailureOr<Type> elementType = parseDataType(loc, options.inputTypes[index]);
    if (failed(elementType))
      return failure();
    type = type.cloneWith(std::nullopt, *elementType);
  }
  if (options.inputShapes.empty())
    return Type(type);
  auto shape = parseShape(loc, options.inputShapes[index], ',');
  if (failed(shape))
    return failure();
  return Type(shape->getTensorType(type.getElementType()));
}

/// Takes the inputs and the outputs from the `_Arg` and `_Retval` nodes, and
/// returns the names of the latter.
static FailureOr<std::vector<std::string>>
findFunctionInterface(NodeTable &nodes, GraphDefOptions &options) {
  std::map<int64_t, const NodeDef *> arguments, results;
  for (unsigned index = 0; index < nodes.size(); ++index) {
    const NodeDef *node = nodes.get(index);
    if (!node)
      return failure();
    bool isResult = node->op() == "_Retval";
    if (!isResult && node->op() != "_Arg")
      continue;
    const AttrValue *position = lookup(node->attr(), "index");
    if (!position || (isResult && node->input().empty()) ||
        !(isResult ? results : arguments)
             .try_emplace(position->i(), node)
             .second)
      return emitError(nodes.getLoc(index))
             << node->op() << " needs an index of its own"
             << (isResult ? ", and an input" : "");
  }
  std::vector<std::string> resultNames;
  for (const NodeDef *node : llvm::make_second_range(arguments))
    options.inputs.push_back(node->name());
  for (const NodeDef *node : llvm::make_second_range(results)) {
    resultNames.push_back(node->name());
    options.outputs.push_back(node->input(0));
    for (StringRef control : llvm::drop_begin(node->input()))
      options.controlOutputs.push_back(control.ltrim('^').str());
  }
  return resultNames;
}

static LogicalResult importMain(GraphImporter &importer, Location loc,
                                GraphDefOptions options) {
  std::vector<std::string> outputNames = options.outputs;
  GraphImporter::Subgraph subgraph;
  if (options.graphAsFunction) {
    if (!options.inputs.empty() || !options.outputs.empty())
      return emitError(loc, "a graph that is read as a function names its own "
                            "inputs and outputs");
    auto resultNames = findFunctionInterface(importer.getNodes(), options);
    if (failed(resultNames))
      return failure();
    outputNames = *resultNames;
    llvm::append_range(subgraph.skipped, outputNames);
  }
  for (const auto *list : {&options.inputTypes, &options.inputShapes})
    if (!list->empty() && list->size() != options.inputs.size())
      return emitError(loc, "got ") << list->size() << " types or shapes for "
                                    << options.inputs.size() << " inputs";

  func::FuncOp main = importer.createFunction("main");
  DenseSet<std::pair<StringRef, unsigned>> fed;
  for (auto [index, name] : llvm::enumerate(options.inputs)) {
    if (!fed.insert(splitTensorName(name)).second)
      return emitError(loc, "the input '") << name << "' is given twice";
    FailureOr<Type> type = getInputType(importer, loc, options, index);
    if (failed(type))
      return failure();
    Location nameLoc = NameLoc::get(StringAttr::get(loc.getContext(), name));
    subgraph.feeds.emplace_back(name, main.front().addArgument(*type, nameLoc));
  }
  llvm::append_range(subgraph.fetches, options.outputs);
  llvm::append_range(subgraph.targets, options.controlOutputs);
  subgraph.keepAllNodes =
      !options.pruneUnusedNodes ||
      (subgraph.fetches.empty() && subgraph.targets.empty());

  auto builder = OpBuilder::atBlockEnd(&main.front());
  auto results = importer.importSubgraph(builder, subgraph);
  if (failed(results))
    return failure();
  finishFunction(main, *results);
  if (!fed.empty() || !subgraph.fetches.empty() || !subgraph.targets.empty())
    setEntryNames(main, llvm::to_vector_of<StringRef>(options.inputs),
                  llvm::to_vector_of<StringRef>(outputNames), subgraph.targets);
  return success();
}

OwningOpRef<ModuleOp>
tf_executor::readGraphDef(llvm::MemoryBufferRef file, Encoding encoding,
                          MLIRContext *context,
                          const GraphDefOptions &options) {
  StringRef bytes = file.getBuffer();
  std::string encoded;
  if (encoding == Encoding::Text) {
    GraphDef graph;
    if (failed(parseText(bytes,
                         StringAttr::get(context, file.getBufferIdentifier()),
                         graph)))
      return nullptr;
    bytes = encoded = graph.SerializeAsString();
  }

  Location loc = UnknownLoc::get(context);
  OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
  // Recorded shapes hold only for the inputs that the graph was built with.
  GraphImporter importer(*module,
                         {.nameResources = options.upgradeLegacy,
                          .useRecordedShapes = options.inputShapes.empty()});
  if (failed(importer.open(bytes)) ||
      failed(importMain(importer, loc, options)) ||
      failed(importer.importReferencedFunctions()))
    return nullptr;
  if (options.upgradeLegacy && failed(functionalizeControlFlow(*module)))
    return nullptr;
  return module;
}

//===- SavedModelReader.cpp - Reads a SavedModel --------------------------===//

#include "dialects/tf_saved_model/reader/SavedModelReader.h"

#include "dialects/tf/utils/Signatures.h"
#include "dialects/tf_executor/graphdef/NodeDefs.h"
#include "dialects/tf_executor/transforms/Passes.h"
#include "dialects/tf_saved_model/reader/ModelImporter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::tf_proto;
using namespace mlir::tf_saved_model;

ModelImporter::ModelImporter(ModuleOp module, StringRef folder,
                             const MetaGraph &metaGraph)
    : module(module), loc(module.getLoc()), folder(folder),
      metaGraph(metaGraph),
      graph(module, {.simplify = true, .nameResources = true}) {
  module.getContext()->loadDialect<TensorFlowSavedModelDialect>();
}

//===----------------------------------------------------------------------===//
// Assets
//===----------------------------------------------------------------------===//

LogicalResult ModelImporter::importAssets() {
  namespace path = llvm::sys::path;
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  for (const AssetFileDef &def : metaGraph.assets) {
    StringRef name = def.filename();
    if (name.empty() || name.contains('\0') || path::is_absolute(name) ||
        std::find(path::begin(name), path::end(name), "..") != path::end(name))
      return emitError(loc, "the asset '")
             << name << "' is not within the model's folder";
    assets.push_back(AssetOp::create(builder, loc, graph.claimName(name),
                                     builder.getStringAttr("assets/" + name)));
  }
  return success();
}

void ModelImporter::feedAssets(func::FuncOp function, Subgraph &subgraph) {
  for (auto [def, asset] : llvm::zip(metaGraph.assets, assets))
    subgraph.feeds.emplace_back(
        def.tensor_info().name(),
        function.front().addArgument(getBoundInputType(asset), loc));
}

void ModelImporter::finishExport(func::FuncOp function,
                                 ArrayRef<StringRef> names,
                                 ArrayRef<ArrayAttr> inputPaths,
                                 ValueRange results,
                                 ArrayRef<ArrayAttr> resultPaths) {
  finishFunction(function, results);
  Builder builder(function);
  function->setAttr(kExportedNamesAttr, builder.getStrArrayAttr(names));
  auto toAttributes = [&](ArrayAttr path) {
    return builder.getDictionaryAttr(NamedAttribute(kIndexPathAttr, path));
  };
  function.setAllResultAttrs(llvm::map_to_vector(resultPaths, toAttributes));
  auto arguments = llvm::map_to_vector(inputPaths, toAttributes);
  BitVector unused(function.getNumArguments());
  for (AssetOp asset : assets) {
    unused[arguments.size()] =
        function.getArgument(arguments.size()).use_empty();
    arguments.push_back(builder.getDictionaryAttr(
        NamedAttribute(kBoundInputAttr, SymbolRefAttr::get(asset))));
  }
  function.setAllArgAttrs(arguments);
  TF::eraseArguments(function, unused);
}

//===----------------------------------------------------------------------===//
// Signatures
//===----------------------------------------------------------------------===//

namespace {
/// An input or an output of a signature, or one tensor of a composite one.
struct Port {
  std::string key;
  StringRef tensor;
  /// Null if only the graph knows the type.
  const TensorInfo *info;
};
} // namespace

static void addPorts(const std::string &key, const TensorInfo &info,
                     std::vector<Port> &ports) {
  if (info.has_coo_sparse()) {
    const CooSparse &sparse = info.coo_sparse();
    ports.push_back({key + "/indices", sparse.indices_tensor_name()});
    ports.push_back({key + "/values", sparse.values_tensor_name()});
    ports.push_back({key + "/dense_shape", sparse.dense_shape_tensor_name()});
  } else if (info.has_composite_tensor()) {
    for (auto [index, part] :
         llvm::enumerate(info.composite_tensor().components()))
      addPorts(key + "/" + std::to_string(index), part, ports);
  } else {
    ports.push_back({key, info.name(), &info});
  }
}

/// In the natural order of their keys.
static std::vector<Port> getPorts(const Repeated<TensorInfoEntry> &entries) {
  std::vector<Port> ports;
  for (const TensorInfoEntry &entry : entries)
    addPorts(entry.key(), entry.value(), ports);
  llvm::sort(ports, [](const Port &first, const Port &second) {
    return StringRef(first.key).compare_numeric(second.key) < 0;
  });
  return ports;
}

/// All that the graph and the signature tell of an input.
static FailureOr<Type> getInputType(GraphImporter &graph, Location loc,
                                    const Port &port) {
  FailureOr<Type> type = graph.getTensorType(port.tensor);
  if (failed(type) || !port.info || !port.info->has_tensor_shape())
    return type;
  FailureOr<tf_type::ShapeAttr> shape =
      readShape(loc, port.info->tensor_shape());
  if (failed(shape))
    return failure();
  Type both = tf_type::getCastCompatibleType(
      *type, shape->getTensorType(getElementTypeOrSelf(*type)));
  return both ? both : *type;
}

LogicalResult ModelImporter::importSignature(StringRef key,
                                             const SignatureDef &def) {
  func::FuncOp function = graph.createFunction(key);
  auto builder = OpBuilder::atBlockEnd(&function.front());
  Subgraph subgraph;
  SmallVector<StringRef> inputNames;
  SmallVector<ArrayAttr> inputPaths, resultPaths;
  for (const Port &port : getPorts(def.inputs())) {
    FailureOr<Type> type = getInputType(graph, loc, port);
    if (failed(type))
      return failure();
    Location nameLoc = NameLoc::get(builder.getStringAttr(port.key));
    subgraph.feeds.emplace_back(port.tensor,
                                function.front().addArgument(*type, nameLoc));
    inputNames.push_back(port.tensor);
    inputPaths.push_back(builder.getStrArrayAttr({port.key}));
  }
  feedAssets(function, subgraph);
  for (const Port &port : getPorts(def.outputs())) {
    // An output without a data type is an op to run.
    if (port.info && port.info->dtype() == DT_INVALID &&
        !port.tensor.contains(':')) {
      subgraph.targets.push_back(port.tensor);
      continue;
    }
    subgraph.fetches.push_back(port.tensor);
    resultPaths.push_back(builder.getStrArrayAttr({port.key}));
  }

  auto results = graph.importSubgraph(builder, subgraph);
  if (failed(results))
    return failure();
  if (results->size() != resultPaths.size())
    return function.emitError("an output of the signature is no tensor");
  finishExport(function, key, inputPaths, *results, resultPaths);
  setEntryNames(function, inputNames, subgraph.fetches, subgraph.targets);
  return success();
}

LogicalResult ModelImporter::importExports(const SavedModelOptions &options) {
  ArrayRef<std::string> names = options.exportedNames;
  if (names.empty() && !metaGraph.objectGraph.empty() &&
      (options.exportObjects || metaGraph.signatures.empty()))
    return importObjects({});
  for (const auto &[key, def] : metaGraph.signatures)
    if ((names.empty() || llvm::is_contained(names, key)) &&
        failed(importSignature(key, def)))
      return failure();
  auto others = llvm::filter_to_vector(names, [&](const std::string &name) {
    return !metaGraph.signatures.contains(name);
  });
  return others.empty() ? success() : importObjects(others);
}

//===----------------------------------------------------------------------===//
// The model
//===----------------------------------------------------------------------===//

FailureOr<func::FuncOp> ModelImporter::importInitializer(StringRef type,
                                                         StringRef target) {
  func::FuncOp function = graph.createFunction(("__" + type).str());
  auto builder = OpBuilder::atBlockEnd(&function.front());
  Subgraph subgraph{.targets = {target}};
  feedAssets(function, subgraph);
  if (failed(graph.importSubgraph(builder, subgraph)))
    return failure();
  finishExport(function, function.getName(), {}, {}, {});
  function->setAttr(kInitializerTypeAttr, builder.getStringAttr(type));
  return function;
}

LogicalResult ModelImporter::lowerToPlainOps() {
  if (failed(graph.importReferencedFunctions()) ||
      failed(convertReferenceVariables(module)) ||
      failed(tf_executor::functionalizeControlFlow(module)))
    return failure();
  IRRewriter rewriter(module.getContext());
  module.walk([&](tf_executor::GraphOp op) {
    tf_executor::inlineIslands(rewriter, op);
  });
  return success();
}

LogicalResult ModelImporter::run(const SavedModelOptions &options) {
  Builder builder(module);
  module->setAttr(kSemanticsAttr, builder.getUnitAttr());
  if (failed(tf_executor::registerMissingOps(metaGraph.opList,
                                             builder.getContext())) ||
      failed(graph.open(metaGraph.graphDef)) || failed(importAssets()) ||
      failed(importExports(options)))
    return failure();

  SmallVector<func::FuncOp> initializers;
  func::FuncOp restore;
  for (auto [type, target] :
       {std::pair<StringRef, StringRef>(kRestoreInitializer,
                                        metaGraph.saver.restore_op_name()),
        std::pair<StringRef, StringRef>(kInitInitializer, metaGraph.initOp)}) {
    if (target.empty())
      continue;
    FailureOr<func::FuncOp> function = importInitializer(type, target);
    if (failed(function))
      return failure();
    initializers.push_back(*function);
    if (type == kRestoreInitializer)
      restore = *function;
  }
  if (failed(lowerToPlainOps()) ||
      (restore && failed(evaluateRestore(restore))) || failed(bindVariables()))
    return failure();

  SmallVector<Attribute> names;
  for (func::FuncOp function : initializers) {
    if (llvm::hasSingleElement(function.front()))
      function.erase();
    else
      names.push_back(SymbolRefAttr::get(function));
  }
  auto top = OpBuilder::atBlockBegin(module.getBody());
  if (!names.empty())
    SessionInitializerOp::create(top, loc, top.getArrayAttr(names));
  return success();
}

OwningOpRef<ModuleOp>
tf_saved_model::readSavedModel(StringRef folder, MLIRContext *context,
                               const SavedModelOptions &options) {
  Location loc = UnknownLoc::get(context);
  FailureOr<MetaGraph> metaGraph = MetaGraph::read(loc, folder, options.tags);
  if (failed(metaGraph))
    return nullptr;
  OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
  if (failed(ModelImporter(*module, folder, *metaGraph).run(options)))
    return nullptr;
  return module;
}

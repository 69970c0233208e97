//===- ObjectGraph.cpp - Exports the functions of saved objects -----------===//
//
// Besides its signatures, a TensorFlow 2 model has the Python objects that were
// saved. A function among them names the objects that it captures.
//
//===----------------------------------------------------------------------===//

#include "dialects/tf_saved_model/reader/ModelImporter.h"

#include "dialects/tf/ir/TFOps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::tf_proto;
using namespace mlir::tf_saved_model;

class ModelImporter::ObjectImporter {
public:
  explicit ObjectImporter(ModelImporter &model) : model(model) {}
  LogicalResult run(ArrayRef<std::string> wanted);

private:
  const SavedObject *getObject(int id) const {
    return id >= 0 && id < objects.nodes_size() ? &objects.nodes(id) : nullptr;
  }
  /// The paths of each object that is a function with one trace.
  llvm::MapVector<int, std::vector<std::string>> findFunctions() const;
  LogicalResult findCheckpointKeys();
  FailureOr<GraphImporter::Function *> lookupFunction(const std::string &name);
  FailureOr<Value> importCapture(OpBuilder &builder, int id,
                                 const Subgraph &assetFeeds);
  FailureOr<Value> importVariable(OpBuilder &builder, int id);
  LogicalResult importFunction(int id, ArrayRef<std::string> paths);

  ModelImporter &model;
  SavedObjectGraph objects;
  /// By the number of the object; the context owns the keys.
  std::optional<DenseMap<int, StringRef>> checkpointKeys;
};

/// The name of the only trace of `object`; empty if it is no such function.
static std::string getConcreteFunction(const SavedObject &object) {
  if (object.function().concrete_functions_size() == 1)
    return object.function().concrete_functions(0);
  return object.bare_concrete_function().concrete_function_name();
}

static int findChild(const Repeated<ObjectReference> &children,
                     StringRef name) {
  for (const ObjectReference &child : children)
    if (name == child.local_name())
      return child.node_id();
  return -1;
}

llvm::MapVector<int, std::vector<std::string>>
ModelImporter::ObjectImporter::findFunctions() const {
  llvm::MapVector<int, std::vector<std::string>> functions;
  // Each object's children are named after its shortest path.
  llvm::MapVector<int, std::string> prefixes;
  if (getObject(0))
    prefixes[0] = "";
  for (size_t next = 0; next < prefixes.size(); ++next) {
    auto [id, prefix] = prefixes.begin()[next];
    for (const ObjectReference &child : getObject(id)->children()) {
      const SavedObject *object = getObject(child.node_id());
      std::string path = prefix + child.local_name();
      if (!object || path.empty() || object->has_resource())
        continue;
      if (!getConcreteFunction(*object).empty())
        functions[child.node_id()].push_back(path);
      prefixes.try_emplace(child.node_id(), path + ".");
    }
  }
  return functions;
}

/// The checkpoint has objects of its own, which match by their paths.
LogicalResult ModelImporter::ObjectImporter::findCheckpointKeys() {
  FailureOr<ElementsAttr> stored =
      model.read({"_CHECKPOINTABLE_OBJECT_GRAPH", ""});
  if (failed(stored))
    return failure();
  auto text = dyn_cast<DenseStringElementsAttr>(*stored);
  TrackableObjectGraph saved;
  if (!text || text.size() != 1 || !decode(text.getRawStringData()[0], saved))
    return emitError(model.loc, "the checkpoint's objects are corrupt");

  checkpointKeys.emplace();
  llvm::MapVector<int, int> matches;
  auto match = [&](int id, int savedId) {
    if (getObject(id) && savedId >= 0 && savedId < saved.nodes_size())
      matches.try_emplace(id, savedId);
  };
  match(0, 0);
  for (size_t next = 0; next < matches.size(); ++next) {
    auto [id, savedId] = matches.begin()[next];
    const TrackableObject &object = saved.nodes(savedId);
    for (const SerializedTensor &tensor : object.attributes())
      if (tensor.name() == "VARIABLE_VALUE")
        (*checkpointKeys)[id] =
            StringAttr::get(model.loc.getContext(), tensor.checkpoint_key());
    DenseMap<StringRef, int> savedChildren;
    for (const ObjectReference &child : object.children())
      savedChildren[child.local_name()] = child.node_id();
    for (const ObjectReference &child : getObject(id)->children())
      match(child.node_id(), savedChildren.lookup_or(child.local_name(), -1));
  }
  return success();
}

FailureOr<Value>
ModelImporter::ObjectImporter::importVariable(OpBuilder &builder, int id) {
  if (!checkpointKeys && failed(findCheckpointKeys()))
    return failure();
  StringRef key = checkpointKeys->lookup(id);
  if (key.empty())
    return emitError(model.loc, "the checkpoint lacks a variable of the model");
  const SavedVariable &variable = getObject(id)->variable();
  FailureOr<TensorType> held =
      readTensorType(model.loc, variable.dtype(), variable.shape());
  if (failed(held))
    return failure();

  // The container keeps these names apart from those in the model's graph.
  ResourceName name("saved objects", key.take_front(key.find("/.ATTRIBUTES/")));
  model.savedVariables[name] = {key, ""};
  auto type =
      RankedTensorType::get({}, builder.getType<tf_type::ResourceType>(*held));
  return TF::VarHandleOp::create(
             builder, NameLoc::get(builder.getStringAttr(name.second)), type,
             name.first, name.second)
      .getResult();
}

FailureOr<GraphImporter::Function *>
ModelImporter::ObjectImporter::lookupFunction(const std::string &name) {
  NameAttrList reference;
  reference.set_name(name);
  FailureOr<GraphImporter::Function *> function =
      model.graph.lookupFunction(reference);
  if (succeeded(function) && !*function)
    return emitError(model.loc, "the model lacks its function '")
           << name << "'";
  return function;
}

FailureOr<Value>
ModelImporter::ObjectImporter::importCapture(OpBuilder &builder, int id,
                                             const Subgraph &assetFeeds) {
  const SavedObject &object =
      getObject(id) ? *getObject(id) : SavedObject::default_instance();
  if (object.has_variable())
    return importVariable(builder, id);
  size_t asset = object.asset().asset_file_def_index();
  if (object.has_asset() && asset < assetFeeds.feeds.size())
    return assetFeeds.feeds[asset].second;

  FailureOr<GraphImporter::Values> values = GraphImporter::Values();
  const SavedObject *creator =
      getObject(findChild(object.children(), "_create_resource"));
  if (object.has_constant()) {
    values = model.graph.importSubgraph(
        builder, {.fetches = {object.constant().operation()}});
  } else if (object.has_resource() && creator) {
    auto function = lookupFunction(getConcreteFunction(*creator));
    if (failed(function))
      return failure();
    values =
        model.graph.inlineFunction(builder, **function, {}, /*inlineDepth=*/0);
  }
  if (failed(values))
    return failure();
  if (values->size() != 1)
    return emitError(model.loc,
                     "a function captures an object of an unknown kind");
  return values->front();
}

/// Adds the path of each tensor in `value`, in the order of TensorFlow's
/// `nest`.
static void addIndexPaths(Builder &builder, const StructuredValue &value,
                          SmallVector<Attribute> &path,
                          SmallVector<ArrayAttr> &paths) {
  auto descend = [&](Attribute step, const StructuredValue &inner) {
    path.push_back(step);
    addIndexPaths(builder, inner, path, paths);
    path.pop_back();
  };
  if (value.has_tensor_spec_value())
    paths.push_back(builder.getArrayAttr(path));
  const ListValue &list =
      value.has_list_value() ? value.list_value() : value.tuple_value();
  for (auto [index, item] : llvm::enumerate(list.values()))
    descend(builder.getI64IntegerAttr(index), item);
  for (const PairValue &field : value.named_tuple_value().values())
    descend(builder.getStringAttr(field.key()), field.value());
  std::map<StringRef, const StructuredValue *> sorted;
  for (const PairValue &field : value.dict_value().fields())
    sorted[field.key()] = &field.value();
  for (auto [key, item] : sorted)
    descend(builder.getStringAttr(key), *item);
}

/// The paths of the `count` tensors in `values`, or else their positions.
static SmallVector<ArrayAttr>
getIndexPaths(Builder &builder, ArrayRef<const StructuredValue *> values,
              size_t count) {
  SmallVector<Attribute> path;
  SmallVector<ArrayAttr> paths;
  for (const StructuredValue *value : values)
    addIndexPaths(builder, *value, path, paths);
  if (paths.size() == count)
    return paths;
  return llvm::map_to_vector(llvm::seq<int64_t>(count), [&](int64_t index) {
    return builder.getI64ArrayAttr(index);
  });
}

LogicalResult
ModelImporter::ObjectImporter::importFunction(int id,
                                              ArrayRef<std::string> paths) {
  std::string name = getConcreteFunction(*getObject(id));
  FailureOr<GraphImporter::Function *> callee = lookupFunction(name);
  if (failed(callee))
    return failure();
  const SavedConcreteFunction *saved =
      lookup(objects.concrete_functions(), name);
  ArrayRef<Type> types = (*callee)->argumentTypes;
  if (!saved || size_t(saved->bound_inputs_size()) > types.size())
    return emitError(model.loc, "the model's function '")
           << name << "' is corrupt";
  types = types.drop_back(saved->bound_inputs_size());

  func::FuncOp function = model.graph.createFunction(paths.front());
  auto builder = OpBuilder::atBlockEnd(&function.front());
  SmallVector<Value> arguments;
  for (Type type : types)
    arguments.push_back(function.front().addArgument(type, function.getLoc()));
  Subgraph assetFeeds;
  model.feedAssets(function, assetFeeds);
  for (int captured : saved->bound_inputs()) {
    FailureOr<Value> value = importCapture(builder, captured, assetFeeds);
    if (failed(value))
      return failure();
    arguments.push_back(*value);
  }
  auto results = model.graph.inlineFunction(builder, **callee, arguments,
                                            /*inlineDepth=*/2);
  if (failed(results))
    return failure();

  // The inputs are a pair: the positional ones, and those with keywords.
  auto inputs = llvm::to_vector(llvm::make_pointer_range(
      saved->canonicalized_input_signature().tuple_value().values()));
  model.finishExport(
      function, llvm::to_vector_of<StringRef>(paths),
      getIndexPaths(builder, inputs, types.size()), *results,
      getIndexPaths(builder, &saved->output_signature(), results->size()));
  return success();
}

LogicalResult ModelImporter::ObjectImporter::run(ArrayRef<std::string> wanted) {
  if (!decode(model.metaGraph.objectGraph, objects))
    return emitError(model.loc, "the model's objects are corrupt");
  auto functions = findFunctions();
  SetVector<StringRef> offered(
      llvm::from_range, llvm::make_first_range(model.metaGraph.signatures));
  for (auto &[id, paths] : functions)
    offered.insert_range(paths);
  for (StringRef name : wanted)
    if (!offered.contains(name))
      return emitError(model.loc, "the model has no signature or function '")
             << name << "'; it has: " << llvm::join(offered, ", ");

  for (auto &[id, paths] : functions) {
    llvm::erase_if(paths, [&](const std::string &path) {
      return !wanted.empty() && !llvm::is_contained(wanted, path);
    });
    if (!paths.empty() && failed(importFunction(id, paths)))
      return failure();
  }
  return success();
}

LogicalResult ModelImporter::importObjects(ArrayRef<std::string> paths) {
  return ObjectImporter(*this).run(paths);
}

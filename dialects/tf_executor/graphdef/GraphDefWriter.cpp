//===- GraphDefWriter.cpp - Writes a module as a graph --------------------===//

#include "dialects/tf_executor/graphdef/GraphDef.h"

#include "dialects/interfaces/Walks.h"
#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf/utils/EntryFunction.h"
#include "dialects/tf_executor/graphdef/AttrValues.h"
#include "dialects/tf_executor/graphdef/BodyExporter.h"
#include "dialects/tf_executor/graphdef/GraphImporter.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/MapVector.h"

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/text_format.h>

using namespace mlir;
using namespace mlir::tf_proto;
using namespace mlir::tf_executor;
namespace pb = google::protobuf;

static LogicalResult verifyWritable(func::FuncOp function) {
  if (!function.getBody().hasOneBlock())
    return function.emitError("a function of a graph has exactly one block");
  for (TypeRange types :
       {function.getArgumentTypes(), function.getResultTypes()})
    if (!llvm::all_of(types, llvm::IsaPred<TensorType>))
      return function.emitError(
          "a function of a graph takes and returns tensors");
  return success();
}

//===----------------------------------------------------------------------===//
// The entry function
//===----------------------------------------------------------------------===//

/// The `count` names that `tf.entry_function` lists for `key`, or else numbered
/// ones.
static std::vector<std::string> getEntryNames(func::FuncOp function,
                                              StringRef key, size_t count) {
  SmallVector<StringRef> listed;
  if (auto entry =
          function->getAttrOfType<DictionaryAttr>(TF::kEntryFunctionAttr))
    if (auto joined = entry.getAs<StringAttr>(key))
      joined.getValue().split(listed, ',', /*MaxSplit=*/-1,
                              /*KeepEmpty=*/false);
  std::vector<std::string> names;
  for (size_t index = 0; index < count; ++index)
    names.push_back(listed.size() == count
                        ? listed[index].str()
                        : (key.drop_back() + "_" + Twine(index)).str());
  return names;
}

static LogicalResult writePlaceholder(Value argument, StringRef name,
                                      NodeDef &node) {
  node.set_name(name.str());
  node.set_op("Placeholder");
  Location loc = argument.getLoc();
  auto type = cast<TensorType>(tf_type::dropRef(argument.getType()));
  return failure(
      failed(writeAttr(loc, "dtype", TypeAttr::get(type.getElementType()),
                       *node.mutable_attr())) ||
      failed(writeAttr(loc, "shape",
                       tf_type::ShapeAttr::get(loc.getContext(), type),
                       *node.mutable_attr())));
}

/// The value within graphs and islands that `value` is.
static Value lookThroughGraphs(Value value) {
  while (isa_and_present<GraphOp, IslandOp>(value.getDefiningOp())) {
    Block &body = value.getDefiningOp()->getRegion(0).front();
    Value inner =
        body.back().getOperand(cast<OpResult>(value).getResultNumber());
    if (inner.getParentBlock() != &body)
      break;
    value = inner;
  }
  return value;
}

/// The op whose results are `outputs`, at the same positions; or null.
static Operation *getCommonProducer(ArrayRef<Value> outputs) {
  Operation *producer = lookThroughGraphs(outputs.back()).getDefiningOp();
  if (!producer || isa<GraphOp, IslandOp, NextIterationSourceOp>(producer))
    return nullptr;
  for (auto [index, output] : llvm::enumerate(outputs))
    if (output && (index >= producer->getNumResults() ||
                   lookThroughGraphs(output) != producer->getResult(index)))
      return nullptr;
  return producer;
}

/// Whether side effects of `function` may happen that no result depends on.
static bool hasLooseEffects(func::FuncOp function) {
  return llvm::any_of(function.front().without_terminator(), [](Operation &op) {
    auto graph = dyn_cast<GraphOp>(op);
    return graph ? !getControlOperands(graph.GetFetch()).empty()
                 : TF::canHaveSideEffects(&op);
  });
}

/// The values that each node with an output's name must have, by their index.
using OutputNodes = llvm::MapVector<StringRef, SmallVector<Value>>;

static FailureOr<OutputNodes>
getOutputNodes(func::FuncOp function, ArrayRef<std::string> inputNames,
               ArrayRef<std::string> outputNames) {
  OutputNodes outputs;
  for (auto [value, tensor] :
       llvm::zip(function.front().back().getOperands(), outputNames)) {
    if (llvm::is_contained(inputNames, tensor))
      continue;
    constexpr unsigned maxIndex = 1 << 20;
    auto [node, index] = splitTensorName(tensor);
    if (index > maxIndex)
      return function.emitError("no node has an output like '")
             << tensor << "'";
    SmallVector<Value> &values = outputs[node];
    values.resize(std::max<size_t>(values.size(), index + 1));
    values[index] = value;
  }
  return outputs;
}

static LogicalResult writeEntryFunction(func::FuncOp function,
                                        GraphDef &graph) {
  BodyExporter exporter(*graph.mutable_node(), /*isFunction=*/false);
  auto inputNames =
      getEntryNames(function, "inputs", function.getNumArguments());
  for (auto [argument, tensor] :
       llvm::zip(function.getArguments(), inputNames)) {
    auto [node, index] = splitTensorName(tensor);
    StringRef name = exporter.claimName(index == 0 ? node : StringRef(tensor));
    exporter.setTensor(argument, name.str());
    if (failed(writePlaceholder(argument, name, *graph.add_node())))
      return failure();
  }

  auto outputNames =
      getEntryNames(function, "outputs", function.getNumResults());
  FailureOr<OutputNodes> outputs =
      getOutputNodes(function, inputNames, outputNames);
  if (failed(outputs))
    return failure();
  // An output's producer takes its name, or else an identity is added for it.
  SmallVector<std::pair<StringRef, SmallVector<Value>>> identities;
  bool mustWait = hasLooseEffects(function);
  for (auto &[node, values] : *outputs) {
    StringRef name = exporter.claimName(node);
    Operation *producer = mustWait ? nullptr : getCommonProducer(values);
    if (producer && exporter.tryToName(producer, name))
      continue;
    llvm::replace(values, Value(), Value(values.back()));
    identities.emplace_back(name, values);
  }

  FailureOr<BodyExporter::Names> effects = exporter.write(function.front());
  if (failed(effects))
    return failure();
  for (auto &[name, values] : identities)
    if (failed(exporter.addIdentity(name, values, *effects)))
      return failure();
  return success();
}

//===----------------------------------------------------------------------===//
// The library
//===----------------------------------------------------------------------===//

static LogicalResult writeArg(Value value, StringRef name, ArgDef &arg) {
  FailureOr<DataType> type =
      writeType(value.getLoc(), tf_type::dropRef(getElementTypeOrSelf(value)));
  if (failed(type))
    return failure();
  arg.set_name(name.str());
  arg.set_type(*type);
  return success();
}

/// Writes the attributes `tf.NAME` as `NAME`, but for those with another place.
static LogicalResult writePrefixed(Location loc,
                                   ArrayRef<NamedAttribute> attributes,
                                   Repeated<AttrEntry> &entries) {
  for (NamedAttribute attribute : attributes) {
    StringRef name = attribute.getName();
    if (!name.consume_front("tf.") ||
        llvm::is_contained({"entry_function", "gradient",
                            "signature.is_stateful", "_input_shapes",
                            "_output_shapes", "_resource_arg_unique_id"},
                           name))
      continue;
    if (failed(writeAttr(loc, name, attribute.getValue(), entries)))
      return failure();
  }
  return success();
}

static LogicalResult writeArgumentAttributes(func::FuncOp function,
                                             unsigned index, FunctionDef &def) {
  Location loc = function.getLoc();
  NamedAttrList attributes(function.getArgAttrDict(index));
  if (auto id =
          dyn_cast_or_null<IntegerAttr>(attributes.get(TF::kResourceIdAttr))) {
    ResourceIdEntry &entry = *def.add_resource_arg_unique_id();
    entry.set_key(index);
    entry.set_value(id.getValue().getLimitedValue());
  }
  ArgAttrsEntry entry;
  entry.set_key(index);
  Repeated<AttrEntry> &entries = *entry.mutable_value()->mutable_attr();
  if (auto type =
          dyn_cast<RankedTensorType>(function.getArgumentTypes()[index])) {
    AttrEntry &shapes = *entries.Add();
    shapes.set_key("_output_shapes");
    writeShape(tf_type::ShapeAttr::get(loc.getContext(), type),
               *shapes.mutable_value()->mutable_list()->add_shape());
  }
  if (failed(writePrefixed(loc, attributes, entries)))
    return failure();
  if (!entries.empty())
    *def.add_arg_attr() = std::move(entry);
  return success();
}

static LogicalResult writeFunction(func::FuncOp function,
                                   FunctionDefLibrary &library) {
  FunctionDef &def = *library.add_function();
  OpDef &signature = *def.mutable_signature();
  signature.set_name(function.getName().str());
  BodyExporter exporter(*def.mutable_node_def(), /*isFunction=*/true);
  for (auto [index, argument] : llvm::enumerate(function.getArguments())) {
    StringRef name = exporter.claimName("input_" + std::to_string(index));
    exporter.setTensor(argument, name.str());
    if (failed(writeArg(argument, name, *signature.add_input_arg())) ||
        failed(writeArgumentAttributes(function, index, def)))
      return failure();
  }
  FailureOr<BodyExporter::Names> effects = exporter.write(function.front());
  if (failed(effects))
    return failure();

  auto addEntry = [](StringEntry &entry, StringRef key, StringRef value) {
    entry.set_key(key.str());
    entry.set_value(value.str());
  };
  for (auto [index, value] :
       llvm::enumerate(function.front().back().getOperands())) {
    if (failed(
            writeArg(value, getOutputName(index), *signature.add_output_arg())))
      return failure();
    addEntry(*def.add_ret(), getOutputName(index), exporter.getTensor(value));
  }
  for (StringRef node : SetVector<StringRef>(llvm::from_range, *effects)) {
    signature.add_control_output(node.str());
    addEntry(*def.add_control_ret(), node, node);
  }
  auto hasEffects = [](Operation *op) {
    return TF::isTFOp(op) && TF::canHaveSideEffects(op);
  };
  signature.set_is_stateful(function->hasAttr(TF::kIsStatefulAttr) ||
                            sluice::containsOp(function, hasEffects));
  if (auto gradient =
          function->getAttrOfType<FlatSymbolRefAttr>(TF::kGradientAttr)) {
    GradientDef &entry = *library.add_gradient();
    entry.set_function_name(signature.name());
    entry.set_gradient_func(gradient.getValue().str());
  }
  return writePrefixed(function.getLoc(), function->getAttrs(),
                       *def.mutable_attr());
}

//===----------------------------------------------------------------------===//
// The module
//===----------------------------------------------------------------------===//

static void writeVersions(ModuleOp module, VersionDef &versions) {
  // That of the TensorFlow whose ops the registry lists.
  constexpr int32_t registryVersion = 2129;
  NamedAttrList fields(
      module->getAttrOfType<DictionaryAttr>(TF::kVersionsAttr));
  auto getNumber = [](Attribute field, int32_t otherwise) -> int32_t {
    auto number = dyn_cast_or_null<IntegerAttr>(field);
    return number ? number.getValue().getLimitedValue(INT32_MAX) : otherwise;
  };
  versions.set_producer(getNumber(fields.get("producer"), registryVersion));
  versions.set_min_consumer(getNumber(fields.get("min_consumer"), 0));
  if (auto list = dyn_cast_or_null<ArrayAttr>(fields.get("bad_consumers")))
    for (Attribute consumer : list)
      versions.add_bad_consumers(getNumber(consumer, 0));
}

static LogicalResult writeModule(ModuleOp module, GraphDef &graph) {
  for (Operation &op : *module.getBody())
    if (!isa<func::FuncOp>(op))
      return emitError(op.getLoc(), "a graph cannot hold a ")
             << op.getName()
             << "; only a model with no state but frozen variables fits";
  func::FuncOp entry = TF::findEntryFunction(module);
  if (!entry)
    return failure();
  for (auto function : module.getOps<func::FuncOp>())
    if (failed(verifyWritable(function)) ||
        failed(function == entry
                   ? writeEntryFunction(function, graph)
                   : writeFunction(function, *graph.mutable_library())))
      return failure();
  writeVersions(module, *graph.mutable_versions());
  if (graph.ByteSizeLong() > INT_MAX)
    return emitError(module.getLoc(), "a GraphDef is limited to 2 GiB");
  return success();
}

namespace {
struct StreamAdaptor : pb::io::CopyingOutputStream {
  explicit StreamAdaptor(raw_ostream &os) : os(os) {}

  bool Write(const void *buffer, int size) override {
    os.write(static_cast<const char *>(buffer), size);
    return true;
  }

  raw_ostream &os;
};
} // namespace

LogicalResult tf_executor::writeGraphDef(ModuleOp module, Encoding encoding,
                                         raw_ostream &os) {
  pb::Arena arena;
  GraphDef &graph = *pb::Arena::CreateMessage<GraphDef>(&arena);
  if (failed(writeModule(module, graph)))
    return failure();
  StreamAdaptor adaptor(os);
  pb::io::CopyingOutputStreamAdaptor stream(&adaptor, /*block_size=*/1 << 20);
  return success(encoding == Encoding::Text
                     ? pb::TextFormat::Print(graph, &stream)
                     : graph.SerializeToZeroCopyStream(&stream));
}

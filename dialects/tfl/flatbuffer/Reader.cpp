//===- Reader.cpp - From a .tflite file to a module -----------------------===//
//
// Each subgraph becomes a function. The file is untrusted: the FlatBuffers
// verifier checks its offsets, and the reader every number that refers to
// something.
//
//===----------------------------------------------------------------------===//

#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tfl/flatbuffer/Attributes.h"
#include "dialects/tfl/flatbuffer/CallingRegions.h"
#include "dialects/tfl/flatbuffer/FlatBuffer.h"
#include "dialects/tfl/flatbuffer/SubgraphReader.h"
#include "dialects/tfl/flatbuffer/Zip.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::TFL;

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

namespace {
/// The inputs or the outputs of a function, in the function's order.
struct Ports {
  SmallVector<int32_t> tensors;
  /// The names in the signature, if there is one.
  SmallVector<StringRef> names;
  /// For each of the subgraph's own ports, its place in `tensors`.
  SmallVector<int32_t> order;
};
} // namespace

/// Puts `tensors` in the natural order of the names that `map` gives them.
/// Fails unless it names each of them.
static FailureOr<Ports> namePorts(ArrayRef<int32_t> tensors,
                                  SmallVector<const schema::TensorMap *> map) {
  llvm::sort(map, [](auto *lhs, auto *rhs) {
    int order = toString(lhs->name()).compare_numeric(toString(rhs->name()));
    return order != 0 ? order < 0 : lhs->tensor_index() < rhs->tensor_index();
  });
  Ports ports;
  DenseMap<int64_t, SmallVector<int32_t, 1>> places;
  for (auto [place, entry] : llvm::enumerate(map)) {
    ports.tensors.push_back(entry->tensor_index());
    ports.names.push_back(toString(entry->name()));
    places[entry->tensor_index()].push_back(place);
  }
  for (int32_t tensor : tensors) {
    auto entry = places.find(tensor);
    if (entry == places.end())
      return failure();
    ports.order.push_back(entry->second.front());
    if (entry->second.size() > 1)
      entry->second.erase(entry->second.begin());
  }
  return ports;
}

/// Whether a dynamic size of `tensor` starts as anything but 1.
static bool hasDefaultShape(const schema::Tensor &tensor) {
  for (auto [size, declared] :
       llvm::zip(toArray(tensor.shape()), toArray(tensor.shape_signature())))
    if (declared < 0 && size != 1)
      return true;
  return false;
}

/// Records the names, the order and the default shapes of the ports.
static void describePorts(func::FuncOp function,
                          ArrayRef<const schema::Tensor *> tensors,
                          const Ports &inputs, const Ports &outputs) {
  Builder builder(function);
  for (auto [index, name] : llvm::enumerate(inputs.names))
    function.setArgAttr(index, tf_saved_model::kIndexPathAttr,
                        builder.getStrArrayAttr(name));
  for (auto [index, name] : llvm::enumerate(outputs.names))
    function.setResultAttr(index, tf_saved_model::kIndexPathAttr,
                           builder.getStrArrayAttr(name));
  for (auto [index, tensor] : llvm::enumerate(inputs.tensors))
    if (hasDefaultShape(*tensors[tensor]))
      function.setArgAttr(
          index, kDefaultShapeAttr,
          builder.getDenseI32ArrayAttr(toArray(tensors[tensor]->shape())));
  NamedAttrList tensorNames;
  for (auto [ports, key, orderKey] :
       {std::tuple(&inputs, "inputs", kInputOrderAttr),
        std::tuple(&outputs, "outputs", kOutputOrderAttr)}) {
    auto names = llvm::map_to_vector(ports->tensors, [&](int32_t tensor) {
      return toString(tensors[tensor]->name());
    });
    tensorNames.set(key, builder.getStringAttr(llvm::join(names, ",")));
    if (!ports->names.empty() &&
        !llvm::equal(ports->order, llvm::seq<int32_t>(names.size())))
      function->setAttr(orderKey, builder.getDenseI32ArrayAttr(ports->order));
  }
  function->setAttr(TF::kEntryFunctionAttr,
                    tensorNames.getDictionary(builder.getContext()));
}

static LogicalResult
readFunction(ModelFile &model, const schema::SubGraph &source,
             ArrayRef<const schema::SignatureDef *> signatures,
             func::FuncOp function) {
  Ports inputs, outputs;
  inputs.tensors.assign(toArray(source.inputs()));
  outputs.tensors.assign(toArray(source.outputs()));
  if (!signatures.empty()) {
    FailureOr<Ports> namedInputs =
        namePorts(inputs.tensors, toTables(signatures.front()->inputs()));
    FailureOr<Ports> namedOutputs =
        namePorts(outputs.tensors, toTables(signatures.front()->outputs()));
    if (failed(namedInputs) || failed(namedOutputs))
      return function.emitError("the signature '")
             << toString(signatures.front()->signature_key())
             << "' does not name all inputs and outputs of its subgraph";
    inputs = *namedInputs;
    outputs = *namedOutputs;
    function->setAttr(tf_saved_model::kExportedNamesAttr,
                      Builder(function).getStrArrayAttr(
                          llvm::map_to_vector(signatures, [](auto *signature) {
                            return toString(signature->signature_key());
                          })));
  }

  if (failed(readSubgraph(model, source, inputs.tensors, outputs.tensors,
                          function)))
    return failure();
  if (function.isPublic())
    describePorts(function, toTables(source.tensors()), inputs, outputs);
  return success();
}

//===----------------------------------------------------------------------===//
// The module
//===----------------------------------------------------------------------===//

static LogicalResult readModuleAttributes(ModelFile &model, ModuleOp module) {
  Builder builder(module);
  if (model.root->description())
    module->setAttr(kDescriptionAttr,
                    builder.getStringAttr(toString(model.root->description())));
  NamedAttrList metadata;
  for (const schema::Metadata *entry : toTables(model.root->metadata())) {
    FailureOr<StringRef> data = model.getBuffer(model.loc, entry->buffer());
    if (failed(data))
      return failure();
    StringRef name = toString(entry->name());
    if (!name.empty())
      metadata.set(name, builder.getStringAttr(*data));
  }
  if (!metadata.empty())
    module->setAttr(kMetadataAttr, metadata.getDictionary(module.getContext()));
  std::string zip = extractAppendedZip(model.file->getBuffer());
  if (!zip.empty())
    module->setAttr(kAssociatedFilesAttr,
                    ConstBytesAttr::get(module.getContext(), zip));
  return success();
}

static LogicalResult readSubgraphs(ModelFile &model, ModuleOp module) {
  SmallVector<const schema::SubGraph *> subgraphs =
      toTables(model.root->subgraphs());
  OpBuilder builder = OpBuilder::atBlockEnd(module.getBody());
  llvm::StringSet<> taken;
  for (auto [index, subgraph] : llvm::enumerate(subgraphs)) {
    std::string name = index == 0 ? "main" : toString(subgraph->name()).str();
    while (name.empty() || !taken.insert(name).second)
      name += (name.empty() ? "subgraph_" : "_") + std::to_string(index);
    model.functionNames.push_back(builder.getStringAttr(name));
  }

  SmallVector<SmallVector<const schema::SignatureDef *, 1>> signatures(
      subgraphs.size());
  SmallVector<const schema::SignatureDef *> allSignatures =
      toTables(model.root->signature_defs());
  for (const schema::SignatureDef *signature : allSignatures) {
    if (signature->subgraph_index() >= subgraphs.size())
      return emitError(model.loc, "a signature names the missing subgraph ")
             << signature->subgraph_index();
    signatures[signature->subgraph_index()].push_back(signature);
    module->setAttr(tf_saved_model::kSemanticsAttr, builder.getUnitAttr());
  }

  for (auto [index, subgraph] : llvm::enumerate(subgraphs)) {
    auto function =
        func::FuncOp::create(builder, model.loc, model.functionNames[index],
                             builder.getFunctionType({}, {}));
    if (signatures[index].empty() && (index != 0 || !allSignatures.empty()))
      function.setPrivate();
    if (failed(readFunction(model, *subgraph, signatures[index], function)))
      return failure();
  }
  return completeCalls(module);
}

OwningOpRef<ModuleOp>
TFL::readFlatBuffer(std::shared_ptr<llvm::MemoryBuffer> file,
                    MLIRContext *context) {
  context->loadDialect<TFLDialect>();
  Location loc =
      FileLineColLoc::get(context, file->getBufferIdentifier(), 0, 0);
  const auto *bytes = reinterpret_cast<const uint8_t *>(file->getBufferStart());
  // The buffers of a larger file lie behind the FlatBuffer.
  size_t size =
      std::min<size_t>(file->getBufferSize(), FLATBUFFERS_MAX_BUFFER_SIZE - 1);
  // Tables may be shared, so their number is what bounds the work.
  flatbuffers::Verifier verifier(bytes, size, /*_max_depth=*/64,
                                 /*_max_tables=*/size / 4 + 1);
  // The identifier follows the offset of the root table.
  if (size <
          sizeof(flatbuffers::uoffset_t) + flatbuffers::kFileIdentifierLength ||
      !schema::ModelBufferHasIdentifier(bytes)) {
    emitError(loc, "not a .tflite file: it lacks the identifier \"TFL3\"");
    return nullptr;
  }
  if (!schema::VerifyModelBuffer(verifier)) {
    emitError(loc, "the .tflite file is cut short or corrupt");
    return nullptr;
  }

  ModelFile model{std::move(file), schema::GetModel(bytes), loc, {}, {}};
  for (RegisteredOperationName name : context->getRegisteredOperations())
    if (auto *builtin = name.getInterface<BuiltinOpInterface>())
      if (name.getTypeID() != TypeID::get<BasicLSTMOp>())
        model.opsByBuiltin.try_emplace(builtin->getSpec().builtin, name);
  OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
  if (failed(readModuleAttributes(model, *module)) ||
      failed(readSubgraphs(model, *module)) || failed(verify(*module)))
    return nullptr;
  return module;
}

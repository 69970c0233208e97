//===- Writer.cpp - From a module to a .tflite file -----------------------===//
//
// Each function becomes a subgraph, and so does each region that does more
// than call one.
//
//===----------------------------------------------------------------------===//

#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tfl/flatbuffer/Attributes.h"
#include "dialects/tfl/flatbuffer/CallingRegions.h"
#include "dialects/tfl/flatbuffer/FlatBuffer.h"
#include "dialects/tfl/flatbuffer/SubgraphWriter.h"

using namespace mlir;
using namespace mlir::TFL;
using schema::BuiltinOperator;

/// The metadata that marks a file whose buffers are addressed by offsets.
constexpr StringLiteral kBufferLocation = "buffer_location";

/// The runtime runs the first subgraph by default; a lower number comes first.
static int getEntryOrder(func::FuncOp function) {
  auto keys =
      function->getAttrOfType<ArrayAttr>(tf_saved_model::kExportedNamesAttr);
  if (function.getName() == "main")
    return 0;
  if (keys && llvm::is_contained(
                  keys, StringAttr::get(keys.getContext(), "serving_default")))
    return 1;
  return function.isPublic() ? 2 : 3;
}

static LogicalResult addFunctions(ModuleOp module, ModelBuilder &model) {
  SmallVector<func::FuncOp> functions;
  for (Operation &op : module.getOps()) {
    auto function = dyn_cast<func::FuncOp>(op);
    if (!function)
      return op.emitOpError("has no place in a .tflite file; run "
                            "--tf-to-tfl-pipeline first");
    if (!function.getBody().hasOneBlock())
      return op.emitOpError("needs a body of one block to become a subgraph");
    functions.push_back(function);
  }
  if (functions.empty())
    return module.emitError("a .tflite file needs at least one function");
  model.hasSeveralEntries = llvm::count_if(functions, [](auto function) {
                              return function.isPublic();
                            }) > 1;
  auto *entry = llvm::min_element(functions, [](auto lhs, auto rhs) {
    return getEntryOrder(lhs) < getEntryOrder(rhs);
  });
  std::rotate(functions.begin(), entry, entry + 1);
  for (func::FuncOp function : functions) {
    model.subgraphsByName[function.getName()] = model.subgraphs.size();
    model.subgraphs.push_back(
        {function.getName().str(), &function.front(),
         llvm::to_vector_of<Value>(function.getArguments()),
         function.front().getTerminator()->getOperands(), function});
  }
  module.walk([&](WhileOp loop) {
    if (func::CallOp call = getOnlyCall(loop.getBody()))
      if (std::optional<int> body = model.findSubgraph(call.getCallee()))
        model.subgraphs[*body].isLoopBody = true;
  });
  return success();
}

static SmallVector<Offset<schema::OperatorCode>>
writeOperatorCodes(ModelBuilder &model) {
  FlatBufferBuilder &builder = model.builder;
  SmallVector<Offset<schema::OperatorCode>> codes;
  for (auto [key, version] : model.versions) {
    auto [builtin, custom] = key;
    // Old runtimes read the code from a single byte.
    int8_t shortCode = std::min(
        builtin, int(BuiltinOperator::PLACEHOLDER_FOR_GREATER_OP_CODES));
    codes.push_back(schema::CreateOperatorCode(
        builder, shortCode, custom.empty() ? 0 : writeString(builder, custom).o,
        version, BuiltinOperator(builtin)));
  }
  return codes;
}

LogicalResult TFL::writeFlatBuffer(ModuleOp module, raw_ostream &os) {
  module.getContext()->loadDialect<TFLDialect>();
  ModelBuilder model;
  FlatBufferBuilder &builder = model.builder;
  if (failed(addFunctions(module, model)))
    return failure();
  SmallVector<Offset<schema::SubGraph>> subgraphs;
  for (size_t index = 0; index < model.subgraphs.size(); ++index) {
    FailureOr<Offset<schema::SubGraph>> table = writeSubgraph(model, index);
    if (failed(table))
      return failure();
    subgraphs.push_back(*table);
  }

  SmallVector<Offset<schema::OperatorCode>> codes = writeOperatorCodes(model);
  SmallVector<Offset<schema::Metadata>> metadata;
  auto addMetadata = [&](StringRef name, StringRef data) {
    metadata.push_back(schema::CreateMetadata(
        builder, writeString(builder, name), model.buffers.addMetadata(data)));
  };
  auto entries = module->getAttrOfType<DictionaryAttr>(kMetadataAttr);
  if (entries) {
    for (NamedAttribute entry : entries) {
      auto data = dyn_cast<StringAttr>(entry.getValue());
      if (!data)
        return module.emitError("the metadata ")
               << entry.getName() << " is not a string";
      addMetadata(entry.getName(), data);
    }
  }
  bool useOffsets = entries && entries.contains(kBufferLocation);
  if (!useOffsets && !model.buffers.fitsInline(builder.GetSize())) {
    useOffsets = true;
    addMetadata(kBufferLocation, "outside flatbuffers");
  }

  auto description = module->getAttrOfType<StringAttr>(kDescriptionAttr);
  auto codeList = writeVector(builder, ArrayRef(codes));
  auto subgraphList = writeVector(builder, ArrayRef(subgraphs));
  auto text = writeString(builder, description ? description.getValue()
                                               : "Written by Sluice.");
  auto bufferList = model.buffers.writeTables(builder, useOffsets);
  auto metadataList = writeVector(builder, ArrayRef(metadata));
  auto signatureList = writeVector(builder, ArrayRef(model.signatures));
  constexpr uint32_t schemaVersion = 3;
  schema::FinishModelBuffer(
      builder,
      schema::CreateModel(builder, schemaVersion, codeList, subgraphList, text,
                          bufferList, /*metadata_buffer=*/0, metadataList,
                          signatureList));
  auto zip = module->getAttrOfType<ConstBytesAttr>(kAssociatedFilesAttr);
  model.buffers.writeFile(builder, useOffsets, zip ? zip.getValue() : "", os);
  return success();
}

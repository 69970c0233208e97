//===- SignatureWriter.cpp - The ports of a function in a file ------------===//

#include "dialects/tfl/flatbuffer/SignatureWriter.h"

#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tfl/flatbuffer/Attributes.h"

using namespace mlir;
using namespace mlir::TFL;

/// The name in the signature of an argument or a result with `attributes`.
static std::string getPortName(DictionaryAttr attributes, StringRef kind,
                               size_t index) {
  SmallVector<std::string> parts;
  if (auto path = attributes ? attributes.getAs<ArrayAttr>(
                                   tf_saved_model::kIndexPathAttr)
                             : nullptr)
    for (Attribute part : path)
      if (auto name = dyn_cast<StringAttr>(part))
        parts.push_back(name.str());
  return parts.empty() ? (kind + "_" + Twine(index)).str()
                       : llvm::join(parts, "_");
}

/// The names of the tensors that `function` has as `kind`, "inputs" or
/// "outputs".
static SmallVector<StringRef> getTensorNames(func::FuncOp function,
                                             StringRef kind) {
  SmallVector<StringRef> names;
  if (auto entry =
          function->getAttrOfType<DictionaryAttr>(TF::kEntryFunctionAttr))
    if (auto list = entry.getAs<StringAttr>(kind))
      list.getValue().split(names, ',');
  return names;
}

/// The keys of the signatures of `function`; null if it has none.
static ArrayAttr getSignatureKeys(const ModelBuilder &model,
                                  func::FuncOp function) {
  auto keys =
      function->getAttrOfType<ArrayAttr>(tf_saved_model::kExportedNamesAttr);
  if (!keys && function.isPublic() && model.hasSeveralEntries)
    return Builder(function).getStrArrayAttr(function.getName());
  return keys;
}

/// Names the tensors `ports`. Returns their map for the signatures, if
/// `hasSignature`.
static Offset<flatbuffers::Vector<Offset<schema::TensorMap>>>
namePorts(FlatBufferBuilder &builder, func::FuncOp function,
          TensorTable &tensors, ArrayRef<int32_t> ports, bool isInput,
          bool hasSignature) {
  SmallVector<StringRef> tensorNames =
      getTensorNames(function, isInput ? "inputs" : "outputs");
  SmallVector<Offset<schema::TensorMap>> map;
  for (auto [index, tensor] : llvm::enumerate(ports)) {
    if (hasSignature) {
      std::string name =
          isInput
              ? getPortName(function.getArgAttrDict(index), "input", index)
              : getPortName(function.getResultAttrDict(index), "output", index);
      map.push_back(
          schema::CreateTensorMap(builder, writeString(builder, name), tensor));
      tensors[tensor].name = name;
    }
    if (tensorNames.size() == ports.size())
      tensors[tensor].name = tensorNames[index];
  }
  if (!hasSignature)
    return {};
  return writeVector(builder, ArrayRef(map));
}

/// Puts `ports` in the order of the attribute `name`, if `function` has that.
static LogicalResult reorderPorts(func::FuncOp function, StringRef name,
                                  SmallVectorImpl<int32_t> &ports) {
  auto order = function->getAttrOfType<DenseI32ArrayAttr>(name);
  if (!order)
    return success();
  SmallVector<int32_t> reordered;
  for (size_t index : order.asArrayRef()) {
    if (index >= ports.size())
      return function.emitOpError("has too few ports for ") << name;
    reordered.push_back(ports[index]);
  }
  ports = reordered;
  return success();
}

LogicalResult TFL::writeSignatures(ModelBuilder &model, size_t index,
                                   TensorTable &tensors,
                                   SmallVectorImpl<int32_t> &inputs,
                                   SmallVectorImpl<int32_t> &outputs) {
  FlatBufferBuilder &builder = model.builder;
  func::FuncOp function = model.subgraphs[index].function;
  ArrayAttr keys = getSignatureKeys(model, function);
  bool hasSignature = keys != nullptr;
  // An input that is also an output keeps its name as an input.
  auto outputMap = namePorts(builder, function, tensors, outputs,
                             /*isInput=*/false, hasSignature);
  auto inputMap = namePorts(builder, function, tensors, inputs,
                            /*isInput=*/true, hasSignature);
  for (auto [argument, tensor] : llvm::enumerate(inputs))
    tensors[tensor].defaultShape = function.getArgAttrOfType<DenseI32ArrayAttr>(
        argument, kDefaultShapeAttr);
  if (failed(reorderPorts(function, kOutputOrderAttr, outputs)) ||
      failed(reorderPorts(function, kInputOrderAttr, inputs)))
    return failure();
  if (hasSignature)
    for (Attribute key : keys)
      if (auto name = dyn_cast<StringAttr>(key))
        model.signatures.push_back(schema::CreateSignatureDef(
            builder, inputMap, outputMap, writeString(builder, name), index));
  return success();
}

//===- TensorTable.cpp - The tensors of a subgraph being written ----------===//

#include "dialects/tfl/flatbuffer/TensorTable.h"

#include "dialects/tfl/flatbuffer/Attributes.h"

using namespace mlir;
using namespace mlir::TFL;

int32_t TensorTable::add(TensorType type, Location loc,
                         StringRef fallbackName) {
  StringRef name = fallbackName;
  // An imported node has its type, which ends in a colon, and then its name.
  loc->walk([&](Location part) {
    auto named = dyn_cast<NameLoc>(part);
    if (!named || named.getName().getValue().ends_with(":"))
      return WalkResult::advance();
    name = named.getName();
    return WalkResult::interrupt();
  });
  TensorRecord &record = tensors.emplace_back();
  record.type = type;
  record.name = name;
  if (unsigned count = nameCounts[name]++)
    record.name += ";" + std::to_string(count);
  locations.push_back(loc);
  return tensors.size() - 1;
}

FailureOr<int32_t> TensorTable::define(Value value) {
  auto type = dyn_cast<TensorType>(value.getType());
  if (!type)
    return emitError(value.getLoc(),
                     "a .tflite file cannot hold a value of type ")
           << value.getType();
  Operation *op = value.getDefiningOp();
  return tensorsByValue[value] = add(
             type, value.getLoc(), op ? op->getName().stripDialect() : "input");
}

FailureOr<int32_t> TensorTable::addConstant(Operation *op, bool isState) {
  ElementsAttr value = op->getAttrOfType<ElementsAttr>("compressed_data");
  auto type = dyn_cast<TensorType>(op->getResult(0).getType());
  if (!value && (value = op->getAttrOfType<ElementsAttr>("value")) && type)
    type = type.clone(value.getShapedType().getShape());
  if (!value || !type)
    return op->emitOpError("is not a tensor constant");
  FailureOr<Tensor> bytes =
      encodeConstant(op->getLoc(), value, type.getElementType());
  if (failed(bytes))
    return failure();
  int32_t tensor = add(type, op->getLoc(), "constant");
  TensorRecord &record = tensors.back();
  record.sparsity = op->getAttrOfType<SparsityParameterAttr>("s_param");
  record.isVariable = isState || op->hasAttr(kIsVariableAttr);
  if (!record.isVariable)
    record.buffer = buffers.add(*bytes);
  else if (!isa<QConstOp>(op) && bytes->getNumElements() != 0 &&
           getSplatNumber(op->getResult(0)) != 0.0)
    return op->emitError("the state of a recurrent op must start as zeros");
  return tensor;
}

FailureOr<int32_t> TensorTable::get(Value value, bool isState) {
  if (isAbsent(value))
    return kNoTensor;
  Operation *op = value.getDefiningOp();
  // State is updated in place, so equal constants must not share a tensor.
  if (isState && isConstantOp(op) && !op->hasAttr(kIsVariableAttr))
    return addConstant(op, isState);
  if (auto known = tensorsByValue.find(value); known != tensorsByValue.end())
    return known->second;
  if (!isConstantOp(op))
    return emitError(value.getLoc(), "this value has no place in a subgraph");
  FailureOr<int32_t> tensor = addConstant(op, /*isState=*/false);
  if (succeeded(tensor))
    tensorsByValue[value] = *tensor;
  return tensor;
}

LogicalResult TensorTable::recordStatistics(quantfork::StatisticsOp op) {
  FailureOr<int32_t> tensor =
      get(op.getArg(), llvm::any_of(op->getUses(), isStateOperand));
  if (failed(tensor))
    return failure();
  tensorsByValue[op] = *tensor;
  auto bounds = dyn_cast<DenseFPElementsAttr>(
      op.getAxisStats().value_or(op.getLayerStats()));
  if (!bounds)
    return op.emitOpError("needs dense statistics");
  TensorRecord &record = tensors[*tensor];
  record.min = record.max = {};
  if (auto scale = op->getAttrOfType<FloatAttr>(kScaleAttr))
    record.scales = {float(scale.getValueAsDouble())};
  if (auto zero = op->getAttrOfType<IntegerAttr>(kZeroPointAttr))
    record.zeroPoint = zero.getInt();
  for (auto [place, bound] : llvm::enumerate(bounds))
    (place % 2 ? record.max : record.min)
        .push_back(FloatAttr::getValueAsDouble(bound));
  return success();
}

FailureOr<SmallVector<Offset<schema::Tensor>>>
TensorTable::write(FlatBufferBuilder &builder) const {
  SmallVector<Offset<schema::Tensor>> tables;
  for (auto [record, loc] : llvm::zip(tensors, locations)) {
    FailureOr<Offset<schema::Tensor>> table = writeTensor(builder, loc, record);
    if (failed(table))
      return failure();
    tables.push_back(*table);
  }
  return tables;
}

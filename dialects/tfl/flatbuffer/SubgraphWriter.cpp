//===- SubgraphWriter.cpp - From a block to a subgraph --------------------===//

#include "dialects/tfl/flatbuffer/SubgraphWriter.h"

#include "dialects/tfl/flatbuffer/Attributes.h"
#include "dialects/tfl/flatbuffer/CallingRegions.h"
#include "dialects/tfl/flatbuffer/Options.h"
#include "dialects/tfl/flatbuffer/SignatureWriter.h"
#include "dialects/tfl/flatbuffer/TensorTable.h"
#include "dialects/tfl/flatbuffer/Versions.h"
#include "dialects/tfl/ir/Geometry.h"
#include "dialects/tfl/ir/Quantized.h"
#include "dialects/tfl/ir/Recurrent.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::TFL;
using schema::BuiltinOperator;

namespace {
class SubgraphWriter {
public:
  SubgraphWriter(ModelBuilder &model, size_t index)
      : model(model), builder(model.builder), index(index),
        subgraph(model.subgraphs[index]), tensors(model.buffers) {}

  FailureOr<Offset<schema::SubGraph>> write();

private:
  LogicalResult writeOp(Operation *op);
  LogicalResult writeOperator(Operation *op, BuiltinOperator builtin);
  FailureOr<int32_t> writeCopy(Value value);
  SmallVector<Value> addRegions(Operation *op, NamedAttrList &attributes);
  LogicalResult getPorts(Operation *op, ValueRange passed,
                         SmallVector<int32_t> &inputs,
                         SmallVector<int32_t> &outputs);
  void completeBias(Operation *op, SmallVectorImpl<int32_t> &inputs);

  ModelBuilder &model;
  FlatBufferBuilder &builder;
  size_t index;
  Subgraph &subgraph;
  TensorTable tensors;
  SmallVector<Offset<schema::Operator>> operators;
};
} // namespace

uint32_t ModelBuilder::getOperatorCode(BuiltinOperator builtin,
                                       StringRef custom, int version) {
  auto *entry = versions.insert({{int(builtin), custom}, version}).first;
  entry->second = std::max(entry->second, version);
  return entry - versions.begin();
}

std::optional<int> ModelBuilder::findSubgraph(StringRef function) const {
  auto entry = subgraphsByName.find(function);
  return entry == subgraphsByName.end() ? std::nullopt
                                        : std::optional(entry->second);
}

/// Finds or adds the subgraphs for the two regions of an `if` or a `while`, and
/// names them in `attributes`. Returns what the operator must pass besides its
/// operands.
SmallVector<Value> SubgraphWriter::addRegions(Operation *op,
                                              NamedAttrList &attributes) {
  bool isLoop = isa<WhileOp>(op);
  StringRef roles[] = {isLoop ? "cond" : "then", isLoop ? "body" : "else"};
  func::CallOp calls[] = {getOnlyCall(op->getRegion(0)),
                          getOnlyCall(op->getRegion(1))};
  auto forwardsArguments = [](func::CallOp call) {
    return llvm::equal(call.getOperands(), call->getBlock()->getArguments());
  };
  if (calls[0] && calls[1] &&
      (isLoop ? llvm::all_of(calls, forwardsArguments)
              : getOperandsBeforeCasts(calls[0]) ==
                    getOperandsBeforeCasts(calls[1]))) {
    for (auto [role, call] : llvm::zip(roles, calls))
      attributes.set(role, call.getCalleeAttr());
    return isLoop ? SmallVector<Value>() : getOperandsBeforeCasts(calls[0]);
  }

  SetVector<Value> captured;
  getUsedValuesDefinedAbove(op->getRegions(), captured);
  captured.remove_if(
      [](Value value) { return isConstantOp(value.getDefiningOp()); });
  for (auto [role, region] : llvm::zip(roles, op->getRegions())) {
    Subgraph &added = model.subgraphs.emplace_back();
    added.name = (subgraph.name + "/" + role).str();
    while (!model.subgraphsByName
                .try_emplace(added.name, model.subgraphs.size() - 1)
                .second)
      added.name += "_" + std::to_string(model.subgraphs.size() - 1);
    attributes.set(role, StringAttr::get(op->getContext(), added.name));
    added.body = region.empty() ? nullptr : &region.front();
    if (added.body) {
      llvm::append_range(added.inputs, added.body->getArguments());
      added.outputs = added.body->getTerminator()->getOperands();
    }
    llvm::append_range(added.inputs, captured);
    added.isLoopBody = role == "body";
    if (added.isLoopBody)
      llvm::append_range(added.outputs, captured);
  }
  return captured.takeVector();
}

/// None if `value` is not quantized.
static SmallVector<double> getScales(Value value) {
  std::optional<sluice::kernels::Levels> levels = getLevels(value.getType());
  return levels ? SmallVector<double>(ArrayRef(levels->scales))
                : SmallVector<double>();
}

/// Gives the bias, the last of `inputs`, the form that the kernel expects.
void SubgraphWriter::completeBias(Operation *op,
                                  SmallVectorImpl<int32_t> &inputs) {
  Value input = getLayerInput(op);
  Value filter = op->getOperand(1);
  SmallVector<double> inputScales = getScales(input);
  Shape filterShape = Shape::of(filter);
  int64_t channels = filterShape.getRank() > 0 ? filterShape[0] : kDynamic;
  // The kernel of this op needs a bias.
  if (inputs.back() == kNoTensor && isa<Conv2DOp>(op) && channels != kDynamic) {
    Type elements = getElementTypeOrSelf(input);
    if (!inputScales.empty())
      elements = IntegerType::get(
          op->getContext(),
          classifyElements(elements) == type_sets::QI16 ? 64 : 32);
    inputs.back() = tensors.add(RankedTensorType::get(channels, elements),
                                op->getLoc(), "bias");
    tensors[inputs.back()].buffer = model.buffers.add(Tensor::zeros(
        sluice::getDType(elements).value_or(sluice::DType::F32), channels));
  }
  if (inputs.back() == kNoTensor) {
    if (!isa<FullyConnectedOp>(op))
      inputs.pop_back();
    return;
  }
  // A 64-bit bias is a plain integer, whose type has no scales.
  TensorRecord &bias = tensors[inputs.back()];
  if (inputScales.size() == 1 && isa<IntegerType>(bias.type.getElementType()))
    bias.scales = llvm::map_to_vector(getScales(filter), [&](double scale) {
      return float(scale * inputScales.front());
    });
}

/// The tensors that the operator for `op` takes and gives. It also takes
/// `passed`, which a loop gives back.
LogicalResult SubgraphWriter::getPorts(Operation *op, ValueRange passed,
                                       SmallVector<int32_t> &inputs,
                                       SmallVector<int32_t> &outputs) {
  auto append = [](SmallVector<int32_t> &list, FailureOr<int32_t> tensor) {
    if (succeeded(tensor))
      list.push_back(*tensor);
    return succeeded(tensor);
  };
  for (OpOperand &operand : op->getOpOperands())
    if (!append(inputs, tensors.get(operand.get(), isStateOperand(operand))))
      return failure();
  for (Value result : op->getResults())
    if (!append(outputs, tensors.define(result)))
      return failure();
  for (Value value : passed) {
    if (!append(inputs, tensors.get(value)))
      return failure();
    if (isa<WhileOp>(op))
      outputs.push_back(
          tensors.add(tensors[inputs.back()].type, op->getLoc(), "invariant"));
  }
  if (isa<Conv2DOp, DepthwiseConv2DOp, FullyConnectedOp, TransposeConvOp>(op))
    completeBias(op, inputs);
  else if (isa<LSHProjectionOp>(op) && inputs.back() == kNoTensor)
    inputs.pop_back();
  return success();
}

LogicalResult SubgraphWriter::writeOperator(Operation *op,
                                            BuiltinOperator builtin) {
  NamedAttrList attributes(op->getAttrs());
  SmallVector<Value> passed;
  if (isa<IfOp, WhileOp>(op))
    passed = addRegions(op, attributes);
  if (mayBeShifted(op) && !op->hasAttr(kMayShiftAttr))
    attributes.set(kMayShiftAttr, BoolAttr::get(op->getContext(), false));

  SmallVector<int32_t> inputs, outputs, intermediates;
  if (failed(getPorts(op, passed, inputs, outputs)))
    return failure();
  for (StringRef name : lstm::kIntermediateAttrs)
    if (auto type = dyn_cast_or_null<TypeAttr>(attributes.get(name)))
      if (auto tensorType = dyn_cast<TensorType>(type.getValue()))
        intermediates.push_back(
            tensors.add(tensorType, UnknownLoc::get(op->getContext()), name));

  FailureOr<WrittenOptions> options =
      writeOptions(builder, op, attributes,
                   [&](StringRef name) { return model.findSubgraph(name); });
  if (failed(options))
    return failure();
  uint32_t code;
  Offset<flatbuffers::Vector<uint8_t>> customOptions;
  if (auto custom = dyn_cast<CustomOp>(op)) {
    auto version = op->getAttrOfType<IntegerAttr>(kVersionAttr);
    code = model.getOperatorCode(builtin, custom.getCustomCode(),
                                 version ? version.getInt() : 1);
    customOptions = writeVector(
        builder,
        llvm::arrayRefFromStringRef(custom.getCustomOption().getValue()));
  } else {
    code = model.getOperatorCode(builtin, "", getOperatorVersion(builtin, op));
  }
  auto inputList = writeVector(builder, ArrayRef(inputs));
  auto outputList = writeVector(builder, ArrayRef(outputs));
  auto intermediateList = intermediates.empty()
                              ? 0
                              : writeVector(builder, ArrayRef(intermediates)).o;
  operators.push_back(schema::CreateOperator(
      builder, code, inputList, outputList, options->kind, options->table,
      customOptions, /*custom_options_format=*/0,
      /*mutating_variable_inputs=*/0, intermediateList,
      /*large_custom_options_offset=*/0, /*large_custom_options_size=*/0,
      options->kind2, options->table2));
  return success();
}

/// A new tensor with the contents of `value`, by a reshape to its own shape.
FailureOr<int32_t> SubgraphWriter::writeCopy(Value value) {
  OpBuilder detached(value.getContext());
  Type sizes = Shape{Shape::of(value).getRank()}.toType(detached.getI32Type());
  OwningOpRef<ShapeOp> shape =
      ShapeOp::create(detached, value.getLoc(), sizes, value);
  OwningOpRef<ReshapeOp> copy = ReshapeOp::create(
      detached, value.getLoc(), value.getType(), value, *shape);
  if (failed(writeOp(*shape)) || failed(writeOp(*copy)))
    return failure();
  FailureOr<int32_t> tensor = tensors.get(*copy);
  tensors.forget(*shape);
  tensors.forget(*copy);
  return tensor;
}

LogicalResult SubgraphWriter::writeOp(Operation *op) {
  if (isConstantOp(op))
    return success();
  if (auto statistics = dyn_cast<quantfork::StatisticsOp>(op))
    return tensors.recordStatistics(statistics);
  // Operators run in the order of the file, which keeps what tokens demand.
  if (auto node = dyn_cast<ControlNodeOp>(op)) {
    Operation &inner = node.getBody().front().front();
    if (failed(writeOp(&inner)))
      return failure();
    for (auto [outer, result] :
         llvm::zip(node.getOutputs(), inner.getResults())) {
      FailureOr<int32_t> tensor = tensors.get(result);
      if (failed(tensor))
        return failure();
      tensors.alias(outer, *tensor);
    }
    return success();
  }

  std::optional<BuiltinOperator> builtin;
  if (auto known = dyn_cast<BuiltinOpInterface>(op))
    builtin = lookupBuiltin(known.getSpec().builtin);
  else if (auto generic = dyn_cast<StablehloOp>(op))
    builtin = lookupBuiltin(generic.getBuiltin());
  else if (isa<CustomOp>(op))
    builtin = BuiltinOperator::CUSTOM;
  if (!builtin)
    return op->emitOpError("is no TensorFlow Lite operator; ")
           << (isa<func::CallOp>(op) ? "run --inline first"
                                     : "run --tf-to-tfl-pipeline first");
  return writeOperator(op, *builtin);
}

FailureOr<Offset<schema::SubGraph>> SubgraphWriter::write() {
  SmallVector<int32_t> inputs, outputs;
  for (Value input : subgraph.inputs) {
    FailureOr<int32_t> tensor = tensors.define(input);
    if (failed(tensor))
      return failure();
    inputs.push_back(*tensor);
  }
  if (subgraph.body)
    for (Operation &op : subgraph.body->without_terminator())
      if (failed(writeOp(&op)))
        return failure();
  for (Value output : subgraph.outputs) {
    FailureOr<int32_t> tensor = tensors.get(output);
    // The runtime copies a body's outputs over its inputs one by one, so an
    // input that moves to another place may be overwritten before it is read.
    // The inputs are the first tensors.
    if (subgraph.isLoopBody && succeeded(tensor) &&
        size_t(*tensor) < std::min(inputs.size(), outputs.size()) &&
        outputs[*tensor] != *tensor)
      tensor = writeCopy(output);
    if (failed(tensor))
      return failure();
    if (*tensor == kNoTensor)
      return emitError(output.getLoc(), "a subgraph must give tensors");
    outputs.push_back(*tensor);
  }
  if (subgraph.function &&
      failed(writeSignatures(model, index, tensors, inputs, outputs)))
    return failure();

  FailureOr<SmallVector<Offset<schema::Tensor>>> tables =
      tensors.write(builder);
  if (failed(tables))
    return failure();
  auto tensorList = writeVector(builder, ArrayRef(*tables));
  auto inputList = writeVector(builder, ArrayRef(inputs));
  auto outputList = writeVector(builder, ArrayRef(outputs));
  auto operatorList = writeVector(builder, ArrayRef(operators));
  return schema::CreateSubGraph(builder, tensorList, inputList, outputList,
                                operatorList,
                                writeString(builder, subgraph.name));
}

FailureOr<Offset<schema::SubGraph>> TFL::writeSubgraph(ModelBuilder &model,
                                                       size_t index) {
  return SubgraphWriter(model, index).write();
}

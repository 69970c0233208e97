//===- Writer.cpp - From a module to a .tflite file -----------------------===//
//
// Each function becomes a subgraph, and so does each region that does more
// than call one.
//
//===----------------------------------------------------------------------===//

#include "dialects/quantfork/QuantforkOps.h"
#include "dialects/tfl/flatbuffer/FlatBuffer.h"
#include "dialects/tfl/flatbuffer/Format.h"
#include "mlir/Transforms/RegionUtils.h"

#include <deque>

using namespace mlir;
using namespace mlir::TFL;
using schema::BuiltinOperator;

namespace {
struct Subgraph {
  std::string name;
  Block *body;
  SmallVector<Value> inputs, outputs;
  /// Null for a region.
  func::FuncOp function;
  bool isLoopBody = false;
};

/// What all subgraphs of a file share.
struct Model {
  uint32_t getOperatorCode(BuiltinOperator builtin, StringRef custom,
                           int version);
  std::optional<int> findSubgraph(StringRef function) const;

  FlatBufferBuilder builder;
  BufferPool buffers;
  /// Grows while it is written, as regions are found.
  std::deque<Subgraph> subgraphs;
  llvm::StringMap<int> subgraphsByName;
  /// Runtimes take one version for each operator, so the highest counts.
  llvm::MapVector<std::pair<int, StringRef>, int> versions;
  SmallVector<Offset<schema::SignatureDef>> signatures;
  /// Then each public function needs a signature, or it could not be run.
  bool hasSeveralEntries = false;
};

class SubgraphWriter {
public:
  SubgraphWriter(Model &model, size_t index)
      : model(model), builder(model.builder), index(index),
        subgraph(model.subgraphs[index]) {}

  FailureOr<Offset<schema::SubGraph>> write();

private:
  int32_t addTensor(TensorType type, Location loc, StringRef fallbackName);
  FailureOr<int32_t> define(Value value);
  FailureOr<int32_t> addConstant(Operation *op, bool isState);
  FailureOr<int32_t> getTensor(Value value, bool isState = false);
  LogicalResult writeOp(Operation *op);
  LogicalResult writeOperator(Operation *op, BuiltinOperator builtin);
  FailureOr<int32_t> writeCopy(Value value);
  LogicalResult recordStatistics(quantfork::StatisticsOp op);
  SmallVector<Value> addRegions(Operation *op, NamedAttrList &attributes);
  void completeBias(Operation *op, SmallVectorImpl<int32_t> &inputs);
  LogicalResult describePorts(SmallVectorImpl<int32_t> &inputs,
                              SmallVectorImpl<int32_t> &outputs);

  Model &model;
  FlatBufferBuilder &builder;
  size_t index;
  Subgraph &subgraph;
  DenseMap<Value, int32_t> tensorsByValue;
  std::vector<TensorRecord> tensors;
  SmallVector<Location> locations;
  llvm::StringMap<unsigned> nameCounts;
  SmallVector<Offset<schema::Operator>> operators;
};
} // namespace

uint32_t Model::getOperatorCode(BuiltinOperator builtin, StringRef custom,
                                int version) {
  auto *entry = versions.insert({{int(builtin), custom}, version}).first;
  entry->second = std::max(entry->second, version);
  return entry - versions.begin();
}

std::optional<int> Model::findSubgraph(StringRef function) const {
  auto entry = subgraphsByName.find(function);
  return entry == subgraphsByName.end() ? std::nullopt
                                        : std::optional(entry->second);
}

//===----------------------------------------------------------------------===//
// Tensors
//===----------------------------------------------------------------------===//

static bool isConstant(Operation *op) {
  return op && (op->hasTrait<OpTrait::ConstantLike>() ||
                isa<QConstOp, SparseConstOp, SparseQConstOp>(op));
}

int32_t SubgraphWriter::addTensor(TensorType type, Location loc,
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

FailureOr<int32_t> SubgraphWriter::define(Value value) {
  auto type = dyn_cast<TensorType>(value.getType());
  if (!type)
    return emitError(value.getLoc(),
                     "a .tflite file cannot hold a value of type ")
           << value.getType();
  Operation *op = value.getDefiningOp();
  return tensorsByValue[value] = addTensor(
             type, value.getLoc(), op ? op->getName().stripDialect() : "input");
}

FailureOr<int32_t> SubgraphWriter::addConstant(Operation *op, bool isState) {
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
  int32_t tensor = addTensor(type, op->getLoc(), "constant");
  TensorRecord &record = tensors.back();
  record.sparsity = op->getAttrOfType<SparsityParameterAttr>("s_param");
  record.isVariable = isState || op->hasAttr(kIsVariableAttr);
  if (!record.isVariable)
    record.buffer = model.buffers.add(*bytes);
  else if (!isa<QConstOp>(op) && bytes->getNumElements() != 0 &&
           getSplatNumber(op->getResult(0)) != 0.0)
    return op->emitError("the state of a recurrent op must start as zeros");
  return tensor;
}

/// Constants, also those from outside a region, become tensors when first used.
FailureOr<int32_t> SubgraphWriter::getTensor(Value value, bool isState) {
  if (isAbsent(value))
    return -1;
  Operation *op = value.getDefiningOp();
  // State is updated in place, so equal constants must not share a tensor.
  if (isState && isConstant(op) && !op->hasAttr(kIsVariableAttr))
    return addConstant(op, isState);
  if (auto known = tensorsByValue.find(value); known != tensorsByValue.end())
    return known->second;
  if (!isConstant(op))
    return emitError(value.getLoc(), "this value has no place in a subgraph");
  FailureOr<int32_t> tensor = addConstant(op, /*isState=*/false);
  if (succeeded(tensor))
    tensorsByValue[value] = *tensor;
  return tensor;
}

LogicalResult SubgraphWriter::recordStatistics(quantfork::StatisticsOp op) {
  FailureOr<int32_t> tensor =
      getTensor(op.getArg(), llvm::any_of(op->getUses(), isStateOperand));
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

//===----------------------------------------------------------------------===//
// Operators
//===----------------------------------------------------------------------===//

/// The call that `region` consists of, apart from casts, if it yields just the
/// call's results.
static func::CallOp getOnlyCall(Region &region) {
  if (region.empty())
    return {};
  Operation *yield = region.front().getTerminator();
  auto call = dyn_cast_if_present<func::CallOp>(yield->getPrevNode());
  if (!call || !llvm::equal(call.getResults(), yield->getOperands()) ||
      !llvm::all_of(
          llvm::make_range(region.front().begin(), call->getIterator()),
          llvm::IsaPred<UnrealizedConversionCastOp>))
    return {};
  return call;
}

static SmallVector<Value> getOperandsBeforeCasts(func::CallOp call) {
  return llvm::map_to_vector(call.getOperands(), [](Value operand) {
    auto cast = operand.getDefiningOp<UnrealizedConversionCastOp>();
    return cast && cast.getNumOperands() == 1 ? cast.getOperand(0) : operand;
  });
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
  captured.remove_if([](Value v) { return isConstant(v.getDefiningOp()); });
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

static SmallVector<double> getScales(Value value) {
  Type type = getElementTypeOrSelf(value);
  if (auto uniform = dyn_cast<quant::UniformQuantizedType>(type))
    return {uniform.getScale()};
  if (auto perAxis = dyn_cast<quant::UniformQuantizedPerAxisType>(type))
    return llvm::to_vector(perAxis.getScales());
  return {};
}

/// Gives the bias, the last of `inputs`, the form that the kernel expects.
void SubgraphWriter::completeBias(Operation *op,
                                  SmallVectorImpl<int32_t> &inputs) {
  Value input = op->getOperand(isa<TransposeConvOp>(op) ? 2 : 0);
  Value filter = op->getOperand(1);
  SmallVector<double> inputScales = getScales(input);
  Shape filterShape = Shape::of(filter);
  int64_t channels = filterShape.getRank() > 0 ? filterShape[0] : kDynamic;
  if (inputs.back() == -1 && isa<Conv2DOp>(op) && channels != kDynamic) {
    Type elements = getElementTypeOrSelf(input);
    if (!inputScales.empty())
      elements = IntegerType::get(
          op->getContext(),
          classifyElements(elements) == type_sets::QI16 ? 64 : 32);
    inputs.back() = addTensor(RankedTensorType::get(channels, elements),
                              op->getLoc(), "bias");
    tensors.back().buffer = model.buffers.add(Tensor::zeros(
        sluice::getDType(elements).value_or(sluice::DType::F32), channels));
  }
  if (inputs.back() == -1) {
    if (!isa<FullyConnectedOp>(op))
      inputs.pop_back();
    return;
  }
  TensorRecord &bias = tensors[inputs.back()];
  if (inputScales.size() == 1 && isa<IntegerType>(bias.type.getElementType()))
    bias.scales = llvm::map_to_vector(getScales(filter), [&](double scale) {
      return float(scale * inputScales.front());
    });
}

LogicalResult SubgraphWriter::writeOperator(Operation *op,
                                            BuiltinOperator builtin) {
  NamedAttrList attributes(op->getAttrs());
  SmallVector<Value> passed;
  if (isa<IfOp, WhileOp>(op))
    passed = addRegions(op, attributes);

  SmallVector<int32_t> inputs, outputs, intermediates;
  auto append = [](SmallVector<int32_t> &list, FailureOr<int32_t> tensor) {
    if (succeeded(tensor))
      list.push_back(*tensor);
    return succeeded(tensor);
  };
  for (OpOperand &operand : op->getOpOperands())
    if (!append(inputs, getTensor(operand.get(), isStateOperand(operand))))
      return failure();
  for (Value result : op->getResults())
    if (!append(outputs, define(result)))
      return failure();
  for (Value value : passed) {
    if (!append(inputs, getTensor(value)))
      return failure();
    if (isa<WhileOp>(op))
      outputs.push_back(
          addTensor(tensors[inputs.back()].type, op->getLoc(), "invariant"));
  }
  if (isa<Conv2DOp, DepthwiseConv2DOp, FullyConnectedOp, TransposeConvOp>(op))
    completeBias(op, inputs);
  else if (isa<LSHProjectionOp>(op) && inputs.back() == -1)
    inputs.pop_back();
  for (StringRef name : kIntermediateAttrs)
    if (auto type = dyn_cast_or_null<TypeAttr>(attributes.get(name)))
      if (auto tensorType = dyn_cast<TensorType>(type.getValue()))
        intermediates.push_back(
            addTensor(tensorType, UnknownLoc::get(op->getContext()), name));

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
      customOptions, 0, 0, intermediateList, 0, 0, options->kind2,
      options->table2));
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
  FailureOr<int32_t> tensor = getTensor(*copy);
  tensorsByValue.erase(*shape);
  tensorsByValue.erase(*copy);
  return tensor;
}

LogicalResult SubgraphWriter::writeOp(Operation *op) {
  if (isConstant(op))
    return success();
  if (auto statistics = dyn_cast<quantfork::StatisticsOp>(op))
    return recordStatistics(statistics);
  // Operators run in the order of the file, which keeps what tokens demand.
  if (auto node = dyn_cast<ControlNodeOp>(op)) {
    Operation &inner = node.getBody().front().front();
    if (failed(writeOp(&inner)))
      return failure();
    for (auto [outer, result] :
         llvm::zip(node.getOutputs(), inner.getResults())) {
      FailureOr<int32_t> tensor = getTensor(result);
      if (failed(tensor))
        return failure();
      tensorsByValue[outer] = *tensor;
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

//===----------------------------------------------------------------------===//
// Subgraphs
//===----------------------------------------------------------------------===//

/// The name in the signature of an argument or a result with `attributes`.
static std::string getPortName(DictionaryAttr attributes, StringRef kind,
                               size_t index) {
  SmallVector<std::string> parts;
  if (auto path =
          attributes ? attributes.getAs<ArrayAttr>(kIndexPathAttr) : nullptr)
    for (Attribute part : path)
      if (auto name = dyn_cast<StringAttr>(part))
        parts.push_back(name.str());
  return parts.empty() ? (kind + "_" + Twine(index)).str()
                       : llvm::join(parts, "_");
}

/// Names the tensors of a function's inputs and outputs, writes its signatures,
/// and restores the order that the ports had in a file.
LogicalResult SubgraphWriter::describePorts(SmallVectorImpl<int32_t> &inputs,
                                            SmallVectorImpl<int32_t> &outputs) {
  func::FuncOp function = subgraph.function;
  auto keys = function->getAttrOfType<ArrayAttr>(kExportedNamesAttr);
  if (!keys && function.isPublic() && model.hasSeveralEntries)
    keys = Builder(function).getStrArrayAttr(function.getName());
  auto entry = function->getAttrOfType<DictionaryAttr>(kEntryFunctionAttr);
  Offset<flatbuffers::Vector<Offset<schema::TensorMap>>> maps[2];
  // An input that is also an output keeps its name as an input.
  for (bool isInput : {false, true}) {
    SmallVectorImpl<int32_t> &ports = isInput ? inputs : outputs;
    SmallVector<StringRef> names;
    if (auto list =
            entry ? entry.getAs<StringAttr>(isInput ? "inputs" : "outputs")
                  : nullptr)
      list.getValue().split(names, ',');
    SmallVector<Offset<schema::TensorMap>> map;
    for (auto [place, tensor] : llvm::enumerate(ports)) {
      std::string name =
          isInput
              ? getPortName(function.getArgAttrDict(place), "input", place)
              : getPortName(function.getResultAttrDict(place), "output", place);
      if (keys)
        map.push_back(schema::CreateTensorMap(
            builder, writeString(builder, name), tensor));
      if (names.size() == ports.size())
        tensors[tensor].name = names[place];
      else if (keys)
        tensors[tensor].name = name;
      if (isInput)
        tensors[tensor].defaultShape =
            function.getArgAttrOfType<DenseI32ArrayAttr>(place,
                                                         kDefaultShapeAttr);
    }
    if (keys)
      maps[isInput] = writeVector(builder, ArrayRef(map));

    StringRef orderName = isInput ? kInputOrderAttr : kOutputOrderAttr;
    if (auto order = function->getAttrOfType<DenseI32ArrayAttr>(orderName)) {
      SmallVector<int32_t> reordered;
      for (size_t place : order.asArrayRef()) {
        if (place >= ports.size())
          return function.emitOpError("has too few ports for ") << orderName;
        reordered.push_back(ports[place]);
      }
      ports = reordered;
    }
  }
  for (Attribute key : keys ? keys.getValue() : ArrayRef<Attribute>())
    if (auto name = dyn_cast<StringAttr>(key))
      model.signatures.push_back(schema::CreateSignatureDef(
          builder, maps[true], maps[false], writeString(builder, name), index));
  return success();
}

FailureOr<Offset<schema::SubGraph>> SubgraphWriter::write() {
  SmallVector<int32_t> inputs, outputs;
  for (Value input : subgraph.inputs) {
    FailureOr<int32_t> tensor = define(input);
    if (failed(tensor))
      return failure();
    inputs.push_back(*tensor);
  }
  if (subgraph.body)
    for (Operation &op : subgraph.body->without_terminator())
      if (failed(writeOp(&op)))
        return failure();
  for (Value output : subgraph.outputs) {
    FailureOr<int32_t> tensor = getTensor(output);
    // The runtime copies a body's outputs over its inputs one by one, so an
    // input that moves to another place may be overwritten before it is read.
    // The inputs are the first tensors.
    if (subgraph.isLoopBody && succeeded(tensor) &&
        size_t(*tensor) < std::min(inputs.size(), outputs.size()) &&
        outputs[*tensor] != *tensor)
      tensor = writeCopy(output);
    if (failed(tensor))
      return failure();
    if (*tensor < 0)
      return emitError(output.getLoc(), "a subgraph must give tensors");
    outputs.push_back(*tensor);
  }
  if (subgraph.function && failed(describePorts(inputs, outputs)))
    return failure();

  SmallVector<Offset<schema::Tensor>> tables;
  for (auto [record, loc] : llvm::zip(tensors, locations)) {
    FailureOr<Offset<schema::Tensor>> table = writeTensor(builder, loc, record);
    if (failed(table))
      return failure();
    tables.push_back(*table);
  }
  auto tensorList = writeVector(builder, ArrayRef(tables));
  auto inputList = writeVector(builder, ArrayRef(inputs));
  auto outputList = writeVector(builder, ArrayRef(outputs));
  auto operatorList = writeVector(builder, ArrayRef(operators));
  return schema::CreateSubGraph(builder, tensorList, inputList, outputList,
                                operatorList,
                                writeString(builder, subgraph.name));
}

//===----------------------------------------------------------------------===//
// The module
//===----------------------------------------------------------------------===//

/// The runtime runs the first subgraph by default; a lower rank comes first.
static int getEntryRank(func::FuncOp function) {
  auto keys = function->getAttrOfType<ArrayAttr>(kExportedNamesAttr);
  if (function.getName() == "main")
    return 0;
  if (keys && llvm::is_contained(
                  keys, StringAttr::get(keys.getContext(), "serving_default")))
    return 1;
  return function.isPublic() ? 2 : 3;
}

static LogicalResult addFunctions(ModuleOp module, Model &model) {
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
  model.hasSeveralEntries =
      llvm::count_if(functions, [](auto f) { return f.isPublic(); }) > 1;
  auto *entry = llvm::min_element(functions, [](auto a, auto b) {
    return getEntryRank(a) < getEntryRank(b);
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

LogicalResult TFL::writeFlatBuffer(ModuleOp module, raw_ostream &os) {
  module.getContext()->loadDialect<TFLDialect>();
  Model model;
  FlatBufferBuilder &builder = model.builder;
  if (failed(addFunctions(module, model)))
    return failure();
  SmallVector<Offset<schema::SubGraph>> subgraphs;
  for (size_t index = 0; index < model.subgraphs.size(); ++index) {
    FailureOr<Offset<schema::SubGraph>> table =
        SubgraphWriter(model, index).write();
    if (failed(table))
      return failure();
    subgraphs.push_back(*table);
  }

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
                          bufferList, 0, metadataList, signatureList));
  auto zip = module->getAttrOfType<ConstBytesAttr>(kAssociatedFilesAttr);
  model.buffers.writeFile(builder, useOffsets, zip ? zip.getValue() : "", os);
  return success();
}

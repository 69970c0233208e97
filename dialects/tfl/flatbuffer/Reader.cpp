//===- Reader.cpp - From a .tflite file to a module -----------------------===//
//
// Each subgraph becomes a function. The file is untrusted: the FlatBuffers
// verifier checks its offsets, and this file every number that refers to
// something.
//
//===----------------------------------------------------------------------===//

#include "dialects/quantfork/QuantforkOps.h"
#include "dialects/tfl/flatbuffer/FlatBuffer.h"
#include "dialects/tfl/flatbuffer/Format.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::TFL;

namespace {
/// What all subgraphs of a file share.
struct Model {
  FailureOr<StringRef> getRange(Location loc, uint64_t offset, uint64_t size);
  FailureOr<StringRef> getBuffer(Location loc, uint32_t index);

  std::shared_ptr<llvm::MemoryBuffer> file;
  const schema::Model *root;
  Location loc;
  SmallVector<StringAttr> functionNames;
  llvm::StringMap<RegisteredOperationName> opsByBuiltin;
};

class SubgraphReader {
public:
  SubgraphReader(Model &model, const schema::SubGraph &source)
      : model(model), source(source), tensors(toTables(source.tensors())),
        values(tensors.size()), builder(model.loc.getContext()) {}

  /// Fills the empty `function` in.
  LogicalResult read(func::FuncOp function,
                     ArrayRef<const schema::SignatureDef *> signatures);

private:
  Location getLoc(int32_t tensor);
  FailureOr<TensorType> getType(int32_t tensor);
  FailureOr<Value> getValue(int32_t tensor);
  void define(int32_t tensor, Value value);
  Value getNone();
  LogicalResult readOperator(const schema::Operator &op);
  LogicalResult readBuiltin(const schema::Operator &op,
                            schema::BuiltinOperator code,
                            OperationState &state);
  LogicalResult readIntermediates(const schema::Operator &op,
                                  OperationState &state);

  Model &model;
  const schema::SubGraph &source;
  SmallVector<const schema::Tensor *> tensors;
  SmallVector<Value> values;
  Value none;
  OpBuilder builder;
};

/// The inputs or the outputs of a function, in the function's order.
struct Ports {
  SmallVector<int32_t> tensors;
  /// The names in the signature, if there is one.
  SmallVector<StringRef> names;
  /// For each of the subgraph's own ports, its place in `tensors`.
  SmallVector<int32_t> order;
};
} // namespace

FailureOr<StringRef> Model::getRange(Location loc, uint64_t offset,
                                     uint64_t size) {
  StringRef bytes = file->getBuffer();
  if (offset > bytes.size() || size > bytes.size() - offset)
    return emitError(loc, "data lies beyond the end of the file");
  return bytes.substr(offset, size);
}

FailureOr<StringRef> Model::getBuffer(Location loc, uint32_t index) {
  if (!root->buffers() || index >= root->buffers()->size()) {
    if (index == 0)
      return StringRef();
    return emitError(loc, "there is no buffer ") << index;
  }
  const schema::Buffer *buffer = root->buffers()->Get(index);
  if (buffer->offset() > 1)
    return getRange(loc, buffer->offset(), buffer->size());
  return llvm::toStringRef(toArray(buffer->data()));
}

//===----------------------------------------------------------------------===//
// Tensors
//===----------------------------------------------------------------------===//

Location SubgraphReader::getLoc(int32_t tensor) {
  if (size_t(tensor) >= tensors.size() ||
      toString(tensors[tensor]->name()).empty())
    return model.loc;
  return NameLoc::get(builder.getStringAttr(toString(tensors[tensor]->name())),
                      model.loc);
}

FailureOr<TensorType> SubgraphReader::getType(int32_t tensor) {
  if (size_t(tensor) >= tensors.size())
    return emitError(model.loc, "there is no tensor ") << tensor;
  return readTensorType(getLoc(tensor), *tensors[tensor], /*data=*/"");
}

/// Also records the range that calibration found, if the tensor has one.
void SubgraphReader::define(int32_t tensor, Value value) {
  values[tensor] = value;
  const schema::QuantizationParameters *range = tensors[tensor]->quantization();
  if (!range || !isFloat(value))
    return;
  ArrayRef<float> min = toArray(range->min()), max = toArray(range->max());
  if (min.empty() || min.size() != max.size())
    return;
  auto toAttribute = [&](ArrayRef<int64_t> dims, ArrayRef<float> bounds) {
    return DenseElementsAttr::get(
        RankedTensorType::get(dims, builder.getF32Type()), bounds);
  };
  auto statistics = quantfork::StatisticsOp::create(
      builder, value.getLoc(), value.getType(), value,
      toAttribute(2, {*llvm::min_element(min), *llvm::max_element(max)}),
      ElementsAttr(), IntegerAttr());
  if (min.size() > 1) {
    SmallVector<float> pairs;
    for (auto [low, high] : llvm::zip(min, max))
      pairs.append({low, high});
    statistics.setAxisStatsAttr(toAttribute({int64_t(min.size()), 2}, pairs));
    statistics.setAxis(range->quantized_dimension());
  }
  if (toArray(range->scale()).size() == 1 &&
      toArray(range->zero_point()).size() == 1) {
    statistics->setAttr(kScaleAttr,
                        builder.getF32FloatAttr(range->scale()->Get(0)));
    statistics->setAttr(kZeroPointAttr,
                        builder.getI64IntegerAttr(range->zero_point()->Get(0)));
  }
  values[tensor] = statistics;
}

/// A tensor that nothing has defined yet must be a constant.
FailureOr<Value> SubgraphReader::getValue(int32_t tensor) {
  if (size_t(tensor) >= tensors.size())
    return emitError(model.loc, "there is no tensor ") << tensor;
  if (values[tensor])
    return values[tensor];
  Location loc = getLoc(tensor);
  const schema::Tensor &table = *tensors[tensor];
  FailureOr<StringRef> data = model.getBuffer(loc, table.buffer());
  if (failed(data))
    return failure();
  FailureOr<TensorType> type = readTensorType(loc, table, *data);
  if (failed(type))
    return failure();
  if (data->empty() && !table.is_variable() && !table.sparsity() &&
      Shape::of(*type).getNumElements() != 0)
    return emitError(loc, "tensor ")
           << tensor << " is read before anything computes it";
  FailureOr<Value> value =
      readConstant(builder, loc, table, *type, *data, model.file);
  if (failed(value))
    return failure();
  define(tensor, *value);
  return values[tensor];
}

Value SubgraphReader::getNone() {
  if (!none)
    none = NoValueOp::create(builder, model.loc);
  return none;
}

//===----------------------------------------------------------------------===//
// Operators
//===----------------------------------------------------------------------===//

/// Adds a region that calls the function in the attribute `name`. The call's
/// types are settled once all functions exist.
static void addCallingRegion(OperationState &state, StringRef name,
                             ValueRange operands, bool takesArguments) {
  auto callee = cast<FlatSymbolRefAttr>(state.attributes.erase(name));
  Block &block = state.addRegion()->emplaceBlock();
  if (takesArguments) {
    for (Type type : operands.getTypes())
      block.addArgument(type, state.location);
    operands = block.getArguments();
  }
  OpBuilder builder(state.getContext());
  builder.setInsertionPointToEnd(&block);
  func::CallOp::create(builder, state.location, callee, TypeRange(), operands);
}

/// Gives `placeholder`, a call from addCallingRegion, the types of `callee`.
static LogicalResult completeCall(func::CallOp placeholder,
                                  func::FuncOp callee) {
  if (callee.getNumArguments() != placeholder.getNumOperands())
    return placeholder.emitError("subgraph '")
           << callee.getName() << "' takes " << callee.getNumArguments()
           << " inputs, but gets " << placeholder.getNumOperands();
  OpBuilder builder(placeholder);
  Location loc = placeholder.getLoc();
  SmallVector<Value> operands;
  for (auto [operand, type] :
       llvm::zip(placeholder.getOperands(), callee.getArgumentTypes())) {
    operands.push_back(operand);
    if (operand.getParentBlock() == placeholder->getBlock())
      operands.back().setType(type);
    else if (operand.getType() != type)
      operands.back() =
          UnrealizedConversionCastOp::create(builder, loc, type, operand)
              .getResult(0);
  }
  auto call = func::CallOp::create(builder, loc, callee, operands);
  YieldOp::create(builder, loc, call.getResults());
  placeholder.erase();
  return success();
}

LogicalResult SubgraphReader::readIntermediates(const schema::Operator &op,
                                                OperationState &state) {
  for (auto [tensor, name] :
       llvm::zip(toArray(op.intermediates()), kIntermediateAttrs)) {
    FailureOr<TensorType> type = getType(tensor);
    if (failed(type))
      return failure();
    const auto *range = tensors[tensor]->quantization();
    if (range && isa<FloatType>(type->getElementType()) &&
        toArray(range->min()).size() == 1 &&
        toArray(range->max()).size() == 1 &&
        range->min()->Get(0) < range->max()->Get(0))
      type = cast<TensorType>(type->clone(quant::CalibratedQuantizedType::get(
          type->getElementType(), range->min()->Get(0), range->max()->Get(0))));
    state.addAttribute(name, TypeAttr::get(*type));
  }
  return success();
}

LogicalResult SubgraphReader::readBuiltin(const schema::Operator &op,
                                          schema::BuiltinOperator code,
                                          OperationState &state) {
  StringRef builtin = schema::EnumNameBuiltinOperator(code);
  if (builtin.starts_with("STABLEHLO_")) {
    state.name =
        OperationName(StablehloOp::getOperationName(), state.getContext());
    state.addAttribute("builtin", builder.getStringAttr(builtin));
    return readOptions(op, "", model.functionNames, state);
  }
  auto entry = model.opsByBuiltin.find(builtin);
  if (entry == model.opsByBuiltin.end())
    return emitError(state.location, "unsupported builtin operator ")
           << int(code) << (builtin.empty() ? "" : ", ") << builtin;
  RegisteredOperationName name = entry->second;
  if (code == schema::BuiltinOperator::LSTM) {
    const auto *options = op.builtin_options_as_LSTMOptions();
    if (options && options->kernel_type() == schema::LSTMKernelType::BASIC)
      name = *RegisteredOperationName::lookup(BasicLSTMOp::getOperationName(),
                                              state.getContext());
    else
      state.addRegion();
  }
  state.name = name;
  const OpSpec &spec = name.getInterface<BuiltinOpInterface>()->getSpec();
  if (failed(readOptions(op, spec.options, model.functionNames, state)) ||
      failed(readIntermediates(op, state)))
    return failure();

  SmallVectorImpl<Value> &operands = state.operands;
  switch (code) {
  case schema::BuiltinOperator::RESHAPE: {
    // The runtime reads the options unless the operand is a vector of i32.
    if (operands.size() == 2 && !isAbsent(operands[1]) &&
        Shape::of(operands[1]).mayHaveRank(1) &&
        getElementTypeOrSelf(operands[1]).isInteger(32))
      break;
    const auto *options = op.builtin_options_as_ReshapeOptions();
    ArrayRef<int32_t> sizes = toArray(options ? options->new_shape() : nullptr);
    // The oldest files spell a scalar as [0].
    if (sizes == ArrayRef<int32_t>(0))
      sizes = {};
    operands.truncate(std::min<size_t>(operands.size(), 1));
    operands.push_back(ConstOp::create(builder, state.location,
                                       builder.getI32TensorAttr(sizes)));
    break;
  }
  case schema::BuiltinOperator::IF:
    if (operands.empty())
      return emitError(state.location, "IF has no condition");
    for (StringRef branch : {"then", "else"})
      addCallingRegion(state, branch, ArrayRef(operands).drop_front(),
                       /*takesArguments=*/false);
    operands.truncate(1);
    break;
  case schema::BuiltinOperator::WHILE:
    for (StringRef part : {"cond", "body"})
      addCallingRegion(state, part, operands, /*takesArguments=*/true);
    break;
  case schema::BuiltinOperator::QUANTIZE:
    if (!state.types.empty())
      state.addAttribute("qtype", TypeAttr::get(state.types.front()));
    break;
  default:
    // Optional operands at the end may be left out.
    if (!name.hasTrait<OpTrait::ZeroOperands>() &&
        !name.hasTrait<OpTrait::VariadicOperands>())
      while (operands.size() < spec.operandTypes.size())
        operands.push_back(getNone());
  }
  return success();
}

LogicalResult SubgraphReader::readOperator(const schema::Operator &op) {
  ArrayRef<int32_t> outputs = toArray(op.outputs());
  OperationState state(outputs.empty() ? model.loc : getLoc(outputs.front()),
                       CustomOp::getOperationName());
  const auto *codes = model.root->operator_codes();
  if (!codes || op.opcode_index() >= codes->size())
    return emitError(state.location, "there is no operator code ")
           << op.opcode_index();
  for (int32_t tensor : toArray(op.inputs())) {
    FailureOr<Value> value = tensor == -1 ? getNone() : getValue(tensor);
    if (failed(value))
      return failure();
    state.operands.push_back(*value);
  }
  for (int32_t tensor : outputs) {
    FailureOr<TensorType> type = getType(tensor);
    if (failed(type))
      return failure();
    state.types.push_back(*type);
  }

  const schema::OperatorCode &code = *codes->Get(op.opcode_index());
  auto builtin =
      std::max(code.builtin_code(),
               schema::BuiltinOperator(code.deprecated_builtin_code()));
  if (builtin == schema::BuiltinOperator::CUSTOM) {
    FailureOr<StringRef> options =
        llvm::toStringRef(toArray(op.custom_options()));
    if (op.large_custom_options_offset() > 1)
      options = model.getRange(state.location, op.large_custom_options_offset(),
                               op.large_custom_options_size());
    if (failed(options))
      return failure();
    state.addAttribute("custom_code",
                       builder.getStringAttr(toString(code.custom_code())));
    state.addAttribute("custom_option",
                       ConstBytesAttr::get(builder.getContext(), *options));
    if (code.version() != 1)
      state.addAttribute(kVersionAttr,
                         builder.getI32IntegerAttr(code.version()));
  } else if (failed(readBuiltin(op, builtin, state))) {
    return failure();
  }
  Operation *created = builder.create(state);
  for (auto [tensor, result] : llvm::zip(outputs, created->getResults()))
    define(tensor, result);
  return success();
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

/// Puts `tensors` in the natural order of the names that `map` gives them.
/// Fails unless it names each of them.
static FailureOr<Ports> namePorts(ArrayRef<int32_t> tensors,
                                  SmallVector<const schema::TensorMap *> map) {
  llvm::sort(map, [](auto *a, auto *b) {
    int order = toString(a->name()).compare_numeric(toString(b->name()));
    return order != 0 ? order < 0 : a->tensor_index() < b->tensor_index();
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

LogicalResult
SubgraphReader::read(func::FuncOp function,
                     ArrayRef<const schema::SignatureDef *> signatures) {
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
    function->setAttr(
        kExportedNamesAttr,
        builder.getStrArrayAttr(llvm::map_to_vector(
            signatures, [](auto *s) { return toString(s->signature_key()); })));
  }

  Block *body = builder.createBlock(&function.getBody());
  for (int32_t tensor : inputs.tensors) {
    FailureOr<TensorType> type = getType(tensor);
    if (failed(type))
      return failure();
    define(tensor, body->addArgument(*type, getLoc(tensor)));
  }
  for (const schema::Operator *op : toTables(source.operators()))
    if (failed(readOperator(*op)))
      return failure();
  SmallVector<Value> results;
  for (int32_t tensor : outputs.tensors) {
    FailureOr<Value> value = getValue(tensor);
    if (failed(value))
      return failure();
    results.push_back(*value);
  }
  func::ReturnOp::create(builder, model.loc, results);
  function.setType(builder.getFunctionType(body->getArgumentTypes(),
                                           ValueRange(results).getTypes()));
  if (function.isPrivate())
    return success();

  for (auto [index, name] : llvm::enumerate(inputs.names))
    function.setArgAttr(index, kIndexPathAttr, builder.getStrArrayAttr(name));
  for (auto [index, name] : llvm::enumerate(outputs.names))
    function.setResultAttr(index, kIndexPathAttr,
                           builder.getStrArrayAttr(name));
  for (auto [index, tensor] : llvm::enumerate(inputs.tensors)) {
    ArrayRef<int32_t> sizes = toArray(tensors[tensor]->shape());
    if (llvm::any_of(
            llvm::zip(sizes, toArray(tensors[tensor]->shape_signature())),
            [](auto pair) {
              return std::get<0>(pair) != 1 && std::get<1>(pair) < 0;
            }))
      function.setArgAttr(index, kDefaultShapeAttr,
                          builder.getDenseI32ArrayAttr(sizes));
  }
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
  function->setAttr(kEntryFunctionAttr,
                    tensorNames.getDictionary(builder.getContext()));
  return success();
}

//===----------------------------------------------------------------------===//
// The module
//===----------------------------------------------------------------------===//

static LogicalResult readModuleAttributes(Model &model, ModuleOp module) {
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

static LogicalResult readSubgraphs(Model &model, ModuleOp module) {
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
  for (const auto *signature : toTables(model.root->signature_defs())) {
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
    if (signatures[index].empty() &&
        (index != 0 || !toTables(model.root->signature_defs()).empty()))
      function.setPrivate();
    if (failed(
            SubgraphReader(model, *subgraph).read(function, signatures[index])))
      return failure();
  }
  SymbolTable symbols(module);
  return failure(module
                     .walk([&](func::CallOp call) -> WalkResult {
                       if (call->getNextNode())
                         return success();
                       return completeCall(call, symbols.lookup<func::FuncOp>(
                                                     call.getCallee()));
                     })
                     .wasInterrupted());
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
  if (size < 8 || !schema::ModelBufferHasIdentifier(bytes)) {
    emitError(loc, "not a .tflite file: it lacks the identifier \"TFL3\"");
    return nullptr;
  }
  if (!schema::VerifyModelBuffer(verifier)) {
    emitError(loc, "the .tflite file is cut short or corrupt");
    return nullptr;
  }

  Model model{std::move(file), schema::GetModel(bytes), loc, {}, {}};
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

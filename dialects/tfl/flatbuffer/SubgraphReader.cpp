//===- SubgraphReader.cpp - From a subgraph to a function -----------------===//

#include "dialects/tfl/flatbuffer/SubgraphReader.h"

#include "dialects/quantfork/QuantforkOps.h"
#include "dialects/tfl/flatbuffer/Attributes.h"
#include "dialects/tfl/flatbuffer/CallingRegions.h"
#include "dialects/tfl/flatbuffer/Options.h"
#include "dialects/tfl/flatbuffer/TensorReader.h"
#include "dialects/tfl/flatbuffer/Versions.h"
#include "dialects/tfl/ir/Builders.h"
#include "dialects/tfl/ir/Recurrent.h"

using namespace mlir;
using namespace mlir::TFL;

namespace {
class SubgraphReader {
public:
  SubgraphReader(ModelFile &model, const schema::SubGraph &source)
      : model(model), source(source), tensors(toTables(source.tensors())),
        values(tensors.size()), builder(model.loc.getContext()) {}

  LogicalResult read(ArrayRef<int32_t> inputs, ArrayRef<int32_t> outputs,
                     func::FuncOp function);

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
  LogicalResult readCustom(const schema::Operator &op,
                           const schema::OperatorCode &code,
                           OperationState &state);
  void completeReshape(const schema::Operator &op, OperationState &state);
  LogicalResult readIntermediates(const schema::Operator &op,
                                  OperationState &state);

  ModelFile &model;
  const schema::SubGraph &source;
  SmallVector<const schema::Tensor *> tensors;
  SmallVector<Value> values;
  Value none;
  OpBuilder builder;
};
} // namespace

FailureOr<StringRef> ModelFile::getRange(Location loc, uint64_t offset,
                                         uint64_t size) {
  StringRef bytes = file->getBuffer();
  if (offset > bytes.size() || size > bytes.size() - offset)
    return emitError(loc, "data lies beyond the end of the file");
  return bytes.substr(offset, size);
}

FailureOr<StringRef> ModelFile::getBuffer(Location loc, uint32_t index) {
  if (!root->buffers() || index >= root->buffers()->size()) {
    if (index == 0)
      return StringRef();
    return emitError(loc, "there is no buffer ") << index;
  }
  const schema::Buffer *buffer = root->buffers()->Get(index);
  // An offset of 1 is a placeholder, and stands for none.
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

LogicalResult SubgraphReader::readIntermediates(const schema::Operator &op,
                                                OperationState &state) {
  for (auto [tensor, name] :
       llvm::zip(toArray(op.intermediates()), lstm::kIntermediateAttrs)) {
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

/// Gives a reshape the sizes in its options as an operand, if it needs them.
void SubgraphReader::completeReshape(const schema::Operator &op,
                                     OperationState &state) {
  SmallVectorImpl<Value> &operands = state.operands;
  // The runtime reads the options unless the operand is a vector of i32.
  if (operands.size() == 2 && !isAbsent(operands[1]) &&
      Shape::of(operands[1]).mayHaveRank(1) &&
      getElementTypeOrSelf(operands[1]).isInteger(32))
    return;
  const auto *options = op.builtin_options_as_ReshapeOptions();
  ArrayRef<int32_t> sizes = toArray(options ? options->new_shape() : nullptr);
  // The oldest files spell a scalar as [0].
  if (sizes == ArrayRef<int32_t>(0))
    sizes = {};
  operands.truncate(std::min<size_t>(operands.size(), 1));
  operands.push_back(ConstOp::create(builder, state.location,
                                     builder.getI32TensorAttr(sizes)));
}

LogicalResult SubgraphReader::readCustom(const schema::Operator &op,
                                         const schema::OperatorCode &code,
                                         OperationState &state) {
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
    state.addAttribute(kVersionAttr, builder.getI32IntegerAttr(code.version()));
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
  case schema::BuiltinOperator::RESHAPE:
    completeReshape(op, state);
    break;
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
    FailureOr<Value> value = tensor == kNoTensor ? getNone() : getValue(tensor);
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
  // Old files have the code in a field of one byte.
  auto builtin =
      std::max(code.builtin_code(),
               schema::BuiltinOperator(code.deprecated_builtin_code()));
  if (failed(builtin == schema::BuiltinOperator::CUSTOM
                 ? readCustom(op, code, state)
                 : readBuiltin(op, builtin, state)))
    return failure();
  Operation *created = builder.create(state);
  // Here the default of the option matters, and the writer has another.
  if (op.builtin_options() && !created->hasAttr(kMayShiftAttr) &&
      created->getNumResults() == 1 && mayBeShifted(created))
    created->setAttr(kMayShiftAttr, builder.getBoolAttr(true));
  for (auto [tensor, result] : llvm::zip(outputs, created->getResults()))
    define(tensor, result);
  return success();
}

LogicalResult SubgraphReader::read(ArrayRef<int32_t> inputs,
                                   ArrayRef<int32_t> outputs,
                                   func::FuncOp function) {
  Block *body = builder.createBlock(&function.getBody());
  for (int32_t tensor : inputs) {
    FailureOr<TensorType> type = getType(tensor);
    if (failed(type))
      return failure();
    define(tensor, body->addArgument(*type, getLoc(tensor)));
  }
  for (const schema::Operator *op : toTables(source.operators()))
    if (failed(readOperator(*op)))
      return failure();
  SmallVector<Value> results;
  for (int32_t tensor : outputs) {
    FailureOr<Value> value = getValue(tensor);
    if (failed(value))
      return failure();
    results.push_back(*value);
  }
  func::ReturnOp::create(builder, model.loc, results);
  function.setType(builder.getFunctionType(body->getArgumentTypes(),
                                           ValueRange(results).getTypes()));
  return success();
}

LogicalResult TFL::readSubgraph(ModelFile &model,
                                const schema::SubGraph &source,
                                ArrayRef<int32_t> inputs,
                                ArrayRef<int32_t> outputs,
                                func::FuncOp function) {
  return SubgraphReader(model, source).read(inputs, outputs, function);
}

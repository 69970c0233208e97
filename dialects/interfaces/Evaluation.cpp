//===- Evaluation.cpp - The op interface for values -----------------------===//

#include "dialects/interfaces/Evaluation.h"

#include "dialects/interfaces/Runtime.h"

using namespace mlir;
using namespace mlir::sluice;

MLIR_DEFINE_EXPLICIT_TYPE_ID(mlir::sluice::EvaluableOpInterface)

Evaluation::Evaluation(Operation *op, ArrayRef<RuntimeValue> operands,
                       Runtime *runtime, OptionalLoc loc)
    : op(op), operands(operands), runtime(runtime), loc(loc),
      results(op->getNumResults()) {}

void Evaluation::reject(const Twine &message) {
  (void)emitError(message);
  isRejected = true;
  // What goes wrong with a stand-in is not worth telling.
  loc = std::nullopt;
}

LogicalResult Evaluation::emitUnsupported(const Twine &what) {
  if (runtime)
    runtime->markUnsupported();
  reject("cannot be evaluated with " + what);
  return failure();
}

void Evaluation::rejectOperand(unsigned index, StringRef expected) {
  const RuntimeValue &operand = getOperand(index);
  std::string actual = "nothing";
  if (std::shared_ptr<Handle> handle = operand.getHandle())
    actual = handle->getDescription();
  else if (operand)
    actual = operand.getTensor()->getTypeName();
  reject("needs " + expected + " as operand #" + Twine(index) + ", but got " +
         actual);
}

unsigned Evaluation::getIndex(Value operand) const {
  return llvm::find(op->getOperands(), operand) - op->operand_begin();
}

ArrayRef<RuntimeValue> Evaluation::getOperands(OperandRange range) const {
  if (range.empty())
    return {};
  return operands.slice(range.getBeginOperandIndex(), range.size());
}

const RuntimeValue &Evaluation::getOperand(unsigned index) {
  if (index < operands.size())
    return operands[index];
  // Nothing has verified an op that is not registered.
  reject("has too few operands");
  static const RuntimeValue nothing;
  return nothing;
}

Tensor Evaluation::getTensor(unsigned index) {
  if (const Tensor *tensor = getOperand(index).getTensor())
    return *tensor;
  rejectOperand(index, "a tensor");
  return Tensor();
}

SmallVector<Tensor> Evaluation::getTensors(OperandRange range) {
  SmallVector<Tensor> tensors;
  for (unsigned index = 0; index < range.size(); ++index)
    tensors.push_back(getTensor(range.getBeginOperandIndex() + index));
  return tensors;
}

Dims Evaluation::getInts(unsigned index) {
  Tensor tensor = getTensor(index);
  if (!isInteger(tensor.getDType()) && tensor.getDType() != DType::Bool)
    rejectOperand(index, "integers");
  return tensor.getInts();
}

int64_t Evaluation::getInt(unsigned index) {
  Dims values = getInts(index);
  if (values.size() == 1)
    return values.front();
  rejectOperand(index, "one integer");
  return 0;
}

DType Evaluation::getResultDType(unsigned index) {
  if (index < results.size())
    if (std::optional<DType> dtype = getDType(op->getResult(index).getType()))
      return *dtype;
  (void)emitUnsupported("the type of result #" + Twine(index));
  return DType::F32;
}

LogicalResult Evaluation::setResultValue(unsigned index, RuntimeValue value) {
  if (index >= results.size())
    return emitError("has too few results");
  results[index] = std::move(value);
  return success();
}

LogicalResult Evaluation::setResult(unsigned index, FailureOr<Tensor> tensor) {
  if (failed(tensor))
    return failure();
  return setResultValue(index, std::move(*tensor));
}

LogicalResult
Evaluation::setResults(const FailureOr<SmallVector<Tensor>> &tensors) {
  if (failed(tensors))
    return failure();
  return setResultValues(RuntimeValues(tensors->begin(), tensors->end()));
}

LogicalResult
Evaluation::setResultValues(const FailureOr<RuntimeValues> &values) {
  if (failed(values))
    return failure();
  for (auto [index, value] : llvm::enumerate(*values))
    if (failed(setResultValue(index, value)))
      return failure();
  return success();
}

FailureOr<RuntimeValues>
EvaluableOpInterface::evaluate(ArrayRef<RuntimeValue> operands,
                               Runtime *runtime, OptionalLoc loc) {
  Evaluation evaluation(*this, operands, runtime, loc);
  if (failed((*getImpl())(*this, evaluation)) || evaluation.isRejected)
    return failure();
  return std::move(evaluation.results);
}

void sluice::detail::attach(MLIRContext *context, ArrayRef<StringRef> names,
                            Evaluator evaluator) {
  for (StringRef name : names)
    getOrAttach<EvaluableOpInterface>({name, context}) = evaluator;
}

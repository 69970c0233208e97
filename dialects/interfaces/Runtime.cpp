//===- Runtime.cpp - What evaluators ask of an interpreter ----------------===//

#include "dialects/interfaces/Runtime.h"

#include "dialects/interfaces/Constants.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace mlir::sluice;

std::shared_ptr<Variable> Runtime::getVariable(StringRef name, Type type,
                                               Attribute initialValue) {
  std::shared_ptr<Handle> &entry = getState(name);
  if (!entry) {
    auto variable = std::make_shared<Variable>();
    std::optional<Tensor> tensor = getTensor(initialValue);
    variable->value = tensor ? *tensor : getUnassignedValue(name, type);
    entry = variable;
  }
  return std::dynamic_pointer_cast<Variable>(entry);
}

LogicalResult sluice::evaluateCall(Operation *op, Evaluation &e) {
  if (!e.getRuntime())
    return failure();
  auto call = cast<CallOpInterface>(op);
  return e.setResultValues(e.getRuntime()->call(
      op, dyn_cast<SymbolRefAttr>(call.getCallableForCallee()),
      e.getOperands(call.getArgOperands())));
}

FailureOr<bool> sluice::getCondition(Evaluation &e,
                                     ArrayRef<RuntimeValue> values) {
  const Tensor *tensor = values.empty() ? nullptr : values.front().getTensor();
  if (!tensor || tensor->getDType() != DType::Bool ||
      tensor->getNumElements() != 1)
    return e.emitError("needs one boolean as its condition");
  return bool(*tensor->getData<bool>());
}

LogicalResult sluice::evaluateWhileLoop(Operation *op, Evaluation &e) {
  Runtime *runtime = e.getRuntime();
  if (!runtime)
    return failure();
  FailureOr<RuntimeValues> values = RuntimeValues(e.getOperands());
  while (succeeded(values)) {
    FailureOr<RuntimeValues> yielded = runtime->run(op->getRegion(0), *values);
    if (failed(yielded))
      return failure();
    FailureOr<bool> continues = getCondition(e, *yielded);
    if (failed(continues))
      return failure();
    if (!*continues)
      break;
    values = runtime->run(op->getRegion(1), *values);
  }
  return e.setResultValues(values);
}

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

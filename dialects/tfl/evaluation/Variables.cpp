//===- Variables.cpp - Evaluating the ops on variables --------------------===//
//
// None of these ops is ever folded, so each has a runtime.
//
//===----------------------------------------------------------------------===//

#include "dialects/interfaces/Runtime.h"
#include "dialects/tfl/evaluation/Support.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

/// The type of the values that `op` names, as far as it or its users tell.
static Type getValueType(VarHandleOp op) {
  if (Type subtype = tf_type::getSingleSubtype(op.getType()))
    return subtype;
  for (Operation *user : op->getUsers())
    if (auto read = dyn_cast<ReadVariableOp>(user))
      return read.getType();
  return op.getType();
}

static LogicalResult evaluateVarHandle(VarHandleOp op, Evaluation &e) {
  // The name is that of the tf variable, so that the two can be compared.
  std::string name =
      (op.getContainer() + (op.getContainer().empty() ? "" : "/") +
       op.getSharedName())
          .str();
  std::shared_ptr<Variable> variable =
      e.getRuntime()->getVariable(name, getValueType(op));
  if (!variable)
    return e.emitError("names what is not a variable");
  return e.setResultValue(0, variable);
}

static LogicalResult evaluateRead(ReadVariableOp, Evaluation &e) {
  std::shared_ptr<Variable> variable = e.getHandle<Variable>(0);
  if (!variable)
    return failure();
  if (!variable->value)
    return e.emitError("reads a variable that has no value yet");
  return e.setResultValue(0, variable->value);
}

static LogicalResult evaluateAssign(AssignVariableOp, Evaluation &e) {
  std::shared_ptr<Variable> variable = e.getHandle<Variable>(0);
  if (variable)
    variable->assign(e.getTensor(1));
  return success(variable != nullptr);
}

void evaluation::attachVariables(MLIRContext *context) {
  attachEvaluator(context, evaluateVarHandle);
  attachEvaluator(context, evaluateRead);
  attachEvaluator(context, evaluateAssign);
}

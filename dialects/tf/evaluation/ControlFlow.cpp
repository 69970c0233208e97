//===- ControlFlow.cpp - Evaluators of calls and loops --------------------===//

#include "dialects/tf/evaluation/Support.h"

using namespace mlir;
using namespace mlir::TF;
using namespace mlir::TF::evaluation;

/// Whether a scalar is not zero or empty, or another tensor has elements.
static FailureOr<bool> toBool(Evaluation &e, const RuntimeValue &value) {
  const Tensor *tensor = value.getTensor();
  if (!tensor)
    return e.emitError("needs a tensor as its condition");
  if (tensor->getRank() > 0)
    return tensor->getNumElements() > 0;
  if (tensor->getDType() == DType::String)
    return !tensor->getData<StringRef>()->empty();
  return *apply(e.getLoc(), Binary::NotEqual, *tensor, 0)->getData<bool>();
}

/// Runs the function that the attribute `name` names, or if the op has regions
/// the one at `regionIndex`.
static FailureOr<RuntimeValues> invoke(Operation *op, Evaluation &e,
                                       StringRef name, unsigned regionIndex,
                                       ArrayRef<RuntimeValue> arguments) {
  Runtime *runtime = e.getRuntime();
  if (!runtime)
    return failure();
  if (regionIndex < op->getNumRegions())
    return runtime->run(op->getRegion(regionIndex), arguments);
  return runtime->call(op, op->getAttrOfType<SymbolRefAttr>(name), arguments);
}

static LogicalResult evaluateIf(Operation *op, Evaluation &e) {
  FailureOr<bool> condition = toBool(e, e.getOperand(0));
  if (failed(condition))
    return failure();
  ArrayRef<RuntimeValue> arguments = e.getOperands().drop_front();
  return e.setResultValues(*condition
                               ? invoke(op, e, "then_branch", 0, arguments)
                               : invoke(op, e, "else_branch", 1, arguments));
}

static LogicalResult evaluateCase(Operation *op, Evaluation &e) {
  auto branches = op->getAttrOfType<ArrayAttr>("branches");
  size_t count = op->getNumRegions() ? op->getNumRegions()
                 : branches          ? branches.size()
                                     : 0;
  if (count == 0 || op->getNumOperands() == 0)
    return e.emitError("needs an index and a branch");
  // A negative index is out of range too, and so selects the last branch.
  size_t index = std::min<size_t>(e.getInt(0), count - 1);
  if (op->getNumRegions() != 0)
    return e.setResultValues(invoke(op, e, "", index, {}));
  if (!e.getRuntime())
    return failure();
  return e.setResultValues(
      e.getRuntime()->call(op, dyn_cast<SymbolRefAttr>(branches[index]),
                           e.getOperands().drop_front()));
}

static LogicalResult evaluateWhile(Operation *op, Evaluation &e) {
  FailureOr<RuntimeValues> values = RuntimeValues(e.getOperands());
  while (succeeded(values)) {
    FailureOr<RuntimeValues> test = invoke(op, e, "cond", 0, *values);
    if (failed(test))
      return failure();
    FailureOr<bool> continues =
        toBool(e, test->empty() ? RuntimeValue() : test->front());
    if (failed(continues))
      return failure();
    if (!*continues)
      break;
    values = invoke(op, e, "body", 1, *values);
  }
  return e.setResultValues(values);
}

static LogicalResult evaluateAssert(Operation *op, Evaluation &e) {
  if (e.getInt(0))
    return success();
  std::string message;
  for (const Tensor &data : e.getTensors(op->getOperands().drop_front()))
    if (data.getDType() == DType::String && data.getNumElements() == 1)
      message += " " + data.getData<StringRef>()->str();
  return e.emitError("fails:", message);
}

void evaluation::addControlFlow(Registrar add) {
  add({"Assert"}, evaluateAssert);
  add({"Case", "CaseRegion", "StatelessCase"}, evaluateCase);
  add({"If", "IfRegion", "StatelessIf"}, evaluateIf);
  add({"StatelessWhile", "While", "WhileRegion"}, evaluateWhile);
  add({"BatchFunction", "LegacyCall", "PartitionedCall",
       "StatefulPartitionedCall"},
      [](Operation *op, Evaluation &e) {
        return e.setResultValues(invoke(op, e, "f", 0, e.getOperands()));
      });
  add({"XlaLaunch", "XlaLaunchV2"}, [](Operation *op, Evaluation &e) {
    return e.setResultValues(invoke(op, e, "function", 0, e.getOperands()));
  });
  add({"NoOp", "PrintV2"}, [](Operation *, Evaluation &) { return success(); });
  add({"Print"}, forwardOperands);
  add({"ToBool"}, [](Operation *, Evaluation &e) {
    FailureOr<bool> value = toBool(e, e.getOperand(0));
    return failed(value) ? failure() : e.setResult(Tensor::scalar(*value));
  });
}

//===- ControlFlow.cpp - Evaluating regions and calls ---------------------===//
//
// None of these ops is ever folded, so each has a runtime.
//
//===----------------------------------------------------------------------===//

#include "dialects/interfaces/Runtime.h"
#include "dialects/tfl/evaluation/Support.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

static LogicalResult evaluateIf(IfOp op, Evaluation &e) {
  FailureOr<bool> condition = getCondition(e, e.getOperands());
  if (failed(condition))
    return failure();
  Region &taken = *condition ? op.getThenRegion() : op.getElseRegion();
  return taken.empty() ? success()
                       : e.setResultValues(e.getRuntime()->run(taken, {}));
}

/// Runs the first region, which takes the operands or nothing.
static LogicalResult evaluateWrapper(Operation *op, Evaluation &e) {
  if (op->getNumRegions() == 0)
    return e.emitError("has no region to run");
  Region &body = op->getRegion(0);
  return e.setResultValues(e.getRuntime()->run(
      body, e.getOperands().take_front(body.getNumArguments())));
}

static LogicalResult evaluateComposite(StablehloOp op, Evaluation &e) {
  auto decomposition = op->getAttrOfType<SymbolRefAttr>("decomposition");
  if (!decomposition)
    return e.emitError("can be evaluated only as a composite");
  return e.setResultValues(
      e.getRuntime()->call(op, decomposition, e.getOperands()));
}

namespace {
/// Marks an initializer that has run.
struct InitializerMark : Handle {
  StringRef getDescription() const override { return "an initializer"; }
};
} // namespace

static LogicalResult evaluateCallOnce(CallOnceOp op, Evaluation &e) {
  std::shared_ptr<Handle> &done =
      e.getRuntime()->getState("initializer " + op.getSessionInitFunction());
  if (done)
    return success();
  done = std::make_shared<InitializerMark>();
  return e.getRuntime()->call(
      op, FlatSymbolRefAttr::get(op.getSessionInitFunctionAttr()), {});
}

void evaluation::attachControlFlow(MLIRContext *context) {
  attachEvaluator(context, evaluateIf);
  attachEvaluator<WhileOp>(context, evaluateWhileLoop);
  attachEvaluator<ControlNodeOp, CustomTfOp, PolyCallOp>(context,
                                                         evaluateWrapper);
  attachEvaluator(context, evaluateComposite);
  attachEvaluator(context, evaluateCallOnce);
}

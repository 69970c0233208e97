//===- ControlFlow.cpp - Evaluating control flow, calls and tuples --------===//

#include "dialects/stablehlo/evaluation/Preconditions.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

namespace {
struct Tuple : Handle {
  static constexpr StringLiteral kDescription = "a tuple";
  StringRef getDescription() const override { return kDescription; }

  SmallVector<Tensor> getContents() const override {
    Tensors tensors;
    for (const RuntimeValue &element : elements)
      if (const Tensor *tensor = element.getTensor())
        tensors.push_back(*tensor);
      else if (element)
        tensors.append(element.getHandle()->getContents());
    return tensors;
  }

  RuntimeValues elements;
};
} // namespace

static LogicalResult evaluateBranch(Operation *op, Evaluation &e) {
  if (!e.getRuntime())
    return failure();
  uint64_t index = isa<IfOp>(op) ? !e.getInt(0) : e.getInt(0);
  index = std::min<uint64_t>(index, op->getNumRegions() - 1);
  return e.setResultValues(e.getRuntime()->run(op->getRegion(index), {}));
}

static LogicalResult evaluateCustomCall(CustomCallOp op, Evaluation &e) {
  StringRef target = op.getCallTargetName();
  if (target == "Sharding")
    return e.setResultValues(RuntimeValues(e.getOperands()));
  if (target != "shape_assertion")
    return e.emitUnsupported("the target '" + target + "'");
  if (e.getInt(0))
    return success();
  auto message = op->getAttrOfType<StringAttr>("error_message");
  return e.emitError("fails: ", message ? message.getValue() : target);
}

void stablehlo::attachControlFlowEvaluators(MLIRContext *context) {
  attachEvaluator(context, evaluateCustomCall);
  attachEvaluator<CaseOp, IfOp>(context, evaluateBranch);
  attachEvaluator<WhileOp>(context, evaluateWhileLoop);
  attachEvaluator(context, [](CompositeOp op, Evaluation &e) {
    if (!e.getRuntime())
      return failure();
    return e.setResultValues(
        e.getRuntime()->call(op, op.getDecompositionAttr(), e.getOperands()));
  });
  attachEvaluator(context, [](OptimizationBarrierOp, Evaluation &e) {
    return e.setResultValues(RuntimeValues(e.getOperands()));
  });
  attachEvaluator(context, [](TupleOp, Evaluation &e) {
    auto tuple = std::make_shared<Tuple>();
    tuple->elements = RuntimeValues(e.getOperands());
    return e.setResultValue(0, tuple);
  });
  attachEvaluator(context, [](GetTupleElementOp op, Evaluation &e) {
    std::shared_ptr<Tuple> tuple = e.getHandle<Tuple>(0);
    return tuple ? e.setResultValue(0, tuple->elements[op.getIndex()])
                 : failure();
  });
  // A token holds nothing.
  attachEvaluator<AfterAllOp, CreateTokenOp>(
      context, [](Operation *, Evaluation &e) {
        return success(e.getRuntime() != nullptr);
      });
}

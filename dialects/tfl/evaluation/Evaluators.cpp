//===- Evaluators.cpp - Evaluating and folding tfl ops --------------------===//

#include "dialects/tfl/evaluation/Evaluators.h"

#include "dialects/tfl/evaluation/Support.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::TFL;
using namespace mlir::TFL::evaluation;

Tensor Call::zeroLike(unsigned index) {
  DType dtype = (*this)[index].getDType();
  return plain ? getScalar(plain->zero, dtype) : Tensor::zeros(dtype, {});
}

MaybeTensor Call::asResult(const MaybeTensor &value, unsigned index) {
  return convert(loc, value,
                 plain && index == 0 ? plain->resultDType
                                     : e.getResultDType(index));
}

MaybeTensor Call::addBias(const MaybeTensor &value, unsigned index) {
  return has(index) ? apply(loc, Binary::Add, value, (*this)[index]) : value;
}

MaybeTensor Call::clamp(const MaybeTensor &value, double low,
                        double high) const {
  return apply(loc, Binary::Min, apply(loc, Binary::Max, value, low), high);
}

/// Applies the fused activation. Stored values get theirs as they are clamped.
static MaybeTensor activate(const Call &call, const MaybeTensor &value) {
  if (!hasActivation(call.op) || (call.plain && !call.plain->isReal))
    return value;
  auto name = call.op->getAttrOfType<StringAttr>(kActivationAttr);
  if (name == "TANH")
    return apply(call.loc, Unary::Tanh, value);
  auto [low, high] = getActivationBounds(call.op);
  if (std::isinf(low))
    return call.e.emitUnsupported("the activation " + name.getValue());
  return std::isinf(high) ? apply(call.loc, Binary::Max, value, low)
                          : call.clamp(value, low, high);
}

MaybeTensors Call::finish(const MaybeTensor &result) {
  MaybeTensor activated = activate(*this, result);
  if (failed(activated))
    return failure();
  return SmallVector<Tensor>{*activated};
}

LogicalResult evaluation::evaluate(Operation *op, Evaluation &e,
                                   MaybeTensors (*kernel)(Call)) {
  if (!hasQuantizedValues(op))
    return e.setResults(kernel({op, e}));
  return evaluateQuantized(op, e, [&](const Substitution &plain) {
    return kernel({op, e, &plain});
  });
}

static LogicalResult evaluateQConst(QConstOp op, Evaluation &e) {
  std::optional<Tensor> values = getStoredValues(op);
  return values ? e.setResult(*values) : e.emitUnsupported("these values");
}

void TFL::registerEvaluators(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, TFLDialect *) {
    attachControlFlow(context);
    attachElementwise(context);
    attachIndexing(context);
    attachLayers(context);
    attachLayout(context);
    attachReductions(context);
    attachVariables(context);
    attachEvaluator(context, evaluateQConst);
  });
}

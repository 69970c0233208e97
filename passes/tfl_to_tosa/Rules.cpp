//===- Rules.cpp - How each tfl op becomes TOSA ---------------------------===//

#include "passes/tfl_to_tosa/Rules.h"
#include "passes/tfl_to_tosa/Passes.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

Rules::Rules() {
  addElementwiseRules(*this);
  addIndexingRules(*this);
  addLayerRules(*this);
  addLayoutRules(*this);
  addNormalizationRules(*this);
  addReductionRules(*this);
  addResizeRules(*this);
}

void Rules::add(ArrayRef<TypeID> ops, const Rule &rule) {
  for (TypeID op : ops)
    rules[op] = rule;
}

bool TFL::hasTosaForm(OperationName name) { return Rules().contains(name); }

LoweredValues TFL::lowerPlain(Source &op, TosaBuilder &emit, const Rule &rule) {
  LoweredValues results = rule.lower(op, emit);
  if (!hasActivation(op.getOperation()) || emit.isRefused())
    return results;
  auto name = op->getAttrOfType<StringAttr>("fused_activation_function");
  if (name == "TANH")
    return emit.op<tosa::TanhOp>(results.front());
  auto [low, high] = getActivationBounds(op.getOperation());
  if (std::isinf(low))
    return emit.refuse("TOSA lacks the activation " + name.getValue());
  return emit.clamp(results.front(), low, high);
}

/// Refuses the op if TOSA has nothing to carry `type` in.
static void checkType(Source &op, TosaBuilder &emit, Type type) {
  std::optional<DType> dtype = getDType(type);
  if (isa<NoneType>(type) ||
      (dtype == DType::C64 && isa<ComplexAbsOp, ImagOp, RealOp, RFFT2dOp>(*op)))
    return;
  if (!dtype || isComplex(*dtype) || dtype == DType::U32 || dtype == DType::U64)
    emit.refuse(llvm::formatv("TOSA has no {0}", getElementTypeOrSelf(type)));
}

LoweredValues Rules::apply(Source &op, TosaBuilder &emit) const {
  Rule rule = rules.lookup(op->getName().getTypeID());
  if (!rule.lower)
    return emit.refuse("TOSA has nothing like it");
  for (Type type : op->getOperandTypes())
    checkType(op, emit, type);
  for (Type type : op->getResultTypes())
    checkType(op, emit, type);
  for (Value &operand : op.operands)
    if (operand && isa<NoneType>(operand.getType()))
      operand = {};
  for (Value operand : op.operands)
    if (operand && !Shape::of(operand).hasRank() &&
        !isa<PackOp, ReshapeOp>(*op))
      emit.refuse("the rank of an operand is unknown");
  if (emit.isRefused())
    return {};

  Type resultType = op->getResult(0).getType();
  op.resultElement = getCarrierType(resultType);
  op.zeroPoint = -getUnsignedOffset(resultType);
  bool isQuantizedOp = hasQuantizedValues(op.getOperation());
  if (isQuantizedOp && !worksOnStoredValues(op.getOperation()))
    return lowerQuantized(op, emit, rule);
  auto parameters = QuantizationParameters::of(resultType);
  if (parameters)
    op.zeroPoint += parameters->zeroPoints.front();
  if (rule.isArithmetic) {
    for (auto [operand, type] : llvm::zip(op.operands, op->getOperandTypes()))
      operand = operand ? emit.widen(operand, type) : operand;
    if (op.resultElement.isInteger(8) || op.resultElement.isInteger(16))
      op.resultElement = emit.builder.getI32Type();
  }
  LoweredValues results =
      parameters ? rule.lower(op, emit) : lowerPlain(op, emit, rule);
  for (auto [result, type] : llvm::zip(results, op->getResultTypes()))
    result = emit.narrow(result, type);
  if (!parameters || !hasActivation(op.getOperation()) || emit.isRefused())
    return results;
  auto [low, high] = getActivationBounds(op.getOperation());
  int64_t offset = getUnsignedOffset(resultType);
  return emit.clamp(results.front(), parameters->getNearest(low) - offset,
                    parameters->getNearest(high) - offset);
}

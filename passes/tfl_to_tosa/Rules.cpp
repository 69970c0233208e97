//===- Rules.cpp - How each tfl op becomes TOSA ---------------------------===//

#include "passes/tfl_to_tosa/Rules.h"
#include "dialects/tfl/ir/Quantized.h"
#include "passes/tfl_to_tosa/Passes.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

Dims Lowering::ints(unsigned n) {
  std::optional<Dims> values = getConstantInts(source->getOperand(n));
  if (!values)
    refuse("operand " + Twine(n) + " is not a constant");
  return values.value_or(Dims());
}

int64_t Lowering::normalize(int64_t axis, int64_t rank) {
  FailureOr<int64_t> normalized = normalizeAxis(std::nullopt, axis, rank);
  if (failed(normalized))
    refuse("an axis is out of range");
  return normalized.value_or(0);
}

int64_t Lowering::axis(unsigned n, int64_t rank) {
  Dims values = ints(n);
  return normalize(values.empty() ? rank : values.front(), rank);
}

int64_t Lowering::integer(StringRef name) const {
  auto value = source->getAttrOfType<IntegerAttr>(name);
  return value ? value.getInt() : 0;
}

double Lowering::real(StringRef name) const {
  auto value = source->getAttrOfType<FloatAttr>(name);
  return value ? value.getValueAsDouble() : 0;
}

bool Lowering::flag(StringRef name) const {
  auto value = source->getAttrOfType<BoolAttr>(name);
  return value && value.getValue();
}

Dims Lowering::getResultDims(unsigned n) {
  if (!Shape::of(source->getResult(n)).hasRank())
    refuse("the rank of its result is unknown");
  return getDims(source->getResult(n));
}

Rules::Rules() {
  addElementwiseRules(*this);
  addIndexingRules(*this);
  addLayerRules(*this);
  addLayoutRules(*this);
}

bool TFL::hasTosaForm(OperationName name) { return Rules().contains(name); }

LoweredValues TFL::lowerPlain(Lowering &x, const Rule &rule) {
  LoweredValues results = rule.lower(x);
  if (!hasActivation(x.source) || x.isRefused())
    return results;
  auto name = x.source->getAttrOfType<StringAttr>("fused_activation_function");
  if (name == "TANH")
    return x.op<tosa::TanhOp>(results.front());
  auto [low, high] = getActivationBounds(x.source);
  if (std::isinf(low))
    return x.refuse("TOSA lacks the activation " + name.getValue());
  return x.clamp(results.front(), low, high);
}

static void checkType(Lowering &x, Type type) {
  std::optional<DType> dtype = getDType(type);
  if (isa<NoneType>(type) ||
      (dtype == DType::C64 &&
       isa<ComplexAbsOp, ImagOp, RealOp, RFFT2dOp>(x.source)))
    return;
  if (!dtype || isComplex(*dtype) || dtype == DType::U32 || dtype == DType::U64)
    x.refuse(llvm::formatv("TOSA has no {0}", getElementTypeOrSelf(type)));
}

LoweredValues Rules::apply(Lowering &x) const {
  Operation *op = x.source;
  Rule rule = rules.lookup(op->getName().getTypeID());
  if (!rule.lower)
    return x.refuse("TOSA has nothing like it");
  for (Type type : op->getOperandTypes())
    checkType(x, type);
  for (Type type : op->getResultTypes())
    checkType(x, type);
  for (Value &operand : x.operands)
    if (operand && isa<NoneType>(operand.getType()))
      operand = {};
  for (Value operand : x.operands)
    if (operand && !Shape::of(operand).hasRank() && !isa<PackOp, ReshapeOp>(op))
      x.refuse("the rank of an operand is unknown");
  if (x.isRefused())
    return {};

  Type resultType = op->getResult(0).getType();
  x.resultElement = getCarrierType(resultType);
  x.zero = -getUnsignedOffset(resultType);
  bool isQuantizedOp = hasQuantizedValues(op);
  if (isQuantizedOp && !worksOnStoredValues(op))
    return lowerQuantized(x, rule);
  auto parameters = QuantizationParameters::of(resultType);
  if (parameters)
    x.zero += parameters->zeroPoints.front();
  if (rule.isArithmetic) {
    for (auto [operand, type] : llvm::zip(x.operands, op->getOperandTypes()))
      operand = operand ? x.widen(operand, type) : operand;
    if (x.resultElement.isInteger(8) || x.resultElement.isInteger(16))
      x.resultElement = x.builder.getI32Type();
  }
  LoweredValues results = parameters ? rule.lower(x) : lowerPlain(x, rule);
  for (auto [result, type] : llvm::zip(results, op->getResultTypes()))
    result = x.narrow(result, type);
  if (!parameters || !hasActivation(op) || x.isRefused())
    return results;
  auto [low, high] = getActivationBounds(op);
  int64_t offset = getUnsignedOffset(resultType);
  return x.clamp(results.front(), parameters->getNearest(low) - offset,
                 parameters->getNearest(high) - offset);
}

//===- Elementwise.cpp - Rules of ops on each element ---------------------===//

#include "dialects/stablehlo/ir/rules/Rules.h"

using namespace mlir;
using namespace mlir::stablehlo;

static Type getPartType(Value value) {
  Type type = getElementTypeOrSelf(value);
  auto complex = dyn_cast<ComplexType>(type);
  return complex ? complex.getElementType() : type;
}

static LogicalResult inferUniform(Operation *op, ShapeContext &s) {
  for (Type type : op->getOperandTypes())
    if (failed(verifySameTypes(s, type, op->getResultTypes(),
                               "operand and result types")))
      return failure();
  return s.setResult(getCommonShape(s, op->getOperands()));
}

static LogicalResult inferAdd(AddOp op, ShapeContext &s) {
  auto getAxis = [](Value value) {
    auto type = dyn_cast<quant::UniformQuantizedPerAxisType>(
        getElementTypeOrSelf(value));
    return type ? type.getQuantizedDimension() : -1;
  };
  int lhs = getAxis(op.getLhs()), rhs = getAxis(op.getRhs());
  if (getAxis(op) != std::max(lhs, rhs) || (lhs >= 0 && rhs >= 0 && lhs != rhs))
    return s.emitError("operands and result must be quantized on one axis");
  return inferUniform(op, s);
}

static LogicalResult inferConversion(Operation *op, ShapeContext &s) {
  return s.setResult(s.getShape(op->getOperand(0)));
}

static LogicalResult inferPart(Operation *op, ShapeContext &s) {
  Value operand = op->getOperand(0);
  if (!isa<ComplexType>(getElementTypeOrSelf(operand)))
    return inferUniform(op, s);
  return setResult(s, s.getShape(operand), getPartType(operand));
}

static Type getExpressedType(Value value) {
  Type type = getElementTypeOrSelf(value);
  auto quantized = dyn_cast<quant::QuantizedType>(type);
  return quantized ? quantized.getExpressedType() : type;
}

static LogicalResult inferQuantization(Operation *op, ShapeContext &s) {
  if (failed(verifySameTypes(s, getExpressedType(op->getOperand(0)),
                             getExpressedType(op->getResult(0)),
                             "expressed types")))
    return failure();
  return inferConversion(op, s);
}

static LogicalResult inferCompare(CompareOp op, ShapeContext &s) {
  if (failed(verifySameElements(s, op.getLhs(), op.getRhs())))
    return failure();
  return s.setResult(getCommonShape(s, op.getOperands()));
}

static LogicalResult inferComplex(ComplexOp op, ShapeContext &s) {
  if (failed(verifySameElements(s, op.getLhs(), op.getRhs())))
    return failure();
  return setResult(s, getCommonShape(s, op.getOperands()),
                   ComplexType::get(getElementTypeOrSelf(op.getLhs())));
}

static LogicalResult inferClamp(ClampOp op, ShapeContext &s) {
  Shape shape = s.getShape(op.getOperand());
  for (Value limit : {op.getMin(), op.getMax()}) {
    if (failed(verifySameElements(s, limit, op.getOperand())))
      return failure();
    if (s.getShape(limit).getRank() && !areCompatible(s.getShape(limit), shape))
      return s.emitError("a limit must be a scalar or have shape ", shape);
  }
  return setShape(op, s, shape);
}

static LogicalResult inferSelect(SelectOp op, ShapeContext &s) {
  if (failed(verifySameElements(s, op.getOnTrue(), op.getOnFalse())) ||
      failed(verifySameElements(s, op.getOnTrue(), op)))
    return failure();
  bool isScalar = s.getShape(op.getPred()).getRank() == 0;
  return s.setResult(getCommonShape(s, op.getOperands().drop_front(isScalar)));
}

void stablehlo::attachElementwiseRules(MLIRContext *context) {
  attachShapeRule<AndOp, Atan2Op, CbrtOp, CeilOp, ClzOp, CosineOp, DivOp, ExpOp,
                  Expm1Op, FloorOp, Log1pOp, LogOp, LogisticOp, MaxOp, MinOp,
                  MulOp, NegOp, NotOp, OrOp, PopulationCountOp, PowOp,
                  ReducePrecisionOp, RemOp, RoundNearestEvenOp, RoundOp,
                  RsqrtOp, ShiftLeftOp, ShiftRightArithmeticOp,
                  ShiftRightLogicalOp, SignOp, SineOp, SqrtOp, SubtractOp,
                  TanOp, TanhOp, XorOp>(context, inferUniform);
  attachShapeRule<ConvertOp, IsFiniteOp>(context, inferConversion);
  attachShapeRule<AbsOp, ImagOp, RealOp>(context, inferPart);
  attachShapeRule<UniformDequantizeOp, UniformQuantizeOp>(context,
                                                          inferQuantization);
  attachShapeRule(context, inferAdd);
  attachShapeRule(context, inferClamp);
  attachShapeRule(context, inferCompare);
  attachShapeRule(context, inferComplex);
  attachShapeRule(context, inferSelect);
}

//===- Elementwise.cpp - Rules of ops on each element ---------------------===//

#include "dialects/stablehlo/ir/rules/Rules.h"

using namespace mlir;
using namespace mlir::stablehlo;

static Type getPartType(Value value) {
  Type type = getElementTypeOrSelf(value);
  auto complex = dyn_cast<ComplexType>(type);
  return complex ? complex.getElementType() : type;
}

static LogicalResult inferUniform(Operation *op, ShapeContext &shapes) {
  for (Type type : op->getOperandTypes())
    if (failed(verifySameTypes(shapes, type, op->getResultTypes(),
                               "operand and result types")))
      return failure();
  return shapes.setResult(getCommonShape(shapes, op->getOperands()));
}

static LogicalResult inferAdd(AddOp op, ShapeContext &shapes) {
  auto getAxis = [](Value value) {
    auto type = dyn_cast<quant::UniformQuantizedPerAxisType>(
        getElementTypeOrSelf(value));
    return type ? type.getQuantizedDimension() : -1;
  };
  int lhs = getAxis(op.getLhs()), rhs = getAxis(op.getRhs());
  if (getAxis(op) != std::max(lhs, rhs) || (lhs >= 0 && rhs >= 0 && lhs != rhs))
    return shapes.emitError(
        "operands and result must be quantized on one axis");
  return inferUniform(op, shapes);
}

static LogicalResult inferConversion(Operation *op, ShapeContext &shapes) {
  return shapes.setResult(shapes.getShape(op->getOperand(0)));
}

static LogicalResult inferPart(Operation *op, ShapeContext &shapes) {
  Value operand = op->getOperand(0);
  if (!isa<ComplexType>(getElementTypeOrSelf(operand)))
    return inferUniform(op, shapes);
  return setResult(shapes, shapes.getShape(operand), getPartType(operand));
}

static Type getExpressedType(Value value) {
  Type type = getElementTypeOrSelf(value);
  auto quantized = dyn_cast<quant::QuantizedType>(type);
  return quantized ? quantized.getExpressedType() : type;
}

static LogicalResult inferQuantization(Operation *op, ShapeContext &shapes) {
  if (failed(verifySameTypes(shapes, getExpressedType(op->getOperand(0)),
                             getExpressedType(op->getResult(0)),
                             "expressed types")))
    return failure();
  return inferConversion(op, shapes);
}

static LogicalResult inferCompare(CompareOp op, ShapeContext &shapes) {
  if (failed(verifySameElements(shapes, op.getLhs(), op.getRhs())))
    return failure();
  return shapes.setResult(getCommonShape(shapes, op.getOperands()));
}

static LogicalResult inferComplex(ComplexOp op, ShapeContext &shapes) {
  if (failed(verifySameElements(shapes, op.getLhs(), op.getRhs())))
    return failure();
  return setResult(shapes, getCommonShape(shapes, op.getOperands()),
                   ComplexType::get(getElementTypeOrSelf(op.getLhs())));
}

static LogicalResult inferClamp(ClampOp op, ShapeContext &shapes) {
  Shape shape = shapes.getShape(op.getOperand());
  for (Value limit : {op.getMin(), op.getMax()}) {
    if (failed(verifySameElements(shapes, limit, op.getOperand())))
      return failure();
    if (shapes.getShape(limit).getRank() &&
        !areCompatible(shapes.getShape(limit), shape))
      return shapes.emitError("a limit must be a scalar or have shape ", shape);
  }
  return setShape(op, shapes, shape);
}

static LogicalResult inferSelect(SelectOp op, ShapeContext &shapes) {
  if (failed(verifySameElements(shapes, op.getOnTrue(), op.getOnFalse())) ||
      failed(verifySameElements(shapes, op.getOnTrue(), op)))
    return failure();
  bool isScalar = shapes.getShape(op.getPred()).getRank() == 0;
  return shapes.setResult(
      getCommonShape(shapes, op.getOperands().drop_front(isScalar)));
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

//===- Broadcasts.cpp - Broadcasting in place of a kernel -----------------===//

#include "dialects/tfl/ir/Broadcasts.h"

#include "dialects/tfl/ir/Emitter.h"

using namespace mlir;
using namespace mlir::TFL;

/// The shape that `operands`, which are ranked, broadcast to.
static Value createBroadcastShape(Emitter &emit, ValueRange operands,
                                  const Shape &known, bool areStatic) {
  Type i64 = emit.builder.getI64Type();
  auto createShape = [&](const Shape &shape) {
    return createConstant(emit.builder, emit.loc,
                          Tensor::get(shape.getRank(), shape.getDims()));
  };
  if (areStatic)
    return createShape(known);
  Value sizes;
  for (Value operand : operands) {
    Shape shape = Shape::of(operand);
    Value own =
        shape.isStatic()
            ? createShape(shape)
            : emit.typed<ShapeOp>(Shape{shape.getRank()}.toType(i64), operand);
    sizes = sizes ? emit.op<BroadcastArgsOp>({sizes, own}) : own;
  }
  return sizes;
}

void TFL::broadcastOperandsForKernel(OpBuilder builder, Operation *op) {
  if (!op->hasTrait<Pointwise>() || op->getNumOperands() < 2 ||
      !findRuntimeObstacle(op))
    return;
  FailureOr<Shape> common = Shape::scalar();
  for (Value operand : op->getOperands())
    if (succeeded(common))
      common =
          sluice::broadcastShapes(std::nullopt, *common, Shape::of(operand));
  if (failed(common) || !common->hasRank())
    return;

  builder.setInsertionPoint(op);
  Emitter emit(builder, op->getLoc());
  bool areStatic = llvm::all_of(op->getOperands(), [](Value operand) {
    return Shape::of(operand).isStatic();
  });
  Value sizes =
      createBroadcastShape(emit, op->getOperands(), *common, areStatic);
  for (OpOperand &operand : op->getOpOperands())
    if (!common->isStatic() || Shape::of(operand.get()) != *common)
      operand.set(emit.typed<BroadcastToOp>(
          common->toType(getElementTypeOrSelf(operand.get())),
          {operand.get(), sizes}));
}

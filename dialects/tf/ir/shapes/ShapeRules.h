//===- ShapeRules.h - The shape rules of tf ops -----------------*- C++ -*-===//
//
// Each file of this folder adapts a family of ops to the rules in utils/shape.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TF_IR_SHAPES_SHAPERULES_H
#define SLUICE_DIALECTS_TF_IR_SHAPES_SHAPERULES_H

#include "dialects/interfaces/ShapeRules.h"

namespace mlir::TF::detail {

void attachAcceleratorShapeRules(MLIRContext *context);
void attachIndexingShapeRules(MLIRContext *context);
void attachMathShapeRules(MLIRContext *context);
void attachMovementShapeRules(MLIRContext *context);
void attachNeuralNetShapeRules(MLIRContext *context);
void attachShapeValueRules(MLIRContext *context);
void attachStateShapeRules(MLIRContext *context);

/// Fails if `value` cannot have rank `rank`. `what` names it in the error.
inline LogicalResult expectRank(sluice::ShapeContext &shapes, Value value,
                                int64_t rank, StringRef what) {
  return sluice::verifyRank(shapes.getLoc(), shapes.getShape(value), rank,
                            what);
}

/// Fails unless `value` may be a scalar or a vector.
LogicalResult expectScalarOrVector(sluice::ShapeContext &shapes, Value value,
                                   StringRef what);

/// The shape of what a variable holds, or of each item of a list.
sluice::Shape getHeldShape(sluice::ShapeContext &shapes, Value handle);

/// The axes along which a gradient is summed to give that of an operand of
/// shape `own`, which was broadcast against one of shape `other`.
sluice::Dims getBroadcastGradientAxes(ArrayRef<int64_t> own,
                                      ArrayRef<int64_t> other);

/// The first result has the shape of operand `Index`.
template <unsigned Index = 0>
LogicalResult inferLikeOperand(Operation *op, sluice::ShapeContext &shapes) {
  return shapes.setResult(shapes.getShape(op->getOperand(Index)));
}

/// The first result has the shape that the first operand spells.
LogicalResult inferFromSizes(Operation *op, sluice::ShapeContext &shapes);

/// Each result has the type of the operand at its position, subtypes included.
LogicalResult inferPassThrough(Operation *op, sluice::ShapeContext &shapes);

/// All results are scalars.
inline LogicalResult inferScalars(Operation *, sluice::ShapeContext &shapes) {
  return shapes.setAllResults(sluice::Shape::scalar());
}

} // namespace mlir::TF::detail

#endif // SLUICE_DIALECTS_TF_IR_SHAPES_SHAPERULES_H

//===- State.cpp - Shape rules of variables, lists and tables -------------===//

#include "dialects/tf/ir/shapes/ShapeRules.h"

#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/ir/TFOps.h"
#include "utils/shape/Indexing.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;
using namespace mlir::TF::detail;

Shape TF::detail::getHeldShape(ShapeContext &shapes, Value handle) {
  TensorType subtype = tf_type::getSingleSubtype(shapes.getType(handle));
  return subtype ? Shape::of(subtype) : Shape::unranked();
}

/// Gives result `index` the type of what `handle` holds, subtypes included.
static void setToHeldType(Operation *op, unsigned index, Value handle,
                          ShapeContext &shapes) {
  TensorType subtype = tf_type::getSingleSubtype(shapes.getType(handle));
  if (subtype && tf_type::hasCompatibleElementTypes(
                     subtype, op->getResult(index).getType()))
    shapes.setResultType(index, subtype);
}

//===----------------------------------------------------------------------===//
// Variables and tables
//===----------------------------------------------------------------------===//

static LogicalResult inferReadVariable(ReadVariableOp op,
                                       ShapeContext &shapes) {
  setToHeldType(op, 0, op.getResource(), shapes);
  return success();
}

static LogicalResult inferResourceGather(ResourceGatherOp op,
                                         ShapeContext &shapes) {
  if (op.getBatchDims() < 0)
    return success();
  return shapes.setResult(inferGatherShape(
      shapes.getLoc(), getHeldShape(shapes, op.getResource()),
      shapes.getShape(op.getIndices()), op.getBatchDims(), op.getBatchDims()));
}

static LogicalResult inferResourceGatherNd(ResourceGatherNdOp op,
                                           ShapeContext &shapes) {
  return shapes.setResult(inferGatherNdShape(
      shapes.getLoc(), getHeldShape(shapes, op.getResource()),
      shapes.getShape(op.getIndices())));
}

template <typename OpTy>
static LogicalResult inferRefVariable(OpTy op, ShapeContext &shapes) {
  // Old graphs spell an unknown shape as that of a scalar.
  ShapeAttr shape = op.getShape();
  if (shape.getShape().empty())
    return success();
  return shapes.setResult(Shape(shape.getShape()));
}

static LogicalResult inferTableFind(LookupTableFindV2Op op,
                                    ShapeContext &shapes) {
  // Otherwise the table may have vectors as keys or as values.
  if (op.getTableHandle().getDefiningOp<HashTableV2Op>())
    return shapes.setResult(shapes.getShape(op.getKeys()));
  return success();
}

//===----------------------------------------------------------------------===//
// Tensor lists
//===----------------------------------------------------------------------===//

/// The shape that an `element_shape` operand spells. A scalar is unranked.
static Shape getElementShape(ShapeContext &shapes, Value operand) {
  if (shapes.getShape(operand).getRank() != 1)
    return Shape::unranked();
  return getShapeFromSizes(std::nullopt, shapes.getInts(operand),
                           /*allowUnknown=*/true)
      .value_or(Shape::unranked());
}

static FailureOr<Shape> getItemShape(ShapeContext &shapes, Value list,
                                     Value elementShape) {
  return mergeShapes(shapes.getLoc(), getHeldShape(shapes, list),
                     getElementShape(shapes, elementShape));
}

static Shape prepend(int64_t size, const Shape &shape) {
  if (!shape.hasRank())
    return shape;
  Dims dims{size};
  llvm::append_range(dims, shape.getDims());
  return dims;
}

static void setListOf(Operation *op, TensorType item, ShapeContext &shapes) {
  shapes.setResultType(
      0, RankedTensorType::get({}, VariantType::get(op->getContext(), item)));
}

static LogicalResult inferNewList(Operation *op, ShapeContext &shapes) {
  TensorType item = tf_type::getSingleSubtype(op->getResult(0).getType());
  if (!item)
    return shapes.emitError("the result must have one subtype, which gives the "
                            "type of the list's items");
  if (failed(expectScalarOrVector(shapes, op->getOperand(0),
                                  "the element shape")) ||
      failed(expectRank(shapes, op->getOperand(1), 0, "the number of items")))
    return failure();
  setListOf(
      op,
      getElementShape(shapes, op->getOperand(0)).toType(item.getElementType()),
      shapes);
  return success();
}

static LogicalResult inferListFromTensor(TensorListFromTensorOp op,
                                         ShapeContext &shapes) {
  // Items that are set later may have any shape that the operand allows.
  Type elementType = op.getTensor().getType().getElementType();
  setListOf(op,
            getElementShape(shapes, op.getElementShape())
                .toType(tf_type::dropRef(elementType)),
            shapes);
  return success();
}

static LogicalResult inferUpdatedList(Operation *op, ShapeContext &shapes) {
  shapes.setResultType(
      0, RankedTensorType::get({}, tf_type::dropRef(getElementTypeOrSelf(
                                       shapes.getType(op->getOperand(0))))));
  return success();
}

static LogicalResult inferListGetItem(TensorListGetItemOp op,
                                      ShapeContext &shapes) {
  setToHeldType(op, 0, op.getInputHandle(), shapes);
  return shapes.setResult(
      getItemShape(shapes, op.getInputHandle(), op.getElementShape()));
}

static LogicalResult inferListPopBack(TensorListPopBackOp op,
                                      ShapeContext &shapes) {
  (void)inferUpdatedList(op, shapes);
  setToHeldType(op, 1, op.getInputHandle(), shapes);
  return shapes.setResult(
      1, getItemShape(shapes, op.getInputHandle(), op.getElementShape()));
}

static LogicalResult inferListStack(TensorListStackOp op,
                                    ShapeContext &shapes) {
  if (failed(expectScalarOrVector(shapes, op.getElementShape(),
                                  "the element shape")))
    return failure();
  FailureOr<Shape> item =
      getItemShape(shapes, op.getInputHandle(), op.getElementShape());
  int64_t count = op.getNumElements() < 0 ? kDynamic : op.getNumElements();
  return failed(item) ? failure() : shapes.setResult(prepend(count, *item));
}

static LogicalResult inferListGather(TensorListGatherOp op,
                                     ShapeContext &shapes) {
  FailureOr<Shape> item =
      getItemShape(shapes, op.getInputHandle(), op.getElementShape());
  int64_t count = shapes.getShape(op.getIndices()).getNumElements();
  return failed(item) ? failure() : shapes.setResult(prepend(count, *item));
}

static LogicalResult inferListConcat(TensorListConcatV2Op op,
                                     ShapeContext &shapes) {
  FailureOr<Shape> item =
      getItemShape(shapes, op.getInputHandle(), op.getElementShape());
  if (succeeded(item) && item->getRank() > 0)
    (*item)[0] = kDynamic;
  (void)shapes.setResult(1, Shape::ofRank(1));
  return shapes.setResult(item);
}

void TF::detail::attachStateShapeRules(MLIRContext *context) {
  attachShapeRule<HashTableV2Op, LookupTableSizeV2Op, MutableHashTableV2Op,
                  TensorArraySizeV3Op, TensorListLengthOp, VarHandleOp,
                  VarIsInitializedOp>(context, inferScalars);
  attachShapeRule(context, inferReadVariable);
  attachShapeRule(context, inferResourceGather);
  attachShapeRule(context, inferResourceGatherNd);
  attachShapeRule(context, inferRefVariable<VariableOp>);
  attachShapeRule(context, inferRefVariable<VariableV2Op>);
  attachShapeRule<AssignOp, StackPushV2Op>(context, inferLikeOperand<1>);
  attachShapeRule(context, inferTableFind);

  attachShapeRule<EmptyTensorListOp, TensorListReserveOp>(context,
                                                          inferNewList);
  attachShapeRule(context, inferListFromTensor);
  attachShapeRule<TensorListPushBackOp, TensorListResizeOp,
                  TensorListScatterIntoExistingListOp, TensorListSetItemOp>(
      context, inferUpdatedList);
  attachShapeRule(context, inferListGetItem);
  attachShapeRule(context, inferListPopBack);
  attachShapeRule(context, inferListStack);
  attachShapeRule(context, inferListGather);
  attachShapeRule(context, inferListConcat);
}

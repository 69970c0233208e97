//===- TensorLists.cpp - Evaluators of tensor list ops --------------------===//

#include "dialects/tf/evaluation/TensorList.h"

using namespace mlir;
using namespace mlir::TF;
using namespace mlir::TF::evaluation;

/// The shape that operand `index` spells: a scalar for an unknown rank, or
/// sizes of which the negative ones are unknown.
static Shape getElementShape(Evaluation &e, unsigned index) {
  if (e.getTensor(index).getRank() == 0)
    return Shape::unranked();
  Dims dims = e.getInts(index);
  for (int64_t &dim : dims)
    dim = dim < 0 ? kDynamic : dim;
  return dims;
}

using ListFn = LogicalResult (*)(Operation *, Evaluation &, TensorList &);

/// An op whose first result is a new list, which `Fill` fills. Its operand
/// `ShapeIndex` is the shape of the elements.
template <unsigned ShapeIndex, ListFn Fill>
static LogicalResult making(Operation *op, Evaluation &e) {
  if (e.getTensor(ShapeIndex).getRank() > 1)
    return e.emitError("needs a vector or -1 as the shape of its elements");
  auto list = std::make_shared<TensorList>();
  list->elementShape = getElementShape(e, ShapeIndex);
  return failed(Fill(op, e, *list)) ? failure() : e.setResultValue(0, list);
}

/// An op whose first result is its first operand as `Change` leaves it.
template <ListFn Change>
static LogicalResult changing(Operation *op, Evaluation &e) {
  std::shared_ptr<TensorList> list = e.getHandle<TensorList>(0);
  if (!list)
    return failure();
  list = std::make_shared<TensorList>(*list);
  return failed(Change(op, e, *list)) ? failure() : e.setResultValue(0, list);
}

template <ListFn Read>
static LogicalResult reading(Operation *op, Evaluation &e) {
  std::shared_ptr<TensorList> list = e.getHandle<TensorList>(0);
  return list ? Read(op, e, *list) : failure();
}

static LogicalResult leaveEmpty(Operation *, Evaluation &, TensorList &) {
  return success();
}

static LogicalResult resize(Operation *, Evaluation &e, TensorList &list) {
  return list.resize(e, e.getInt(1));
}

static LogicalResult fromTensor(Operation *, Evaluation &e, TensorList &list) {
  Tensor tensor = e.getTensor(0);
  if (failed(verifyMinRank(e.getLoc(), tensor.getShape(), 1, "the tensor")) ||
      failed(list.resize(e, tensor.getDim(0))))
    return failure();
  return list.scatter(e, getFirstIndices(list.size()), tensor);
}

static LogicalResult scatterNew(Operation *op, Evaluation &e,
                                TensorList &list) {
  if (op->getNumOperands() > 3 &&
      failed(list.resize(e, std::max<int64_t>(e.getInt(3), 0))))
    return failure();
  return list.scatter(e, e.getInts(1), e.getTensor(0));
}

static LogicalResult scatterInto(Operation *, Evaluation &e, TensorList &list) {
  return list.scatter(e, e.getInts(2), e.getTensor(1));
}

static LogicalResult splitTensor(Operation *, Evaluation &e, TensorList &list) {
  return list.appendParts(e, e.getTensor(0), e.getInts(2));
}

static LogicalResult setItem(Operation *op, Evaluation &e, TensorList &list) {
  int64_t index = e.getInt(1);
  if (index >= list.size() &&
      getBoolAttr(op, "resize_if_index_out_of_bounds") &&
      failed(list.resize(e, index + 1)))
    return failure();
  return list.set(e, index, e.getTensor(2));
}

static LogicalResult pushBack(Operation *, Evaluation &e, TensorList &list) {
  if (failed(list.resize(e, list.size() + 1)))
    return failure();
  return list.set(e, list.size() - 1, e.getTensor(1));
}

/// Makes the element `index` the last result. The last operand is its shape.
static LogicalResult setElement(Operation *op, Evaluation &e, TensorList &list,
                                int64_t index) {
  unsigned result = op->getNumResults() - 1;
  FailureOr<SmallVector<Tensor>> items =
      list.get(e, index, getResultDType(op, e, result),
               getElementShape(e, op->getNumOperands() - 1));
  return failed(items) ? failure() : e.setResult(result, items->front());
}

static LogicalResult getItem(Operation *op, Evaluation &e, TensorList &list) {
  return setElement(op, e, list, e.getInt(1));
}

static LogicalResult popBack(Operation *op, Evaluation &e, TensorList &list) {
  if (failed(setElement(op, e, list, list.size() - 1)))
    return failure();
  return list.resize(e, list.size() - 1);
}

static LogicalResult stack(Operation *op, Evaluation &e, TensorList &list) {
  int64_t expected = getIntAttr(op, "num_elements", -1);
  if (expected != -1 && expected != list.size())
    return e.emitError("expects ", expected, " elements, but the list has ",
                       list.size());
  return e.setResult(list.stack(e, getFirstIndices(list.size()),
                                getResultDType(op, e), getElementShape(e, 1)));
}

static LogicalResult gatherItems(Operation *op, Evaluation &e,
                                 TensorList &list) {
  return e.setResult(list.stack(e, e.getInts(1), getResultDType(op, e),
                                getElementShape(e, 2)));
}

static LogicalResult concatItems(Operation *op, Evaluation &e,
                                 TensorList &list) {
  return list.concatenate(e, getResultDType(op, e),
                          op->getNumOperands() > 1
                              ? getElementShape(e, 1)
                              : getShapeAttr(op, "element_shape"));
}

static LogicalResult getLength(Operation *, Evaluation &e, TensorList &list) {
  return setConverted(e, 0, Tensor::scalar(list.size()));
}

static LogicalResult getShape(Operation *, Evaluation &e, TensorList &list) {
  Dims dims(list.elementShape.getDims());
  llvm::replace(dims, kDynamic, int64_t(-1));
  return setConverted(
      e, 0, list.elementShape.hasRank() ? getVector(dims) : Tensor::scalar(-1));
}

void evaluation::addTensorLists(Registrar add) {
  add({"EmptyTensorList"}, making<0, leaveEmpty>);
  add({"TensorListReserve"}, making<0, resize>);
  add({"TensorListFromTensor"}, making<1, fromTensor>);
  add({"TensorListScatter", "TensorListScatterV2"}, making<2, scatterNew>);
  add({"TensorListSplit"}, making<1, splitTensor>);
  add({"TensorListPopBack"}, changing<popBack>);
  add({"TensorListPushBack"}, changing<pushBack>);
  add({"TensorListResize"}, changing<resize>);
  add({"TensorListScatterIntoExistingList"}, changing<scatterInto>);
  add({"TensorListSetItem"}, changing<setItem>);
  add({"TensorListConcat", "TensorListConcatV2"}, reading<concatItems>);
  add({"TensorListElementShape"}, reading<getShape>);
  add({"TensorListGather"}, reading<gatherItems>);
  add({"TensorListGetItem"}, reading<getItem>);
  add({"TensorListLength"}, reading<getLength>);
  add({"TensorListStack"}, reading<stack>);
}

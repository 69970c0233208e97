//===- ListOps.cpp - The ops on tensor lists, as ops on tensors -----------===//

#include "passes/tf_to_tfl/ListOps.h"

#include "mlir/IR/Dominance.h"
#include "passes/tf_to_tfl/ConstantLists.h"
#include "passes/tf_to_tfl/Rows.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::rows;

bool TFL::isListOp(Operation *op) {
  StringRef name = op->getName().getStringRef();
  return name.starts_with("tf.TensorList") || name == "tf.EmptyTensorList" ||
         isConstantList(op);
}

Replacement ListOpLowering::lowerCreation(Operation *op, Emitter &emit) {
  Value list = op->getResult(0), sizes = op->getOperand(0);
  TensorType element = tf_type::getSingleSubtype(list.getType());
  if (!element || !(element.getElementType().isIntOrFloat() ||
                    isa<tf_type::StringType>(element.getElementType())))
    return "the elements are neither real numbers nor strings";

  std::optional<Dims> given = getConstantInts(sizes);
  FailureOr<Shape> shape = Shape::of(element);
  if (Shape::of(sizes).getRank() == 0 && !(given && element.hasRank())) {
    // The rank is unknown, so only an element that is set can tell the shape.
    auto setter = llvm::find_if(list.getUsers(), [&](Operation *user) {
      return isa<TF::TensorListSetItemOp>(user) &&
             DominanceInfo().properlyDominates(user->getOperand(2), op);
    });
    if (setter == list.user_end())
      return "the rank of the elements is unknown";
    sizes = emit.typed<TF::ShapeOp>(getI32Vector(emit), setter->getOperand(2));
  } else if (given) {
    if (Shape::of(sizes).getRank() != 0)
      shape = sluice::getShapeFromSizes(std::nullopt, *given,
                                        /*allowUnknown=*/true);
    if (succeeded(shape))
      shape = sluice::mergeShapes(std::nullopt, *shape, Shape::of(element));
    if (failed(shape))
      return "the shape of the elements is invalid";
    if (options.defaultToSingleBatch && shape->getRank() > 0 &&
        (*shape)[0] == kDynamic)
      (*shape)[0] = 1;
    hasProvisionalSizes |= !shape->isStatic();
    Dims dims(shape->getDims());
    llvm::replace(dims, kDynamic, int64_t(1));
    sizes = emit.i32s(dims);
  } else if (!getElementTypeOrSelf(sizes).isInteger(32)) {
    sizes = emit.typed<TF::CastOp>(
        Shape::of(sizes).toType(emit.builder.getI32Type()), sizes);
  }

  bool isEmpty = isa<TF::EmptyTensorListOp>(op);
  int64_t length =
      isEmpty ? 0 : getConstantInt(op->getOperand(1)).value_or(kDynamic);
  Value leading =
      isEmpty ? emit.i32s(0) : toVector(emit, op->getOperand(1), emit.i32(0));
  return createZeros(emit,
                     getListType(length < 0 ? kDynamic : length,
                                 shape->toType(element.getElementType())),
                     joinSizes(emit, leading, sizes));
}

Replacement ListOpLowering::lowerConstant(TF::ConstOp op, Emitter &emit) {
  std::optional<ConstantList> list = decodeConstantList(op);
  if (!list)
    return "the constant is malformed";
  Type item = list->itemType;
  if (Type declared = tf_type::getSingleSubtype(op.getType()))
    item = tf_type::getCastCompatibleType(item, declared);
  for (ElementsAttr value : list->items)
    if (item && value)
      item = tf_type::getCastCompatibleType(item, value.getType());
  if (!item || !Shape::of(item).hasRank() ||
      !getElementTypeOrSelf(item).isIntOrFloat())
    return "the elements are not real numbers of one shape and a known rank";

  TensorType type = getListType(std::ssize(list->items), item);
  hasProvisionalSizes |= !type.hasStaticShape();
  Dims dims(type.getShape());
  llvm::replace(dims, kDynamic, int64_t(1));
  auto create = [&](ElementsAttr value, Type valueType) -> Value {
    return TF::ConstOp::create(emit.builder, emit.loc, valueType, value);
  };
  auto getZeros = [&](ArrayRef<int64_t> shape) -> ElementsAttr {
    if (llvm::is_contained(shape, 0))
      return DenseElementsAttr::get(type.clone(shape), ArrayRef<Attribute>());
    return cast<ElementsAttr>(emit.builder.getZeroAttr(type.clone(shape)));
  };
  if (llvm::all_of(list->items, std::logical_not<>()))
    return create(getZeros(dims), type);
  return emit.typed<TF::PackOp>(
      type, llvm::map_to_vector(list->items, [&](ElementsAttr value) {
        return create(value ? value : getZeros(ArrayRef(dims).drop_front()),
                      item);
      }));
}

Replacement ListOpLowering::lowerSetItem(Operation *op, Emitter &emit) {
  Value list = op->getOperand(0), index = op->getOperand(1),
        item = op->getOperand(2);
  if (getTFFlag(op, "resize_if_index_out_of_bounds"))
    list = resize(
        emit, list,
        emit.op<TF::MaximumOp>(
            {getLength(emit, list), emit.op<TF::AddOp>({index, emit.i32(1)})}));
  if (hasProvisionalSizes &&
      llvm::is_contained(
          Shape::of(list).getDims().drop_front(Shape::of(list).getRank() > 0),
          kDynamic))
    list = fitTo(emit, list, item);

  int64_t rank = Shape::of(item).getRank();
  if (options.enableDynamicUpdateSlice && rank != kDynamic &&
      !isa<tf_type::StringType>(getElementTypeOrSelf(item))) {
    Value zero = emit.i32(0);
    SmallVector<Value> start(rank + 1, zero);
    start[0] = index;
    return emit.typed<TF::XlaDynamicUpdateSliceOp>(
        list.getType(),
        {list,
         emit.typed<TF::ExpandDimsOp>(getListType(1, item.getType()),
                                      {item, zero}),
         emit.typed<TF::PackOp>(getI32Vector(emit, rank + 1), start)});
  }
  Value itemRank = emit.typed<TF::RankOp>(index.getType(), item);
  Value zero = emit.i32(0);
  Value next = emit.typed<TF::AddOp>(index.getType(), {index, emit.i32(1)});
  itemRank = toVector(emit, itemRank, zero);
  Value rest = emit.i32(-1);
  Value before = sliceRows(emit, list, zero, index, itemRank);
  Value after = sliceRows(emit, list, next, rest, itemRank);
  Value row = emit.typed<TF::ExpandDimsOp>(before.getType(), {item, zero});
  return concat(emit, list.getType(), zero, {before, row, after});
}

Replacement ListOpLowering::lowerPushBack(Operation *op, Emitter &emit) const {
  Value list = op->getOperand(0);
  Value item = op->getOperand(1), zero = emit.i32(0);
  if (hasProvisionalSizes)
    list = fitTo(emit, list, item);
  return concat(emit, withUnknownLength(list.getType()), zero,
                {list, emit.typed<TF::ExpandDimsOp>(
                           getListType(1, item.getType()), {item, zero})});
}

/// Gives the joined elements, and the length of each.
static Replacement lowerConcat(Operation *op, Emitter &emit) {
  Value list = op->getOperand(0);
  Value sizes = getElementSizes(emit, list);
  Value inner = emit.op<TF::SliceOp>({sizes, emit.i32s(1), emit.i32s(-1)});
  Value length = emit.typed<TF::CastOp>(
      Shape::scalar().toType(emit.builder.getI64Type()),
      gather(emit, Shape::scalar().toType(emit.builder.getI32Type()), sizes,
             emit.i32(0)));
  return SmallVector<Value>{
      emit.typed<TF::ReshapeOp>(getResultType(op),
                                {list, joinSizes(emit, emit.i32s(-1), inner)}),
      emit.typed<TF::FillOp>(
          op->getResult(1).getType(),
          {toVector(emit, getLength(emit, list), emit.i32(0)), length})};
}

Replacement ListOpLowering::lower(Operation *op, Emitter &emit,
                                  bool takesRows) {
  if (isa<TF::TensorListReserveOp, TF::EmptyTensorListOp>(op))
    return lowerCreation(op, emit);
  if (auto constant = dyn_cast<TF::ConstOp>(op))
    return lowerConstant(constant, emit);
  Value list = op->getNumOperands() ? op->getOperand(0) : Value();
  if (isa<TF::TensorListFromTensorOp>(op))
    return list;
  if (!takesRows)
    return "the list is not made by an op that can be lowered";
  Type type = getResultType(op);
  if (isa<TF::TensorListSetItemOp>(op))
    return lowerSetItem(op, emit);
  if (isa<TF::TensorListGetItemOp, TF::TensorListGatherOp>(op))
    return gather(emit, type, list, op->getOperand(1));
  if (isa<TF::TensorListLengthOp>(op))
    return getLength(emit, list);
  if (isa<TF::TensorListResizeOp>(op))
    return resize(emit, list, op->getOperand(1));
  if (isa<TF::TensorListElementShapeOp>(op))
    return emit.typed<TF::CastOp>(type, getElementSizes(emit, list));
  if (isa<TF::TensorListStackOp>(op)) {
    if (!Shape::of(type).hasRank() && list.getType() != type &&
        !canChangeType(op->getResult(0)))
      return emit.typed<TF::IdentityOp>(type, list);
    return castRows(emit, list, type);
  }
  if (isa<TF::TensorListPushBackOp>(op))
    return lowerPushBack(op, emit);
  if (isa<TF::TensorListPopBackOp>(op)) {
    Value last = emit.op<TF::SubOp>({getLength(emit, list), emit.i32(1)});
    return SmallVector<Value>{
        resize(emit, list, last),
        gather(emit, op->getResult(1).getType(), list, last)};
  }
  if (isa<TF::TensorListScatterIntoExistingListOp>(op) &&
      !hasProvisionalSizes) {
    Value indices = emit.op<TF::ExpandDimsOp>({op->getOperand(2), emit.i32(1)});
    return emit.typed<TF::TensorScatterUpdateOp>(
        list.getType(), {list, indices, op->getOperand(1)});
  }
  if (isa<TF::TensorListConcatV2Op>(op))
    return lowerConcat(op, emit);
  return "the op has no form on tensors";
}

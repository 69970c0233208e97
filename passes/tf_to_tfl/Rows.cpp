//===- Rows.cpp - tf ops on a tensor that holds a list --------------------===//

#include "passes/tf_to_tfl/Rows.h"

using namespace mlir;
using namespace mlir::TFL;

Type rows::getI32Vector(Emitter &emit, int64_t size) {
  return Shape{size}.toType(emit.builder.getI32Type());
}

Value rows::toVector(Emitter &emit, Value scalar, Value zero) {
  return emit.typed<TF::ExpandDimsOp>(getI32Vector(emit, 1), {scalar, zero});
}

Value rows::concat(Emitter &emit, Type type, Value zero, ValueRange parts) {
  SmallVector<Value> operands{zero};
  llvm::append_range(operands, parts);
  return emit.typed<TF::ConcatOp>(type, operands);
}

Value rows::getSizes(Emitter &emit, Value value) {
  return emit.typed<TF::ShapeOp>(getI32Vector(emit, Shape::of(value).getRank()),
                                 value);
}

Value rows::gather(Emitter &emit, Type type, Value list, Value index) {
  return emit.typed<TF::GatherOp>(type, {list, index},
                                  emit.flag("validate_indices", true));
}

Value rows::getLength(Emitter &emit, Value list) {
  return gather(emit, Shape::scalar().toType(emit.builder.getI32Type()),
                getSizes(emit, list), emit.i32(0));
}

Value rows::getElementSizes(Emitter &emit, Value list) {
  return emit.op<TF::SliceOp>(
      {getSizes(emit, list), emit.i32s(1), emit.i32s(-1)});
}

TensorType rows::getListType(int64_t length, Type element) {
  Shape shape = Shape::of(element);
  Dims dims{length};
  llvm::append_range(dims, shape.getDims());
  return (shape.hasRank() ? Shape(dims) : shape)
      .toType(getElementTypeOrSelf(element));
}

Type rows::withUnknownLength(Type type) {
  Shape shape = Shape::of(type);
  if (shape.getRank() > 0)
    shape[0] = kDynamic;
  return shape.toType(getElementTypeOrSelf(type));
}

Value rows::joinSizes(Emitter &emit, Value length, Value elementSizes) {
  return concat(
      emit,
      getI32Vector(
          emit, sluice::addDims(Shape::of(elementSizes).getNumElements(), 1)),
      emit.i32(0), {length, elementSizes});
}

Value rows::createZeros(Emitter &emit, TensorType type, Value sizes) {
  Type elements = type.getElementType();
  Attribute zero =
      isa<tf_type::StringType>(elements)
          ? DenseElementsAttr::get(type.clone(ArrayRef<int64_t>()), StringRef())
          : emit.builder.getZeroAttr(type.clone(ArrayRef<int64_t>()));
  auto value = cast<ElementsAttr>(zero);
  return emit.typed<TF::FillOp>(
      type,
      {sizes, createConstant(emit.builder, emit.loc, value, value.getType())});
}

Value rows::sliceRows(Emitter &emit, Value list, Value start, Value count,
                      Value elementRank) {
  Type vector = getI32Vector(emit);
  Value zeros = emit.typed<TF::FillOp>(vector, {elementRank, emit.i32(0)});
  Value zero = emit.i32(0);
  Value begin =
      concat(emit, vector, zero, {toVector(emit, start, zero), zeros});
  Value leading = toVector(emit, count, zero);
  Value rest = emit.typed<TF::FillOp>(vector, {elementRank, emit.i32(-1)});
  return emit.typed<TF::SliceOp>(
      UnrankedTensorType::get(getElementTypeOrSelf(list)),
      {list, begin, concat(emit, vector, zero, {leading, rest})});
}

Value rows::resize(Emitter &emit, Value list, Value length) {
  Value zero = emit.i32(0), present = getLength(emit, list);
  Value elementSizes = getElementSizes(emit, list);
  auto type = cast<TensorType>(withUnknownLength(list.getType()));
  Value kept =
      sliceRows(emit, list, zero, emit.op<TF::MinimumOp>({length, present}),
                getSizes(emit, elementSizes));
  Value missing =
      emit.op<TF::MaximumOp>({emit.op<TF::SubOp>({length, present}), zero});
  return concat(
      emit, type, zero,
      {kept, createZeros(emit, type,
                         joinSizes(emit, toVector(emit, missing, zero),
                                   elementSizes))});
}

Value rows::fitTo(Emitter &emit, Value list, Value item) {
  Value length = toVector(emit, getLength(emit, list), emit.i32(0));
  return emit.typed<TF::BroadcastToOp>(
      list.getType(), {list, joinSizes(emit, length, getSizes(emit, item))});
}

Value rows::castRows(Emitter &emit, Value list, Type type) {
  if (list.getType() == type || !Shape::of(type).hasRank())
    return list;
  return emit.typed<TF::ReshapeOp>(
      type, {list, emit.typed<TF::ShapeOp>(getI32Vector(emit), list)});
}

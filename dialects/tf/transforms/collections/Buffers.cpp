//===- Buffers.cpp - A collection's items in one tensor -------------------===//

#include "dialects/tf/transforms/collections/Buffers.h"

#include "dialects/interfaces/Constants.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::TF;

ShapedType TF::getIfStatic(Type type) {
  auto tensor = dyn_cast_or_null<ShapedType>(type);
  return tensor && tensor.hasStaticShape() ? tensor : ShapedType();
}

ShapedType TF::getItemType(Type rows) {
  auto tensor = dyn_cast<RankedTensorType>(rows);
  return tensor && tensor.getRank() > 0
             ? getIfStatic(tensor.clone(tensor.getShape().drop_front()))
             : nullptr;
}

/// The shape of `count` items of `buffer`.
static SmallVector<int64_t> getRowsShape(Value buffer, int64_t count) {
  SmallVector<int64_t> shape(getBufferType(buffer).getShape());
  shape.front() = count;
  return shape;
}

/// The first of `indices`, if they are constant and count up by one.
static std::optional<int64_t> getRangeStart(Value indices) {
  std::optional<sluice::Dims> values = sluice::getConstantInts(indices);
  if (!values || values->empty() ||
      !llvm::equal(*values,
                   llvm::seq<int64_t>(values->front(),
                                      values->front() + std::ssize(*values))))
    return std::nullopt;
  return values->front();
}

Operation *BufferBuilder::createOp(StringRef name, TypeRange types,
                                   ValueRange operands) {
  return builder.create(OperationState(op->getLoc(), name, operands, types));
}

Value BufferBuilder::createZeros(Value count, ShapedType itemType) {
  int64_t size = sluice::getConstantInt(count).value_or(-1);
  if (size < 0)
    op->emitOpError("needs a constant limit on its number of items");
  else if (!itemType)
    op->emitOpError("needs its items to have a known, static shape");
  else if (!isa<IntegerType, FloatType, ComplexType>(itemType.getElementType()))
    op->emitOpError("needs its items to be numbers or Booleans");
  else
    return createZeros(
        RankedTensorType::Builder(mlir::cast<RankedTensorType>(itemType))
            .insertDim(size, 0));
  return nullptr;
}

Value BufferBuilder::createZeros(RankedTensorType type) {
  Value zero = i32(0);
  if (!type.getElementType().isSignlessInteger(32))
    zero = createAs<CastOp>(type.clone(ArrayRef<int64_t>()), zero);
  return createAs<BroadcastToOp>(type, {zero, i32s(type.getShape())});
}

Value BufferBuilder::reshape(Value value, ArrayRef<int64_t> shape) {
  return createAs<ReshapeOp>(
      RankedTensorType::get(shape, getElementTypeOrSelf(value)),
      {value, i32s(shape)});
}

Value BufferBuilder::accumulate(Value x, Value y) {
  return getElementTypeOrSelf(x).isInteger(1)
             ? createAs<LogicalOrOp>(x.getType(), {x, y})
             : createAs<AddV2Op>(x.getType(), {x, y});
}

Value BufferBuilder::getOffsets(Value buffer, Value index) {
  int64_t rank = getBufferType(buffer).getRank();
  if (rank == 1)
    return index;
  return createAs<ConcatV2Op>(
      RankedTensorType::get({rank}, builder.getI32Type()),
      {index, i32s(SmallVector<int64_t>(rank - 1)), i32(0)});
}

LogicalResult BufferBuilder::checkItem(Value buffer, Value item) {
  sluice::Shape expected = getBufferType(buffer).getShape().drop_front();
  sluice::Shape shape = sluice::Shape::of(item);
  if (sluice::areCompatible(shape, expected))
    return success();
  return op->emitOpError("needs all items to have one shape, but adds ")
         << shape.str() << " to " << expected.str();
}

Value BufferBuilder::getRow(Value buffer, Value index) {
  SmallVector<int64_t> shape = getRowsShape(buffer, 1);
  return createAs<SliceOp>(getBufferType(buffer).clone(shape),
                           {buffer, getOffsets(buffer, index), i32s(shape)});
}

Value BufferBuilder::getItem(Value buffer, Value index) {
  return reshape(getRow(buffer, index),
                 getBufferType(buffer).getShape().drop_front());
}

Value BufferBuilder::setItem(Value buffer, Value index, Value item) {
  if (SmallVector<int64_t> shape = getRowsShape(buffer, 1);
      item.getType() != getBufferType(buffer).clone(shape))
    item = reshape(item, shape);
  return createAs<XlaDynamicUpdateSliceOp>(
      buffer.getType(), {buffer, item, getOffsets(buffer, index)});
}

Value BufferBuilder::gather(Value buffer, Value indices) {
  ShapedType indicesType = getIfStatic(indices.getType());
  SmallVector<int64_t> shape =
      getRowsShape(buffer, indicesType ? indicesType.getNumElements()
                                       : ShapedType::kDynamic);
  Type type = getBufferType(buffer).clone(shape);
  std::optional<int64_t> start = getRangeStart(indices);
  if (!start || !indicesType)
    return createAs<GatherV2Op>(type, {buffer, indices, i32(0)});
  SmallVector<int64_t> begin(shape.size());
  begin.front() = *start;
  return createAs<SliceOp>(type, {buffer, i32s(begin), i32s(shape)});
}

Value BufferBuilder::scatterAdd(Value buffer, Value indices, Value rows) {
  int64_t count = mlir::cast<ShapedType>(indices.getType()).getNumElements();
  if (getRangeStart(indices) == 0 &&
      count == getBufferType(buffer).getDimSize(0))
    return accumulate(buffer, rows);
  SmallVector<int64_t> shape = getRowsShape(buffer, 1), begin(shape.size());
  Value size = i32s(shape);
  for (; begin.front() < count; ++begin.front()) {
    Value index =
        createAs<SliceOp>(RankedTensorType::get({1}, builder.getI32Type()),
                          {indices, i32s({begin.front()}), i32s({1})});
    Value old = getRow(buffer, index);
    buffer =
        setItem(buffer, index,
                accumulate(old, createAs<SliceOp>(old.getType(),
                                                  {rows, i32s(begin), size})));
  }
  return buffer;
}

Value BufferBuilder::createVariable(Type type) {
  return createAs<MlirLocalVarOp>(
      RankedTensorType::get({},
                            ResourceType::get(builder.getContext(),
                                              mlir::cast<TensorType>(type))),
      {});
}

Value BufferBuilder::read(Value variable) {
  return createAs<ReadVariableOp>(tf_type::getSingleSubtype(variable.getType()),
                                  variable);
}

void BufferBuilder::replaceResult(unsigned index, Value value) {
  Value result = op->getResult(index);
  // Only tf ops accept any compatible type.
  result.replaceUsesWithIf(value, [&](OpOperand &use) {
    return isTFOp(use.getOwner()) || result.getType() == value.getType();
  });
  if (!result.use_empty())
    result.replaceAllUsesWith(
        tensor::CastOp::create(builder, op->getLoc(), result.getType(), value));
}

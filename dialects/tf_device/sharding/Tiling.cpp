//===- Tiling.cpp - Splitting and joining sharded tensors -----------------===//

#include "dialects/tf_device/sharding/Sharding.h"

#include "dialects/tf/ir/Builders.h"

using namespace mlir;
using namespace mlir::tf_device;

Type tf_device::getTileType(Type type, const Sharding &sharding) {
  auto ranked = dyn_cast<RankedTensorType>(type);
  if (!ranked || sharding.getNumTiles() == 1)
    return type;
  if (ranked.getRank() < std::ssize(sharding.tiles))
    return nullptr;
  SmallVector<int64_t> shape(ranked.getShape());
  for (auto [size, count] : llvm::zip(shape, sharding.tiles)) {
    if (ShapedType::isDynamic(size))
      continue;
    if (size % count != 0 && !ranked.hasStaticShape())
      return nullptr;
    size = llvm::divideCeilSigned(size, count);
  }
  return ranked.clone(shape);
}

/// `type` with the size of `axis` multiplied by `factor / divisor`.
static Type scaleAxis(Type type, size_t axis, int64_t factor, int64_t divisor) {
  auto ranked = dyn_cast<RankedTensorType>(type);
  if (!ranked || ranked.isDynamicDim(axis))
    return type;
  SmallVector<int64_t> shape(ranked.getShape());
  shape[axis] = shape[axis] * factor / divisor;
  return ranked.clone(shape);
}

SmallVector<Value> tf_device::splitIntoTiles(OpBuilder &builder, Location loc,
                                             Value value,
                                             const Sharding &sharding,
                                             ArrayRef<NamedAttribute> marks) {
  TF::InferringBuilder emit(builder, loc);
  auto mark = [&](Operation *op) {
    op->setDiscardableAttrs(marks);
    return op;
  };
  Type padded = getTileType(value.getType(), sharding);
  for (auto [axis, count] : llvm::enumerate(sharding.tiles))
    if (count > 1)
      padded = scaleAxis(padded, axis, count, 1);
  if (padded != value.getType()) {
    auto type = cast<ShapedType>(value.getType());
    SmallVector<int64_t> paddings;
    for (auto [from, to] :
         llvm::zip(type.getShape(), cast<ShapedType>(padded).getShape()))
      paddings.append({0, to - from});
    value = mark(TF::PadOp::create(builder, loc, padded, value,
                                   emit.ints(builder.getI64Type(), paddings,
                                             {type.getRank(), 2})))
                ->getResult(0);
  }

  SmallVector<Value> tiles = {value};
  for (auto [axis, count] : llvm::enumerate(sharding.tiles)) {
    if (count == 1)
      continue;
    for (Value whole : std::exchange(tiles, {})) {
      Value dimension =
          mark(emit.i32(static_cast<int64_t>(axis)).getDefiningOp())
              ->getResult(0);
      SmallVector<Type> types(count,
                              scaleAxis(whole.getType(), axis, 1, count));
      Operation *split =
          mark(TF::SplitOp::create(builder, loc, types, dimension, whole));
      split->setAttr("num_split",
                     builder.getI32IntegerAttr(static_cast<int32_t>(count)));
      llvm::append_range(tiles, split->getResults());
    }
  }
  return tiles;
}

Value tf_device::joinTiles(OpBuilder &builder, Location loc, ValueRange tiles,
                           const Sharding &sharding, Type type) {
  TF::InferringBuilder emit(builder, loc);
  SmallVector<Value> parts = tiles;
  for (size_t axis = sharding.tiles.size(); axis-- > 0;) {
    int64_t count = sharding.tiles[axis];
    if (count == 1)
      continue;
    SmallVector<Value> joined;
    for (ArrayRef<Value> rest = parts; !rest.empty();
         rest = rest.drop_front(count))
      joined.push_back(TF::ConcatOp::create(
          builder, loc, scaleAxis(rest.front().getType(), axis, count, 1),
          emit.i32(static_cast<int64_t>(axis)), rest.take_front(count)));
    parts = std::move(joined);
  }
  if (parts.front().getType() == type)
    return parts.front();
  ArrayRef<int64_t> shape = cast<ShapedType>(type).getShape();
  Value begin = emit.i64s(SmallVector<int64_t>(shape.size()));
  return TF::SliceOp::create(builder, loc, type, parts.front(), begin,
                             emit.i64s(shape));
}

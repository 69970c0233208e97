//===- Movement.cpp - Building ops that rearrange data --------------------===//

#include "dialects/stablehlo/transforms/HloBuilder.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

/// Whether `size` is the dynamic size of `axis` of `x`, as getSize builds it.
static bool isSizeOf(Size size, Expr x, int64_t axis) {
  auto widened = size.value ? size.value.getDefiningOp<ConvertOp>() : nullptr;
  auto query = widened
                   ? widened->getOperand(0).getDefiningOp<GetDimensionSizeOp>()
                   : nullptr;
  return query && query->getOperand(0) == x &&
         int64_t(query.getDimension()) == axis;
}

static bool hasSize(Expr x, int64_t axis, Size size) {
  return size.isKnown() ? size.known == x.getType().getDimSize(axis)
                        : isSizeOf(size, x, axis);
}

static bool hasSizes(Expr x, ArrayRef<Size> sizes) {
  return x.getRank() == int64_t(sizes.size()) &&
         llvm::all_of(llvm::seq(x.getRank()), [&](int64_t axis) {
           return hasSize(x, axis, sizes[axis]);
         });
}

Expr stablehlo::broadcast(Expr x, ArrayRef<Size> sizes,
                          ArrayRef<int64_t> axes) {
  if (hasSizes(x, sizes))
    return x;
  HloBuilder &builder = x.getBuilder();
  RankedTensorType type = x.getType().clone(getDims(sizes));
  NamedAttribute mapping = builder.ints("broadcast_dimensions", axes);
  if (type.hasStaticShape() && x.getType().hasStaticShape())
    return builder.emit<BroadcastInDimOp>(type, {x}, mapping);
  Dims kept;
  for (auto [from, to] : llvm::enumerate(axes))
    if (hasSize(x, from, sizes[to]))
      kept.push_back(from);
  return builder.emit<DynamicBroadcastInDimOp>(
      type, {x, builder.vector(sizes)},
      {mapping, builder.ints("known_nonexpanding_dimensions", kept)});
}

Expr stablehlo::broadcast(Expr x, ArrayRef<Size> sizes) {
  int64_t rank = sizes.size();
  return broadcast(x, sizes,
                   llvm::to_vector(llvm::seq(rank - x.getRank(), rank)));
}

Sizes stablehlo::broadcastSizes(ArrayRef<Size> lhs, ArrayRef<Size> rhs) {
  if (lhs.size() < rhs.size())
    std::swap(lhs, rhs);
  Sizes sizes(lhs);
  for (auto [size, other] : llvm::zip(llvm::reverse(sizes), llvm::reverse(rhs)))
    if (size.known == 1 || (other.isKnown() && other.known != 1))
      size = other;
    else if (!size.isKnown() && !other.isKnown())
      size = Size(select(equal(size.value, 1), other.value, size.value));
  return sizes;
}

Expr stablehlo::reshape(Expr x, ArrayRef<Size> sizes) {
  if (hasSizes(x, sizes))
    return x;
  HloBuilder &builder = x.getBuilder();
  RankedTensorType type = x.getType().clone(getDims(sizes));
  return type.hasStaticShape()
             ? builder.emit<ReshapeOp>(type, {x})
             : builder.emit<DynamicReshapeOp>(type, {x, builder.vector(sizes)});
}

Expr stablehlo::transpose(Expr x, ArrayRef<int64_t> permutation) {
  if (llvm::is_sorted(permutation))
    return x;
  HloBuilder &builder = x.getBuilder();
  return builder.infer<TransposeOp>(x.getRank(), x.getElementType(), {x},
                                    builder.ints("permutation", permutation));
}

Expr stablehlo::reverse(Expr x, ArrayRef<int64_t> axes) {
  HloBuilder &builder = x.getBuilder();
  return axes.empty() ? x
                      : builder.emit<ReverseOp>(
                            x.getType(), {x}, builder.ints("dimensions", axes));
}

Expr stablehlo::concatenate(ArrayRef<Expr> parts, int64_t axis) {
  if (parts.size() == 1)
    return parts[0];
  HloBuilder &builder = parts[0].getBuilder();
  return builder.infer<ConcatenateOp>(
      parts[0].getRank(), parts[0].getElementType(), SmallVector<Value>(parts),
      builder.integer("dimension", axis));
}

Expr stablehlo::slice(Expr x, ArrayRef<Size> begins, ArrayRef<Size> sizes,
                      ArrayRef<int64_t> strides) {
  if (hasSizes(x, sizes))
    return x;
  HloBuilder &builder = x.getBuilder();
  RankedTensorType type = x.getType().clone(getDims(sizes));
  Dims ones(sizes.size(), 1);
  if (strides.empty())
    strides = ones;
  if (!areKnown(begins) && areKnown(sizes) && llvm::equal(strides, ones)) {
    SmallVector<Value> operands = {x};
    for (Size begin : begins)
      operands.push_back(builder.scalar(begin));
    return builder.emit<DynamicSliceOp>(
        type, operands, builder.ints("slice_sizes", type.getShape()));
  }
  Sizes limits;
  for (auto [begin, size, stride] : llvm::zip_equal(begins, sizes, strides))
    limits.push_back(begin +
                     (stride == 1 ? size : max((size - 1) * stride + 1, 0)));
  if (areKnown(limits))
    return builder.emit<SliceOp>(
        type, {x},
        {builder.ints("start_indices", getDims(begins)),
         builder.ints("limit_indices", getDims(limits)),
         builder.ints("strides", strides)});
  return builder.emit<RealDynamicSliceOp>(
      type, {x, builder.vector(begins), builder.vector(limits),
             builder.vector(Sizes(strides))});
}

Expr stablehlo::sliceAxis(Expr x, int64_t axis, Size begin, Size size) {
  Sizes begins(x.getRank(), 0), sizes = getSizes(x);
  begins[axis] = begin;
  sizes[axis] = size;
  return slice(x, begins, sizes);
}

Expr stablehlo::pad(Expr x, Expr filler, ArrayRef<Size> low,
                    ArrayRef<Size> high, ArrayRef<int64_t> interior) {
  HloBuilder &builder = x.getBuilder();
  Dims gaps(interior);
  gaps.resize(x.getRank(), 0);
  if (Dims zeros(x.getRank(), 0);
      gaps == zeros && getDims(low) == zeros && getDims(high) == zeros)
    return x;
  if (areKnown(low) && areKnown(high))
    return builder.infer<PadOp>(
        x.getRank(), x.getElementType(), {x, filler},
        {builder.ints("edge_padding_low", getDims(low)),
         builder.ints("edge_padding_high", getDims(high)),
         builder.ints("interior_padding", gaps)});
  // The op's rule sees a vector of amounts only if all of them are known.
  Dims dims(x.getType().getShape());
  for (auto [dim, before, after, gap] : llvm::zip_equal(dims, low, high, gaps))
    dim = addDims(dim > 0 ? dim + (dim - 1) * gap : dim,
                  addDims(before.known, after.known));
  return builder.emit<DynamicPadOp>(x.getType().clone(dims),
                                    {x, filler, builder.vector(low),
                                     builder.vector(high),
                                     builder.vector(Sizes(ArrayRef(gaps)))});
}

Expr stablehlo::take(Expr x, Expr indices, int64_t axis, int64_t batchRank) {
  int64_t indexRank = indices.getRank() - batchRank;
  ArrayRef<int64_t> shape = x.getType().getShape();
  // A gather puts the axes of the indices where the offsets leave room.
  Dims dims(indices.getType().getShape().take_front(batchRank)), offsets;
  Sizes sizes = getSizes(x);
  for (int64_t index : llvm::seq(x.getRank())) {
    if (index < batchRank || index == axis) {
      sizes[index] = shape[index] == 0 ? 0 : 1;
    } else {
      offsets.push_back(dims.size());
      dims.push_back(shape[index]);
    }
    if (index == axis)
      llvm::append_range(dims,
                         indices.getType().getShape().take_back(indexRank));
  }
  Dims batch = llvm::to_vector<6>(llvm::seq(batchRank));
  return gather(x, indices, dims, sizes,
                GatherDimensionNumbersAttr::get(x.getContext(), offsets, axis,
                                                batch, batch, axis,
                                                indices.getRank()));
}

Expr stablehlo::gather(Expr x, Expr indices, ArrayRef<int64_t> dims,
                       ArrayRef<Size> sizes,
                       GatherDimensionNumbersAttr numbers) {
  HloBuilder &builder = x.getBuilder();
  Type type = x.getType().clone(dims);
  NamedAttribute mapping = builder.getNamedAttr("dimension_numbers", numbers);
  if (areKnown(sizes))
    return builder.emit<GatherOp>(
        type, {x, indices},
        {mapping, builder.ints("slice_sizes", getDims(sizes))});
  return builder.emit<DynamicGatherOp>(
      type, {x, indices, builder.vector(sizes)}, mapping);
}

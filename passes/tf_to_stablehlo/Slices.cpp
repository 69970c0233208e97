//===- Slices.cpp - Lowers ops that take or replace slices ----------------===//

#include "dialects/interfaces/Constants.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "passes/tf_to_stablehlo/Lowerings.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

/// Consecutive parts of `x`.
static SmallVector<Expr> split(Expr x, int64_t axis, ArrayRef<Size> sizes) {
  SmallVector<Expr> parts;
  Size begin = 0;
  for (Size size : sizes) {
    parts.push_back(sliceAxis(x, axis, begin, size));
    begin = begin + size;
  }
  return parts;
}

static Results lowerSplit(Source &op) {
  int64_t count = op->getNumResults(), axis = op.getAxis(0, op[1].getRank());
  return split(op[1], axis, Sizes(count, getSize(op[1], axis) / count));
}

static Results lowerSplitV(Source &op) {
  int64_t axis = op.getAxis(2, op[0].getRank());
  Sizes sizes = op.getElements(1, op->getNumResults());
  Size rest = getSize(op[0], axis);
  for (Size size : sizes)
    rest = rest - max(size, 0);
  for (Size &size : sizes)
    size = ifNegative(size, rest, size);
  return split(op[0], axis, sizes);
}

static Results lowerUnpack(Source &op) {
  int64_t axis = op.getInteger("axis", 0);
  axis += axis < 0 ? op[0].getRank() : 0;
  Sizes sizes = getSizes(op[0]);
  sizes.erase(sizes.begin() + axis);
  return llvm::map_to_vector(split(op[0], axis, Sizes(op->getNumResults(), 1)),
                             [&](Expr part) { return reshape(part, sizes); });
}

static Results lowerSlice(Source &op) {
  Sizes begins = op.getElements(1, op[0].getRank()), sizes = op.getShape(2);
  for (auto [size, begin, whole] :
       llvm::zip_equal(sizes, begins, getSizes(op[0])))
    size = ifNegative(size, whole - begin, size);
  return slice(op[0], begins, sizes);
}

/// The part of `x` that operands 1 to 3 of `op` name.
static Results sliceByStrides(Source &op, Expr x) {
  std::optional<Dims> steps = getConstantInts(op[3]);
  if (!steps)
    return op.refuseNonConstant(3);
  Sizes firsts = op.getElements(1, steps->size());
  Sizes lasts = op.getElements(2, steps->size());
  StridedSliceMasks masks = TF::getStridedSliceMasks(op.getOperation());
  FailureOr<StridedSlice> resolved =
      resolveStridedSlice(std::nullopt, Shape::of(x), getDims(firsts),
                          getDims(lasts), *steps, masks);
  if (failed(resolved))
    return op.refuse("its bounds are not valid");

  // A backward slice is a forward slice of the reversed tensor.
  Sizes begins, sizes, dynamicSizes;
  Dims strides, reversed;
  for (auto [axis, range] : llvm::enumerate(resolved->ranges)) {
    Size whole = getSize(x, axis), begin = 0, size = whole;
    int64_t stride = range.isWhole || range.isShrunk ? 1 : range.stride;
    auto getBound = [&](ArrayRef<Size> bounds, uint64_t mask, Size open) {
      if (mask >> range.entry & 1)
        return open;
      Size bound = bounds[range.entry];
      bound = ifNegative(bound, bound + whole, bound);
      return min(max(stride > 0 ? bound : whole - 1 - bound, 0), whole);
    };
    if (range.isShrunk) {
      begin = isKnown(range.begin) ? range.begin : getBound(firsts, 0, 0);
      size = 1;
    } else if (!range.isWhole) {
      begin = getBound(firsts, masks.begin, 0);
      Size span = max(getBound(lasts, masks.end, whole) - begin, 0);
      size = isKnown(range.size)
                 ? range.size
                 : (span + (std::abs(stride) - 1)) / std::abs(stride);
    }
    if (stride < 0)
      reversed.push_back(axis);
    begins.push_back(begin);
    sizes.push_back(size);
    strides.push_back(std::abs(stride));
    if (!isKnown(range.size) && !range.isShrunk)
      dynamicSizes.push_back(size);
  }
  // New axes come in, and shrunk ones go.
  const Size *next = dynamicSizes.begin();
  Sizes shape;
  for (int64_t dim : resolved->shape.getDims())
    shape.push_back(isKnown(dim) ? dim : *next++);
  return reshape(slice(reverse(x, reversed), begins, sizes, strides), shape);
}

/// `x`, with `values` in the part that sliceByStrides gives.
static Results updateByStrides(Source &op, Expr x, Expr values) {
  Sizes sizes = getSizes(x);
  Size count = product(sizes);
  Results positions = sliceByStrides(
      op, reshape(op.builder.iota(count, 0, op.builder.getI64Type()), sizes));
  if (positions.empty() || values.getRank() > positions[0].getRank())
    return op.refuse("its values do not fit its slice");
  return reshape(scatter(reshape(x, count), positions[0],
                         broadcast(values, getSizes(positions[0])),
                         /*indexLength=*/1, positions[0].getRank()),
                 sizes);
}

static Results lowerDynamicUpdateSlice(Source &op) {
  SmallVector<Value> operands = {op[0], op[1]};
  for (Size begin : op.getElements(2, op[0].getRank()))
    operands.push_back(op.builder.scalar(begin));
  return op.builder.emit<DynamicUpdateSliceOp>(op[0].getType(), operands);
}

static Results lowerDynamicSlice(Source &op) {
  Sizes begins = op.getElements(1, op[0].getRank()), sizes = op.getShape(2);
  for (auto [begin, size, whole] :
       llvm::zip_equal(begins, sizes, getSizes(op[0])))
    begin = min(max(begin, 0), whole - size);
  return slice(op[0], begins, sizes);
}

void stablehlo::addSliceLowerings(Lowerings &lowerings) {
  lowerings.add({"Split"}, lowerSplit);
  lowerings.add({"SplitV"}, lowerSplitV);
  lowerings.add({"Unpack"}, lowerUnpack);
  lowerings.add({"Slice"}, lowerSlice);
  lowerings.add({"StridedSlice"},
                [](Source &op) { return sliceByStrides(op, op[0]); });
  lowerings.add({"StridedSliceGrad"}, [](Source &op) {
    Expr zero = op.builder.scalar(op[4].getElementType(), 0);
    return updateByStrides(op, broadcast(zero, op.getShape(0)), op[4]);
  });
  lowerings.add({"TensorStridedSliceUpdate"},
                [](Source &op) { return updateByStrides(op, op[0], op[4]); });
  lowerings.add({"XlaDynamicSlice"}, lowerDynamicSlice);
  lowerings.add({"XlaDynamicUpdateSlice"}, lowerDynamicUpdateSlice);
}

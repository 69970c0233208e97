//===- Movement.cpp - Lowers ops on shapes, and data movement -------------===//

#include "dialects/interfaces/Constants.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "passes/tf_to_stablehlo/Lowerings.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

static Results lowerShapes(Source &op) {
  SmallVector<Expr> shapes;
  for (Expr x : op.getOperands())
    shapes.push_back(
        convert(op.builder.vector(getSizes(x)), op.getType().getElementType()));
  return shapes;
}

static Results lowerReshape(Source &op) {
  Sizes sizes = op.getShape(1);
  if (!op.refusal.empty())
    return op.refuse("");
  // One size may be -1, for what the others leave. If one of those is zero,
  // zeros count on neither side.
  Size given = 1, smallest = 1, total = 1;
  for (Size size : sizes) {
    given = given * max(size, 1);
    smallest = min(smallest, ifNegative(size, 1, size));
  }
  for (Size size : getSizes(op[0]))
    total = total * (smallest.known == 1 ? size : max(size, 1 - smallest));
  Size rest = total / given;
  for (Size &size : sizes)
    size = ifNegative(size, rest, size);
  return reshape(op[0], sizes);
}

static Results lowerExpandDims(Source &op) {
  Sizes sizes = getSizes(op[0]);
  sizes.insert(sizes.begin() + op.getAxis(1, sizes.size() + 1), 1);
  return reshape(op[0], sizes);
}

static Results lowerSqueeze(Source &op) {
  Dims axes = TF::getInts(op.op->getAttrOfType<ArrayAttr>("squeeze_dims"));
  Sizes sizes;
  for (auto [axis, size] : llvm::enumerate(getSizes(op[0]))) {
    int64_t index = axis;
    bool isNamed = llvm::is_contained(axes, index) ||
                   llvm::is_contained(axes, index - op[0].getRank());
    if (axes.empty() ? size.known != 1 : !isNamed)
      sizes.push_back(size);
  }
  return reshape(op[0], sizes);
}

static Results lowerTranspose(Source &op) {
  if (!getConstantInts(op[1]))
    return op.refuseVariable(1);
  std::optional<Dims> permutation = getPermutation(op[1]);
  if (!permutation || std::ssize(*permutation) != op[0].getRank())
    return op.refuse("its axes are no permutation");
  return transpose(op.getName() == "Transpose" ? op[0] : conjugate(op[0]),
                   *permutation);
}

static Results lowerConcat(Source &op) {
  SmallVector<Expr> parts = op.getOperands();
  unsigned position = op.getName() == "Concat" ? 0 : parts.size() - 1;
  parts.erase(parts.begin() + position);
  int64_t axis = op.getAxis(position, op.getType().getRank());
  return op.refusal.empty() ? Results(concatenate(parts, axis)) : op.refuse("");
}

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
  int64_t count = op.op->getNumResults(), axis = op.getAxis(0, op[1].getRank());
  return split(op[1], axis, Sizes(count, getSize(op[1], axis) / count));
}

static Results lowerSplitV(Source &op) {
  int64_t axis = op.getAxis(2, op[0].getRank());
  Sizes sizes = op.getElements(1, op.op->getNumResults());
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
  return llvm::map_to_vector(
      split(op[0], axis, Sizes(op.op->getNumResults(), 1)),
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
    return op.refuseVariable(3);
  Sizes firsts = op.getElements(1, steps->size());
  Sizes lasts = op.getElements(2, steps->size());
  StridedSliceMasks masks = TF::getStridedSliceMasks(op.op);
  FailureOr<StridedSlice> resolved =
      resolveStridedSlice(std::nullopt, Shape::of(x), getDims(firsts),
                          getDims(lasts), *steps, masks);
  if (failed(resolved))
    return op.refuse("its bounds are not valid");

  // A backward slice is a forward slice of the reversed tensor.
  Sizes begins, sizes, kept;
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
      kept.push_back(size);
  }
  const Size *next = kept.begin();
  Sizes shape;
  for (int64_t dim : resolved->shape.getDims())
    shape.push_back(isKnown(dim) ? dim : *next++);
  return reshape(slice(reverse(x, reversed), begins, sizes, strides), shape);
}

/// `x`, with `values` in the part that sliceByStrides gives.
static Results updateByStrides(Source &op, Expr x, Expr values) {
  Sizes sizes = getSizes(x);
  Size count = product(sizes);
  Results places = sliceByStrides(
      op, reshape(op.builder.iota(count, 0, op.builder.getI64Type()), sizes));
  if (places.empty() || values.getRank() > places[0].getRank())
    return op.refuse("its values do not fit its slice");
  return reshape(scatter(reshape(x, count), places[0],
                         broadcast(values, getSizes(places[0])), 1,
                         places[0].getRank()),
                 sizes);
}

static Results lowerReverse(Source &op) {
  std::optional<Tensor> flags = getConstant(op[1]);
  if (!flags)
    return op.refuseVariable(1);
  Dims axes;
  for (auto [axis, isReversed] :
       llvm::zip(llvm::seq(op[0].getRank()), flags->getInts()))
    if (isReversed)
      axes.push_back(axis);
  return reverse(op[0], axes);
}

static Results lowerConcatOffset(Source &op) {
  int64_t rank =
      op[1].getType().hasStaticShape() ? op[1].getType().getNumElements() : 0;
  if (rank == 0)
    return op.refuse("the ranks that it is given are unknown");
  int64_t axis = op.getAxis(0, rank);
  Sizes offset(rank, 0);
  Exprs offsets;
  for (unsigned shape : llvm::seq(1U, op.op->getNumOperands())) {
    offsets.push_back(
        convert(op.builder.vector(offset), op.getType().getElementType()));
    offset[axis] = offset[axis] + op.getElements(shape, rank)[axis];
  }
  return offsets;
}

/// The general op has a decomposition.
static Results lowerSquareBlocks(Source &op) {
  Expr blocks = op.builder.vector(Sizes(2, op.getInteger("block_size", 1)));
  return op.builder.wrap(op.builder
                             .emit(("tf." + op.getName() + "ND").str(),
                                   op.getType(), {op[0], blocks, op[1]}, {})
                             ->getResult(0));
}

static std::pair<Sizes, Sizes> getPaddings(Source &op) {
  Sizes amounts = op.getElements(1, 2 * op[0].getRank()), low, high;
  for (auto [index, amount] : llvm::enumerate(amounts))
    (index % 2 ? high : low).push_back(amount);
  return {low, high};
}

static Results lowerMirrorPad(Source &op) {
  auto [low, high] = getPaddings(op);
  int64_t edge = op.getString("mode") == "REFLECT";
  Expr x = op[0];
  for (int64_t axis : llvm::seq(x.getRank())) {
    SmallVector<Expr> parts;
    if (low[axis].known != 0)
      parts.push_back(reverse(sliceAxis(x, axis, edge, low[axis]), axis));
    parts.push_back(x);
    if (Size size = high[axis]; size.known != 0)
      parts.push_back(reverse(
          sliceAxis(x, axis, getSize(x, axis) - edge - size, size), axis));
    x = concatenate(parts, axis);
  }
  return x;
}

static Results lowerTile(Source &op) {
  Sizes repeated, merged;
  Dims axes;
  for (auto [count, size] :
       llvm::zip_equal(op.getElements(1, op[0].getRank()), getSizes(op[0]))) {
    repeated.append({count, size});
    axes.push_back(repeated.size() - 1);
    merged.push_back(count * size);
  }
  return reshape(broadcast(op[0], repeated, axes), merged);
}

static Results lowerRange(Source &op) {
  Type element = op.getType().getElementType(), i64 = op.builder.getI64Type();
  Expr start = reshape(op[0], {}), delta = reshape(op[2], {});
  Size count = op.getType().getDimSize(0);
  if (op.getType().isDynamicDim(0)) {
    Expr span = reshape(op[1], {}) - start;
    if (start.isFloat()) {
      count = Size(convert(apply<CeilOp>(apply<AbsOp>(span / delta)), i64));
    } else {
      Size step(apply<AbsOp>(convert(delta, i64)));
      count = (Size(apply<AbsOp>(convert(span, i64))) + step - 1) / step;
    }
  }
  start = widen(start);
  Expr steps = op.builder.iota(count, 0, start.getElementType());
  return convert(steps * widen(delta) + start, element);
}

static Results lowerLinSpace(Source &op) {
  Size count = op.getShape(2)[0];
  Expr start = widen(op[0]), span = widen(op[1]) - start;
  Type element = start.getElementType();
  Expr step = span / convert(op.builder.scalar(max(count - 1, 1)), element);
  return convert(op.builder.iota(count, 0, element) * step + start,
                 op[0].getElementType());
}

/// DepthToSpace and SpaceToDepth.
static Results lowerBlockShuffle(Source &op) {
  if (op[0].getRank() != 4)
    return op.refuse("its channels are split");
  bool isFirst = TF::isChannelsFirst(op.op);
  Expr x = isFirst ? transpose(op[0], {0, 2, 3, 1}) : op[0];
  Sizes sizes = getSizes(x);
  Size n = sizes[0], h = sizes[1], w = sizes[2], c = sizes[3];
  Size b = op.getInteger("block_size", 1);
  bool spreads = op.getName() == "DepthToSpace";
  x = reshape(x, spreads ? Sizes{n, h, w, b, b, c / b / b}
                         : Sizes{n, h / b, b, w / b, b, c});
  x = reshape(transpose(x, {0, 1, 3, 2, 4, 5}),
              spreads ? Sizes{n, h * b, w * b, c / b / b}
                      : Sizes{n, h / b, w / b, c * b * b});
  return isFirst ? transpose(x, {0, 3, 1, 2}) : x;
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

void stablehlo::addMovementLowerings(Lowerings &table) {
  table.add({"Const", "arith.constant"}, [](Source &op) {
    return op.builder.constant(op.op->getAttrOfType<ElementsAttr>("value"));
  });
  // As in XLA, a program that would fail one of these checks goes on.
  table.add({"NoOp", "Assert"}, [](Source &) { return SmallVector<Expr>(); });
  table.add({"CheckNumerics", "EnsureShape", "GuaranteeConst", "Identity",
             "IdentityN", "PlaceholderWithDefault", "PreventGradient",
             "Snapshot", "StopGradient", "XlaSharding"},
            [](Source &op) { return op.getOperands(); });
  table.add({"Shape", "ShapeN"}, lowerShapes);
  table.add({"Rank"}, [](Source &op) {
    return op.builder.scalar(op.getType().getElementType(), op[0].getRank());
  });
  table.add({"BroadcastArgs"}, [](Source &op) -> Results {
    if (!op[0].getType().hasStaticShape() || !op[1].getType().hasStaticShape())
      return op.refuse("the ranks that it is given are unknown");
    Sizes lhs = getElements(op[0]);
    return convert(op.builder.vector(broadcastSizes(lhs, getElements(op[1]))),
                   op[0].getElementType());
  });
  table.add({"Reshape"}, lowerReshape);
  table.add({"ExpandDims"}, lowerExpandDims);
  table.add({"Squeeze"}, lowerSqueeze);
  table.add({"Transpose", "ConjugateTranspose"}, lowerTranspose);
  table.add({"Concat", "ConcatV2"}, lowerConcat);
  table.add({"Split"}, lowerSplit);
  table.add({"SplitV"}, lowerSplitV);
  table.add({"Unpack"}, lowerUnpack);
  table.add({"Slice"}, lowerSlice);
  table.add({"StridedSlice"},
            [](Source &op) { return sliceByStrides(op, op[0]); });
  table.add({"StridedSliceGrad"}, [](Source &op) {
    Expr zero = op.builder.scalar(op[4].getElementType(), 0);
    return updateByStrides(op, broadcast(zero, op.getShape(0)), op[4]);
  });
  table.add({"TensorStridedSliceUpdate"},
            [](Source &op) { return updateByStrides(op, op[0], op[4]); });
  table.add({"Reverse"}, lowerReverse);
  table.add({"ConcatOffset"}, lowerConcatOffset);
  table.add({"BatchToSpace", "SpaceToBatch"}, lowerSquareBlocks);
  table.add({"XlaDynamicSlice"}, lowerDynamicSlice);
  table.add({"XlaDynamicUpdateSlice"}, lowerDynamicUpdateSlice);
  table.add({"MirrorPad"}, lowerMirrorPad);
  table.add({"Pad", "PadV2"}, [](Source &op) {
    auto [low, high] = getPaddings(op);
    return pad(op[0],
               op.getName() == "Pad"
                   ? op.builder.scalar(op[0].getElementType(), 0)
                   : op[2],
               low, high);
  });
  table.add({"Tile"}, lowerTile);
  table.add({"ReverseV2"}, [](Source &op) {
    return reverse(op[0], op.getAxes(1, op[0].getRank()));
  });
  table.add({"BroadcastTo"},
            [](Source &op) { return broadcast(op[0], op.getShape(1)); });
  table.add({"Range"}, lowerRange);
  table.add({"LinSpace"}, lowerLinSpace);
  table.add({"DepthToSpace", "SpaceToDepth"}, lowerBlockShuffle);
}

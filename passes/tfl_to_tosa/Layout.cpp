//===- Layout.cpp - Rearranging data in TOSA ------------------------------===//

#include "passes/tfl_to_tosa/Rules.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

static Value lowerConcatenation(Lowering &x) {
  int64_t axis = x.normalize(x.integer("axis"), getRank(x[0]));
  auto filled = llvm::filter_to_vector(x.operands, [](Value operand) {
    return Shape::of(operand).getNumElements() != 0;
  });
  return filled.empty() ? x.refuse("TOSA has no empty tensors")
                        : x.concat(filled, axis);
}

static Value lowerPack(Lowering &x) {
  Dims dims = x.getResultDims();
  int64_t axis = x.normalize(x.integer("axis"), dims.size());
  if (x.isRefused())
    return x[0];
  dims[axis] = 1;
  return x.concat(
      llvm::map_to_vector(x.operands,
                          [&](Value part) { return x.reshape(part, dims); }),
      axis);
}

/// The results are consecutive parts of `input` along `axis`.
static LoweredValues split(Lowering &x, Value input, int64_t axis) {
  LoweredValues parts;
  int64_t begin = 0;
  for (unsigned index = 0; index < x.source->getNumResults(); ++index) {
    Dims dims = x.getResultDims(index);
    if (x.isRefused())
      break;
    bool dropsAxis = isa<UnpackOp>(x.source);
    int64_t size = dropsAxis ? 1 : dims[axis];
    Value part = x.sliceAxis(input, axis, begin, size);
    parts.push_back(dropsAxis ? x.reshape(part, dims) : part);
    begin = addDims(begin, size);
  }
  return parts;
}

static LoweredValues lowerSplit(Lowering &x) {
  int64_t axis = x.axis(0, getRank(x[1]));
  Dims dims = getDims(x[1]);
  if (x.isRefused() || isKnown(dims[axis]))
    return split(x, x[1], axis);
  // A reshape finds the size of the parts.
  Dims grouped = dims;
  grouped.insert(grouped.begin() + axis, x.source->getNumResults());
  Value groups = x.reshape(x[1], grouped);
  LoweredValues parts;
  for (int64_t index = 0; index < grouped[axis]; ++index)
    parts.push_back(x.reshape(x.sliceAxis(groups, axis, index, 1), dims));
  return parts;
}

static Value lowerMirrorPad(Lowering &x) {
  Dims edges = x.ints(1), dims = getDims(x[0]);
  int64_t skip =
      cast<MirrorPadOp>(x.source).getMode() != MirrorPaddingType::SYMMETRIC;
  Value result = x[0];
  for (size_t axis = 0; axis < std::min(dims.size(), edges.size() / 2);
       ++axis) {
    auto mirror = [&](int64_t begin, int64_t size) {
      return x.alongAxis<tosa::ReverseOp>(
          x.sliceAxis(result, axis, begin, size), axis);
    };
    SmallVector<Value> parts;
    if (int64_t low = edges[2 * axis])
      parts.push_back(mirror(skip, low));
    parts.push_back(result);
    if (int64_t high = edges[2 * axis + 1])
      parts.push_back(mirror(addDims(dims[axis], -skip - high), high));
    result = x.concat(parts, axis);
  }
  return result;
}

static bool checkBlocks(Lowering &x, ArrayRef<int64_t> block,
                        ArrayRef<int64_t> edges) {
  if (getRank(x[0]) <= int64_t(block.size()) ||
      edges.size() != 2 * block.size() ||
      llvm::any_of(block, [](int64_t size) { return size <= 0; }))
    x.refuse("its blocks do not fit");
  return !x.isRefused();
}

static int64_t divideDim(int64_t size, int64_t divisor) {
  return isKnown(size) ? size / divisor : kDynamic;
}

static Value lowerSpaceToBatch(Lowering &x) {
  Dims block = x.ints(1), edges = x.ints(2);
  if (!checkBlocks(x, block, edges))
    return x[0];
  edges.insert(edges.begin(), 2, 0);
  edges.resize(2 * getRank(x[0]), 0);
  Value padded = x.pad(x[0], edges, x.zero);
  if (x.isRefused())
    return padded;
  Dims dims = getDims(padded), parts{dims[0]}, order;
  int64_t count = block.size();
  for (auto [axis, size] : llvm::enumerate(block)) {
    dims[axis + 1] = divideDim(dims[axis + 1], size);
    parts.append({dims[axis + 1], size});
    order.push_back(2 * axis + 2);
  }
  parts.push_back(multiplyDims(ArrayRef(dims).drop_front(count + 1)));
  order.push_back(0);
  for (int64_t axis = 0; axis <= count; ++axis)
    order.push_back(2 * axis + 1);
  dims[0] = multiplyDims(dims[0], multiplyDims(block));
  return x.reshape(x.transpose(x.reshape(padded, parts), order), dims);
}

static Value lowerBatchToSpace(Lowering &x) {
  Dims block = x.ints(1), crops = x.ints(2), dims = getDims(x[0]);
  if (!checkBlocks(x, block, crops))
    return x[0];
  int64_t count = block.size();
  dims[0] = divideDim(dims[0], multiplyDims(block));
  Dims parts = block, order{count}, begin(dims.size(), 0), sizes = dims;
  llvm::append_range(parts, ArrayRef(dims).take_front(count + 1));
  parts.push_back(multiplyDims(ArrayRef(dims).drop_front(count + 1)));
  for (int64_t axis = 0; axis < count; ++axis) {
    order.append({count + 1 + axis, axis});
    dims[axis + 1] = multiplyDims(dims[axis + 1], block[axis]);
    begin[axis + 1] = crops[2 * axis];
    sizes[axis + 1] =
        addDims(dims[axis + 1], -crops[2 * axis] - crops[2 * axis + 1]);
    if (!isKnown(dims[axis + 1]) && crops[2 * axis + 1] != 0)
      return x.refuse("it needs the size of a dynamic dimension");
  }
  order.push_back(2 * count + 1);
  return x.slice(x.reshape(x.transpose(x.reshape(x[0], parts), order), dims),
                 begin, sizes);
}

static Value lowerDepthAndSpace(Lowering &x) {
  Dims input = getDims(x[0]), output = x.getResultDims();
  if (input.size() != 4 || output.size() != 4)
    return x.refuse("its input is not a batch of images");
  int64_t block = x.integer("block_size");
  Dims parts =
      isa<SpaceToDepthOp>(x.source)
          ? Dims{input[0], output[1], block, output[2], block, input[3]}
          : Dims{input[0], input[1], input[2], block, block, output[3]};
  return x.reshape(x.transpose(x.reshape(x[0], parts), {0, 1, 3, 2, 4, 5}),
                   output);
}

void TFL::addLayoutRules(Rules &rules) {
  rules.addOnCarriers<ExpandDimsOp, ReshapeOp, SqueezeOp>(
      [](Lowering &x) { return x.reshape(x[0], x.getResultDims()); });
  rules.addOnCarriers<ShapeOp>([](Lowering &x) {
    Dims dims = getDims(x[0]);
    if (!Shape(dims).isStatic())
      return x.refuse("it needs the size of a dynamic dimension");
    return x.constant(
        Tensor::get<int32_t>(dims.size(), llvm::to_vector_of<int32_t>(dims)));
  });
  rules.addOnCarriers<RankOp>(
      [](Lowering &x) { return x.number(getRank(x[0]), x.resultElement, 0); });
  rules.addOnCarriers<TransposeOp>([](Lowering &x) {
    Dims order = x.ints(1);
    for (int64_t &axis : order)
      axis = x.normalize(axis, getRank(x[0]));
    return x.transpose(x[0], order);
  });
  rules.addOnCarriers<BroadcastToOp, FillOp>([](Lowering &x) {
    Dims dims = x.getResultDims();
    if (!Shape(dims).isStatic())
      return x.refuse("it needs the size of a dynamic dimension");
    return x.broadcast(x[isa<FillOp>(x.source) ? 1 : 0], dims);
  });
  rules.addArithmetic<RangeOp>([](Lowering &x) {
    Value steps = x.iota(Shape::of(x.source->getResult(0)).getNumElements());
    return x.add(x.mul(x.cast(steps, x.resultElement), x[2]), x[0]);
  });
  rules.addOnCarriers<TileOp>(
      [](Lowering &x) { return x.tile(x[0], x.ints(1)); });
  rules.addOnCarriers<ConcatenationOp>(
      [](Lowering &x) { return lowerConcatenation(x); });
  rules.addOnCarriers<PackOp>([](Lowering &x) { return lowerPack(x); });
  rules.addOnCarriers<UnpackOp>([](Lowering &x) {
    return split(x, x[0], x.normalize(x.integer("axis"), getRank(x[0])));
  });
  rules.addOnCarriers<SplitOp>([](Lowering &x) { return lowerSplit(x); });
  rules.addOnCarriers<SplitVOp>(
      [](Lowering &x) { return split(x, x[0], x.axis(2, getRank(x[0]))); });
  rules.addOnCarriers<PadOp>(
      [](Lowering &x) { return x.pad(x[0], x.ints(1), x.zero); });
  rules.addOnCarriers<PadV2Op>(
      [](Lowering &x) { return x.pad(x[0], x.ints(1), x[2]); });
  rules.addOnCarriers<MirrorPadOp>(
      [](Lowering &x) { return lowerMirrorPad(x); });
  rules.addOnCarriers<ReverseV2Op>([](Lowering &x) {
    Value result = x[0];
    for (int64_t axis : x.ints(1))
      result = x.alongAxis<tosa::ReverseOp>(result,
                                            x.normalize(axis, getRank(x[0])));
    return result;
  });
  rules.addOnCarriers<SpaceToBatchNdOp>(
      [](Lowering &x) { return lowerSpaceToBatch(x); });
  rules.addOnCarriers<BatchToSpaceNdOp>(
      [](Lowering &x) { return lowerBatchToSpace(x); });
  rules.addOnCarriers<DepthToSpaceOp, SpaceToDepthOp>(
      [](Lowering &x) { return lowerDepthAndSpace(x); });
}

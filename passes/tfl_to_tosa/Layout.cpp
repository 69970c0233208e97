//===- Layout.cpp - Rearranging data in TOSA ------------------------------===//

#include "passes/tfl_to_tosa/Rules.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

static Value lowerConcatenation(Source &op, TosaBuilder &emit) {
  int64_t axis = op.normalizeAxis(op.getInteger("axis"), getRank(op[0]));
  auto filled = llvm::filter_to_vector(op.operands, [](Value operand) {
    return Shape::of(operand).getNumElements() != 0;
  });
  return filled.empty() ? emit.refuse(kNoEmptyTensors)
                        : emit.concat(filled, axis);
}

static Value lowerPack(Source &op, TosaBuilder &emit) {
  Dims dims = op.getResultDims();
  int64_t axis = op.normalizeAxis(op.getInteger("axis"), dims.size());
  if (emit.isRefused())
    return op[0];
  dims[axis] = 1;
  return emit.concat(
      llvm::map_to_vector(op.operands,
                          [&](Value part) { return emit.reshape(part, dims); }),
      axis);
}

/// The results are consecutive parts of `input` along `axis`.
static LoweredValues split(Source &op, TosaBuilder &emit, Value input,
                           int64_t axis) {
  LoweredValues parts;
  int64_t begin = 0;
  for (unsigned index = 0; index < op->getNumResults(); ++index) {
    Dims dims = op.getResultDims(index);
    if (emit.isRefused())
      break;
    bool dropsAxis = isa<UnpackOp>(*op);
    int64_t size = dropsAxis ? 1 : dims[axis];
    Value part = emit.sliceAxis(input, axis, begin, size);
    parts.push_back(dropsAxis ? emit.reshape(part, dims) : part);
    begin = addDims(begin, size);
  }
  return parts;
}

static LoweredValues lowerSplit(Source &op, TosaBuilder &emit) {
  int64_t axis = op.getAxis(0, getRank(op[1]));
  Dims dims = getDims(op[1]);
  if (emit.isRefused() || isKnown(dims[axis]))
    return split(op, emit, op[1], axis);
  // A reshape finds the size of the parts.
  Dims grouped = dims;
  grouped.insert(grouped.begin() + axis, op->getNumResults());
  Value groups = emit.reshape(op[1], grouped);
  LoweredValues parts;
  for (int64_t index = 0; index < grouped[axis]; ++index)
    parts.push_back(emit.reshape(emit.sliceAxis(groups, axis, index, 1), dims));
  return parts;
}

static Value lowerMirrorPad(Source &op, TosaBuilder &emit) {
  Dims edges = op.getInts(1), dims = getDims(op[0]);
  int64_t skip =
      cast<MirrorPadOp>(*op).getMode() != MirrorPaddingType::SYMMETRIC;
  Value result = op[0];
  for (size_t axis = 0; axis < std::min(dims.size(), edges.size() / 2);
       ++axis) {
    auto mirror = [&](int64_t begin, int64_t size) {
      return emit.alongAxis<tosa::ReverseOp>(
          emit.sliceAxis(result, axis, begin, size), axis);
    };
    SmallVector<Value> parts;
    if (int64_t low = edges[2 * axis])
      parts.push_back(mirror(skip, low));
    parts.push_back(result);
    if (int64_t high = edges[2 * axis + 1])
      parts.push_back(mirror(addDims(dims[axis], -skip - high), high));
    result = emit.concat(parts, axis);
  }
  return result;
}

static bool checkBlocks(Source &op, TosaBuilder &emit, ArrayRef<int64_t> block,
                        ArrayRef<int64_t> edges) {
  if (getRank(op[0]) <= int64_t(block.size()) ||
      edges.size() != 2 * block.size() ||
      llvm::any_of(block, [](int64_t size) { return size <= 0; }))
    emit.refuse("its blocks do not fit");
  return !emit.isRefused();
}

static int64_t divideDim(int64_t size, int64_t divisor) {
  return isKnown(size) ? size / divisor : kDynamic;
}

static Value lowerSpaceToBatch(Source &op, TosaBuilder &emit) {
  Dims block = op.getInts(1), edges = op.getInts(2);
  if (!checkBlocks(op, emit, block, edges))
    return op[0];
  edges.insert(edges.begin(), 2, 0);
  edges.resize(2 * getRank(op[0]), 0);
  Value padded = emit.pad(op[0], edges, op.zeroPoint);
  if (emit.isRefused())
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
  return emit.reshape(emit.transpose(emit.reshape(padded, parts), order), dims);
}

static Value lowerBatchToSpace(Source &op, TosaBuilder &emit) {
  Dims block = op.getInts(1), crops = op.getInts(2), dims = getDims(op[0]);
  if (!checkBlocks(op, emit, block, crops))
    return op[0];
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
      return emit.refuse(kNeedsStaticSize);
  }
  order.push_back(2 * count + 1);
  return emit.slice(
      emit.reshape(emit.transpose(emit.reshape(op[0], parts), order), dims),
      begin, sizes);
}

static Value lowerDepthAndSpace(Source &op, TosaBuilder &emit) {
  Dims input = getDims(op[0]), output = op.getResultDims();
  if (input.size() != 4 || output.size() != 4)
    return emit.refuse("its input is not a batch of images");
  int64_t block = op.getInteger("block_size");
  Dims parts =
      isa<SpaceToDepthOp>(*op)
          ? Dims{input[0], output[1], block, output[2], block, input[3]}
          : Dims{input[0], input[1], input[2], block, block, output[3]};
  return emit.reshape(
      emit.transpose(emit.reshape(op[0], parts), {0, 1, 3, 2, 4, 5}), output);
}

void TFL::addLayoutRules(Rules &rules) {
  rules.addOnCarriers<ExpandDimsOp, ReshapeOp, SqueezeOp>(
      [](Source &op, TosaBuilder &emit) {
        return emit.reshape(op[0], op.getResultDims());
      });
  rules.addOnCarriers<ShapeOp>([](Source &op, TosaBuilder &emit) {
    Dims dims = getDims(op[0]);
    if (!Shape(dims).isStatic())
      return emit.refuse(kNeedsStaticSize);
    return emit.constant(
        Tensor::get<int32_t>(dims.size(), llvm::to_vector_of<int32_t>(dims)));
  });
  rules.addOnCarriers<RankOp>([](Source &op, TosaBuilder &emit) {
    return emit.number(getRank(op[0]), op.resultElement, 0);
  });
  rules.addOnCarriers<TransposeOp>([](Source &op, TosaBuilder &emit) {
    Dims order = op.getInts(1);
    for (int64_t &axis : order)
      axis = op.normalizeAxis(axis, getRank(op[0]));
    return emit.transpose(op[0], order);
  });
  rules.addOnCarriers<BroadcastToOp, FillOp>([](Source &op, TosaBuilder &emit) {
    Dims dims = op.getResultDims();
    if (!Shape(dims).isStatic())
      return emit.refuse(kNeedsStaticSize);
    return emit.broadcast(op[isa<FillOp>(*op) ? 1 : 0], dims);
  });
  rules.addArithmetic<RangeOp>([](Source &op, TosaBuilder &emit) {
    Value steps = emit.iota(Shape::of(op->getResult(0)).getNumElements());
    return emit.add(emit.mul(emit.cast(steps, op.resultElement), op[2]), op[0]);
  });
  rules.addOnCarriers<TileOp>([](Source &op, TosaBuilder &emit) {
    return emit.tile(op[0], op.getInts(1));
  });
  rules.addOnCarriers<ConcatenationOp>(lowerConcatenation);
  rules.addOnCarriers<PackOp>(lowerPack);
  rules.addOnCarriers<UnpackOp>([](Source &op, TosaBuilder &emit) {
    return split(op, emit, op[0],
                 op.normalizeAxis(op.getInteger("axis"), getRank(op[0])));
  });
  rules.addOnCarriers<SplitOp>(lowerSplit);
  rules.addOnCarriers<SplitVOp>([](Source &op, TosaBuilder &emit) {
    return split(op, emit, op[0], op.getAxis(2, getRank(op[0])));
  });
  rules.addOnCarriers<PadOp>([](Source &op, TosaBuilder &emit) {
    return emit.pad(op[0], op.getInts(1), op.zeroPoint);
  });
  rules.addOnCarriers<PadV2Op>([](Source &op, TosaBuilder &emit) {
    return emit.pad(op[0], op.getInts(1), op[2]);
  });
  rules.addOnCarriers<MirrorPadOp>(lowerMirrorPad);
  rules.addOnCarriers<ReverseV2Op>([](Source &op, TosaBuilder &emit) {
    Value result = op[0];
    for (int64_t axis : op.getInts(1))
      result = emit.alongAxis<tosa::ReverseOp>(
          result, op.normalizeAxis(axis, getRank(op[0])));
    return result;
  });
  rules.addOnCarriers<SpaceToBatchNdOp>(lowerSpaceToBatch);
  rules.addOnCarriers<BatchToSpaceNdOp>(lowerBatchToSpace);
  rules.addOnCarriers<DepthToSpaceOp, SpaceToDepthOp>(lowerDepthAndSpace);
}

//===- Indexing.cpp - Slices, gathers and scatters in TOSA ----------------===//

#include "dialects/interfaces/ShapeRules.h"
#include "dialects/tfl/ir/Geometry.h"
#include "passes/tfl_to_tosa/Rules.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

/// Element `index` of a vector of indices, as a vector of one i32.
static Value getIndex(TosaBuilder &emit, Value indices, int64_t index) {
  return emit.sliceAxis(emit.cast(indices, emit.builder.getI32Type()), 0, index,
                        1);
}

static Value lowerSlice(Source &op, TosaBuilder &emit) {
  Dims sizes = op.getResultDims(), dims = getDims(op[0]);
  TracingShapeContext shapes;
  PartialInts begin = shapes.getInts(op->getOperand(1));
  PartialInts given = shapes.getInts(op->getOperand(2));
  if (sizes.size() != dims.size() || begin.size() != int64_t(dims.size()))
    return emit.refuse(kShapesDoNotFit);
  Value result = op[0];
  Dims starts(begin.getValues());
  for (auto [axis, size] : llvm::enumerate(sizes)) {
    if (!isKnown(size) && given[axis] != -1)
      return emit.refuse("the size of its result is not known");
    if (isKnown(starts[axis]))
      continue;
    starts[axis] = 0;
    if (size != dims[axis] || !isKnown(size))
      result = emit.gather(
          result, emit.add(emit.iota(size), getIndex(emit, op[1], axis)), axis);
  }
  return emit.slice(result, starts, sizes);
}

/// Takes `range` of an axis, going forward from `range.begin`.
static Value takeEvery(TosaBuilder &emit, Value input, int64_t axis,
                       const SliceRange &range) {
  int64_t span = (range.size - 1) * range.stride + 1;
  input = emit.sliceAxis(input, axis, range.begin, span);
  if (range.size == span || emit.isRefused())
    return input;
  Dims dims = getDims(input), groups = dims;
  dims[axis] = groups[axis] = range.size;
  groups.insert(groups.begin() + axis + 1, range.stride);
  input =
      emit.reshape(emit.padAxis(input, axis, 0, range.stride - 1, 0.0), groups);
  return emit.reshape(emit.sliceAxis(input, axis + 1, 0, 1), dims);
}

static Value lowerStridedSlice(Source &op, TosaBuilder &emit) {
  auto strided = cast<StridedSliceOp>(*op);
  TracingShapeContext shapes;
  PartialInts begin = shapes.getInts(strided.getBegin());
  FailureOr<StridedSlice> slice = resolveSlice(
      std::nullopt, strided, Shape::of(op[0]), begin,
      shapes.getInts(strided.getEnd()), shapes.getInts(strided.getStrides()));
  if (failed(slice) || !slice->shape.hasRank())
    return emit.refuse("its bounds are not known");
  Value result = op[0];
  Dims dims = getDims(result);
  for (size_t axis = 0; axis < dims.size(); ++axis) {
    SliceRange range = slice->ranges[axis];
    if (range.isWhole)
      continue;
    auto isMasked = [&](uint32_t mask) { return mask >> range.entry & 1; };
    if (range.isShrunk && !isKnown(range.begin) && isKnown(dims[axis])) {
      Value index = getIndex(emit, op[1], range.entry);
      index = emit.select(emit.less(index, 0.0), emit.add(index, dims[axis]),
                          index);
      result = emit.gather(result, index, axis);
    } else if (isKnown(range.size) && isKnown(range.begin) &&
               (isKnown(range.stride) || range.isShrunk)) {
      bool isBackward = range.stride < 0 && range.size > 1;
      if (range.size <= 1)
        range.stride = 1;
      if (isBackward)
        range.begin += (range.size - 1) * range.stride;
      range.stride = std::abs(range.stride);
      result = takeEvery(emit, result, axis, range);
      if (isBackward)
        result = emit.alongAxis<tosa::ReverseOp>(result, axis);
    } else if (range.stride == -1 && isMasked(strided.getBeginMask()) &&
               isMasked(strided.getEndMask())) {
      result = emit.alongAxis<tosa::ReverseOp>(result, axis);
    } else if (range.stride == 1 && isMasked(strided.getEndMask()) &&
               begin[range.entry] >= 0 && !range.isShrunk) {
      result = emit.sliceAxis(result, axis, begin[range.entry], kDynamic);
    } else {
      return emit.refuse("its bounds are not known");
    }
  }
  return Shape::of(result) == slice->shape
             ? result
             : emit.reshape(result, slice->shape.getDims());
}

/// Spreads the update over the whole tensor, and selects it where it belongs.
static Value lowerUpdateSlice(Source &op, TosaBuilder &emit) {
  Dims whole = getDims(op[0]), part = getDims(op[1]);
  if (!Shape(whole).isStatic() || !Shape(part).isStatic() ||
      whole.size() != part.size())
    return emit.refuse(kNeedsStaticSize);
  Value update = op[1], isInside;
  for (auto [axis, size] : llvm::enumerate(part)) {
    if (size == whole[axis])
      continue;
    Value start =
        emit.clamp(getIndex(emit, op[2], axis), 0, whole[axis] - size);
    Value offsets = emit.sub(emit.iota(whole[axis], axis, whole.size()), start);
    Value nearest = emit.clamp(offsets, 0, size - 1);
    if (size != 1)
      update = emit.gather(update, emit.reshape(nearest, whole[axis]), axis);
    Value isWithin = emit.equal(offsets, nearest);
    isInside = isInside ? emit.logicalAnd(isInside, isWithin) : isWithin;
  }
  return isInside ? emit.select(isInside, update, op[0]) : update;
}

static Value lowerGather(Source &op, TosaBuilder &emit) {
  int64_t axis = op.normalizeAxis(op.getInteger("axis"), getRank(op[0]));
  int64_t batchDims = op.getInteger("batch_dims");
  batchDims += batchDims < 0 ? getRank(op[1]) : 0;
  if (batchDims < 0 || batchDims > std::min(axis, getRank(op[1])))
    return emit.refuse("its batch dimensions do not fit");
  return emit.gather(op[0], op[1], axis, batchDims);
}

/// The row-major positions in `dims` that the rows of `indices` name, as a
/// matrix of one row.
static Value flattenIndices(TosaBuilder &emit, Value indices,
                            ArrayRef<int64_t> dims) {
  SmallVector<int32_t> strides;
  for (size_t axis = 1; axis <= dims.size(); ++axis) {
    int64_t stride = multiplyDims(dims.drop_front(axis));
    if (!isKnown(stride) || stride > INT32_MAX)
      return emit.refuse(kNeedsStaticSize);
    strides.push_back(stride);
  }
  int64_t depth = dims.size();
  Value rows = emit.reshape(emit.cast(indices, emit.builder.getI32Type()),
                            {kDynamic, depth});
  Value terms =
      emit.mul(rows, emit.constant(Tensor::get<int32_t>(depth, strides)));
  return emit.reshape(emit.alongAxis<tosa::ReduceSumOp>(terms, 1),
                      {1, kDynamic});
}

/// How many leading axes of `dims` the last axis of `indices` picks from.
static int64_t getIndexDepth(TosaBuilder &emit, Value indices,
                             ArrayRef<int64_t> dims) {
  int64_t depth = getRank(indices) > 0 ? getDims(indices).back() : 1;
  if (depth > 0 && depth <= int64_t(dims.size()))
    return depth;
  emit.refuse("the depth of its indices is not known");
  return 0;
}

static Value lowerGatherNd(Source &op, TosaBuilder &emit) {
  Dims sizes = getDims(op[0]);
  ArrayRef<int64_t> dims = sizes;
  int64_t depth = getIndexDepth(emit, op[1], dims);
  Value rows = emit.reshape(op[0], {multiplyDims(dims.take_front(depth)),
                                    multiplyDims(dims.drop_front(depth))});
  Value picked =
      emit.gather(rows, flattenIndices(emit, op[1], dims.take_front(depth)), 0);
  return emit.reshape(picked, op.getResultDims());
}

static bool hasDistinctRows(Value indices, int64_t depth) {
  std::optional<Dims> values = getConstantInts(indices);
  if (!values || depth == 0)
    return false;
  DenseSet<ArrayRef<int64_t>> rows;
  for (size_t start = 0; start < values->size(); start += depth)
    if (!rows.insert(ArrayRef(*values).slice(start, depth)).second)
      return false;
  return true;
}

static Value lowerScatterNd(Source &op, TosaBuilder &emit) {
  Dims sizes = op.getResultDims();
  ArrayRef<int64_t> dims = sizes;
  if (!Shape(dims).isStatic())
    return emit.refuse(kNeedsStaticSize);
  int64_t depth = getIndexDepth(emit, op[0], dims);
  int64_t rows = multiplyDims(dims.take_front(depth));
  int64_t width = multiplyDims(dims.drop_front(depth));
  Value positions = flattenIndices(emit, op[0], dims.take_front(depth));
  if (hasDistinctRows(op->getOperand(0), depth)) {
    Value zeros =
        emit.broadcast(emit.number(0, op.resultElement), {1, rows, width});
    return emit.reshape(
        emit.op<tosa::ScatterOp>(
            {zeros, positions, emit.reshape(op[1], {1, kDynamic, width})}),
        dims);
  }
  // Updates of one place add up, which TOSA's scatter does not do.
  Value hits = emit.equal(emit.reshape(positions, {kDynamic, 1, 1}),
                          emit.iota(rows, 1, 3));
  Value terms =
      emit.select(hits, emit.reshape(op[1], {kDynamic, 1, width}), 0.0);
  return emit.reshape(op.resultElement.isInteger(1)
                          ? emit.alongAxis<tosa::ReduceAnyOp>(terms, 0)
                          : emit.alongAxis<tosa::ReduceSumOp>(terms, 0),
                      dims);
}

static Value lowerSparseToDense(Source &op, TosaBuilder &emit) {
  Dims dims = op.getResultDims();
  Value positions = flattenIndices(emit, op[0], dims);
  Value values =
      emit.reshape(op[2], {1, getRank(op[2]) == 0 ? 1 : kDynamic, 1});
  if (getRank(op[2]) == 0 && !emit.isRefused())
    values = emit.broadcast(values, {1, getDims(positions)[1], 1});
  Value target = emit.broadcast(op[3], {1, multiplyDims(dims), 1});
  return emit.reshape(emit.op<tosa::ScatterOp>({target, positions, values}),
                      dims);
}

static Value lowerOneHot(Source &op, TosaBuilder &emit) {
  Dims dims = getDims(op[0]), depth = op.getInts(1);
  int64_t axis = op.normalizeAxis(op.getInteger("axis"), dims.size() + 1);
  if (emit.isRefused() || depth.empty())
    return emit.refuse("its depth is not known");
  dims.insert(dims.begin() + axis, 1);
  Value indices = emit.reshape(op[0], dims);
  Value numbers = emit.cast(emit.iota(depth.front(), axis, dims.size()),
                            getElementTypeOrSelf(indices));
  return emit.select(emit.equal(indices, numbers), op[2], op[3]);
}

void TFL::addIndexingRules(Rules &rules) {
  rules.addOnCarriers<SliceOp>(lowerSlice);
  rules.addOnCarriers<StridedSliceOp>(lowerStridedSlice);
  rules.addOnCarriers<DynamicUpdateSliceOp>(lowerUpdateSlice);
  rules.addOnCarriers<GatherOp>(lowerGather);
  rules.addOnCarriers<EmbeddingLookupOp>([](Source &op, TosaBuilder &emit) {
    return emit.gather(op[1], op[0], op.normalizeAxis(0, getRank(op[1])));
  });
  rules.addOnCarriers<GatherNdOp>(lowerGatherNd);
  rules.addArithmetic<ScatterNdOp>(lowerScatterNd);
  rules.addOnCarriers<SparseToDenseOp>(lowerSparseToDense);
  rules.addOnCarriers<OneHotOp>(lowerOneHot);
}

//===- Indexing.cpp - Slices, gathers and reductions in TOSA --------------===//

#include "dialects/interfaces/ShapeRules.h"
#include "dialects/tfl/ir/Geometry.h"
#include "passes/tfl_to_tosa/Rules.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

/// Element `index` of a vector of indices, as a vector of one i32.
static Value getIndex(Lowering &x, Value indices, int64_t index) {
  return x.sliceAxis(x.cast(indices, x.builder.getI32Type()), 0, index, 1);
}

static Value lowerSlice(Lowering &x) {
  Dims sizes = x.getResultDims(), dims = getDims(x[0]);
  TracingShapeContext known;
  PartialInts begin = known.getInts(x.source->getOperand(1));
  PartialInts given = known.getInts(x.source->getOperand(2));
  if (sizes.size() != dims.size() || begin.size() != int64_t(dims.size()))
    return x.refuse("the shapes of its operands do not fit");
  Value result = x[0];
  Dims starts(begin.getValues());
  for (auto [axis, size] : llvm::enumerate(sizes)) {
    if (!isKnown(size) && given[axis] != -1)
      return x.refuse("the size of its result is not known");
    if (isKnown(starts[axis]))
      continue;
    starts[axis] = 0;
    if (size != dims[axis] || !isKnown(size))
      result =
          x.gather(result, x.add(x.iota(size), getIndex(x, x[1], axis)), axis);
  }
  return x.slice(result, starts, sizes);
}

/// Takes `range` of an axis, going forward from `range.begin`.
static Value takeEvery(Lowering &x, Value input, int64_t axis,
                       const SliceRange &range) {
  int64_t span = (range.size - 1) * range.stride + 1;
  input = x.sliceAxis(input, axis, range.begin, span);
  if (range.size == span || x.isRefused())
    return input;
  Dims dims = getDims(input), groups = dims;
  dims[axis] = groups[axis] = range.size;
  groups.insert(groups.begin() + axis + 1, range.stride);
  input = x.reshape(x.padAxis(input, axis, 0, range.stride - 1, 0.0), groups);
  return x.reshape(x.sliceAxis(input, axis + 1, 0, 1), dims);
}

static Value lowerStridedSlice(Lowering &x) {
  auto op = cast<StridedSliceOp>(x.source);
  TracingShapeContext known;
  PartialInts begin = known.getInts(op.getBegin());
  FailureOr<StridedSlice> slice =
      resolveSlice(std::nullopt, op, Shape::of(x[0]), begin,
                   known.getInts(op.getEnd()), known.getInts(op.getStrides()));
  if (failed(slice) || !slice->shape.hasRank())
    return x.refuse("its bounds are not known");
  Value result = x[0];
  Dims dims = getDims(result);
  for (size_t axis = 0; axis < dims.size(); ++axis) {
    SliceRange range = slice->ranges[axis];
    if (range.isWhole)
      continue;
    auto isMasked = [&](uint32_t mask) { return mask >> range.entry & 1; };
    if (range.isShrunk && !isKnown(range.begin) && isKnown(dims[axis])) {
      Value index = getIndex(x, x[1], range.entry);
      index = x.select(x.less(index, 0.0), x.add(index, dims[axis]), index);
      result = x.gather(result, index, axis);
    } else if (isKnown(range.size) && isKnown(range.begin) &&
               (isKnown(range.stride) || range.isShrunk)) {
      bool isBackward = range.stride < 0 && range.size > 1;
      if (range.size <= 1)
        range.stride = 1;
      if (isBackward)
        range.begin += (range.size - 1) * range.stride;
      range.stride = std::abs(range.stride);
      result = takeEvery(x, result, axis, range);
      if (isBackward)
        result = x.alongAxis<tosa::ReverseOp>(result, axis);
    } else if (range.stride == -1 && isMasked(op.getBeginMask()) &&
               isMasked(op.getEndMask())) {
      result = x.alongAxis<tosa::ReverseOp>(result, axis);
    } else if (range.stride == 1 && isMasked(op.getEndMask()) &&
               begin[range.entry] >= 0 && !range.isShrunk) {
      result = x.sliceAxis(result, axis, begin[range.entry], kDynamic);
    } else {
      return x.refuse("its bounds are not known");
    }
  }
  return Shape::of(result) == slice->shape
             ? result
             : x.reshape(result, slice->shape.getDims());
}

/// Spreads the update over the whole tensor, and selects it where it belongs.
static Value lowerUpdateSlice(Lowering &x) {
  Dims whole = getDims(x[0]), part = getDims(x[1]);
  if (!Shape(whole).isStatic() || !Shape(part).isStatic() ||
      whole.size() != part.size())
    return x.refuse("it needs the size of a dynamic dimension");
  Value update = x[1], isInside;
  for (auto [axis, size] : llvm::enumerate(part)) {
    if (size == whole[axis])
      continue;
    Value start = x.clamp(getIndex(x, x[2], axis), 0, whole[axis] - size);
    Value offsets = x.sub(x.iota(whole[axis], axis, whole.size()), start);
    Value nearest = x.clamp(offsets, 0, size - 1);
    if (size != 1)
      update = x.gather(update, x.reshape(nearest, whole[axis]), axis);
    Value isWithin = x.equal(offsets, nearest);
    isInside = isInside ? x.both(isInside, isWithin) : isWithin;
  }
  return isInside ? x.select(isInside, update, x[0]) : update;
}

/// The row-major positions in `dims` that the rows of `indices` name, as a
/// matrix of one row.
static Value flattenIndices(Lowering &x, Value indices,
                            ArrayRef<int64_t> dims) {
  SmallVector<int32_t> strides;
  for (size_t axis = 1; axis <= dims.size(); ++axis) {
    int64_t stride = multiplyDims(dims.drop_front(axis));
    if (!isKnown(stride) || stride > INT32_MAX)
      return x.refuse("it needs the size of a dynamic dimension");
    strides.push_back(stride);
  }
  int64_t depth = dims.size();
  Value rows =
      x.reshape(x.cast(indices, x.builder.getI32Type()), {kDynamic, depth});
  Value terms = x.mul(rows, x.constant(Tensor::get<int32_t>(depth, strides)));
  return x.reshape(x.alongAxis<tosa::ReduceSumOp>(terms, 1), {1, kDynamic});
}

/// How many leading axes of `dims` the last axis of `indices` picks from.
static int64_t getIndexDepth(Lowering &x, Value indices,
                             ArrayRef<int64_t> dims) {
  int64_t depth = getRank(indices) > 0 ? getDims(indices).back() : 1;
  if (depth > 0 && depth <= int64_t(dims.size()))
    return depth;
  x.refuse("the depth of its indices is not known");
  return 0;
}

static Value lowerGatherNd(Lowering &x) {
  Dims sizes = getDims(x[0]);
  ArrayRef<int64_t> dims = sizes;
  int64_t depth = getIndexDepth(x, x[1], dims);
  Value rows = x.reshape(x[0], {multiplyDims(dims.take_front(depth)),
                                multiplyDims(dims.drop_front(depth))});
  Value picked =
      x.gather(rows, flattenIndices(x, x[1], dims.take_front(depth)), 0);
  return x.reshape(picked, x.getResultDims());
}

static bool hasDistinctRows(Value indices, int64_t depth) {
  std::optional<Dims> values = getConstantInts(indices);
  if (!values || depth == 0)
    return false;
  DenseSet<ArrayRef<int64_t>> rows;
  for (size_t at = 0; at < values->size(); at += depth)
    if (!rows.insert(ArrayRef(*values).slice(at, depth)).second)
      return false;
  return true;
}

static Value lowerScatterNd(Lowering &x) {
  Dims sizes = x.getResultDims();
  ArrayRef<int64_t> dims = sizes;
  if (!Shape(dims).isStatic())
    return x.refuse("it needs the size of a dynamic dimension");
  int64_t depth = getIndexDepth(x, x[0], dims);
  int64_t rows = multiplyDims(dims.take_front(depth));
  int64_t width = multiplyDims(dims.drop_front(depth));
  Value places = flattenIndices(x, x[0], dims.take_front(depth));
  if (hasDistinctRows(x.source->getOperand(0), depth)) {
    Value zeros = x.broadcast(x.number(0, x.resultElement), {1, rows, width});
    return x.reshape(
        x.op<tosa::ScatterOp>(
            {zeros, places, x.reshape(x[1], {1, kDynamic, width})}),
        dims);
  }
  // Updates of one place add up, which TOSA's scatter does not do.
  Value hits = x.equal(x.reshape(places, {kDynamic, 1, 1}), x.iota(rows, 1, 3));
  Value terms = x.select(hits, x.reshape(x[1], {kDynamic, 1, width}), 0.0);
  return x.reshape(x.resultElement.isInteger(1)
                       ? x.alongAxis<tosa::ReduceAnyOp>(terms, 0)
                       : x.alongAxis<tosa::ReduceSumOp>(terms, 0),
                   dims);
}

static Value lowerSparseToDense(Lowering &x) {
  Dims dims = x.getResultDims();
  Value places = flattenIndices(x, x[0], dims);
  Value values = x.reshape(x[2], {1, getRank(x[2]) == 0 ? 1 : kDynamic, 1});
  if (getRank(x[2]) == 0 && !x.isRefused())
    values = x.broadcast(values, {1, getDims(places)[1], 1});
  Value target = x.broadcast(x[3], {1, multiplyDims(dims), 1});
  return x.reshape(x.op<tosa::ScatterOp>({target, places, values}), dims);
}

static Value lowerOneHot(Lowering &x) {
  Dims dims = getDims(x[0]), depth = x.ints(1);
  int64_t axis = x.normalize(x.integer("axis"), dims.size() + 1);
  if (x.isRefused() || depth.empty())
    return x.refuse("its depth is not known");
  dims.insert(dims.begin() + axis, 1);
  Value indices = x.reshape(x[0], dims);
  Value numbers = x.cast(x.iota(depth.front(), axis, dims.size()),
                         getElementTypeOrSelf(indices));
  return x.select(x.equal(indices, numbers), x[2], x[3]);
}

static Dims getReducedAxes(Lowering &x) {
  FailureOr<Dims> axes = normalizeAxes(std::nullopt, x.ints(1), getRank(x[0]));
  if (failed(axes))
    x.refuse("an axis is out of range");
  return axes.value_or(Dims());
}

template <typename OpTy>
static Value reduce(Lowering &x) {
  Dims axes = getReducedAxes(x), dims = getDims(x[0]);
  Value result = x[0];
  for (int64_t axis : llvm::reverse(axes)) {
    result = x.alongAxis<OpTy>(result, axis);
    dims.erase(dims.begin() + axis);
  }
  return x.flag("keep_dims") || axes.empty() ? result : x.reshape(result, dims);
}

Value TFL::lowerSum(Lowering &x) { return reduce<tosa::ReduceSumOp>(x); }

int64_t TFL::countReduced(Lowering &x) {
  int64_t count = 1;
  for (int64_t axis : getReducedAxes(x))
    count = multiplyDims(count, getDims(x[0])[axis]);
  return count;
}

static Value lowerMean(Lowering &x) {
  int64_t count = countReduced(x);
  Value sum = lowerSum(x);
  if (isKnown(count))
    return isFloat(sum) ? x.mul(sum, 1.0 / count) : x.div(sum, count);
  // A sum of ones gives what the shape does not.
  x.operands[0] = x.select(x.number(1, x.builder.getI1Type(), 0), 1, x[0]);
  return x.div(sum, lowerSum(x));
}

static Value lowerArgExtreme(Lowering &x) {
  int64_t axis = x.axis(1, getRank(x[0]));
  Value input = x[0];
  if (getElementTypeOrSelf(input).isInteger(1))
    input = x.cast(input, x.builder.getI8Type());
  if (isa<ArgMinOp>(x.source))
    input = isFloat(input) ? x.negate(input) : x.op<tosa::BitwiseNotOp>(input);
  auto ignore = tosa::NanPropagationModeAttr::get(
      x.builder.getContext(), tosa::NanPropagationMode::IGNORE);
  return x.typed<tosa::ArgMaxOp>(
      x.builder.getI32Type(), input,
      {x.i32("axis", axis), x.builder.getNamedAttr("nan_mode", ignore)});
}

/// Adds the tensor to itself at doubling distances.
static Value lowerCumsum(Lowering &x) {
  int64_t axis = x.axis(1, getRank(x[0]));
  int64_t size = x.isRefused() ? kDynamic : getDims(x[0])[axis];
  if (!isKnown(size))
    return x.refuse("it needs the size of a dynamic dimension");
  bool isBackward = x.flag("reverse");
  auto shift = [&](Value input, int64_t distance) {
    int64_t high = isBackward ? distance : 0;
    return x.sliceAxis(x.padAxis(input, axis, distance - high, high, 0.0), axis,
                       high, size);
  };
  Value sums = x.flag("exclusive") ? shift(x[0], 1) : x[0];
  for (int64_t distance = 1; distance < size; distance *= 2)
    sums = x.add(sums, shift(sums, distance));
  return sums;
}

/// Takes the first largest element that is left, k times.
static LoweredValues lowerTopK(Lowering &x) {
  constexpr int64_t maxCount = 1024;
  Dims count = x.ints(1), dims = getDims(x[0]);
  int64_t axis = x.normalize(-1, dims.size());
  if (x.isRefused() || count.empty() || count[0] < 1 || count[0] > maxCount)
    return x.refuse("TOSA cannot sort, and k is not from 1 to 1024");
  Type i32 = x.builder.getI32Type();
  Value keys = isFloat(x[0]) ? x[0] : x.widen(x[0], i32);
  Value numbers = x.iota(dims.back(), axis, dims.size());
  Value least = x.alongAxis<tosa::ReduceMinOp>(keys, axis);
  SmallVector<Value> picks;
  for (int64_t step = 0; step < count[0]; ++step) {
    Value isBelow = x.less(keys, x.alongAxis<tosa::ReduceMaxOp>(keys, axis));
    picks.push_back(x.alongAxis<tosa::ReduceMinOp>(
        x.select(isBelow, dims.back(), numbers), axis));
    Value isTaken = x.equal(numbers, picks.back());
    keys = x.select(isTaken, least, keys);
    numbers = x.select(isTaken, dims.back(), numbers);
  }
  Value indices = x.concat(picks, axis);
  LoweredValues results = x.gather(x[0], indices, axis, /*batchDims=*/axis);
  results.push_back(indices);
  return results;
}

void TFL::addIndexingRules(Rules &rules) {
  rules.addOnCarriers<SliceOp>([](Lowering &x) { return lowerSlice(x); });
  rules.addOnCarriers<StridedSliceOp>(
      [](Lowering &x) { return lowerStridedSlice(x); });
  rules.addOnCarriers<DynamicUpdateSliceOp>(
      [](Lowering &x) { return lowerUpdateSlice(x); });
  rules.addOnCarriers<GatherOp>([](Lowering &x) {
    int64_t axis = x.normalize(x.integer("axis"), getRank(x[0]));
    int64_t batchDims = x.integer("batch_dims");
    batchDims += batchDims < 0 ? getRank(x[1]) : 0;
    if (batchDims < 0 || batchDims > std::min(axis, getRank(x[1])))
      return x.refuse("its batch dimensions do not fit");
    return x.gather(x[0], x[1], axis, batchDims);
  });
  rules.addOnCarriers<EmbeddingLookupOp>([](Lowering &x) {
    return x.gather(x[1], x[0], x.normalize(0, getRank(x[1])));
  });
  rules.addOnCarriers<GatherNdOp>([](Lowering &x) { return lowerGatherNd(x); });
  rules.addArithmetic<ScatterNdOp>(
      [](Lowering &x) { return lowerScatterNd(x); });
  rules.addOnCarriers<SparseToDenseOp>(
      [](Lowering &x) { return lowerSparseToDense(x); });
  rules.addOnCarriers<OneHotOp>([](Lowering &x) { return lowerOneHot(x); });
  rules.addOnCarriers<TopKV2Op>([](Lowering &x) { return lowerTopK(x); });
  rules.addOnCarriers<ArgMaxOp, ArgMinOp>(
      [](Lowering &x) { return lowerArgExtreme(x); });
  rules.addArithmetic<CumsumOp>([](Lowering &x) { return lowerCumsum(x); });
  rules.addArithmetic<MeanOp>([](Lowering &x) { return lowerMean(x); });
  rules.addArithmetic<SumOp>([](Lowering &x) { return lowerSum(x); });
  rules.addArithmetic<ReduceProdOp>(
      [](Lowering &x) { return reduce<tosa::ReduceProductOp>(x); });
  rules.addOnCarriers<ReduceMaxOp>(
      [](Lowering &x) { return reduce<tosa::ReduceMaxOp>(x); });
  rules.addOnCarriers<ReduceMinOp>(
      [](Lowering &x) { return reduce<tosa::ReduceMinOp>(x); });
  rules.addOnCarriers<ReduceAllOp>(
      [](Lowering &x) { return reduce<tosa::ReduceAllOp>(x); });
  rules.addOnCarriers<ReduceAnyOp>(
      [](Lowering &x) { return reduce<tosa::ReduceAnyOp>(x); });
}

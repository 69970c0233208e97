//===- Indexing.cpp - Converting ops on slices at computed places ---------===//

#include "passes/stablehlo_to_tfl/Conversions.h"
#include "utils/tensor/Strided.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::TFL::from_hlo;

using sluice::multiplyDims;
using sluice::kernels::View;

/// The scalars `indices` as a vector, moved so that `sizes` fit in `x`.
static Value getClampedStart(Emitter &emit, Value x, ValueRange indices,
                             Value sizes) {
  SmallVector<Value> parts, limits;
  for (auto [dim, index] : llvm::enumerate(indices)) {
    parts.push_back(emit.reshape(index, {1}));
    limits.push_back(getSize(emit, x, int64_t(dim)));
  }
  return clampIndices(emit, concatenate(emit, parts),
                      emit.op<SubOp>({concatenate(emit, limits), sizes}));
}

static Replacement convertDynamicSlice(hlo::DynamicSliceOp op, Emitter &emit) {
  Value x = op.getOperand();
  if (getRank(x) == 0)
    return x;
  Value sizes = emit.i32s(op.getSliceSizes());
  return emit.typed<SliceOp>(
      op.getType(),
      {x, getClampedStart(emit, x, op.getStartIndices(), sizes), sizes});
}

static Replacement convertUpdateSlice(hlo::DynamicUpdateSliceOp op,
                                      Emitter &emit) {
  Value x = op.getOperand();
  if (getRank(x) == 0)
    return op.getUpdate();
  // The kernel moves the update to fit, but reads only signed indices.
  Value start;
  if (getElementTypeOrSelf(op.getStartIndices().front()).isSignlessInteger(32))
    start = concatenate(
        emit, llvm::map_to_vector(op.getStartIndices(), [&](Value index) {
          return emit.reshape(index, {1});
        }));
  else
    start = getClampedStart(emit, x, op.getStartIndices(), emit.i32(0));
  return emit.typed<DynamicUpdateSliceOp>(op.getType(),
                                          {x, op.getUpdate(), start});
}

namespace {
/// Sees the operand of a gather or a scatter as a table. Its rows are made of
/// the dimensions that every slice covers in full, so a slice is some rows.
struct Table {
  Table(const hlo::SliceMap &map, Value operand, Value indices,
        ArrayRef<int64_t> sizes);

  /// Why the op cannot be converted, or null.
  const char *findObstacle() const;

  Value toRows(Emitter &emit, Value x) const;
  Value fromRows(Emitter &emit, Value rows) const;

  /// The indices, with their vectors in the last dimension.
  Value getVectors(Emitter &emit) const;
  /// The highest start in each indexed dimension.
  Value getLimits(Emitter &emit) const;
  /// The rows of each slice: its dimensions count slices, and then run along
  /// `spanned`.
  Value getRowNumbers(Emitter &emit, Value clampedVectors) const;
  /// For the rows of all slices, each dimension's place in the list of slices.
  Dims getListOrder() const;

  hlo::SliceMap map;
  Value indices;
  Dims dims, sizes;
  /// Dimensions of the operand that number rows, that lie within a row, and
  /// that number rows within a slice.
  Dims outer, inner, spanned;
  /// The number of rows, and then the sizes of `inner`.
  Dims tableDims;
};
} // namespace

Table::Table(const hlo::SliceMap &map, Value operand, Value indices,
             ArrayRef<int64_t> sizes)
    : map(map), indices(indices), dims(getDims(operand)), sizes(sizes) {
  for (int64_t dim : map.getKeptDims(dims.size()))
    (sizes[dim] == dims[dim] ? inner : spanned).push_back(dim);
  outer = getOtherDims(dims.size(), inner);
  tableDims = pick(dims, inner);
  tableDims.insert(tableDims.begin(), multiplyDims(pick(dims, outer)));
}

const char *Table::findObstacle() const {
  int64_t count = multiplyDims(dims);
  if (count <= 0 || count >= INT32_MAX || multiplyDims(sizes) <= 0)
    return "the operand or a slice is dynamic, empty or too large";
  if (map.indexedDims.empty())
    return "no dimension is indexed";
  return nullptr;
}

Value Table::toRows(Emitter &emit, Value x) const {
  Dims order = outer;
  order.append(inner);
  return reshape(emit, transpose(emit, x, order), tableDims);
}

Value Table::fromRows(Emitter &emit, Value rows) const {
  Dims order = outer;
  order.append(inner);
  return transpose(emit, reshape(emit, rows, pick(dims, order)),
                   getSortingOrder(order));
}

Value Table::getVectors(Emitter &emit) const {
  int64_t rank = getRank(indices);
  if (map.vectorDim == rank)
    return expandDims(emit, indices, rank);
  Dims order = map.getCountingDims(rank);
  order.push_back(map.vectorDim);
  return transpose(emit, indices, order);
}

Value Table::getLimits(Emitter &emit) const {
  return emit.i32s(llvm::map_to_vector(
      map.indexedDims, [&](int64_t dim) { return dims[dim] - sizes[dim]; }));
}

Value Table::getRowNumbers(Emitter &emit, Value clampedVectors) const {
  Dims strides(dims.size(), 0);
  for (auto [dim, stride] :
       llvm::zip(outer, View::of(pick(dims, outer)).strides))
    strides[dim] = stride;
  int64_t rank = getRank(clampedVectors) - 1;
  Dims weights = pick(strides, map.indexedDims);
  Value rows = weights == Dims{1}
                   ? clampedVectors
                   : emit.op<MulOp>({clampedVectors, emit.i32s(weights)});
  rows = weights.size() == 1 ? squeeze(emit, rows, rank)
                             : emit.op<SumOp>({rows, emit.i32s(rank)},
                                              emit.flag("keep_dims", false));

  // Adds the rows that the index along `axis` of `rows` steps over.
  auto step = [&](int64_t axis, int64_t count, int64_t stride) {
    if (count == 1)
      return;
    Dims shape(getRank(rows) - axis, 1);
    shape.front() = count;
    SmallVector<int32_t> offsets;
    for (int64_t index = 0; index < count; ++index)
      offsets.push_back(index * stride);
    rows = emit.op<AddOp>(
        {rows, emit.constant(Tensor::get<int32_t>(shape, offsets))});
  };
  for (auto [dim, indexDim] : llvm::zip(map.batchDims, map.indexBatchDims))
    step(indexDim - (indexDim > map.vectorDim), dims[dim], strides[dim]);
  for (int64_t dim : spanned) {
    rows = expandDims(emit, rows, rank);
    step(rank++, sizes[dim], strides[dim]);
  }
  return rows;
}

Dims Table::getListOrder() const {
  int64_t numCounting = map.getCountingDims(getRank(indices)).size();
  Dims order =
      getOtherDims(numCounting + map.windowDims.size(), map.windowDims);
  Dims kept = map.getKeptDims(dims.size());
  for (int64_t dim : llvm::concat<const int64_t>(spanned, inner))
    order.push_back(map.windowDims[llvm::find(kept, dim) - kept.begin()]);
  return order;
}

static Value gatherRows(Emitter &emit, Value table, Value rows) {
  return emit.op<GatherOp>({table, rows}, emit.i32Attribute("axis", 0));
}

/// Converts a gather of single indices of one dimension, for any sizes.
static Replacement gatherAlongAxis(Operation *op, Emitter &emit,
                                   const hlo::SliceMap &map, Value sizes) {
  Value x = op->getOperand(0), indices = op->getOperand(1);
  if (map.indexedDims.size() != 1 || map.indexedDims != map.droppedDims ||
      !map.batchDims.empty())
    return "has dynamic sizes, and does not just index one dimension";
  int64_t axis = map.indexedDims.front(), rank = getRank(x);
  Dims isAxis(rank, 0), dims = getDims(x);
  isAxis[axis] = 1;
  Dims listDims = getDims(op->getResult(0));
  for (auto [dim, windowDim] : llvm::zip(map.getKeptDims(rank), map.windowDims))
    dims[dim] = listDims[windowDim];
  sizes = select(emit, emit.compare<EqualOp>(emit.i32s(isAxis), emit.i32(1)),
                 emit.i32(-1), sizes);
  x = emit.typed<SliceOp>(Shape(dims).toType(getElementTypeOrSelf(x)),
                          {x, emit.i32s(Dims(rank, 0)), sizes});

  if (map.vectorDim < getRank(indices))
    indices = squeeze(emit, indices, map.vectorDim);
  Value last = emit.op<SubOp>({getSize(emit, x, axis), emit.i32(1)});
  indices = clampIndices(emit, indices, reshape(emit, last, {}));
  Dims order(map.windowDims);
  order.insert(order.begin() + axis, getRank(indices), 0);
  llvm::copy(getOtherDims(order.size(), map.windowDims), order.begin() + axis);
  return transpose(
      emit, emit.op<GatherOp>({x, indices}, emit.i32Attribute("axis", axis)),
      getSortingOrder(order));
}

static Replacement convertGather(hlo::GatherOp op, Emitter &emit) {
  if (!op.getOperand().getType().hasStaticShape())
    return gatherAlongAxis(op, emit, op.getDimensionNumbers(),
                           emit.i32s(op.getSliceSizes()));
  Table table(op.getDimensionNumbers(), op.getOperand(), op.getStartIndices(),
              op.getSliceSizes());
  if (const char *obstacle = table.findObstacle())
    return obstacle;
  Value rows = table.getRowNumbers(
      emit, clampIndices(emit, table.getVectors(emit), table.getLimits(emit)));
  return transpose(emit,
                   gatherRows(emit, table.toRows(emit, op.getOperand()), rows),
                   getSortingOrder(table.getListOrder()));
}

/// The op that reduces segments as `combiner` does, or nothing.
static StringRef getSegmentOpName(Operation *combiner) {
  if (isa_and_present<hlo::AddOp>(combiner))
    return UnsortedSegmentSumOp::getOperationName();
  if (isa_and_present<hlo::MulOp>(combiner))
    return UnsortedSegmentProdOp::getOperationName();
  if (isa_and_present<hlo::MaxOp>(combiner))
    return UnsortedSegmentMaxOp::getOperationName();
  if (isa_and_present<hlo::MinOp>(combiner))
    return UnsortedSegmentMinOp::getOperationName();
  return {};
}

static Replacement convertScatter(hlo::ScatterOp op, Emitter &emit) {
  Region &body = op.getUpdateComputation();
  Value x = op.getInputs().front(), updates = op.getUpdates().front();
  Operation *combiner = hlo::getCombiner(body);
  bool replaces = body.front().back().getOperand(0) == body.getArgument(1);
  if (op.getNumResults() != 1 || x.getType() != op.getType(0) ||
      (!replaces && (getSegmentOpName(combiner).empty() || isBool(x))))
    return "the region neither replaces nor applies one known op";
  if (Shape::of(updates).getNumElements() <= 0 ||
      !Shape::of(op.getScatterIndices()).isStatic())
    return "the updates are dynamic or empty";
  hlo::SliceMap map = op.getScatterDimensionNumbers();
  Dims sizes(getRank(x), 1);
  for (auto [dim, windowDim] :
       llvm::zip(map.getKeptDims(getRank(x)), map.windowDims))
    sizes[dim] = getDims(updates)[windowDim];
  Table table(map, x, op.getScatterIndices(), sizes);
  if (const char *obstacle = table.findObstacle())
    return obstacle;

  // A slice that does not fit goes to a spare row.
  int64_t numRows = table.tableDims.front();
  Value vectors = table.getVectors(emit);
  Value clamped = clampIndices(emit, vectors, table.getLimits(emit));
  Value fits = emit.op<ReduceAllOp>(
      {emit.compare<EqualOp>(
           convert(emit, clamped, getElementTypeOrSelf(vectors)), vectors),
       emit.i32s(getRank(vectors) - 1)},
      emit.flag("keep_dims", false));
  Value rows = table.getRowNumbers(emit, clamped);
  Dims flagDims = getDims(fits), listDims = table.tableDims;
  flagDims.resize(getRank(rows), 1);
  listDims.front() = Shape::of(rows).getNumElements();
  rows = reshape(
      emit,
      select(emit, reshape(emit, fits, flagDims), rows, emit.i32(numRows)),
      listDims.front());
  updates =
      reshape(emit, transpose(emit, updates, table.getListOrder()), listDims);

  // The kernels leave it open what a segment without elements gives, so each
  // row first gets one from `initial`.
  auto reduceRows = [&](StringRef name, Value initial, Value values) {
    Value own = emit.op<RangeOp>({emit.i32(0), emit.i32(numRows), emit.i32(1)});
    Dims dims = getDims(initial), spare = dims;
    ++spare.front();
    Operation *segments =
        emit.create(name, Shape(spare).toType(getElementTypeOrSelf(initial)),
                    {concatenate(emit, {initial, values}),
                     concatenate(emit, {own, rows}), emit.i32(numRows + 1)});
    return slice(emit, segments->getResult(0), Dims(dims.size(), 0), dims);
  };
  Value old = table.toRows(emit, x);
  if (!replaces)
    return table.fromRows(emit,
                          reduceRows(getSegmentOpName(combiner), old, updates));
  // Of the old row and its updates, the last one wins.
  auto count = [&](int64_t start, int64_t size) {
    return emit.op<RangeOp>(
        {emit.i32(start), emit.i32(start + size), emit.i32(1)});
  };
  Value winners =
      reduceRows(UnsortedSegmentMaxOp::getOperationName(), count(0, numRows),
                 count(numRows, listDims.front()));
  return table.fromRows(
      emit, gatherRows(emit, concatenate(emit, {old, updates}), winners));
}

void from_hlo::populateIndexingPatterns(RewritePatternSet &patterns) {
  addConversion(patterns, convertDynamicSlice);
  addConversion(patterns, convertGather);
  addConversion(patterns, convertScatter);
  addConversion(patterns, convertUpdateSlice);
  addConversion(patterns, [](hlo::DynamicGatherOp op, Emitter &emit) {
    return gatherAlongAxis(op, emit, op.getDimensionNumbers(),
                           toI32(emit, op.getSliceSizes()));
  });
}

//===- Indexing.cpp - Rules of ops on slices at computed places -----------===//

#include "dialects/stablehlo/ir/rules/Rules.h"

using namespace mlir;
using namespace mlir::stablehlo;

/// Fails unless a slice of `sizes` fits in `shape`.
static LogicalResult verifySliceSizes(ShapeContext &shapes,
                                      ArrayRef<int64_t> sizes,
                                      const Shape &shape) {
  if (failed(verifyCount(shapes, "slice sizes", sizes.size(), shape.getRank())))
    return failure();
  for (auto [size, limit] : llvm::zip(sizes, shape.getDims()))
    if (isKnown(size) && (size < 0 || (isKnown(limit) && size > limit)))
      return shapes.emitError("a slice of size ", size, " does not fit in ",
                              shape);
  return success();
}

static LogicalResult verifyDynamicSlice(ShapeContext &shapes,
                                        const Shape &shape, ValueRange starts,
                                        ArrayRef<int64_t> sizes) {
  if (!llvm::all_equal(starts.getTypes()))
    return shapes.emitError("the start indices must have one type");
  if (failed(
          verifyCount(shapes, "start indices", starts.size(), shape.getRank())))
    return failure();
  return verifySliceSizes(shapes, sizes, shape);
}

static LogicalResult inferDynamicSlice(DynamicSliceOp op,
                                       ShapeContext &shapes) {
  if (failed(verifyDynamicSlice(shapes, shapes.getShape(op.getOperand()),
                                op.getStartIndices(), op.getSliceSizes())))
    return failure();
  return setShape(op, shapes, Shape(op.getSliceSizes()));
}

static LogicalResult inferUpdateSlice(DynamicUpdateSliceOp op,
                                      ShapeContext &shapes) {
  Shape shape = shapes.getShape(op.getOperand());
  if (failed(verifySameElements(shapes, op.getOperand(), op.getUpdate())) ||
      failed(verifyDynamicSlice(shapes, shape, op.getStartIndices(),
                                shapes.getShape(op.getUpdate()).getDims())))
    return failure();
  return setShape(op, shapes, shape);
}

/// Checks `map`, and gives the shape of the list of all slices, whose window
/// dimensions are unknown.
static FailureOr<Shape> getListShape(ShapeContext &shapes, const SliceMap &map,
                                     const Shape &operand,
                                     const Shape &indices) {
  int64_t rank = operand.getRank(), indicesRank = indices.getRank();
  if (failed(verifyDims(shapes, "index_vector_dim", indicesRank + 1,
                        map.vectorDim)))
    return failure();
  Dims counts = pick(indices.getDims(), map.getCountingDims(indicesRank));
  int64_t listRank = counts.size() + map.windowDims.size();
  if (failed(verifyCount(shapes, "window, dropped and batching dimensions",
                         map.windowDims.size() + map.droppedDims.size() +
                             map.batchDims.size(),
                         rank)) ||
      failed(verifyCount(shapes, "indexed dimensions", map.indexedDims.size(),
                         map.vectorDim < indicesRank ? indices[map.vectorDim]
                                                     : 1)) ||
      failed(verifyCount(shapes, "batching dimensions of the indices",
                         map.indexBatchDims.size(), map.batchDims.size())) ||
      failed(
          verifyDims(shapes, "window dimensions", listRank, map.windowDims)) ||
      failed(verifyDims(shapes, "dropped and batching dimensions", rank,
                        map.droppedDims, map.batchDims)) ||
      failed(verifyDims(shapes, "indexed and batching dimensions", rank,
                        map.indexedDims, map.batchDims)) ||
      failed(verifyDims(shapes, "batching dimensions of the indices",
                        indicesRank, map.indexBatchDims)))
    return failure();
  if (!llvm::is_sorted(map.windowDims) || !llvm::is_sorted(map.droppedDims) ||
      !llvm::is_sorted(map.batchDims))
    return shapes.emitError(
        "window, dropped and batching dimensions must ascend");
  if (llvm::is_contained(map.indexBatchDims, map.vectorDim))
    return shapes.emitError("index_vector_dim cannot be a batching dimension");
  if (failed(sluice::mergeShapes(shapes.getLoc(),
                                 pick(operand.getDims(), map.batchDims),
                                 pick(indices.getDims(), map.indexBatchDims))))
    return failure();
  for (int64_t dim : map.windowDims)
    counts.insert(counts.begin() + dim, kDynamic);
  return Shape(counts);
}

static LogicalResult setGatherShape(Operation *op, ShapeContext &shapes,
                                    const SliceMap &map,
                                    ArrayRef<int64_t> sizes) {
  Shape operand = shapes.getShape(op->getOperand(0));
  FailureOr<Shape> list =
      getListShape(shapes, map, operand, shapes.getShape(op->getOperand(1)));
  if (failed(list) || failed(verifySliceSizes(shapes, sizes, operand)))
    return failure();
  for (int64_t dim :
       llvm::concat<const int64_t>(map.droppedDims, map.batchDims))
    if (sizes[dim] > 1)
      return shapes.emitError("the slice size in dimension ", dim,
                              " must be at most 1");
  for (auto [dim, kept] :
       llvm::zip(map.windowDims, map.getKeptDims(operand.getRank())))
    (*list)[dim] = sizes[kept];
  return setShape(op, shapes, list);
}

static LogicalResult inferScatter(ScatterOp op, ShapeContext &shapes) {
  if (op->getNumOperands() % 2 == 0)
    return shapes.emitError("expected an update for each input");
  FailureOr<Shape> operand = getCommonShape(shapes, op.getInputs());
  if (failed(operand))
    return failure();
  SliceMap map = op.getScatterDimensionNumbers();
  FailureOr<Shape> updates = getCommonShape(shapes, op.getUpdates());
  FailureOr<Shape> list = getListShape(shapes, map, *operand,
                                       shapes.getShape(op.getScatterIndices()));
  if (failed(updates) || failed(list) ||
      failed(mergeShapes(shapes.getLoc(), *updates, *list)) ||
      failed(verifySliceSizes(
          shapes, pick(updates->getDims(), map.windowDims),
          pick(operand->getDims(), map.getKeptDims(operand->getRank())))))
    return failure();
  FailureOr<SmallVector<Type>> types = verifyReducer(
      shapes, op.getUpdateComputation(), op.getInputs().getTypes(),
      llvm::map_to_vector(op.getUpdates(), getScalarType));
  if (failed(types))
    return failure();
  for (Type &type : *types)
    type = operand->toType(type);
  return setResults(op, shapes, *types);
}

void stablehlo::attachIndexingRules(MLIRContext *context) {
  attachShapeRule(context, inferDynamicSlice);
  attachShapeRule(context, inferScatter);
  attachShapeRule(context, inferUpdateSlice);
  attachShapeRule(context, [](GatherOp op, ShapeContext &shapes) {
    return setGatherShape(op, shapes, op.getDimensionNumbers(),
                          op.getSliceSizes());
  });
  attachShapeRule(context, [](DynamicGatherOp op, ShapeContext &shapes) {
    return setGatherShape(op, shapes, op.getDimensionNumbers(),
                          shapes.getInts(op.getSliceSizes()).getValues());
  });
}

//===- Indexing.cpp - Shape rules of slices, gathers and scatters ---------===//

#include "dialects/tf/ir/shapes/ShapeRules.h"

#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/ir/TFOps.h"
#include "utils/shape/Indexing.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;
using namespace mlir::TF::detail;

//===----------------------------------------------------------------------===//
// Slices
//===----------------------------------------------------------------------===//

static LogicalResult expectVectors(ShapeContext &shapes, ValueRange values) {
  return success(llvm::all_of(values, [&](Value value) {
    return succeeded(expectRank(shapes, value, 1, "each bound of a slice"));
  }));
}

static LogicalResult inferSlice(SliceOp op, ShapeContext &shapes) {
  if (failed(expectVectors(shapes, {op.getBegin(), op.getSize()})))
    return failure();
  return shapes.setResult(inferSliceShape(
      shapes.getLoc(), shapes.getShape(op.getInput()),
      shapes.getInts(op.getBegin()), shapes.getInts(op.getSize())));
}

/// The shape of the slice that operands 1 to 3 take of `input`.
static FailureOr<Shape> getStridedSliceShape(Operation *op, const Shape &input,
                                             ShapeContext &shapes) {
  OperandRange bounds = op->getOperands().slice(1, 3);
  if (failed(expectVectors(shapes, bounds)))
    return failure();
  return inferStridedSliceShape(
      shapes.getLoc(), input, shapes.getInts(bounds[0]),
      shapes.getInts(bounds[1]), shapes.getInts(bounds[2]),
      getStridedSliceMasks(op));
}

static LogicalResult inferStridedSlice(StridedSliceOp op,
                                       ShapeContext &shapes) {
  return shapes.setResult(
      getStridedSliceShape(op, shapes.getShape(op.getInput()), shapes));
}

static LogicalResult inferStridedSliceGrad(StridedSliceGradOp op,
                                           ShapeContext &shapes) {
  if (failed(getStridedSliceShape(op, Shape::unranked(), shapes)))
    return failure();
  return inferFromSizes(op, shapes);
}

//===----------------------------------------------------------------------===//
// Gathers and scatters
//===----------------------------------------------------------------------===//

static LogicalResult inferGather(GatherOp op, ShapeContext &shapes) {
  return shapes.setResult(
      inferGatherShape(shapes.getLoc(), shapes.getShape(op.getParams()),
                       shapes.getShape(op.getIndices()), /*axis=*/0));
}

static LogicalResult inferGatherV2(GatherV2Op op, ShapeContext &shapes) {
  if (failed(expectScalarOrVector(shapes, op.getAxis(), "the axis")))
    return failure();
  return shapes.setResult(
      inferGatherShape(shapes.getLoc(), shapes.getShape(op.getParams()),
                       shapes.getShape(op.getIndices()),
                       shapes.getInt(op.getAxis()), op.getBatchDims()));
}

static LogicalResult inferGatherNd(GatherNdOp op, ShapeContext &shapes) {
  return shapes.setResult(inferGatherNdShape(shapes.getLoc(),
                                             shapes.getShape(op.getParams()),
                                             shapes.getShape(op.getIndices())));
}

static LogicalResult inferScatterNd(ScatterNdOp op, ShapeContext &shapes) {
  return shapes.setResult(
      getShapeFromSizes(shapes.getLoc(), shapes.getInts(op.getShape())));
}

static LogicalResult inferTensorScatter(Operation *op, ShapeContext &shapes) {
  // The updates are left to the kernel: XLA lets a scalar stand for all.
  return shapes.setResult(
      inferScatterNdShape(shapes.getLoc(), shapes.getShape(op->getOperand(0)),
                          shapes.getShape(op->getOperand(1)),
                          /*updates=*/Shape::unranked()));
}

static LogicalResult inferSparseToDense(SparseToDenseOp op,
                                        ShapeContext &shapes) {
  return shapes.setResult(
      getShapeFromSizes(shapes.getLoc(), shapes.getInts(op.getOutputShape())));
}

static LogicalResult inferOneHot(OneHotOp op, ShapeContext &shapes) {
  if (failed(expectRank(shapes, op.getDepth(), 0, "the depth")) ||
      failed(expectRank(shapes, op.getOnValue(), 0, "the on value")) ||
      failed(expectRank(shapes, op.getOffValue(), 0, "the off value")))
    return failure();
  return shapes.setResult(
      inferOneHotShape(shapes.getLoc(), shapes.getShape(op.getIndices()),
                       shapes.getInt(op.getDepth()), op.getAxis()));
}

static LogicalResult inferDynamicPartition(DynamicPartitionOp op,
                                           ShapeContext &shapes) {
  return shapes.setAllResults(
      inferSegmentShape(shapes.getLoc(), shapes.getShape(op.getData()),
                        shapes.getShape(op.getPartitions()), kDynamic));
}

/// How many rows constant `indices` fill; it is an error to leave a gap.
static FailureOr<int64_t> countStitchedRows(ValueRange indices,
                                            ShapeContext &shapes) {
  Dims rows;
  for (Value operand : indices) {
    PartialInts ints = shapes.getInts(operand);
    if (!ints.isConstant())
      return kDynamic;
    llvm::append_range(rows, ints.getValues());
  }
  llvm::sort(rows);
  rows.erase(llvm::unique(rows), rows.end());
  if (!rows.empty() &&
      (rows.front() != 0 || rows.back() + 1 != int64_t(rows.size())))
    return shapes.emitError("the indices must cover all rows from 0 to ",
                            rows.back());
  return rows.size();
}

template <typename OpTy>
static LogicalResult inferDynamicStitch(OpTy op, ShapeContext &shapes) {
  if (op.getIndices().empty() || op.getNumOperands() % 2 != 0)
    return shapes.emitError("expected one or more pairs of indices and data");
  FailureOr<int64_t> rows = countStitchedRows(op.getIndices(), shapes);
  if (failed(rows) ||
      failed(verifyMinRank(shapes.getLoc(), Shape::of(op.getType()), 1,
                           "the result")))
    return failure();
  FailureOr<Shape> result = Shape::unranked();
  for (auto [indices, data] : llvm::zip_equal(op.getIndices(), op.getData())) {
    FailureOr<Shape> part =
        inferSegmentShape(shapes.getLoc(), shapes.getShape(data),
                          shapes.getShape(indices), *rows);
    if (failed(part) ||
        failed(result = mergeShapes(shapes.getLoc(), *result, *part)))
      return failure();
  }
  return shapes.setResult(result);
}

static LogicalResult inferUnique(Operation *op, ShapeContext &shapes) {
  (void)shapes.setAllResults(Shape::ofRank(1));
  return shapes.setResult(1, shapes.getShape(op->getOperand(0)));
}

static LogicalResult inferWhere(WhereOp op, ShapeContext &shapes) {
  return shapes.setResult(
      Shape{kDynamic, shapes.getShape(op.getInput()).getRank()});
}

//===----------------------------------------------------------------------===//
// Diagonals
//===----------------------------------------------------------------------===//

/// The lowest and the highest diagonal that the operand `k` names.
static std::pair<int64_t, int64_t> getBand(ShapeContext &shapes, Value k) {
  PartialInts ints = shapes.getInts(k);
  if (ints.size() != 1 && ints.size() != 2)
    return {kDynamic, kDynamic};
  return {ints.getValues().front(), ints.getValues().back()};
}

static LogicalResult inferMatrixDiag(MatrixDiagOp op, ShapeContext &shapes) {
  return shapes.setResult(
      inferMatrixDiagShape(shapes.getLoc(), shapes.getShape(op.getDiagonal())));
}

template <typename OpTy>
static LogicalResult inferMatrixDiagOfBand(OpTy op, ShapeContext &shapes) {
  auto [lower, upper] = getBand(shapes, op.getK());
  return shapes.setResult(inferMatrixDiagShape(
      shapes.getLoc(), shapes.getShape(op.getDiagonal()), lower, upper,
      shapes.getInt(op.getNumRows()), shapes.getInt(op.getNumCols())));
}

static LogicalResult inferMatrixDiagPart(Operation *op, ShapeContext &shapes) {
  auto [lower, upper] = isa<MatrixDiagPartOp>(op)
                            ? std::pair<int64_t, int64_t>()
                            : getBand(shapes, op->getOperand(1));
  return shapes.setResult(inferMatrixDiagPartShape(
      shapes.getLoc(), shapes.getShape(op->getOperand(0)), lower, upper));
}

static LogicalResult inferMatrixBandPart(MatrixBandPartOp op,
                                         ShapeContext &shapes) {
  Shape input = shapes.getShape(op.getInput());
  if (failed(verifyMinRank(shapes.getLoc(), input, 2, "the input")) ||
      failed(expectRank(shapes, op.getNumLower(), 0, "num_lower")) ||
      failed(expectRank(shapes, op.getNumUpper(), 0, "num_upper")))
    return failure();
  return shapes.setResult(input);
}

static LogicalResult inferDiag(DiagOp op, ShapeContext &shapes) {
  Shape diagonal = shapes.getShape(op.getDiagonal());
  if (!diagonal.hasRank())
    return success();
  Dims dims(diagonal.getDims());
  llvm::append_range(dims, diagonal.getDims());
  return shapes.setResult(Shape(dims));
}

static LogicalResult inferDiagPart(DiagPartOp op, ShapeContext &shapes) {
  Shape input = shapes.getShape(op.getInput());
  if (!input.hasRank())
    return success();
  size_t half = input.getRank() / 2;
  return shapes.setResult(mergeShapes(shapes.getLoc(),
                                      input.getDims().take_front(half),
                                      input.getDims().drop_front(half)));
}

void TF::detail::attachIndexingShapeRules(MLIRContext *context) {
  attachShapeRule(context, inferSlice);
  attachShapeRule(context, inferStridedSlice);
  attachShapeRule(context, inferStridedSliceGrad);

  attachShapeRule(context, inferGather);
  attachShapeRule(context, inferGatherV2);
  attachShapeRule(context, inferGatherNd);
  attachShapeRule(context, inferScatterNd);
  attachShapeRule<TensorScatterAddOp, TensorScatterMaxOp, TensorScatterMinOp,
                  TensorScatterSubOp, TensorScatterUpdateOp>(
      context, inferTensorScatter);
  attachShapeRule(context, inferSparseToDense);
  attachShapeRule(context, inferOneHot);
  attachShapeRule(context, inferDynamicPartition);
  attachShapeRule(context, inferDynamicStitch<DynamicStitchOp>);
  attachShapeRule(context, inferDynamicStitch<ParallelDynamicStitchOp>);
  attachShapeRule<UniqueOp, UniqueWithCountsOp>(context, inferUnique);
  attachShapeRule(context, inferWhere);
  attachShapeRule<ListDiffOp>(context, [](Operation *, ShapeContext &shapes) {
    return shapes.setAllResults(Shape::ofRank(1));
  });
  attachShapeRule<InplaceUpdateOp, MatrixSetDiagOp, MatrixSetDiagV2Op,
                  MatrixSetDiagV3Op, TensorStridedSliceUpdateOp>(
      context, inferLikeOperand<>);
  attachShapeRule<LowerBoundOp, UpperBoundOp>(context, inferLikeOperand<1>);

  attachShapeRule(context, inferMatrixDiag);
  attachShapeRule(context, inferMatrixDiagOfBand<MatrixDiagV2Op>);
  attachShapeRule(context, inferMatrixDiagOfBand<MatrixDiagV3Op>);
  attachShapeRule<MatrixDiagPartOp, MatrixDiagPartV2Op, MatrixDiagPartV3Op>(
      context, inferMatrixDiagPart);
  attachShapeRule(context, inferMatrixBandPart);
  attachShapeRule(context, inferDiag);
  attachShapeRule(context, inferDiagPart);
}

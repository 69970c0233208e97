//===- Math.cpp - Shape rules of arithmetic and reductions ----------------===//

#include "dialects/tf/ir/shapes/ShapeRules.h"

#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/ir/TFOps.h"
#include "utils/shape/Contraction.h"
#include "utils/shape/Indexing.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;
using namespace mlir::TF::detail;

LogicalResult TF::detail::expectScalarOrVector(ShapeContext &shapes,
                                               Value value, StringRef what) {
  Shape shape = shapes.getShape(value);
  if (shape.getRank() > 1)
    return shapes.emitError(what, " must be a scalar or a vector, not ", shape);
  return success();
}

//===----------------------------------------------------------------------===//
// Elementwise
//===----------------------------------------------------------------------===//

static LogicalResult inferSameType(Operation *op, ShapeContext &shapes) {
  Type merged = tf_type::dropRef(shapes.getType(op->getOperand(0)));
  for (Value operand : op->getOperands().drop_front()) {
    Type type = tf_type::dropRef(shapes.getType(operand));
    Type next = tf_type::getCastCompatibleType(merged, type);
    if (!next)
      return shapes.emitError("operands of types ", merged, " and ", type,
                              " cannot be the same");
    merged = next;
  }
  shapes.setResultType(0, merged);
  return success();
}

static LogicalResult inferBroadcast(Operation *op, ShapeContext &shapes) {
  FailureOr<Shape> shape = Shape::scalar();
  for (Value operand : op->getOperands())
    if (failed(shape = broadcastShapes(shapes.getLoc(), *shape,
                                       shapes.getShape(operand))))
      return failure();
  return shapes.setResult(shape);
}

template <typename OpTy>
static LogicalResult inferEquality(OpTy op, ShapeContext &shapes) {
  if (op.getIncompatibleShapeError())
    return inferBroadcast(op, shapes);
  // Shapes that turn out not to broadcast give a scalar.
  Shape x = shapes.getShape(op.getX()), y = shapes.getShape(op.getY());
  FailureOr<Shape> both = broadcastShapes(std::nullopt, x, y);
  if (failed(both))
    return shapes.setResult(Shape::scalar());
  bool isCertain =
      (x.isStatic() && y.isStatic()) || x.getRank() == 0 || y.getRank() == 0;
  return isCertain ? shapes.setResult(both) : success();
}

static LogicalResult inferCast(CastOp op, ShapeContext &shapes) {
  Type input = tf_type::dropRef(shapes.getType(op.getX()));
  if (!tf_type::hasCompatibleElementTypes(input, op.getType()))
    return shapes.setResult(Shape::of(input));
  shapes.setResultType(0, input);
  return success();
}

static LogicalResult inferSelect(SelectOp op, ShapeContext &shapes) {
  FailureOr<Shape> values = mergeShapes(
      shapes.getLoc(), shapes.getShape(op.getT()), shapes.getShape(op.getE()));
  if (failed(values))
    return failure();
  Shape condition = shapes.getShape(op.getCondition());
  if (!condition.hasRank() || condition.getRank() == 0)
    return shapes.setResult(values);
  if (condition.getRank() > 1)
    return shapes.setResult(mergeShapes(shapes.getLoc(), *values, condition));
  if (values->getRank() == 0 || !areCompatible(condition[0], values->getDim(0)))
    return shapes.emitError("a condition of shape ", condition,
                            " cannot choose among the rows of ", *values);
  return shapes.setResult(values);
}

//===----------------------------------------------------------------------===//
// Reductions and scans
//===----------------------------------------------------------------------===//

static LogicalResult inferReduction(Operation *op, ShapeContext &shapes) {
  Value axes = op->getOperand(1);
  if (failed(expectScalarOrVector(shapes, axes, "the axes")))
    return failure();
  return shapes.setResult(
      inferReduceShape(shapes.getLoc(), shapes.getShape(op->getOperand(0)),
                       shapes.getInts(axes), getBoolAttr(op, "keep_dims")));
}

static LogicalResult inferArgReduction(Operation *op, ShapeContext &shapes) {
  return shapes.setResult(
      inferReduceShape(shapes.getLoc(), shapes.getShape(op->getOperand(0)),
                       {shapes.getInt(op->getOperand(1))}, /*keepDims=*/false));
}

static LogicalResult inferScan(Operation *op, ShapeContext &shapes) {
  Shape input = shapes.getShape(op->getOperand(0));
  int64_t axis = shapes.getInt(op->getOperand(1));
  if (failed(expectRank(shapes, op->getOperand(1), 0, "the axis")) ||
      (input.hasRank() && isKnown(axis) &&
       failed(normalizeAxis(shapes.getLoc(), axis, input.getRank()))))
    return failure();
  return shapes.setResult(input);
}

static LogicalResult inferTopK(TopKV2Op op, ShapeContext &shapes) {
  if (failed(expectRank(shapes, op.getK(), 0, "k")))
    return failure();
  return shapes.setAllResults(inferTopKShape(shapes.getLoc(),
                                             shapes.getShape(op.getInput()),
                                             shapes.getInt(op.getK())));
}

static LogicalResult inferSortedSegments(Operation *op, ShapeContext &shapes) {
  PartialInts ids = shapes.getInts(op->getOperand(1));
  int64_t count =
      ids.size() > 0 ? addDims(ids.getValues().back(), 1) : kDynamic;
  return shapes.setResult(
      inferSegmentShape(shapes.getLoc(), shapes.getShape(op->getOperand(0)),
                        shapes.getShape(op->getOperand(1)), count));
}

static LogicalResult inferSegments(Operation *op, ShapeContext &shapes) {
  Value count = op->getOperand(2);
  if (failed(expectRank(shapes, count, 0, "the number of segments")))
    return failure();
  return shapes.setResult(inferSegmentShape(
      shapes.getLoc(), shapes.getShape(op->getOperand(0)),
      shapes.getShape(op->getOperand(1)), shapes.getInt(count)));
}

//===----------------------------------------------------------------------===//
// Linear algebra and Fourier transforms
//===----------------------------------------------------------------------===//

template <typename OpTy>
static LogicalResult inferMatMul(OpTy op, ShapeContext &shapes) {
  return shapes.setResult(inferMatMulShape(
      shapes.getLoc(), shapes.getShape(op.getA()), shapes.getShape(op.getB()),
      op.getTransposeA(), op.getTransposeB()));
}

template <typename OpTy>
static LogicalResult inferBatchMatMul(OpTy op, ShapeContext &shapes) {
  // The oldest of these ops does not broadcast, but is taken to if its ranks
  // differ.
  Shape x = shapes.getShape(op.getX()), y = shapes.getShape(op.getY());
  bool broadcast =
      !std::is_same_v<OpTy, BatchMatMulOp> || x.getRank() != y.getRank();
  return shapes.setResult(inferBatchMatMulShape(
      shapes.getLoc(), x, y, op.getAdjX(), op.getAdjY(), broadcast));
}

static LogicalResult inferEinsum(EinsumOp op, ShapeContext &shapes) {
  if (op.getInputs().empty() || op.getInputs().size() > 2)
    return failure();
  return shapes.setResult(inferEinsumShape(shapes.getLoc(), op.getEquation(),
                                           shapes.getShapes(op.getInputs())));
}

static LogicalResult inferQr(QrOp op, ShapeContext &shapes) {
  Shape q = shapes.getShape(op.getInput()), r = q;
  if (failed(verifyMinRank(shapes.getLoc(), q, 2, "the input")))
    return failure();
  if (!q.hasRank())
    return success();
  int64_t inner = op.getFullMatrices() ? q.getDim(-2)
                                       : std::min(q.getDim(-2), q.getDim(-1));
  q[q.getRank() - 1] = r[r.getRank() - 2] = inner;
  return success(succeeded(shapes.setResult(0, q)) &&
                 succeeded(shapes.setResult(1, r)));
}

/// A transform of real data keeps half of the last axis, plus one.
template <int64_t NumAxes, bool IsForward>
static LogicalResult inferRealFFT(Operation *op, ShapeContext &shapes) {
  Shape shape = shapes.getShape(op->getOperand(0));
  PartialInts lengths = shapes.getInts(op->getOperand(1));
  if (failed(verifyMinRank(shapes.getLoc(), shape, NumAxes, "the input")) ||
      failed(getShapeFromSizes(shapes.getLoc(), lengths)))
    return failure();
  if (!shape.hasRank() || lengths.size() != NumAxes)
    return success();
  for (int64_t axis = 0; axis < NumAxes; ++axis)
    shape[shape.getRank() - NumAxes + axis] = lengths[axis];
  if (int64_t &last = shape[shape.getRank() - 1]; IsForward && last > 0)
    last = last / 2 + 1;
  return shapes.setResult(shape);
}

//===----------------------------------------------------------------------===//
// Sequences and random numbers
//===----------------------------------------------------------------------===//

static std::optional<double> getFloat(ShapeContext &shapes, Value value) {
  std::optional<Tensor> tensor = shapes.getConstant(value);
  if (!tensor || tensor->getNumElements() != 1)
    return std::nullopt;
  if (tensor->getDType() == DType::F32)
    return *tensor->getData<float>();
  if (tensor->getDType() == DType::F64)
    return *tensor->getData<double>();
  return std::nullopt;
}

static LogicalResult inferRange(RangeOp op, ShapeContext &shapes) {
  Type elementType = op.getType().getElementType();
  if (elementType.isInteger())
    return shapes.setResult(inferRangeShape(
        shapes.getLoc(), shapes.getInt(op.getStart()),
        shapes.getInt(op.getLimit()), shapes.getInt(op.getDelta())));
  std::optional<double> start = getFloat(shapes, op.getStart());
  std::optional<double> limit = getFloat(shapes, op.getLimit());
  std::optional<double> delta = getFloat(shapes, op.getDelta());
  if (!start || !limit || !delta)
    return shapes.setResult(Shape::ofRank(1));
  return shapes.setResult(inferFloatRangeShape(shapes.getLoc(), *start, *limit,
                                               *delta, elementType.isF32()));
}

static LogicalResult inferLinSpace(LinSpaceOp op, ShapeContext &shapes) {
  return shapes.setResult(
      getShapeFromSizes(shapes.getLoc(), {shapes.getInt(op.getNum())}));
}

static LogicalResult inferMultinomial(MultinomialOp op, ShapeContext &shapes) {
  if (failed(expectRank(shapes, op.getLogits(), 2, "the logits")))
    return failure();
  return shapes.setResult(getShapeFromSizes(
      shapes.getLoc(), {shapes.getShape(op.getLogits()).getDim(0),
                        shapes.getInt(op.getNumSamples())}));
}

void TF::detail::attachMathShapeRules(MLIRContext *context) {
  for (RegisteredOperationName name :
       context->getRegisteredOperationsByDialect("tf")) {
    if (name.hasTrait<OpTrait::TF::SameOperandsAndResultTypeResolveRef>())
      attachShapeRule(context, name.getStringRef(), inferSameType);
    else if (name.hasTrait<sluice::BroadcastsOperands>())
      attachShapeRule(context, name.getStringRef(), inferBroadcast);
    else if (name.hasTrait<OpTrait::SameOperandsAndResultShape>())
      attachShapeRule(context, name.getStringRef(), inferLikeOperand);
  }
  attachShapeRule<AddNOp>(context, inferSameType);
  attachShapeRule<CholeskyOp, ClipByValueOp, MatrixInverseOp, FFTOp, FFT2DOp,
                  IFFTOp, IFFT2DOp, FFT3DOp, IFFT3DOp, RandomShuffleOp>(
      context, inferLikeOperand<>);
  attachShapeRule(context, inferEquality<EqualOp>);
  attachShapeRule(context, inferEquality<NotEqualOp>);
  attachShapeRule(context, inferCast);
  attachShapeRule(context, inferSelect);

  attachShapeRule<AllOp, AnyOp, MaxOp, MeanOp, MinOp, ProdOp, SumOp>(
      context, inferReduction);
  attachShapeRule<ArgMaxOp, ArgMinOp>(context, inferArgReduction);
  attachShapeRule<CumprodOp, CumsumOp, CumulativeLogsumexpOp>(context,
                                                              inferScan);
  attachShapeRule<L2LossOp, ToBoolOp>(context, inferScalars);
  attachShapeRule(context, inferTopK);
  attachShapeRule<SegmentMaxOp, SegmentMeanOp, SegmentMinOp, SegmentProdOp,
                  SegmentSumOp>(context, inferSortedSegments);
  attachShapeRule<UnsortedSegmentMaxOp, UnsortedSegmentMinOp,
                  UnsortedSegmentProdOp, UnsortedSegmentSumOp>(context,
                                                               inferSegments);

  attachShapeRule(context, inferMatMul<MatMulOp>);
  attachShapeRule(context, inferMatMul<SparseMatMulOp>);
  attachShapeRule(context, inferMatMul<_FusedMatMulOp>);
  attachShapeRule(context, inferBatchMatMul<BatchMatMulOp>);
  attachShapeRule(context, inferBatchMatMul<BatchMatMulV2Op>);
  attachShapeRule(context, inferBatchMatMul<BatchMatMulV3Op>);
  attachShapeRule(context, inferEinsum);
  attachShapeRule(context, inferQr);
  attachShapeRule<RFFTOp>(context, inferRealFFT<1, /*IsForward=*/true>);
  attachShapeRule<RFFT2DOp>(context, inferRealFFT<2, /*IsForward=*/true>);
  attachShapeRule<RFFT3DOp>(context, inferRealFFT<3, /*IsForward=*/true>);
  attachShapeRule<IRFFTOp>(context, inferRealFFT<1, /*IsForward=*/false>);
  attachShapeRule<IRFFT2DOp>(context, inferRealFFT<2, /*IsForward=*/false>);
  attachShapeRule<IRFFT3DOp>(context, inferRealFFT<3, /*IsForward=*/false>);

  attachShapeRule(context, inferRange);
  attachShapeRule(context, inferLinSpace);
  attachShapeRule(context, inferMultinomial);
  attachShapeRule<RandomStandardNormalOp, RandomUniformOp, RandomUniformIntOp,
                  StatelessRandomNormalOp, StatelessRandomNormalV2Op,
                  StatelessRandomUniformOp, StatelessRandomUniformV2Op,
                  StatelessRandomUniformIntOp, StatelessTruncatedNormalOp,
                  StatelessTruncatedNormalV2Op, TruncatedNormalOp>(
      context, inferFromSizes);
}

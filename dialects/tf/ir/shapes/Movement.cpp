//===- Movement.cpp - Shape rules of ops that rearrange elements ----------===//

#include "dialects/tf/ir/shapes/ShapeRules.h"

#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/ir/TFOps.h"
#include "utils/shape/Movement.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;
using namespace mlir::TF::detail;

//===----------------------------------------------------------------------===//
// Constants and identities
//===----------------------------------------------------------------------===//

LogicalResult TF::detail::inferFromSizes(Operation *op, ShapeContext &shapes) {
  if (failed(expectRank(shapes, op->getOperand(0), 1, "the shape")))
    return failure();
  return shapes.setResult(
      getShapeFromSizes(shapes.getLoc(), shapes.getInts(op->getOperand(0))));
}

LogicalResult TF::detail::inferPassThrough(Operation *op,
                                           ShapeContext &shapes) {
  for (auto [operand, result] :
       llvm::zip(op->getOperands(), op->getResults())) {
    Type type = shapes.getType(operand);
    shapes.setResultType(
        result.getResultNumber(),
        tf_type::isRef(result.getType()) ? type : tf_type::dropRef(type));
  }
  return success();
}

static LogicalResult inferConst(ConstOp op, ShapeContext &shapes) {
  Shape shape = Shape::of(op.getValue().getType());
  return areCompatible(shape, Shape::of(op.getType())) ? shapes.setResult(shape)
                                                       : success();
}

static LogicalResult inferEnsureShape(EnsureShapeOp op, ShapeContext &shapes) {
  Type ensured = op.getShape().getTensorType(op.getType().getElementType());
  return shapes.setResult(mergeShapes(shapes.getLoc(), Shape::of(ensured),
                                      shapes.getShape(op.getInput())));
}

static LogicalResult inferFill(FillOp op, ShapeContext &shapes) {
  if (failed(expectRank(shapes, op.getValue(), 0, "the value")))
    return failure();
  return inferFromSizes(op, shapes);
}

/// Zero for an element type whose bytes cannot be reinterpreted.
static int64_t getByteWidth(Type tensorType) {
  Type type = tf_type::dropRef(getElementTypeOrSelf(tensorType));
  if (isa<tf_type::Qint8Type, tf_type::Quint8Type>(type))
    return 1;
  if (isa<tf_type::Qint16Type, tf_type::Quint16Type>(type))
    return 2;
  if (isa<tf_type::Qint32Type>(type))
    return 4;
  if (auto complex = dyn_cast<ComplexType>(type))
    return 2 * getByteWidth(complex.getElementType());
  return type.isIntOrFloat() ? llvm::divideCeil(type.getIntOrFloatBitWidth(), 8)
                             : 0;
}

static LogicalResult inferBitcast(BitcastOp op, ShapeContext &shapes) {
  Shape input = shapes.getShape(op.getInput());
  int64_t from = getByteWidth(op.getInput().getType());
  int64_t to = getByteWidth(op.getType());
  if (!input.hasRank() || from == 0 || to == 0)
    return success();
  Dims dims(input.getDims());
  if (from > to)
    dims.push_back(from / to);
  else if (from < to &&
           (dims.empty() || !areCompatible(dims.pop_back_val(), to / from)))
    return shapes.emitError("the last dimension of ", input, " must be ",
                            to / from, " to make one wider element");
  return shapes.setResult(Shape(dims));
}

//===----------------------------------------------------------------------===//
// Joining and splitting
//===----------------------------------------------------------------------===//

template <typename OpTy>
static LogicalResult inferConcat(OpTy op, ShapeContext &shapes) {
  Value axis = std::is_same_v<OpTy, ConcatOp> ? op->getOperands().front()
                                              : op->getOperands().back();
  if (failed(expectScalarOrVector(shapes, axis, "the axis")))
    return failure();
  // Old graphs concatenate scalars as if they were vectors.
  SmallVector<Shape> inputs = shapes.getShapes(op.getValues());
  if (llvm::all_of(inputs, [](const Shape &s) { return s.getRank() == 0; }))
    inputs.assign(inputs.size(), Shape{1});
  return shapes.setResult(
      inferConcatShape(shapes.getLoc(), inputs, shapes.getInt(axis)));
}

static LogicalResult inferPack(PackOp op, ShapeContext &shapes) {
  return shapes.setResult(inferPackShape(
      shapes.getLoc(), shapes.getShapes(op.getValues()), op.getAxis()));
}

static LogicalResult inferUnpack(UnpackOp op, ShapeContext &shapes) {
  return shapes.setAllResults(
      inferUnpackShape(shapes.getLoc(), shapes.getShape(op.getValue()),
                       op.getAxis(), op.getNumResults()));
}

static LogicalResult inferSplit(SplitOp op, ShapeContext &shapes) {
  if (failed(expectRank(shapes, op.getSplitDim(), 0, "the axis")))
    return failure();
  return shapes.setAllResults(
      inferSplitShape(shapes.getLoc(), shapes.getShape(op.getValue()),
                      shapes.getInt(op.getSplitDim()), op.getNumResults()));
}

static LogicalResult inferSplitV(SplitVOp op, ShapeContext &shapes) {
  if (failed(expectRank(shapes, op.getSplitDim(), 0, "the axis")) ||
      failed(expectRank(shapes, op.getSizeSplits(), 1, "the sizes")))
    return failure();
  FailureOr<SmallVector<Shape>> parts =
      inferSplitVShapes(shapes.getLoc(), shapes.getShape(op.getValue()),
                        shapes.getInts(op.getSizeSplits()),
                        shapes.getInt(op.getSplitDim()), op.getNumResults());
  if (failed(parts))
    return failure();
  for (auto [index, part] : llvm::enumerate(*parts))
    (void)shapes.setResult(index, part);
  return success();
}

//===----------------------------------------------------------------------===//
// Reshaping, repeating and padding
//===----------------------------------------------------------------------===//

/// The rule of an op that takes a tensor and a table of integers of rank
/// `Rank`.
template <auto Rule, int64_t Rank = 1>
static LogicalResult inferWithInts(Operation *op, ShapeContext &shapes) {
  if (failed(expectRank(shapes, op->getOperand(1), Rank, "the second operand")))
    return failure();
  return shapes.setResult(Rule(shapes.getLoc(),
                               shapes.getShape(op->getOperand(0)),
                               shapes.getInts(op->getOperand(1))));
}

static LogicalResult inferReshape(ReshapeOp op, ShapeContext &shapes) {
  if (failed(inferWithInts<inferReshapeShape>(op, shapes)))
    return failure();
  int64_t from = shapes.getShape(op.getTensor()).getNumElements();
  int64_t to = Shape::of(op.getType()).getNumElements();
  if (!areCompatible(from, to))
    return shapes.emitError("cannot reshape ", from, " elements to ", to);
  return success();
}

static LogicalResult inferExpandDims(ExpandDimsOp op, ShapeContext &shapes) {
  return shapes.setResult(inferExpandDimsShape(shapes.getLoc(),
                                               shapes.getShape(op.getInput()),
                                               shapes.getInt(op.getDim())));
}

static LogicalResult inferSqueeze(SqueezeOp op, ShapeContext &shapes) {
  return shapes.setResult(inferSqueezeShape(shapes.getLoc(),
                                            shapes.getShape(op.getInput()),
                                            getInts(op.getSqueezeDimsAttr())));
}

//===----------------------------------------------------------------------===//
// Moving blocks
//===----------------------------------------------------------------------===//

template <typename OpTy, auto Rule>
static LogicalResult inferDepthShuffle(OpTy op, ShapeContext &shapes) {
  if (op.getDataFormat() == "NCHW_VECT_C")
    return success();
  return shapes.setResult(Rule(shapes.getLoc(), shapes.getShape(op.getInput()),
                               op.getBlockSize(), isChannelsFirst(op)));
}

/// Fails unless `margins` may have a low and a high amount in each of `rows`.
static LogicalResult expectMargins(ShapeContext &shapes, Value margins,
                                   int64_t rows) {
  Shape shape = shapes.getShape(margins);
  if (!areCompatible(shape, Shape{rows, 2}))
    return shapes.emitError("paddings or crops must have shape ",
                            Shape{rows, 2}, ", not ", shape);
  return success();
}

template <auto Rule>
static LogicalResult inferBatchShuffleND(Operation *op, ShapeContext &shapes) {
  Value block = op->getOperand(1), margins = op->getOperand(2);
  if (failed(expectRank(shapes, block, 1, "the block shape")) ||
      failed(expectMargins(shapes, margins, shapes.getShape(block).getDim(0))))
    return failure();
  return shapes.setResult(Rule(shapes.getLoc(),
                               shapes.getShape(op->getOperand(0)),
                               shapes.getInts(block), shapes.getInts(margins)));
}

template <typename OpTy, auto Rule>
static LogicalResult inferBatchShuffle(OpTy op, ShapeContext &shapes) {
  Value margins = op->getOperand(1);
  if (failed(expectRank(shapes, op.getInput(), 4, "the input")) ||
      failed(expectMargins(shapes, margins, 2)))
    return failure();
  Shape input = shapes.getShape(op.getInput());
  return shapes.setResult(
      Rule(shapes.getLoc(), input.hasRank() ? input : Shape::ofRank(4),
           {op.getBlockSize(), op.getBlockSize()}, shapes.getInts(margins)));
}

static LogicalResult inferBatchToSpace(BatchToSpaceOp op,
                                       ShapeContext &shapes) {
  if (failed(inferBatchShuffle<BatchToSpaceOp, inferBatchToSpaceShape>(op,
                                                                       shapes)))
    return failure();
  // Whatever the crops are, they cannot enlarge the image.
  Shape input = shapes.getShape(op.getInput()),
        output = Shape::of(op.getType());
  for (int64_t axis : {1, 2}) {
    int64_t most = multiplyDims(input.getDim(axis), op.getBlockSize());
    if (output.getRank() == 4 && isKnown(most) && output[axis] > most)
      return shapes.emitError("dimension ", axis,
                              " of the result can be at most ", most);
  }
  return success();
}

/// Scalars broadcast, and the other operands have one shape.
static LogicalResult inferStringJoin(StringJoinOp op, ShapeContext &shapes) {
  FailureOr<Shape> result = Shape::unranked();
  bool areAllScalars = true;
  for (const Shape &shape : shapes.getShapes(op->getOperands())) {
    if (shape.getRank() == 0)
      continue;
    areAllScalars = false;
    if (failed(result = mergeShapes(shapes.getLoc(), *result, shape)))
      return failure();
  }
  return shapes.setResult(areAllScalars ? Shape::scalar() : *result);
}

void TF::detail::attachMovementShapeRules(MLIRContext *context) {
  attachShapeRule(context, inferConst);
  attachShapeRule<IdentityOp, IdentityNOp, PrintOp, StopGradientOp>(
      context, inferPassThrough);
  attachShapeRule(context, inferEnsureShape);
  attachShapeRule<EmptyOp>(context, inferFromSizes);
  attachShapeRule(context, inferFill);
  attachShapeRule(context, inferStringJoin);
  attachShapeRule(context, inferBitcast);
  attachShapeRule<AsStringOp, DataFormatDimMapOp, ReverseOp, ReverseSequenceOp,
                  ReverseV2Op, RollOp, SetStaticDimensionBoundsOp,
                  StringToHashBucketFastOp>(context, inferLikeOperand<>);

  attachShapeRule(context, inferConcat<ConcatOp>);
  attachShapeRule(context, inferConcat<ConcatV2Op>);
  attachShapeRule(context, inferPack);
  attachShapeRule(context, inferUnpack);
  attachShapeRule(context, inferSplit);
  attachShapeRule(context, inferSplitV);

  attachShapeRule(context, inferReshape);
  attachShapeRule(context, inferExpandDims);
  attachShapeRule(context, inferSqueeze);
  attachShapeRule<ConjugateTransposeOp, TransposeOp>(
      context, inferWithInts<inferTransposeShape>);
  attachShapeRule<BroadcastToOp>(context, inferWithInts<inferBroadcastToShape>);
  attachShapeRule<TileOp>(context, inferWithInts<inferTileShape>);
  attachShapeRule<MirrorPadOp, PadOp, PadV2Op>(context,
                                               inferWithInts<inferPadShape, 2>);

  attachShapeRule(context,
                  inferDepthShuffle<DepthToSpaceOp, inferDepthToSpaceShape>);
  attachShapeRule(context,
                  inferDepthShuffle<SpaceToDepthOp, inferSpaceToDepthShape>);
  attachShapeRule(context, inferBatchToSpace);
  attachShapeRule(context,
                  inferBatchShuffle<SpaceToBatchOp, inferSpaceToBatchShape>);
  attachShapeRule<BatchToSpaceNDOp>(
      context, inferBatchShuffleND<inferBatchToSpaceShape>);
  attachShapeRule<SpaceToBatchNDOp>(
      context, inferBatchShuffleND<inferSpaceToBatchShape>);
}

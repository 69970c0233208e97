//===- Numerics.cpp - Rules of products, solvers and transforms -----------===//

#include "dialects/stablehlo/ir/rules/Rules.h"

#include "utils/shape/Contraction.h"

using namespace mlir;
using namespace mlir::stablehlo;

using sluice::Convolution;
using sluice::Layout;

static LogicalResult verifyPrecision(ShapeContext &shapes,
                                     ArrayAttr precision) {
  if (precision && precision.size() > 2)
    return shapes.emitError("expected at most two precisions");
  return success();
}

template <typename OpTy>
static LogicalResult setConvShape(OpTy op, ShapeContext &shapes,
                                  const FailureOr<Convolution> &conv) {
  Shape input = shapes.getShape(op.getLhs()),
        filter = shapes.getShape(op.getRhs());
  if (failed(conv) ||
      failed(verifyPrecision(shapes, op.getPrecisionConfigAttr())))
    return failure();
  for (const Layout &layout : {conv->input, conv->filter, conv->output})
    if (failed(verifyCount(shapes, "dimensions in each layout",
                           layout.getRank(), input.getRank())) ||
        failed(verifyDims(shapes, "dimension numbers", input.getRank(),
                          {layout.batch, layout.feature}, layout.spatial)))
      return failure();
  if (auto reversal = op.getWindowReversal();
      reversal && !reversal->empty() &&
      failed(verifyCount(shapes, "reversal flags", reversal->size(),
                         conv->input.spatial.size())))
    return failure();
  if (conv->featureGroups > 1 && conv->batchGroups > 1)
    return shapes.emitError("cannot group both features and batches");
  if (!isQuantizedElement(getElementTypeOrSelf(op.getRhs())) &&
      failed(verifySameElements(shapes, op.getLhs(), op.getRhs())))
    return failure();
  FailureOr<Shape> shape =
      inferConvShape(shapes.getLoc(), input, filter, *conv);
  if (succeeded(shape) &&
      llvm::is_contained(pick(filter.getDims(), conv->filter.spatial), 0))
    return shapes.emitError("window sizes must be positive");
  return shapes.setResult(shape);
}

static LogicalResult setDotShape(Operation *op, ShapeContext &shapes,
                                 DotDimensionNumbersAttr numbers) {
  ArrayRef<int64_t> batch[] = {numbers.getLhsBatchingDimensions(),
                               numbers.getRhsBatchingDimensions()};
  ArrayRef<int64_t> contracted[] = {numbers.getLhsContractingDimensions(),
                                    numbers.getRhsContractingDimensions()};
  SmallVector<Shape> operands = shapes.getShapes(op->getOperands());
  for (int side : {0, 1})
    if (failed(verifyDims(shapes, "batching and contracting dimensions",
                          operands[side].getRank(), batch[side],
                          contracted[side])))
      return failure();
  auto merge = [&](const ArrayRef<int64_t> *dims) {
    return sluice::mergeShapes(shapes.getLoc(),
                               pick(operands[0].getDims(), dims[0]),
                               pick(operands[1].getDims(), dims[1]));
  };
  FailureOr<Shape> leading = merge(batch);
  if (failed(leading) || failed(merge(contracted)))
    return failure();
  Dims dims(leading->getDims());
  for (int side : {0, 1})
    dims.append(pick(
        operands[side].getDims(),
        getOtherDims(operands[side].getRank(), batch[side], contracted[side])));
  return shapes.setResult(Shape(dims));
}

static LogicalResult inferDot(DotOp op, ShapeContext &shapes) {
  int64_t lhs = shapes.getShape(op.getLhs()).getRank();
  int64_t rhs = shapes.getShape(op.getRhs()).getRank();
  if (std::min(lhs, rhs) < 1 || std::max(lhs, rhs) > 2)
    return shapes.emitError("the operands must be vectors or matrices");
  if (failed(verifyPrecision(shapes, op.getPrecisionConfigAttr())))
    return failure();
  return setDotShape(
      op, shapes,
      DotDimensionNumbersAttr::get(op.getContext(), {}, {}, {lhs - 1}, {0}));
}

static LogicalResult inferDotGeneral(DotGeneralOp op, ShapeContext &shapes) {
  ArrayAttr precision = op.getPrecisionConfigAttr();
  if (failed(verifyPrecision(shapes, precision)))
    return failure();
  if (precision && op.getAlgorithm())
    for (PrecisionAttr value : precision.getAsRange<PrecisionAttr>())
      if (value.getValue() != Precision::DEFAULT)
        return shapes.emitError("an algorithm needs the precision DEFAULT");
  return setDotShape(op, shapes, op.getDotDimensionNumbers());
}

/// The rule of all batch normalizations: `full` are shaped like the operand,
/// and the other operands and results have an element for each feature.
static LogicalResult setNormalizedShapes(Operation *op, ShapeContext &shapes,
                                         ValueRange full, ValueRange vectors,
                                         int64_t featureDim) {
  FailureOr<Shape> shape = getCommonShape(shapes, full);
  if (failed(shape) ||
      failed(verifyDims(shapes, "feature_index", shape->getRank(), featureDim)))
    return failure();
  FailureOr<Shape> features = getCommonShape(shapes, vectors);
  if (failed(features) || failed(verifyCount(shapes, "features", (*features)[0],
                                             (*shape)[featureDim])))
    return failure();
  for (Value value :
       llvm::concat<Value>(llvm::to_vector_of<Value>(op->getOperands()),
                           llvm::to_vector_of<Value>(op->getResults())))
    if (failed(verifySameElements(shapes, full.front(), value)))
      return failure();
  return failed(shapes.setAllResults(features)) ? failure()
                                                : shapes.setResult(shape);
}

template <typename OpTy>
static LogicalResult inferNormalization(OpTy op, ShapeContext &shapes) {
  return setNormalizedShapes(op, shapes, op.getOperand(),
                             op->getOperands().drop_front(),
                             op.getFeatureIndex());
}

static LogicalResult inferNormalizationGrad(BatchNormGradOp op,
                                            ShapeContext &shapes) {
  return setNormalizedShapes(op, shapes, {op.getOperand(), op.getGradOutput()},
                             {op.getScale(), op.getMean(), op.getVariance()},
                             op.getFeatureIndex());
}

static LogicalResult verifySquare(ShapeContext &shapes, const Shape &shape) {
  if (shape.getRank() < 2 || !areCompatible(shape.getDim(-1), shape.getDim(-2)))
    return shapes.emitError("expected square matrices, but got shape ", shape);
  return success();
}

static LogicalResult inferCholesky(CholeskyOp op, ShapeContext &shapes) {
  Shape shape = shapes.getShape(op.getA());
  return failed(verifySquare(shapes, shape)) ? failure()
                                             : setShape(op, shapes, shape);
}

static LogicalResult inferSolve(TriangularSolveOp op, ShapeContext &shapes) {
  Shape a = shapes.getShape(op.getA()), b = shapes.getShape(op.getB());
  if (op.getTransposeA() == Transpose::TRANSPOSE_INVALID)
    return shapes.emitError("transpose_a cannot be TRANSPOSE_INVALID");
  if (failed(verifySquare(shapes, a)) ||
      failed(verifySameElements(shapes, op.getA(), op.getB())))
    return failure();
  a[a.getRank() - (op.getLeftSide() ? 1 : 2)] = kDynamic;
  return setShape(op, shapes, mergeShapes(shapes.getLoc(), a, b));
}

static LogicalResult inferFft(FftOp op, ShapeContext &shapes) {
  Shape shape = shapes.getShape(op.getOperand());
  Type element = getElementTypeOrSelf(op.getOperand());
  Dims lengths(op.getFftLength());
  int64_t count = lengths.size();
  if (count < 1 || count > std::min<int64_t>(3, shape.getRank()) ||
      *llvm::min_element(lengths) < 0)
    return shapes.emitError("expected the lengths of one to three dimensions");
  bool isReal = op.getFftType() == FftType::RFFT;
  if (isReal ? !isa<Float32Type, Float64Type>(element)
             : !isa<ComplexType>(element))
    return shapes.emitError(stringifyFftType(op.getFftType()),
                            " cannot transform ", element);
  if (!isReal && op.getFftType() != FftType::IRFFT)
    return setShape(op, shapes, shape);

  int64_t full = lengths.back(), half = full ? full / 2 + 1 : 0;
  lengths.back() = isReal ? full : half;
  if (failed(sluice::mergeShapes(shapes.getLoc(),
                                 shape.getDims().take_back(count), lengths)))
    return failure();
  shape[shape.getRank() - 1] = isReal ? half : full;
  return setResult(shapes, shape,
                   isReal ? ComplexType::get(element)
                          : cast<ComplexType>(element).getElementType());
}

static LogicalResult inferRng(RngOp op, ShapeContext &shapes) {
  if (failed(verifySameElements(shapes, op.getA(), op.getB())))
    return failure();
  if (op.getRngDistribution() == RngDistribution::NORMAL &&
      !getElementTypeOrSelf(op.getA()).isFloat())
    return shapes.emitError("a normal distribution needs floats");
  return setShape(
      op, shapes,
      getShapeFromSizes(shapes.getLoc(), shapes.getInts(op.getShape())));
}

void stablehlo::attachNumericRules(MLIRContext *context) {
  attachShapeRule(context, inferCholesky);
  attachShapeRule(context, inferDot);
  attachShapeRule(context, inferDotGeneral);
  attachShapeRule(context, inferFft);
  attachShapeRule(context, inferNormalization<BatchNormInferenceOp>);
  attachShapeRule(context, inferNormalization<BatchNormTrainingOp>);
  attachShapeRule(context, inferNormalizationGrad);
  attachShapeRule(context, inferRng);
  attachShapeRule(context, inferSolve);
  attachShapeRule(context, [](ConvolutionOp op, ShapeContext &shapes) {
    return setConvShape(op, shapes, getConvolution(shapes.getLoc(), op));
  });
  attachShapeRule(context, [](DynamicConvOp op, ShapeContext &shapes) {
    return setConvShape(
        op, shapes,
        getConvolution(shapes.getLoc(), op, shapes.getInts(op.getPadding())));
  });
  attachShapeRule(context, [](EinsumOp op, ShapeContext &shapes) {
    return shapes.setResult(
        inferEinsumShape(shapes.getLoc(), op.getEinsumConfig(),
                         shapes.getShapes(op.getOperands())));
  });
  attachShapeRule(context, [](RngBitGeneratorOp op, ShapeContext &shapes) {
    return setShape(op, shapes, shapes.getShape(op.getInitialState()));
  });
}

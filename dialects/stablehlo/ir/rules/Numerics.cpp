//===- Numerics.cpp - Rules of products, solvers and transforms -----------===//

#include "dialects/stablehlo/ir/rules/Rules.h"

#include "utils/shape/Contraction.h"

using namespace mlir;
using namespace mlir::stablehlo;

using sluice::Convolution;
using sluice::Layout;

static LogicalResult verifyPrecision(ShapeContext &s, ArrayAttr precision) {
  if (precision && precision.size() > 2)
    return s.emitError("expected at most two precisions");
  return success();
}

template <typename OpTy>
static LogicalResult setConvShape(OpTy op, ShapeContext &s,
                                  const FailureOr<Convolution> &conv) {
  Shape input = s.getShape(op.getLhs()), filter = s.getShape(op.getRhs());
  if (failed(conv) || failed(verifyPrecision(s, op.getPrecisionConfigAttr())))
    return failure();
  for (const Layout &layout : {conv->input, conv->filter, conv->output})
    if (failed(verifyCount(s, "dimensions in each layout", layout.getRank(),
                           input.getRank())) ||
        failed(verifyDims(s, "dimension numbers", input.getRank(),
                          {layout.batch, layout.feature}, layout.spatial)))
      return failure();
  if (auto reversal = op.getWindowReversal();
      reversal && !reversal->empty() &&
      failed(verifyCount(s, "reversal flags", reversal->size(),
                         conv->input.spatial.size())))
    return failure();
  if (conv->featureGroups > 1 && conv->batchGroups > 1)
    return s.emitError("cannot group both features and batches");
  if (!isQuantizedElement(getElementTypeOrSelf(op.getRhs())) &&
      failed(verifySameElements(s, op.getLhs(), op.getRhs())))
    return failure();
  FailureOr<Shape> shape = inferConvShape(s.getLoc(), input, filter, *conv);
  if (succeeded(shape) &&
      llvm::is_contained(pick(filter.getDims(), conv->filter.spatial), 0))
    return s.emitError("window sizes must be positive");
  return s.setResult(shape);
}

static LogicalResult setDotShape(Operation *op, ShapeContext &s,
                                 DotDimensionNumbersAttr numbers) {
  ArrayRef<int64_t> batch[] = {numbers.getLhsBatchingDimensions(),
                               numbers.getRhsBatchingDimensions()};
  ArrayRef<int64_t> contracted[] = {numbers.getLhsContractingDimensions(),
                                    numbers.getRhsContractingDimensions()};
  SmallVector<Shape> shapes = s.getShapes(op->getOperands());
  for (int i : {0, 1})
    if (failed(verifyDims(s, "batching and contracting dimensions",
                          shapes[i].getRank(), batch[i], contracted[i])))
      return failure();
  auto merge = [&](const ArrayRef<int64_t> *dims) {
    return sluice::mergeShapes(s.getLoc(), pick(shapes[0].getDims(), dims[0]),
                               pick(shapes[1].getDims(), dims[1]));
  };
  FailureOr<Shape> leading = merge(batch);
  if (failed(leading) || failed(merge(contracted)))
    return failure();
  Dims dims(leading->getDims());
  for (int i : {0, 1})
    dims.append(
        pick(shapes[i].getDims(),
             getOtherDims(shapes[i].getRank(), batch[i], contracted[i])));
  return s.setResult(Shape(dims));
}

static LogicalResult inferDot(DotOp op, ShapeContext &s) {
  int64_t lhs = s.getShape(op.getLhs()).getRank();
  int64_t rhs = s.getShape(op.getRhs()).getRank();
  if (std::min(lhs, rhs) < 1 || std::max(lhs, rhs) > 2)
    return s.emitError("the operands must be vectors or matrices");
  if (failed(verifyPrecision(s, op.getPrecisionConfigAttr())))
    return failure();
  return setDotShape(
      op, s,
      DotDimensionNumbersAttr::get(op.getContext(), {}, {}, {lhs - 1}, {0}));
}

static LogicalResult inferDotGeneral(DotGeneralOp op, ShapeContext &s) {
  ArrayAttr precision = op.getPrecisionConfigAttr();
  if (failed(verifyPrecision(s, precision)))
    return failure();
  if (precision && op.getAlgorithm())
    for (PrecisionAttr value : precision.getAsRange<PrecisionAttr>())
      if (value.getValue() != Precision::DEFAULT)
        return s.emitError("an algorithm needs the precision DEFAULT");
  return setDotShape(op, s, op.getDotDimensionNumbers());
}

/// The rule of all batch normalizations: `full` are shaped like the operand,
/// and the other operands and results have an element for each feature.
static LogicalResult setNormalizedShapes(Operation *op, ShapeContext &s,
                                         ValueRange full, ValueRange vectors,
                                         int64_t featureDim) {
  FailureOr<Shape> shape = getCommonShape(s, full);
  if (failed(shape) ||
      failed(verifyDims(s, "feature_index", shape->getRank(), featureDim)))
    return failure();
  FailureOr<Shape> features = getCommonShape(s, vectors);
  if (failed(features) ||
      failed(verifyCount(s, "features", (*features)[0], (*shape)[featureDim])))
    return failure();
  for (Value value :
       llvm::concat<Value>(llvm::to_vector_of<Value>(op->getOperands()),
                           llvm::to_vector_of<Value>(op->getResults())))
    if (failed(verifySameElements(s, full.front(), value)))
      return failure();
  return failed(s.setAllResults(features)) ? failure() : s.setResult(shape);
}

template <typename OpTy>
static LogicalResult inferNormalization(OpTy op, ShapeContext &s) {
  return setNormalizedShapes(op, s, op.getOperand(),
                             op->getOperands().drop_front(),
                             op.getFeatureIndex());
}

static LogicalResult inferNormalizationGrad(BatchNormGradOp op,
                                            ShapeContext &s) {
  return setNormalizedShapes(op, s, {op.getOperand(), op.getGradOutput()},
                             {op.getScale(), op.getMean(), op.getVariance()},
                             op.getFeatureIndex());
}

static LogicalResult verifySquare(ShapeContext &s, const Shape &shape) {
  if (shape.getRank() < 2 || !areCompatible(shape.getDim(-1), shape.getDim(-2)))
    return s.emitError("expected square matrices, but got shape ", shape);
  return success();
}

static LogicalResult inferCholesky(CholeskyOp op, ShapeContext &s) {
  Shape shape = s.getShape(op.getA());
  return failed(verifySquare(s, shape)) ? failure() : setShape(op, s, shape);
}

static LogicalResult inferSolve(TriangularSolveOp op, ShapeContext &s) {
  Shape a = s.getShape(op.getA()), b = s.getShape(op.getB());
  if (op.getTransposeA() == Transpose::TRANSPOSE_INVALID)
    return s.emitError("transpose_a cannot be TRANSPOSE_INVALID");
  if (failed(verifySquare(s, a)) ||
      failed(verifySameElements(s, op.getA(), op.getB())))
    return failure();
  a[a.getRank() - (op.getLeftSide() ? 1 : 2)] = kDynamic;
  return setShape(op, s, mergeShapes(s.getLoc(), a, b));
}

static LogicalResult inferFft(FftOp op, ShapeContext &s) {
  Shape shape = s.getShape(op.getOperand());
  Type element = getElementTypeOrSelf(op.getOperand());
  Dims lengths(op.getFftLength());
  int64_t count = lengths.size();
  if (count < 1 || count > std::min<int64_t>(3, shape.getRank()) ||
      *llvm::min_element(lengths) < 0)
    return s.emitError("expected the lengths of one to three dimensions");
  bool isReal = op.getFftType() == FftType::RFFT;
  if (isReal ? !isa<Float32Type, Float64Type>(element)
             : !isa<ComplexType>(element))
    return s.emitError(stringifyFftType(op.getFftType()), " cannot transform ",
                       element);
  if (!isReal && op.getFftType() != FftType::IRFFT)
    return setShape(op, s, shape);

  int64_t full = lengths.back(), half = full ? full / 2 + 1 : 0;
  lengths.back() = isReal ? full : half;
  if (failed(sluice::mergeShapes(s.getLoc(), shape.getDims().take_back(count),
                                 lengths)))
    return failure();
  shape[shape.getRank() - 1] = isReal ? half : full;
  return setResult(s, shape,
                   isReal ? ComplexType::get(element)
                          : cast<ComplexType>(element).getElementType());
}

static LogicalResult inferRng(RngOp op, ShapeContext &s) {
  if (failed(verifySameElements(s, op.getA(), op.getB())))
    return failure();
  if (op.getRngDistribution() == RngDistribution::NORMAL &&
      !getElementTypeOrSelf(op.getA()).isFloat())
    return s.emitError("a normal distribution needs floats");
  return setShape(op, s,
                  getShapeFromSizes(s.getLoc(), s.getInts(op.getShape())));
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
  attachShapeRule(context, [](ConvolutionOp op, ShapeContext &s) {
    return setConvShape(op, s, getConvolution(s.getLoc(), op));
  });
  attachShapeRule(context, [](DynamicConvOp op, ShapeContext &s) {
    return setConvShape(
        op, s, getConvolution(s.getLoc(), op, s.getInts(op.getPadding())));
  });
  attachShapeRule(context, [](EinsumOp op, ShapeContext &s) {
    return s.setResult(inferEinsumShape(s.getLoc(), op.getEinsumConfig(),
                                        s.getShapes(op.getOperands())));
  });
  attachShapeRule(context, [](RngBitGeneratorOp op, ShapeContext &s) {
    return setShape(op, s, s.getShape(op.getInitialState()));
  });
}

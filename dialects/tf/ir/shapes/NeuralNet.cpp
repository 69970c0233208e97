//===- NeuralNet.cpp - Shape rules of layers, images and quantization -----===//

#include "dialects/tf/ir/shapes/ShapeRules.h"

#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tf/ir/TFOps.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;
using namespace mlir::TF::detail;

//===----------------------------------------------------------------------===//
// Convolution and pooling
//===----------------------------------------------------------------------===//

template <auto Rule>
static LogicalResult inferConv(Operation *op, ShapeContext &shapes) {
  FailureOr<Convolution> conv = getConvolution(shapes.getLoc(), op);
  if (failed(conv))
    return failure();
  return shapes.setResult(Rule(shapes.getLoc(),
                               shapes.getShape(op->getOperand(0)),
                               shapes.getShape(op->getOperand(1)), *conv));
}

static LogicalResult inferTransposedConv(Operation *op, ShapeContext &shapes) {
  FailureOr<Convolution> conv = getConvolution(shapes.getLoc(), op);
  if (failed(conv))
    return failure();
  return shapes.setResult(inferTransposedConvShape(
      shapes.getLoc(), shapes.getInts(op->getOperand(0)),
      shapes.getShape(op->getOperand(1)), shapes.getShape(op->getOperand(2)),
      *conv));
}

static LogicalResult inferFilterGradient(Operation *op, ShapeContext &shapes) {
  return shapes.setResult(
      getShapeFromSizes(shapes.getLoc(), shapes.getInts(op->getOperand(1))));
}

static LogicalResult setPooledResult(Operation *op, ShapeContext &shapes,
                                     const FailureOr<Window> &window) {
  if (failed(window))
    return failure();
  return shapes.setResult(inferPoolShape(
      shapes.getLoc(), shapes.getShape(op->getOperand(0)), *window));
}

static LogicalResult inferPool(Operation *op, ShapeContext &shapes) {
  return setPooledResult(op, shapes, getPoolWindow(shapes.getLoc(), op));
}

static LogicalResult inferMaxPoolV2(MaxPoolV2Op op, ShapeContext &shapes) {
  PartialInts sizes = shapes.getInts(op.getKsize());
  PartialInts strides = shapes.getInts(op.getStrides());
  if (!sizes.isConstant() || !strides.isConstant())
    return success();
  return setPooledResult(op, shapes,
                         getPoolWindow(shapes.getLoc(), op, sizes.getValues(),
                                       strides.getValues()));
}

static LogicalResult inferMaxPoolGrad(MaxPoolGradOp op, ShapeContext &shapes) {
  for (Value operand : op.getOperands())
    if (failed(expectRank(shapes, operand, 4, "each operand")))
      return failure();
  return inferLikeOperand(op, shapes);
}

static LogicalResult inferPatches(ExtractImagePatchesOp op,
                                  ShapeContext &shapes) {
  Dims sizes = getInts(op.getKsizes());
  FailureOr<Window> window =
      getPoolWindow(shapes.getLoc(), op, sizes, getInts(op.getStrides()));
  if (failed(window))
    return failure();
  for (auto [dim, rate] : llvm::zip(window->dims, getInts(op.getRates())))
    dim.dilation = rate;
  FailureOr<Shape> shape =
      inferPoolShape(shapes.getLoc(), shapes.getShape(op.getImages()), *window);
  if (succeeded(shape))
    (*shape)[3] = multiplyDims((*shape)[3], multiplyDims(sizes));
  return shapes.setResult(shape);
}

//===----------------------------------------------------------------------===//
// Bias, normalization and loss
//===----------------------------------------------------------------------===//

/// The number of channels of `value`, which needs an axis for them.
static FailureOr<int64_t> getChannels(Operation *op, const Shape &value,
                                      ShapeContext &shapes) {
  if (failed(verifyMinRank(shapes.getLoc(), value, isChannelsFirst(op) ? 3 : 2,
                           "the first operand")))
    return failure();
  return value.getDim(isChannelsFirst(op) ? 1 : -1);
}

static LogicalResult inferBiasAdd(Operation *op, ShapeContext &shapes) {
  Shape value = shapes.getShape(op->getOperand(0));
  FailureOr<int64_t> channels = getChannels(op, value, shapes);
  if (failed(channels) ||
      failed(expectRank(shapes, op->getOperand(1), 1, "the bias")))
    return failure();
  int64_t biases = shapes.getShape(op->getOperand(1)).getDim(0);
  if (!areCompatible(*channels, biases))
    return shapes.emitError("cannot add ", biases, " biases to ", *channels,
                            " channels");
  if (value.hasRank() && isKnown(biases))
    value[getChannelAxis(op, value.getRank())] = biases;
  return shapes.setResult(value);
}

static LogicalResult inferBiasAddGrad(BiasAddGradOp op, ShapeContext &shapes) {
  FailureOr<int64_t> channels =
      getChannels(op, shapes.getShape(op.getOutBackprop()), shapes);
  return failed(channels) ? failure() : shapes.setResult(Shape{*channels});
}

static LogicalResult inferBatchNorm(Operation *op, ShapeContext &shapes) {
  Shape x = shapes.getShape(op->getOperand(0));
  auto format = op->getAttrOfType<StringAttr>("data_format");
  if (failed(verifyRank(shapes.getLoc(), x, format ? format.size() : 4, "x")))
    return failure();
  for (Value operand : op->getOperands().slice(1, 4))
    if (failed(expectRank(shapes, operand, 1, "each statistic")))
      return failure();
  // The mean and the variance follow. What the op reserves is its own affair.
  Shape perChannel = shapes.getShape(op->getOperand(1));
  (void)shapes.setResult(1, perChannel);
  (void)shapes.setResult(2, perChannel);
  return shapes.setResult(x);
}

static LogicalResult inferBatchNormGrad(FusedBatchNormGradV3Op op,
                                        ShapeContext &shapes) {
  (void)shapes.setResult(1, shapes.getShape(op.getScale()));
  (void)shapes.setResult(2, shapes.getShape(op.getScale()));
  return shapes.setResult(shapes.getShape(op.getX()));
}

static LogicalResult inferSoftmax(Operation *op, ShapeContext &shapes) {
  Shape logits = shapes.getShape(op->getOperand(0));
  if (failed(verifyMinRank(shapes.getLoc(), logits, 1, "the logits")))
    return failure();
  return shapes.setResult(logits);
}

static LogicalResult setLossAndGradient(ShapeContext &shapes,
                                        const FailureOr<Shape> &logits) {
  if (failed(logits) ||
      failed(verifyRank(shapes.getLoc(), *logits, 2, "the logits")))
    return failure();
  (void)shapes.setResult(0, Shape{logits->getDim(0)});
  return shapes.setResult(1, Shape{logits->getDim(0), logits->getDim(1)});
}

static LogicalResult inferCrossEntropy(SoftmaxCrossEntropyWithLogitsOp op,
                                       ShapeContext &shapes) {
  return setLossAndGradient(shapes,
                            broadcastShapes(shapes.getLoc(),
                                            shapes.getShape(op.getFeatures()),
                                            shapes.getShape(op.getLabels())));
}

static LogicalResult
inferSparseCrossEntropy(SparseSoftmaxCrossEntropyWithLogitsOp op,
                        ShapeContext &shapes) {
  if (failed(expectRank(shapes, op.getLabels(), 1, "the labels")))
    return failure();
  Shape labeled{shapes.getShape(op.getLabels()).getDim(0), kDynamic};
  return setLossAndGradient(
      shapes,
      mergeShapes(shapes.getLoc(), labeled, shapes.getShape(op.getFeatures())));
}

//===----------------------------------------------------------------------===//
// Images and quantization
//===----------------------------------------------------------------------===//

static LogicalResult inferResize(Operation *op, ShapeContext &shapes) {
  return shapes.setResult(inferResizeShape(shapes.getLoc(),
                                           shapes.getShape(op->getOperand(0)),
                                           shapes.getInts(op->getOperand(1))));
}

/// The results are vectors with an element for each box, and then their count.
static LogicalResult inferSuppression(Operation *op, ShapeContext &shapes) {
  int64_t count = getBoolAttr(op, "pad_to_max_output_size")
                      ? shapes.getInt(op->getOperand(2))
                      : kDynamic;
  if (failed(shapes.setAllResults(getShapeFromSizes(shapes.getLoc(), {count}))))
    return failure();
  unsigned last = op->getNumResults() - 1;
  return last == 0 ? success() : shapes.setResult(last, Shape::scalar());
}

void TF::detail::attachNeuralNetShapeRules(MLIRContext *context) {
  attachShapeRule<Conv2DOp, Conv3DOp, _FusedConv2DOp>(
      context, inferConv<inferConvShape>);
  attachShapeRule<DepthwiseConv2dNativeOp>(context,
                                           inferConv<inferDepthwiseConvShape>);
  attachShapeRule<Conv2DBackpropInputOp, Conv3DBackpropInputV2Op>(
      context, inferTransposedConv);
  attachShapeRule<Conv2DBackpropFilterOp, Conv3DBackpropFilterV2Op,
                  DepthwiseConv2dNativeBackpropFilterOp>(context,
                                                         inferFilterGradient);
  attachShapeRule<AvgPoolOp, AvgPool3DOp, MaxPoolOp, MaxPool3DOp>(context,
                                                                  inferPool);
  attachShapeRule(context, inferMaxPoolV2);
  attachShapeRule<AvgPoolGradOp, DepthwiseConv2dNativeBackpropInputOp>(
      context, inferFromSizes);
  attachShapeRule(context, inferMaxPoolGrad);
  attachShapeRule(context, inferPatches);

  attachShapeRule<BiasAddOp, BiasAddV1Op>(context, inferBiasAdd);
  attachShapeRule(context, inferBiasAddGrad);
  attachShapeRule<FusedBatchNormOp, FusedBatchNormV2Op, FusedBatchNormV3Op,
                  _FusedBatchNormExOp>(context, inferBatchNorm);
  attachShapeRule(context, inferBatchNormGrad);
  attachShapeRule<LogSoftmaxOp, SoftmaxOp>(context, inferSoftmax);
  attachShapeRule(context, inferCrossEntropy);
  attachShapeRule(context, inferSparseCrossEntropy);

  attachShapeRule<ResizeBilinearOp, ResizeNearestNeighborOp>(context,
                                                             inferResize);
  attachShapeRule<NonMaxSuppressionV3Op, NonMaxSuppressionV4Op,
                  NonMaxSuppressionV5Op>(context, inferSuppression);
  attachShapeRule<
      BatchNormWithGlobalNormalizationOp, DequantizeOp,
      FakeQuantWithMinMaxVarsOp, FakeQuantWithMinMaxVarsPerChannelOp, LRNOp,
      QuantizeAndDequantizeV2Op, QuantizeAndDequantizeV3Op,
      QuantizeAndDequantizeV4Op, QuantizeV2Op, UniformDequantizeOp,
      UniformQuantizeOp, UniformQuantizedClipByValueOp, UniformRequantizeOp>(
      context, inferLikeOperand<>);
}

//===- NeuralNet.cpp - Evaluators of network layers -----------------------===//

#include "dialects/tf/evaluation/Support.h"
#include "utils/tensor/Convolution.h"
#include "utils/tensor/Images.h"
#include "utils/tensor/Indexing.h"
#include "utils/tensor/Normalization.h"
#include "utils/tensor/Pooling.h"
#include "utils/tensor/Reduction.h"

using namespace mlir;
using namespace mlir::TF;
using namespace mlir::TF::evaluation;

/// All axes of `x` but its channels.
static Dims getOtherAxes(Operation *op, const Tensor &x) {
  Dims axes;
  for (int64_t axis = 0; axis < x.getRank(); ++axis)
    if (axis != getChannelAxis(op, x.getRank()))
      axes.push_back(axis);
  return axes;
}

static LogicalResult evaluateBiasAdd(Operation *op, Evaluation &e) {
  Tensor x = e.getTensor(0);
  return e.setResult(apply(e.getLoc(), Binary::Add, x,
                           alignWithAxis(e.getLoc(), e.getTensor(1), x,
                                         getChannelAxis(op, x.getRank()))));
}

/// Takes the statistics from the batch, and sets the results that report them.
static LogicalResult measureBatch(Operation *op, Evaluation &e, Term &mean,
                                  Term &variance) {
  OptionalLoc loc = e.getLoc();
  Tensor x = e.getTensor(0);
  Dims axes = getOtherAxes(op, x);
  Term wide = Term::of(e, 0).convert(e.getTensor(1).getDType());
  Term centered =
      wide - Term{loc, kernels::mean(loc, wide, axes, /*keepDims=*/true)};
  mean.value = kernels::mean(loc, wide, axes, /*keepDims=*/false);
  variance.value =
      kernels::mean(loc, centered * centered, axes, /*keepDims=*/false);
  if (failed(variance.value))
    return failure();

  // The running variance is the unbiased estimate.
  double count = double(x.getNumElements()) / variance.value->getNumElements();
  Term statistics[] = {mean, variance * (count / std::max(count - 1, 1.0))};
  double factor = getFloatAttr(op, "exponential_avg_factor", 1);
  for (unsigned index : {0, 1}) {
    Term updated = statistics[index];
    if (factor != 1)
      updated = Term::of(e, 3 + index) * (1 - factor) + updated * factor;
    if (failed(e.setResult(1 + index, updated)))
      return failure();
  }
  return success();
}

static LogicalResult evaluateFusedBatchNorm(Operation *op, Evaluation &e) {
  OptionalLoc loc = e.getLoc();
  Term mean = Term::of(e, 3), variance = Term::of(e, 4);
  if (!getBoolAttr(op, "is_training", /*otherwise=*/true))
    (void)e.setResults(
        SmallVector<Tensor>{Tensor(), *mean.value, *variance.value});
  else if (failed(measureBatch(op, e, mean, variance)))
    return failure();
  if (failed(e.setResult(3, mean)) || failed(e.setResult(4, variance)))
    return failure();
  // The last reserve space has no contents that a program can rely on.
  if (op->getNumResults() > 5) {
    Shape shape = Shape::of(op->getResult(5));
    Dims dims(shape.getDims());
    llvm::replace(dims, kDynamic, int64_t(0));
    (void)e.setResult(5, Tensor::zeros(e.getResultDType(5), dims));
  }

  Tensor x = e.getTensor(0);
  Term y{loc, batchNorm(loc, x, e.getTensor(1), e.getTensor(2), *mean.value,
                        *variance.value, getFloatAttr(op, "epsilon", 1e-4f),
                        getChannelAxis(op, x.getRank()))};
  if (op->getNumOperands() > 5)
    y = y + Term::of(e, 5);
  StringRef activation = getStringAttr(op, "activation_mode", "Identity");
  if (activation != "Identity" && activation != "Relu")
    return e.emitUnsupported("the activation " + activation);
  return e.setResult(activation == "Relu" ? y.apply(Unary::Relu) : y);
}

static LogicalResult evaluateGlobalNormalization(Operation *op, Evaluation &e) {
  Tensor scale = e.getTensor(4);
  if (!getBoolAttr(op, "scale_after_normalization"))
    scale = Tensor::splat(getScalar(1, scale.getDType()), scale.getDims());
  return e.setResult(batchNorm(e.getLoc(), e.getTensor(0), scale,
                               e.getTensor(3), e.getTensor(1), e.getTensor(2),
                               getFloatAttr(op, "variance_epsilon", 0), -1));
}

static LogicalResult setCrossEntropy(Evaluation &e, const Term &labels) {
  OptionalLoc loc = e.getLoc();
  Term logs{loc, logSoftmax(loc, e.getTensor(0))};
  if (failed(e.setResult(
          reduce(loc, Binary::Add, -logs * labels, -1, /*keepDims=*/false))))
    return failure();
  return e.setResult(1, logs.apply(Unary::Exp) - labels);
}

static LogicalResult evaluateSparseCrossEntropy(Operation *, Evaluation &e) {
  OptionalLoc loc = e.getLoc();
  Tensor logits = e.getTensor(0), labels = e.getTensor(1);
  MaybeTensor logs = logSoftmax(loc, logits);
  if (failed(logs) || failed(e.setResult(apply(
                          loc, Unary::Neg, gather(loc, *logs, labels, 1, 1)))))
    return failure();
  DType dtype = logits.getDType();
  return e.setResult(1,
                     apply(loc, Binary::Sub, apply(loc, Unary::Exp, logs),
                           oneHot(loc, labels, logits.getDim(-1), -1,
                                  getScalar(1, dtype), getScalar(0, dtype))));
}

template <auto Kernel>
static LogicalResult pooling(Operation *op, Evaluation &e) {
  FailureOr<Window> window =
      op->getNumOperands() == 3
          ? getPoolWindow(e.getLoc(), op, e.getInts(1), e.getInts(2))
          : getPoolWindow(e.getLoc(), op);
  if (failed(window))
    return failure();
  return e.setResult(Kernel(e.getLoc(), e.getTensor(0), *window));
}

static LogicalResult evaluateImagePatches(Operation *op, Evaluation &e) {
  FailureOr<Window> window = getPoolWindow(
      e.getLoc(), op, getIntsAttr(op, "ksizes"), getIntsAttr(op, "strides"));
  if (failed(window))
    return failure();
  Dims rates = getIntsAttr(op, "rates");
  if (window->dims.size() != 4 || rates.size() != 4)
    return e.emitError("needs four sizes, strides and rates");
  window->dims = {window->dims[1], window->dims[2]};
  window->dims[0].dilation = rates[1];
  window->dims[1].dilation = rates[2];
  return e.setResult(extractPatches(e.getLoc(), e.getTensor(0), *window));
}

template <auto Kernel>
static LogicalResult resizing(Operation *op, Evaluation &e) {
  Sampling sampling{getBoolAttr(op, "align_corners"),
                    getBoolAttr(op, "half_pixel_centers")};
  if (sampling.alignCorners && sampling.halfPixelCenters)
    return e.emitError("cannot both align corners and use half-pixel centers");
  return e.setResult(
      Kernel(e.getLoc(), e.getTensor(0), e.getInts(1), sampling));
}

static LogicalResult evaluateSuppression(Operation *op, Evaluation &e) {
  auto getFloat = [&](unsigned index) -> float {
    SmallVector<double> values;
    if (index < op->getNumOperands())
      values = getDoubles(e.getTensor(index));
    return values.empty() ? 0 : values.front();
  };
  int64_t maxCount = e.getInt(2);
  FailureOr<SmallVector<Tensor>> picked =
      suppressNonMaxima(e.getLoc(), e.getTensor(0), e.getTensor(1),
                        {maxCount, getFloat(3), getFloat(4), getFloat(5)});
  if (failed(picked))
    return failure();
  // Later versions add the count, and before it the scores.
  int64_t count = picked->front().getNumElements();
  int64_t extra =
      getBoolAttr(op, "pad_to_max_output_size") ? maxCount - count : 0;
  unsigned numResults = op->getNumResults();
  for (unsigned index = 0; index < (numResults == 3 ? 2 : 1); ++index) {
    const Tensor &values = (*picked)[index];
    if (failed(setConverted(e, index,
                            pad(e.getLoc(), values, {0, extra},
                                Tensor::zeros(values.getDType(), {})))))
      return failure();
  }
  return numResults > 1 ? setConverted(e, numResults - 1, Tensor::scalar(count))
                        : success();
}

static LogicalResult evaluateFakeQuant(Operation *op, Evaluation &e) {
  auto getBound = [&](unsigned index, StringRef name, double otherwise) {
    return op->getNumOperands() > 1
               ? e.getTensor(index)
               : getScalar(getFloatAttr(op, name, otherwise), DType::F32);
  };
  return e.setResult(fakeQuantize(
      e.getLoc(), e.getTensor(0), getBound(1, "min", -6), getBound(2, "max", 6),
      getIntAttr(op, "num_bits", 8), getBoolAttr(op, "narrow_range")));
}

void evaluation::addNeuralNet(Registrar add) {
  add({"BiasAdd", "BiasAddV1"}, evaluateBiasAdd);
  add({"BiasAddGrad"}, [](Operation *op, Evaluation &e) {
    Tensor x = e.getTensor(0);
    return e.setResult(reduce(e.getLoc(), Binary::Add, x, getOtherAxes(op, x),
                              /*keepDims=*/false));
  });
  add({"FusedBatchNorm", "FusedBatchNormV2", "FusedBatchNormV3",
       "_FusedBatchNormEx"},
      evaluateFusedBatchNorm);
  add({"BatchNormWithGlobalNormalization"}, evaluateGlobalNormalization);
  add({"LRN"}, [](Operation *op, Evaluation &e) {
    return e.setResult(localResponseNorm(
        e.getLoc(), e.getTensor(0), getIntAttr(op, "depth_radius", 5),
        getFloatAttr(op, "bias", 1), getFloatAttr(op, "alpha", 1),
        getFloatAttr(op, "beta", 0.5)));
  });
  add({"Softmax"}, [](Operation *, Evaluation &e) {
    return e.setResult(softmax(e.getLoc(), e.getTensor(0)));
  });
  add({"LogSoftmax"}, [](Operation *, Evaluation &e) {
    return e.setResult(logSoftmax(e.getLoc(), e.getTensor(0)));
  });
  add({"SoftmaxCrossEntropyWithLogits"}, [](Operation *, Evaluation &e) {
    return setCrossEntropy(e, Term::of(e, 1));
  });
  add({"SparseSoftmaxCrossEntropyWithLogits"}, evaluateSparseCrossEntropy);
  add({"AvgPool", "AvgPool3D"}, pooling<averagePool>);
  add({"MaxPool", "MaxPool3D", "MaxPoolV2"}, pooling<maxPool>);
  add({"ExtractImagePatches"}, evaluateImagePatches);
  add({"ResizeBilinear"}, resizing<resizeBilinear>);
  add({"ResizeNearestNeighbor"}, resizing<resizeNearest>);
  add({"NonMaxSuppressionV3", "NonMaxSuppressionV4", "NonMaxSuppressionV5"},
      evaluateSuppression);
  add({"FakeQuantWithMinMaxArgs", "FakeQuantWithMinMaxVars",
       "FakeQuantWithMinMaxVarsPerChannel"},
      evaluateFakeQuant);
}

//===- BatchNorm.cpp - Evaluating batch normalization ---------------------===//

#include "dialects/stablehlo/evaluation/Preconditions.h"
#include "utils/tensor/Reduction.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::stablehlo;

namespace {
/// Arithmetic between a batch and its statistics for each feature.
struct Normalizer {
  Normalizer(Evaluation &e, int64_t featureDim, const APFloat &epsilon)
      : e(e), loc(e.getLoc()), x(e.getTensor(0)),
        axes(getOtherDims(x.getRank(), featureDim)), dims(x.getRank(), 1),
        epsilon(epsilon.convertToFloat()) {
    dims[featureDim] = x.getDim(featureDim);
  }

  MaybeTensor getFeatures(Value vector) {
    return kernels::reshape(loc, e.getTensor(vector), dims);
  }
  MaybeTensor average(const MaybeTensor &values) {
    return mean(loc, values, axes, /*keepDims=*/true);
  }
  MaybeTensor multiply(const MaybeTensor &lhs, const MaybeTensor &rhs) {
    return apply(loc, Binary::Mul, lhs, rhs);
  }
  MaybeTensor subtract(const MaybeTensor &lhs, const MaybeTensor &rhs) {
    return apply(loc, Binary::Sub, lhs, rhs);
  }
  MaybeTensor standardize(const MaybeTensor &values,
                          const MaybeTensor &variance) {
    return multiply(values, apply(loc, Unary::Rsqrt,
                                  apply(loc, Binary::Add, variance, epsilon)));
  }
  LogicalResult setNormalized(const MaybeTensor &center,
                              const MaybeTensor &variance, Value scale,
                              Value offset) {
    MaybeTensor standard = standardize(subtract(x, center), variance);
    return e.setResult(apply(loc, Binary::Add,
                             multiply(standard, getFeatures(scale)),
                             getFeatures(offset)));
  }
  LogicalResult setStatistics(const MaybeTensor &first,
                              const MaybeTensor &second) {
    return failure(failed(e.setResult(1, kernels::reshape(loc, first, {-1}))) ||
                   failed(e.setResult(2, kernels::reshape(loc, second, {-1}))));
  }

  Evaluation &e;
  OptionalLoc loc;
  Tensor x;
  Dims axes, dims;
  double epsilon;
};
} // namespace

static LogicalResult evaluateInference(BatchNormInferenceOp op, Evaluation &e) {
  Normalizer batch(e, op.getFeatureIndex(), op.getEpsilon());
  return batch.setNormalized(batch.getFeatures(op.getMean()),
                             batch.getFeatures(op.getVariance()), op.getScale(),
                             op.getOffset());
}

static LogicalResult evaluateTraining(BatchNormTrainingOp op, Evaluation &e) {
  Normalizer batch(e, op.getFeatureIndex(), op.getEpsilon());
  MaybeTensor center = batch.average(batch.x);
  MaybeTensor variance = batch.average(
      apply(batch.loc, Binary::SquaredDifference, batch.x, center));
  return failure(failed(batch.setNormalized(center, variance, op.getScale(),
                                            op.getOffset())) ||
                 failed(batch.setStatistics(center, variance)));
}

static LogicalResult evaluateGrad(BatchNormGradOp op, Evaluation &e) {
  Normalizer batch(e, op.getFeatureIndex(), op.getEpsilon());
  Tensor gradient = e.getTensor(op.getGradOutput());
  MaybeTensor variance = batch.getFeatures(op.getVariance());
  MaybeTensor standard = batch.standardize(
      batch.subtract(batch.x, batch.getFeatures(op.getMean())), variance);
  MaybeTensor weighted = batch.multiply(gradient, standard);
  MaybeTensor centered =
      batch.subtract(batch.subtract(gradient, batch.average(gradient)),
                     batch.multiply(standard, batch.average(weighted)));
  return failure(
      failed(e.setResult(batch.standardize(
          batch.multiply(centered, batch.getFeatures(op.getScale())),
          variance))) ||
      failed(batch.setStatistics(reduce(batch.loc, Binary::Add, weighted,
                                        batch.axes, /*keepDims=*/false),
                                 reduce(batch.loc, Binary::Add, gradient,
                                        batch.axes, /*keepDims=*/false))));
}

void stablehlo::attachBatchNormEvaluators(MLIRContext *context) {
  attachArithmetic<evaluateGrad>(context);
  attachArithmetic<evaluateInference>(context);
  attachArithmetic<evaluateTraining>(context);
}

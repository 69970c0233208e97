//===- Numerics.cpp - Evaluating products, solvers and transforms ---------===//

#include "dialects/stablehlo/evaluation/Support.h"

#include "utils/tensor/Convolution.h"
#include "utils/tensor/Fourier.h"
#include "utils/tensor/Products.h"
#include "utils/tensor/Reduction.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::stablehlo;

using Complex = std::complex<double>;

/// Multiplies the first two operands in the wider of their type and the
/// result's.
static LogicalResult
setProduct(Evaluation &e,
           function_ref<MaybeTensor(const Tensor &, const Tensor &)> multiply) {
  DType dtype = e.getResultDType();
  for (DType operand : {e.getTensor(0).getDType(), e.getTensor(1).getDType()})
    if (isFloat(operand) && !isComplex(dtype) &&
        (!isFloat(dtype) || getElementSize(operand) > getElementSize(dtype)))
      dtype = operand;
  if (dtype == DType::Bool)
    dtype = DType::I64;
  MaybeTensor lhs = convert(e.getLoc(), e.getTensor(0), dtype);
  MaybeTensor rhs = convert(e.getLoc(), e.getTensor(1), dtype);
  if (failed(lhs) || failed(rhs))
    return failure();
  return e.setResult(
      convert(e.getLoc(), multiply(*lhs, *rhs), e.getResultDType()));
}

static LogicalResult setConvolution(Evaluation &e,
                                    const FailureOr<Convolution> &conv,
                                    std::optional<ArrayRef<bool>> reversal) {
  if (failed(conv))
    return failure();
  return setProduct(e, [&](const Tensor &lhs, const Tensor &rhs) {
    MaybeTensor filter =
        kernels::reverse(e.getLoc(), rhs, getReversedDims(*conv, reversal));
    return failed(filter) ? filter : convolve(e.getLoc(), lhs, *filter, *conv);
  });
}

static LogicalResult evaluateConvolution(ConvolutionOp op, Evaluation &e) {
  return setConvolution(e, getConvolution(e.getLoc(), op),
                        op.getWindowReversal());
}

static LogicalResult evaluateDynamicConv(DynamicConvOp op, Evaluation &e) {
  return setConvolution(e, getConvolution(e.getLoc(), op, e.getInts(2)),
                        op.getWindowReversal());
}

static LogicalResult evaluateDot(DotOp, Evaluation &e) {
  return setProduct(e, [&](const Tensor &lhs, const Tensor &rhs) {
    return dotGeneral(e.getLoc(), lhs, rhs, {{}, {lhs.getRank() - 1}},
                      {{}, {0}});
  });
}

static LogicalResult evaluateDotGeneral(DotGeneralOp op, Evaluation &e) {
  DotDimensionNumbersAttr numbers = op.getDotDimensionNumbers();
  return setProduct(e, [&](const Tensor &lhs, const Tensor &rhs) {
    return dotGeneral(e.getLoc(), lhs, rhs,
                      {Dims(numbers.getLhsBatchingDimensions()),
                       Dims(numbers.getLhsContractingDimensions())},
                      {Dims(numbers.getRhsBatchingDimensions()),
                       Dims(numbers.getRhsContractingDimensions())});
  });
}

static LogicalResult evaluateUnaryEinsum(UnaryEinsumOp op, Evaluation &e) {
  return e.setResult(einsum(e.getLoc(), op.getEinsumConfig(), e.getTensor(0)));
}

static LogicalResult evaluateEinsum(EinsumOp op, Evaluation &e) {
  return setProduct(e, [&](const Tensor &lhs, const Tensor &rhs) {
    return einsum(e.getLoc(), op.getEinsumConfig(), {lhs, rhs});
  });
}

namespace {
/// Arithmetic between a batch and its statistics for each feature.
struct Normalizer {
  Normalizer(Evaluation &e, int64_t featureDim, const APFloat &epsilon)
      : e(e), loc(e.getLoc()), x(e.getTensor(0)),
        axes(getOtherDims(x.getRank(), featureDim)), dims(x.getRank(), 1),
        epsilon(epsilon.convertToFloat()) {
    dims[featureDim] = x.getDim(featureDim);
  }

  MaybeTensor getFeatures(unsigned index) {
    return kernels::reshape(loc, e.getTensor(index), dims);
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
                              const MaybeTensor &variance) {
    MaybeTensor standard = standardize(subtract(x, center), variance);
    return e.setResult(apply(
        loc, Binary::Add, multiply(standard, getFeatures(1)), getFeatures(2)));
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
  Normalizer n(e, op.getFeatureIndex(), op.getEpsilon());
  return n.setNormalized(n.getFeatures(3), n.getFeatures(4));
}

static LogicalResult evaluateTraining(BatchNormTrainingOp op, Evaluation &e) {
  Normalizer n(e, op.getFeatureIndex(), op.getEpsilon());
  MaybeTensor center = n.average(n.x);
  MaybeTensor variance =
      n.average(apply(n.loc, Binary::SquaredDifference, n.x, center));
  return failure(failed(n.setNormalized(center, variance)) ||
                 failed(n.setStatistics(center, variance)));
}

static LogicalResult evaluateGrad(BatchNormGradOp op, Evaluation &e) {
  Normalizer n(e, op.getFeatureIndex(), op.getEpsilon());
  Tensor gradient = e.getTensor(4);
  MaybeTensor variance = n.getFeatures(3);
  MaybeTensor standard =
      n.standardize(n.subtract(n.x, n.getFeatures(2)), variance);
  MaybeTensor weighted = n.multiply(gradient, standard);
  MaybeTensor centered = n.subtract(n.subtract(gradient, n.average(gradient)),
                                    n.multiply(standard, n.average(weighted)));
  return failure(failed(e.setResult(n.standardize(
                     n.multiply(centered, n.getFeatures(1)), variance))) ||
                 failed(n.setStatistics(
                     reduce(n.loc, Binary::Add, weighted, n.axes, false),
                     reduce(n.loc, Binary::Add, gradient, n.axes, false))));
}

namespace {
/// One matrix of a batch, or its transpose.
struct Matrix {
  Matrix(Tensor &batch, int64_t index, bool isTransposed)
      : rows(batch.getDim(-2)), columns(batch.getDim(-1)), rowStep(columns),
        data(batch.getMutableData<Complex>() + index * rows * columns) {
    if (isTransposed) {
      std::swap(rows, columns);
      std::swap(rowStep, columnStep);
    }
  }

  Complex &operator()(int64_t row, int64_t column) const {
    return data[row * rowStep + column * columnStep];
  }

  int64_t rows, columns, rowStep, columnStep = 1;
  Complex *data;
};
} // namespace

static MaybeTensor copyAsComplex(Evaluation &e, unsigned index) {
  MaybeTensor wide = convert(e.getLoc(), e.getTensor(index), DType::C128);
  return failed(wide) ? wide : clone(e.getLoc(), *wide);
}

static int64_t countMatrices(const Tensor &batch) {
  return batch.getNumElements() ? multiplyDims(batch.getDims().drop_back(2))
                                : 0;
}

static void factorize(const Matrix &a) {
  for (int64_t j = 0; j < a.rows; ++j) {
    for (int64_t i = j; i < a.rows; ++i) {
      Complex sum = a(i, j);
      for (int64_t k = 0; k < j; ++k)
        sum -= a(i, k) * std::conj(a(j, k));
      a(i, j) = i == j ? std::sqrt(sum.real()) : sum / a(j, j);
    }
    for (int64_t i = 0; i < j; ++i)
      a(i, j) = 0;
  }
}

static LogicalResult evaluateCholesky(CholeskyOp op, Evaluation &e) {
  MaybeTensor a = copyAsComplex(e, 0);
  if (failed(getActualShape(op, e)) || failed(a))
    return failure();
  for (int64_t index : llvm::seq(countMatrices(*a)))
    factorize(Matrix(*a, index, !op.getLower()));
  return e.setResult(convert(e.getLoc(), a, e.getResultDType()));
}

/// Overwrites `b` with the solution of `a * x = b`.
static void substitute(const Matrix &a, const Matrix &b, bool isLower,
                       bool isUnit, bool isConjugated) {
  auto at = [&](int64_t i, int64_t k) {
    return isConjugated ? std::conj(a(i, k)) : a(i, k);
  };
  auto getRow = [&](int64_t step) {
    return isLower ? step : a.rows - 1 - step;
  };
  for (int64_t j = 0; j < b.columns; ++j) {
    for (int64_t step = 0; step < a.rows; ++step) {
      int64_t i = getRow(step);
      for (int64_t solved = 0; solved < step; ++solved)
        b(i, j) -= at(i, getRow(solved)) * b(getRow(solved), j);
      if (!isUnit)
        b(i, j) /= at(i, i);
    }
  }
}

static LogicalResult evaluateSolve(TriangularSolveOp op, Evaluation &e) {
  MaybeTensor a = copyAsComplex(e, 0), b = copyAsComplex(e, 1);
  if (failed(getActualShape(op, e)) || failed(a) || failed(b))
    return failure();
  // x * a = b is the transpose of a system with its matrix on the left.
  bool isRight = !op.getLeftSide();
  bool isTransposed =
      (op.getTransposeA() != Transpose::NO_TRANSPOSE) != isRight;
  for (int64_t index : llvm::seq(countMatrices(*b)))
    substitute(Matrix(*a, index, isTransposed), Matrix(*b, index, isRight),
               op.getLower() != isTransposed, op.getUnitDiagonal(),
               op.getTransposeA() == Transpose::ADJOINT);
  return e.setResult(convert(e.getLoc(), b, e.getResultDType()));
}

static LogicalResult evaluateFft(FftOp op, Evaluation &e) {
  Tensor x = e.getTensor(0);
  ArrayRef<int64_t> lengths = op.getFftLength();
  MaybeTensor result;
  if (op.getFftType() == FftType::RFFT)
    result = realFourierTransform(e.getLoc(), x, lengths);
  else if (op.getFftType() == FftType::IRFFT)
    result = inverseRealFourierTransform(e.getLoc(), x, lengths);
  else
    result = fourierTransform(e.getLoc(), x, lengths.size(),
                              op.getFftType() == FftType::IFFT);
  return e.setResult(convert(e.getLoc(), result, e.getResultDType()));
}

void stablehlo::attachNumericEvaluators(MLIRContext *context) {
  attachArithmetic<evaluateCholesky>(context);
  attachArithmetic<evaluateConvolution>(context);
  attachArithmetic<evaluateDot>(context);
  attachArithmetic<evaluateDotGeneral>(context);
  attachArithmetic<evaluateDynamicConv>(context);
  attachArithmetic<evaluateEinsum>(context);
  attachArithmetic<evaluateUnaryEinsum>(context);
  attachArithmetic<evaluateFft>(context);
  attachArithmetic<evaluateGrad>(context);
  attachArithmetic<evaluateInference>(context);
  attachArithmetic<evaluateSolve>(context);
  attachArithmetic<evaluateTraining>(context);
}

//===- Solvers.cpp - Evaluating factorizations and linear systems ---------===//

#include "dialects/stablehlo/evaluation/Preconditions.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::stablehlo;

/// One routine in the widest type serves all element types.
using Complex = std::complex<double>;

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

/// Overwrites `a` with its lower Cholesky factor.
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

void stablehlo::attachSolverEvaluators(MLIRContext *context) {
  attachArithmetic<evaluateCholesky>(context);
  attachArithmetic<evaluateSolve>(context);
}

//===- Matrices.cpp - Kernels on the diagonals of matrices ----------------===//

#include "utils/tensor/Matrices.h"

#include "utils/shape/Indexing.h"
#include "utils/tensor/Indexing.h"
#include "utils/tensor/Strided.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;

/// Calls `visit` with each diagonal as a view of the matrices and as one of the
/// stored diagonals.
static void forEachDiagonal(const Tensor &matrices, const Tensor &diagonals,
                            const Band &band,
                            function_ref<void(View, View)> visit) {
  if (matrices.getNumElements() == 0)
    return;
  int64_t batch = multiplyDims(matrices.getDims().drop_back(2));
  int64_t rows = matrices.getDim(-2), columns = matrices.getDim(-1);
  int64_t longest = diagonals.getDim(-1), count = band.upper - band.lower + 1;
  for (int64_t index = band.lower; index <= band.upper; ++index) {
    int64_t row = std::max<int64_t>(-index, 0);
    int64_t column = std::max<int64_t>(index, 0);
    int64_t length = std::min({rows - row, columns - column, longest});
    if (length <= 0)
      continue;
    bool isLeft = (index >= 0 && band.alignsUpperLeft) ||
                  (index <= 0 && band.alignsLowerLeft);
    visit({{batch, length},
           {rows * columns, columns + 1},
           row * columns + column},
          {{batch, length},
           {count * longest, 1},
           (band.upper - index) * longest + (isLeft ? 0 : longest - length)});
  }
}

static void writeDiagonals(Tensor &matrices, const Tensor &diagonals,
                           const Band &band) {
  forEachDiagonal(matrices, diagonals, band, [&](View to, View from) {
    copyView(matrices, std::move(to), diagonals, std::move(from));
  });
}

/// A writable tensor that is `padding` throughout.
static MaybeTensor allocateFilled(OptionalLoc loc, const Tensor &like,
                                  const FailureOr<Shape> &shape,
                                  const Tensor &padding) {
  if (failed(verifySameDType(loc, like, padding)) ||
      failed(verifyRank(loc, padding.getShape(), 0, "the padding value")))
    return failure();
  MaybeTensor result = Tensor::allocate(loc, like.getDType(), shape);
  if (succeeded(result))
    fillElements(result->getMutableBytes(), padding.getBytes(),
                 getElementSize(like.getDType()), result->getNumElements());
  return result;
}

MaybeTensor kernels::matrixDiag(OptionalLoc loc, const Tensor &diagonals,
                                const Band &band, int64_t rows, int64_t columns,
                                const Tensor &padding) {
  MaybeTensor matrices =
      allocateFilled(loc, diagonals,
                     inferMatrixDiagShape(loc, diagonals.getShape(), band.lower,
                                          band.upper, rows, columns),
                     padding);
  if (succeeded(matrices))
    writeDiagonals(*matrices, diagonals, band);
  return matrices;
}

MaybeTensor kernels::matrixSetDiag(OptionalLoc loc, const Tensor &matrices,
                                   const Tensor &diagonals, const Band &band) {
  FailureOr<Shape> expected = inferMatrixDiagPartShape(loc, matrices.getShape(),
                                                       band.lower, band.upper);
  if (failed(expected) ||
      failed(mergeShapes(loc, *expected, diagonals.getShape())) ||
      failed(verifySameDType(loc, matrices, diagonals)))
    return failure();
  MaybeTensor result = clone(loc, matrices);
  if (succeeded(result))
    writeDiagonals(*result, diagonals, band);
  return result;
}

MaybeTensor kernels::matrixDiagPart(OptionalLoc loc, const Tensor &matrices,
                                    const Band &band, const Tensor &padding) {
  MaybeTensor result =
      allocateFilled(loc, matrices,
                     inferMatrixDiagPartShape(loc, matrices.getShape(),
                                              band.lower, band.upper),
                     padding);
  if (succeeded(result))
    forEachDiagonal(matrices, *result, band, [&](View from, View to) {
      copyView(*result, std::move(to), matrices, std::move(from));
    });
  return result;
}

MaybeTensor kernels::matrixBandPart(OptionalLoc loc, const Tensor &matrices,
                                    int64_t below, int64_t above) {
  if (failed(verifyMinRank(loc, matrices.getShape(), 2, "the input")))
    return failure();
  int64_t rows = matrices.getDim(-2), columns = matrices.getDim(-1);
  if (below > rows || above > columns)
    return emitOptionalError(loc, "the band is wider than the matrices");
  MaybeTensor diagonal =
      apply(loc, Binary::Sub, iota(loc, DType::I64, {1, columns}, 1),
            iota(loc, DType::I64, {rows, 1}, 0));
  MaybeTensor inBand = apply(
      loc, Binary::And,
      apply(loc, Binary::GreaterEqual, diagonal, below < 0 ? -rows : -below),
      apply(loc, Binary::LessEqual, diagonal, above < 0 ? columns : above));
  return select(loc, inBand, matrices, Tensor::zeros(matrices.getDType(), {}));
}

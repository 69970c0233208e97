//===- Solvers.cpp - Expanding factorizations and linear systems ----------===//

#include "dialects/stablehlo/transforms/expansions/Expansion.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

static int64_t getRowAxis(Expr matrices) { return matrices.getRank() - 2; }
static int64_t getColumnAxis(Expr matrices) { return matrices.getRank() - 1; }

static bool isEmpty(Expr x) {
  return llvm::is_contained(x.getType().getShape(), 0);
}

static Expr transposeMatrices(Expr matrices) {
  Dims order = getOtherDims(matrices.getRank(), {});
  std::swap(order[getRowAxis(matrices)], order[getColumnAxis(matrices)]);
  return transpose(matrices, order);
}

static Expr multiplyMatrices(Expr lhs, Expr rhs) {
  Dims batch = getOtherDims(getRowAxis(lhs), {});
  return dot(lhs, rhs,
             DotDimensionNumbersAttr::get(lhs.getContext(), batch, batch,
                                          getColumnAxis(lhs), getRowAxis(rhs)));
}

/// For each element of `x`, its index along `axis`.
static Expr getIndices(Expr x, int64_t axis) {
  HloBuilder &builder = x.getBuilder();
  return builder.iota(getSizes(x), axis, builder.getI64Type());
}

/// The slice of `x` at `index` of `axis`, which it keeps with size 1.
static Expr sliceAt(Expr x, int64_t axis, Expr index) {
  return sliceAxis(x, axis, Size(index), 1);
}

/// Builds matrices shaped as `like` from the top down. `computeRow` gets the
/// rows so far, with zeros below them, and the index of the next one.
static Expr buildByRows(Expr like, function_ref<Expr(Expr, Expr)> computeRow) {
  HloBuilder &builder = like.getBuilder();
  Sizes sizes = getSizes(like);
  Expr zeros = broadcast(builder.scalar(like.getElementType(), 0), sizes);
  Expr count = builder.scalar(sizes[getRowAxis(like)]);
  Expr rowIndices = getIndices(like, getRowAxis(like));
  auto addRow = [&](ArrayRef<Expr> state) -> Exprs {
    Expr rows = state[0], index = state[1];
    Expr row = broadcast(computeRow(rows, index), sizes);
    return {select(equal(rowIndices, index), row, rows), index + 1.0};
  };
  return loop(
             {zeros, builder.scalar(Size(0))},
             [&](ArrayRef<Expr> state) { return state[1] < count; }, addRow)
      .front();
}

static Expansion expandCholesky(CholeskyOp op, ArrayRef<Expr> operands) {
  if (isEmpty(operands[0]))
    return operands[0];
  // The lower factor is the transpose of the transpose's upper factor.
  Expr a = widen(op.getLower() ? transposeMatrices(operands[0]) : operands[0]);
  int64_t rowAxis = getRowAxis(a), columnAxis = getColumnAxis(a);
  Expr upper = buildByRows(a, [&](Expr rows, Expr index) {
    Expr above = conjugate(sliceAt(rows, columnAxis, index));
    Expr known = multiplyMatrices(transposeMatrices(above), rows);
    Expr rest = sliceAt(a, rowAxis, index) - known;
    Expr pivot = apply<SqrtOp>(getReal(sliceAt(rest, columnAxis, index)));
    pivot = convert(pivot, a.getElementType());
    pivot = broadcast(pivot, getSizes(rest));
    Expr columns = getIndices(rest, columnAxis);
    Expr row = select(columns < index, 0, rest / pivot);
    return select(equal(columns, index), pivot, row);
  });
  return convert(op.getLower() ? transposeMatrices(upper) : upper,
                 operands[0].getElementType());
}

/// The solution of `a * x = b` by forward substitution. It reads only the lower
/// triangle of `a`.
static Expr solveLower(Expr a, Expr b, bool hasUnitDiagonal) {
  int64_t rowAxis = getRowAxis(a), columnAxis = getColumnAxis(a);
  return buildByRows(b, [&](Expr rows, Expr index) {
    Expr weights = sliceAt(a, rowAxis, index);
    Expr isSolved = getIndices(weights, columnAxis) < index;
    Expr known = multiplyMatrices(select(isSolved, weights, 0), rows);
    Expr rest = sliceAt(b, rowAxis, index) - known;
    if (hasUnitDiagonal)
      return rest;
    Expr pivot = sliceAt(weights, columnAxis, index);
    return rest / broadcast(pivot, getSizes(rest));
  });
}

static Expansion expandTriangularSolve(TriangularSolveOp op,
                                       ArrayRef<Expr> operands) {
  if (isEmpty(operands[0]) || isEmpty(operands[1]))
    return operands[1];
  Expr a = widen(operands[0]), b = widen(operands[1]);
  if (op.getTransposeA() == Transpose::ADJOINT)
    a = conjugate(a);
  // x * a = b is the transpose of a system with its matrix on the left.
  bool isRight = !op.getLeftSide();
  bool isTransposed =
      (op.getTransposeA() != Transpose::NO_TRANSPOSE) != isRight;
  if (isTransposed)
    a = transposeMatrices(a);
  if (isRight)
    b = transposeMatrices(b);
  // With its unknowns in reverse, an upper triangular system is a lower one.
  bool isUpper = op.getLower() == isTransposed;
  if (isUpper) {
    a = reverse(a, {getRowAxis(a), getColumnAxis(a)});
    b = reverse(b, getRowAxis(b));
  }
  Expr x = solveLower(a, b, op.getUnitDiagonal());
  if (isUpper)
    x = reverse(x, getRowAxis(x));
  return convert(isRight ? transposeMatrices(x) : x,
                 operands[1].getElementType());
}

void stablehlo::populateSolverExpansions(RewritePatternSet &patterns) {
  addExpansion(patterns, "ExpandCholesky", expandCholesky);
  addExpansion(patterns, "ExpandTriangularSolve", expandTriangularSolve);
}

//===- Diagonals.cpp - Lowers ops on the diagonals of matrices ------------===//

#include "dialects/interfaces/Constants.h"
#include "passes/tf_to_stablehlo/Lowerings.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

/// Diag and DiagPart, which treat all axes as one.
static Results lowerDiagonal(Source &op) {
  Sizes sizes = getSizes(op[0]);
  bool spreads = op.getName() == "Diag";
  if (!spreads)
    sizes.truncate(sizes.size() / 2);
  Size count = product(sizes);
  Type i64 = op.builder.getI64Type();
  if (!spreads)
    return reshape(
        take(reshape(op[0], count * count),
             op.builder.iota(count, 0, i64) * op.builder.scalar(count + 1), 0),
        sizes);
  Sizes square = {count, count};
  Expr rows = op.builder.iota(square, 0, i64);
  Expr isDiagonal = equal(rows, op.builder.iota(square, 1, i64));
  sizes.append(Sizes(sizes));
  return reshape(
      select(isDiagonal, broadcast(reshape(op[0], count), square), 0), sizes);
}

namespace {
/// The diagonals `lower` to `upper` of matrices, where 0 is the main one. They
/// are stored from the highest down, and the short ones are aligned to a side.
struct Band {
  /// The diagonals in `operand`, or else the main one.
  Band(Source &op, unsigned operand);

  int64_t getCount() const { return upper - lower + 1; }
  Size getLongest() const {
    return min(rows + std::min<int64_t>(upper, 0),
               columns - std::max<int64_t>(lower, 0));
  }
  Expr getLength(Expr diagonal) const;
  /// Where the first element of each of `diagonal` is stored.
  Expr getStart(Expr diagonal) const;

  int64_t lower = 0, upper = 0;
  StringRef alignment;
  Size rows = 0, columns = 0;
};
} // namespace

Band::Band(Source &op, unsigned operand)
    : alignment(op.getString(
          "align", op.getName().ends_with("V3") ? "RIGHT_LEFT" : "LEFT_LEFT")) {
  if (operand >= op->getNumOperands())
    return;
  std::optional<Dims> bounds = getConstantInts(op[operand]);
  if (!bounds)
    op.refuseNonConstant(operand);
  else if (bounds->empty() || bounds->front() > bounds->back())
    op.refuse("its band is empty");
  else
    std::tie(lower, upper) = std::pair(bounds->front(), bounds->back());
}

Expr Band::getLength(Expr diagonal) const {
  HloBuilder &builder = diagonal.getBuilder();
  Expr height = apply<MinOp>(diagonal, 0) + builder.scalar(rows);
  Expr skipped = apply<MaxOp>(diagonal, 0);
  return apply<MinOp>(height, builder.scalar(columns) - skipped);
}

Expr Band::getStart(Expr diagonal) const {
  Expr length = getLength(diagonal);
  Expr slack = diagonal.getBuilder().scalar(getLongest()) - length;
  Expr above = slack * alignment.starts_with("RIGHT"),
       below = slack * alignment.ends_with("RIGHT");
  return select(diagonal > 0.0, above, below);
}

/// The elements of the matrices `x` at the row-major `positions`, or `other`
/// where `isInside` does not hold.
static Expr takeWithin(Expr x, int64_t batchRank, Expr positions, Expr isInside,
                       Expr other) {
  Sizes sizes = getSizes(x);
  Size count = product(ArrayRef(sizes).drop_front(batchRank));
  sizes.truncate(batchRank);
  sizes.push_back(count);
  Expr taken = take(reshape(x, sizes), positions, batchRank);
  return select(broadcast(isInside, getSizes(taken)), taken, other);
}

/// Matrices that have `diagonals` in `band`, and `other` elsewhere.
static Expr spread(Expr diagonals, const Band &band, Expr other) {
  HloBuilder &builder = diagonals.getBuilder();
  Expr row = builder.iota({band.rows, band.columns}, 0, builder.getI64Type());
  Expr column =
      builder.iota({band.rows, band.columns}, 1, builder.getI64Type());
  Expr diagonal = column - row, stored = double(band.upper) - diagonal;
  Expr positions = stored * builder.scalar(band.getLongest());
  positions = positions + band.getStart(diagonal);
  positions = positions + apply<MinOp>(row, column);
  Expr isInside = stored > -1.0;
  isInside = isInside & (stored < double(band.getCount()));
  return takeWithin(diagonals,
                    diagonals.getRank() - (band.getCount() > 1 ? 2 : 1),
                    positions, isInside, other);
}

static Expr getPadding(Source &op) {
  return op->getNumOperands() > 1
             ? op.getOperands().back()
             : op.builder.scalar(op[0].getElementType(), 0);
}

static Results lowerMatrixDiag(Source &op) {
  Band band(op, 1);
  int64_t rank = op.getType().getRank();
  if (rank < 2 || rank != op[0].getRank() + (band.getCount() == 1))
    return op.refuse("its ranks do not fit its band");
  Size longest = getSize(op[0], op[0].getRank() - 1), rows = -1, columns = -1;
  if (op->getNumOperands() > 1) {
    rows = op.getElements(2, 1)[0];
    columns = op.getElements(3, 1)[0];
  }
  // With neither size given, the matrices are square.
  Size height = longest - std::min<int64_t>(band.upper, 0),
       width = longest + std::max<int64_t>(band.lower, 0);
  Size side = max(height, width);
  band.rows = op.getResultSize(
      0, rank - 2, ifNegative(rows, ifNegative(columns, side, height), rows));
  band.columns = op.getResultSize(
      0, rank - 1, ifNegative(columns, ifNegative(rows, side, width), columns));
  return spread(op[0], band, getPadding(op));
}

/// The band in `operand`, of the matrices that are the first operand.
static Band getBandOfInput(Source &op, unsigned operand) {
  Band band(op, operand);
  if (int64_t rank = op[0].getRank(); rank >= 2) {
    band.rows = getSize(op[0], rank - 2);
    band.columns = getSize(op[0], rank - 1);
  } else {
    op.refuse("its operand is no matrix");
  }
  return band;
}

static Results lowerMatrixSetDiag(Source &op) {
  Band band = getBandOfInput(op, 2);
  if (op.isRefused() ||
      op[0].getRank() != op[1].getRank() + (band.getCount() == 1))
    return op.refuse("its ranks do not fit its band");
  return spread(op[1], band, op[0]);
}

static Results lowerMatrixDiagPart(Source &op) {
  Band band = getBandOfInput(op, 1);
  if (op.isRefused())
    return {};
  HloBuilder &builder = op.builder;
  Sizes sizes = {band.getCount(), band.getLongest()};
  Expr diagonal =
      double(band.upper) - builder.iota(sizes, 0, builder.getI64Type());
  Expr step = builder.iota(sizes, 1, builder.getI64Type());
  step = step - band.getStart(diagonal);
  Expr row = step - apply<MinOp>(diagonal, 0), isInside = step > -1.0;
  isInside = isInside & (step < band.getLength(diagonal));
  Expr positions = row * builder.scalar(band.columns + 1) + diagonal;
  if (band.getCount() == 1)
    for (Expr *x : {&positions, &isInside})
      *x = reshape(*x, sizes.back());
  return takeWithin(op[0], op[0].getRank() - 2, positions, isInside,
                    getPadding(op));
}

void stablehlo::addDiagonalLowerings(Lowerings &lowerings) {
  lowerings.add({"Diag", "DiagPart"}, lowerDiagonal);
  lowerings.add({"MatrixDiag", "MatrixDiagV2", "MatrixDiagV3"},
                lowerMatrixDiag);
  lowerings.add({"MatrixDiagPart", "MatrixDiagPartV2", "MatrixDiagPartV3"},
                lowerMatrixDiagPart);
  lowerings.add({"MatrixSetDiag", "MatrixSetDiagV2", "MatrixSetDiagV3"},
                lowerMatrixSetDiag);
}

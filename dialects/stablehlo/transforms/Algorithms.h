//===- Algorithms.h - Loops, sorting and sums on HloBuilder -----*- C++ -*-===//

#ifndef SLUICE_DIALECTS_STABLEHLO_TRANSFORMS_ALGORITHMS_H
#define SLUICE_DIALECTS_STABLEHLO_TRANSFORMS_ALGORITHMS_H

#include "dialects/stablehlo/transforms/HloBuilder.h"
#include "utils/shape/Contraction.h"
#include "utils/shape/Windows.h"

namespace mlir::stablehlo {

/// Applies `body` to `initial` for as long as `condition` holds.
Exprs loop(ArrayRef<Expr> initial, function_ref<Expr(ArrayRef<Expr>)> condition,
           function_ref<Exprs(ArrayRef<Expr>)> body);

/// The sorted `keys`, and the index along `axis` that each had. Stable.
std::pair<Expr, Expr> sort(Expr keys, int64_t axis, Type indexType,
                           function_ref<Expr(Expr, Expr)> precedes);

/// The running totals along `axis`.
Expr scan(Expr x, Monoid monoid, int64_t axis, bool isReversed = false,
          bool isExclusive = false);

/// Combines slices of `updates` into `x`, whose first `indexLength` axes
/// `indices` address. The first `batchRank` axes of both enumerate the slices.
Expr scatter(Expr x, Expr indices, Expr updates, int64_t indexLength,
             int64_t batchRank, function_ref<Expr(Expr, Expr)> combine);

/// The same for updates that replace.
Expr scatter(Expr x, Expr indices, Expr updates, int64_t indexLength,
             int64_t batchRank);

/// For one or two operands of one element type.
Expr einsum(const sluice::EinsumEquation &equation, ArrayRef<Expr> operands);

/// For each element of a window in row-major order, what it holds at every
/// position. `dims` and `positions` have an entry for each axis of `x`.
Exprs sliceWindows(Expr x, Expr filler, ArrayRef<sluice::WindowDim> dims,
                   ArrayRef<Size> positions);

/// Applies `region`, for which isElementwise holds, to tensors of one shape.
Exprs applyRegion(Region &region, ArrayRef<Expr> arguments);

/// Whether transformFourier takes this length: its prime factors are small.
bool isFourierLength(int64_t length);
/// What `stablehlo.fft` gives, by products of small real matrices.
Expr transformFourier(Expr x, FftType kind, ArrayRef<int64_t> lengths);

} // namespace mlir::stablehlo

#endif // SLUICE_DIALECTS_STABLEHLO_TRANSFORMS_ALGORITHMS_H

//===- Fourier.cpp - Fourier transforms as real products ------------------===//

#include "dialects/interfaces/Constants.h"
#include "dialects/stablehlo/ir/Geometry.h"
#include "dialects/stablehlo/transforms/Algorithms.h"
#include "utils/tensor/Elementwise.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

/// A longer transform is split, if its length has factors.
constexpr int64_t kPreferredRadix = 32;
/// A transform of a prime length takes a matrix with that many rows.
constexpr int64_t kMaxRadix = 2048;

namespace {
/// Complex numbers as two tensors, since not every target computes with them.
struct Signal {
  Signal map(function_ref<Expr(Expr)> function) const {
    return {function(real), function(imaginary)};
  }
  /// The complex form of a product of real tensors.
  Signal times(const Signal &other,
               function_ref<Expr(Expr, Expr)> multiply) const {
    Expr terms[] = {
        multiply(real, other.real), multiply(imaginary, other.imaginary),
        multiply(real, other.imaginary), multiply(imaginary, other.real)};
    return {terms[0] - terms[1], terms[2] + terms[3]};
  }

  Expr real, imaginary;
};
} // namespace

/// The factor of `length` to transform first, or 0 if all are too large.
static int64_t getRadix(int64_t length) {
  for (int64_t radix = kPreferredRadix; radix > 1; --radix)
    if (length % radix == 0)
      return radix;
  for (int64_t radix = kPreferredRadix; radix <= kMaxRadix; ++radix)
    if (length % radix == 0)
      return radix;
  return 0;
}

bool stablehlo::isFourierLength(int64_t length) {
  while (length > 1 && getRadix(length))
    length /= getRadix(length);
  return length == 1;
}

/// The matrix of `exp(2 pi i * row * column / period)`.
static Signal getRoots(Expr like, int64_t rows, int64_t columns,
                       int64_t period) {
  SmallVector<double> cosines, sines;
  for (int64_t row : llvm::seq(rows)) {
    for (int64_t column : llvm::seq(columns)) {
      double angle =
          2 * llvm::numbers::pi * double(row * column % period) / period;
      cosines.push_back(std::cos(angle));
      sines.push_back(std::sin(angle));
    }
  }
  auto build = [&](ArrayRef<double> values) {
    return like.getBuilder().constant(getAttribute(
        *kernels::convert(std::nullopt,
                          Tensor::get<double>({rows, columns}, values),
                          *getDType(like.getType())),
        like.getContext()));
  };
  return {build(cosines), build(sines)};
}

/// Transforms each row of a matrix, by Cooley and Tukey's splitting. `sign` is
/// that of the exponent.
static Signal transformRows(Signal x, int64_t length, int64_t sign) {
  if (length == 1)
    return x;
  Size count = getSize(x.real, 0);
  int64_t radix = getRadix(length), rest = length / radix;
  auto numbers =
      DotDimensionNumbersAttr::get(x.real.getContext(), {}, {}, 1, 0);
  x = x.map([&](Expr part) { return reshape(part, {count, radix, rest}); });
  x = x.times(getRoots(x.real, radix, radix, sign * radix),
              [&](Expr lhs, Expr rhs) { return dot(lhs, rhs, numbers); });
  if (rest > 1) {
    x = x.times(
        getRoots(x.real, rest, radix, sign * length),
        [](Expr lhs, Expr rhs) { return lhs * broadcast(rhs, getSizes(lhs)); });
    x = x.map([&](Expr part) {
      return reshape(transpose(part, {0, 2, 1}), {count * radix, rest});
    });
    x = transformRows(x, rest, sign).map([&](Expr part) {
      return transpose(reshape(part, {count, radix, rest}), {0, 2, 1});
    });
  }
  return x.map([&](Expr part) { return reshape(part, {count, length}); });
}

static Signal transformAxis(Signal x, int64_t axis, int64_t length,
                            int64_t sign) {
  Dims order = getOtherDims(x.real.getRank(), axis);
  order.push_back(axis);
  x = x.map([&](Expr part) { return transpose(part, order); });
  Sizes sizes = getSizes(x.real);
  sizes.back() = length;
  Size count = product(ArrayRef(sizes).drop_back());
  x = x.map([&](Expr part) { return reshape(part, {count, length}); });
  return transformRows(x, length, sign).map([&](Expr part) {
    return transpose(reshape(part, sizes), getSortingOrder(order));
  });
}

Expr stablehlo::transformFourier(Expr x, FftType kind,
                                 ArrayRef<int64_t> lengths) {
  int64_t sign = kind == FftType::IFFT || kind == FftType::IRFFT ? 1 : -1;
  int64_t last = x.getRank() - 1, length = lengths.back(),
          bins = length / 2 + 1;
  Signal signal{getReal(x), getImaginary(x)};
  for (auto [index, size] : llvm::enumerate(lengths.drop_back()))
    signal =
        transformAxis(signal, x.getRank() - lengths.size() + index, size, sign);
  if (kind == FftType::IRFFT && length > bins) {
    // The other half of a real signal's spectrum is the conjugate of the first.
    Signal mirrored = signal.map([&](Expr part) {
      return reverse(sliceAxis(part, last, 1, length - bins), last);
    });
    signal = {concatenate({signal.real, mirrored.real}, last),
              concatenate({signal.imaginary, -mirrored.imaginary}, last)};
  }
  signal = transformAxis(signal, last, length, sign);
  if (kind == FftType::RFFT)
    signal =
        signal.map([&](Expr part) { return sliceAxis(part, last, 0, bins); });
  if (sign > 0)
    signal = signal.map(
        [&](Expr part) { return part / double(multiplyDims(lengths)); });
  return kind == FftType::IRFFT ? signal.real
                                : makeComplex(signal.real, signal.imaginary);
}

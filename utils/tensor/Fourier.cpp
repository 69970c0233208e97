//===- Fourier.cpp - Discrete Fourier transforms --------------------------===//

#include "utils/tensor/Fourier.h"

#include "utils/tensor/Movement.h"
#include "utils/tensor/Strided.h"

#include <numbers>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;

using Complex = std::complex<double>;

/// Transforms `size` elements that are `stride` apart by splitting them by the
/// smallest factor of `size`. `roots` are all the roots of unity of the whole.
static void transformLine(const Complex *in, int64_t stride, int64_t size,
                          ArrayRef<Complex> roots, Complex *out) {
  if (size == 1) {
    *out = *in;
    return;
  }
  int64_t factor = 2;
  while (size % factor != 0)
    ++factor;
  int64_t part = size / factor, rootStep = roots.size() / size;
  for (int64_t first = 0; first < factor; ++first)
    transformLine(in + first * stride, stride * factor, part, roots,
                  out + first * part);
  SmallVector<Complex, 8> terms(factor);
  for (int64_t index = 0; index < part; ++index) {
    for (int64_t first = 0; first < factor; ++first)
      terms[first] = out[first * part + index];
    for (int64_t frequency = index; frequency < size; frequency += part) {
      out[frequency] = 0;
      for (int64_t first = 0; first < factor; ++first)
        out[frequency] +=
            terms[first] * roots[first * frequency % size * rootStep];
    }
  }
}

/// Transforms the axes from `begin` up to `end`, which count from the end.
static MaybeTensor transformAxes(OptionalLoc loc, MaybeTensor x, int64_t begin,
                                 int64_t end, bool isInverse) {
  x = convert(loc, x, DType::C128);
  if (failed(x) ||
      failed(verifyMinRank(loc, x->getShape(), -begin, "the operand")))
    return failure();
  for (int64_t axis = begin; axis < end && x->getNumElements() != 0; ++axis) {
    int64_t size = x->getDim(axis);
    int64_t inner = multiplyDims(x->getDims().take_back(-axis - 1));
    SmallVector<Complex> roots, line(size);
    for (int64_t index = 0; index < size; ++index)
      roots.push_back(std::polar(1.0, (isInverse ? 2 : -2) * std::numbers::pi *
                                          index / size));
    Tensor result = Tensor::allocate(DType::C128, x->getDims());
    for (int64_t at = 0; at < x->getNumElements() / size; ++at) {
      int64_t start = at / inner * size * inner + at % inner;
      transformLine(x->getData<Complex>() + start, inner, size, roots,
                    line.data());
      Complex *out = result.getMutableData<Complex>() + start;
      for (int64_t index = 0; index < size; ++index)
        out[index * inner] = line[index] / double(isInverse ? size : 1);
    }
    x = result;
  }
  return x;
}

/// Cuts the innermost dimensions of `x` to `sizes`, or pads them with zeros.
static MaybeTensor fitInnermost(OptionalLoc loc, const MaybeTensor &x,
                                ArrayRef<int64_t> sizes) {
  if (failed(x) || failed(getShapeFromSizes(loc, sizes)) ||
      failed(verifyMinRank(loc, x->getShape(), sizes.size(), "the operand")))
    return failure();
  Dims none(x->getRank(), 0), extra = none;
  for (size_t index = 0, axis = none.size() - sizes.size();
       index < sizes.size(); ++index, ++axis)
    extra[axis] = sizes[index] - x->getDim(axis);
  return generalPad(loc, *x, none, extra, none,
                    Tensor::zeros(x->getDType(), {}));
}

static FailureOr<Dims> getSpectrumSizes(OptionalLoc loc,
                                        ArrayRef<int64_t> lengths) {
  if (lengths.empty())
    return emitOptionalError(loc, "a transform needs at least one length");
  Dims sizes(lengths);
  if (sizes.back() > 0)
    sizes.back() = sizes.back() / 2 + 1;
  return sizes;
}

MaybeTensor kernels::fourierTransform(OptionalLoc loc, const Tensor &x,
                                      int64_t rank, bool isInverse) {
  return convert(loc, transformAxes(loc, x, -rank, 0, isInverse), x.getDType());
}

MaybeTensor kernels::realFourierTransform(OptionalLoc loc, const Tensor &x,
                                          ArrayRef<int64_t> lengths) {
  FailureOr<Dims> sizes = getSpectrumSizes(loc, lengths);
  if (failed(sizes))
    return failure();
  return fitInnermost(loc,
                      transformAxes(loc, fitInnermost(loc, x, lengths),
                                    -lengths.size(), 0, /*isInverse=*/false),
                      *sizes);
}

MaybeTensor kernels::inverseRealFourierTransform(OptionalLoc loc,
                                                 const Tensor &x,
                                                 ArrayRef<int64_t> lengths) {
  FailureOr<Dims> sizes = getSpectrumSizes(loc, lengths);
  if (failed(sizes))
    return failure();
  MaybeTensor half = transformAxes(loc, fitInnermost(loc, x, *sizes),
                                   -lengths.size(), -1, /*isInverse=*/true);
  if (failed(half))
    return failure();
  // The other half mirrors the first as its conjugate.
  int64_t missing = lengths.back() - sizes->back();
  MaybeTensor rest =
      apply(loc, Unary::Conj,
            readView(loc, *half,
                     View::of(half->getDims())
                         .slice(half->getRank() - 1, missing, missing, -1)));
  if (failed(rest))
    return failure();
  return convert(loc,
                 transformAxes(loc, concat(loc, {*half, *rest}, -1), -1, 0,
                               /*isInverse=*/true),
                 DType::F64);
}

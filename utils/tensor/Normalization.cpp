//===- Normalization.cpp - Kernels that rescale values --------------------===//

#include "utils/tensor/Normalization.h"

#include "utils/tensor/Pooling.h"
#include "utils/tensor/Reduction.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;

static MaybeTensor computeSoftmax(OptionalLoc loc, const MaybeTensor &x,
                                  bool isLog) {
  if (failed(x))
    return failure();
  MaybeTensor wide = convert(loc, x, getComputeDType(x->getDType()));
  MaybeTensor shifted =
      apply(loc, Binary::Sub, wide, reduce(loc, Binary::Max, wide, -1, true));
  MaybeTensor powers = apply(loc, Unary::Exp, shifted);
  MaybeTensor sum = reduce(loc, Binary::Add, powers, -1, /*keepDims=*/true);
  return convert(
      loc,
      isLog ? apply(loc, Binary::Sub, shifted, apply(loc, Unary::Log, sum))
            : apply(loc, Binary::Div, powers, sum),
      x->getDType());
}

MaybeTensor kernels::softmax(OptionalLoc loc, const MaybeTensor &x) {
  return computeSoftmax(loc, x, /*isLog=*/false);
}

MaybeTensor kernels::logSoftmax(OptionalLoc loc, const MaybeTensor &x) {
  return computeSoftmax(loc, x, /*isLog=*/true);
}

MaybeTensor kernels::leakyRelu(OptionalLoc loc, const MaybeTensor &x,
                               double alpha) {
  return select(loc, apply(loc, Binary::Greater, x, 0), x,
                apply(loc, Binary::Mul, x, alpha));
}

MaybeTensor kernels::alignWithAxis(OptionalLoc loc, const MaybeTensor &vector,
                                   const Tensor &x, int64_t axis) {
  FailureOr<int64_t> dim = normalizeAxis(loc, axis, x.getRank());
  if (failed(vector) || failed(dim) ||
      failed(mergeShapes(loc, vector->getShape(), {x.getDim(*dim)})))
    return failure();
  Dims dims(x.getRank() - *dim, 1);
  dims.front() = x.getDim(*dim);
  return vector->reshape(dims);
}

MaybeTensor kernels::batchNorm(OptionalLoc loc, const Tensor &x,
                               const Tensor &scale, const Tensor &offset,
                               const Tensor &mean, const Tensor &variance,
                               double epsilon, int64_t axis) {
  DType dtype = getComputeDType(x.getDType());
  auto align = [&](const Tensor &vector) {
    return alignWithAxis(loc, convert(loc, vector, dtype), x, axis);
  };
  MaybeTensor factor =
      apply(loc, Binary::Mul, align(scale),
            apply(loc, Unary::Rsqrt,
                  apply(loc, Binary::Add, align(variance), epsilon)));
  MaybeTensor result =
      apply(loc, Binary::Sub, convert(loc, x, dtype), align(mean));
  result = apply(loc, Binary::Mul, result, factor);
  result = apply(loc, Binary::Add, result, align(offset));
  return convert(loc, result, x.getDType());
}

MaybeTensor kernels::localResponseNorm(OptionalLoc loc, const Tensor &x,
                                       int64_t radius, double bias,
                                       double alpha, double beta) {
  DType dtype = getComputeDType(x.getDType());
  MaybeTensor wide = convert(loc, x, dtype);
  MaybeTensor squares = apply(loc, Unary::Square, wide);
  if (failed(squares) ||
      failed(verifyMinRank(loc, x.getShape(), 1, "the input")))
    return failure();
  Window window;
  window.padding = Padding::Same;
  window.dims.resize(x.getRank());
  window.dims.back().size =
      2 * std::clamp<int64_t>(radius, -1, x.getDim(-1)) + 1;
  MaybeTensor sums = reduceWindow(loc, Binary::Add, *squares,
                                  Tensor::zeros(dtype, {}), window);
  MaybeTensor base =
      apply(loc, Binary::Add, apply(loc, Binary::Mul, sums, alpha), bias);
  return convert(
      loc, apply(loc, Binary::Mul, wide, apply(loc, Binary::Pow, base, -beta)),
      x.getDType());
}

MaybeTensor kernels::getFakeQuantZeroPoint(OptionalLoc loc, const Tensor &min,
                                           const Tensor &max, int64_t numBits,
                                           bool narrowRange) {
  double lowest = narrowRange ? 1 : 0, highest = (1 << numBits) - 1;
  MaybeTensor scale = apply(loc, Binary::Div, apply(loc, Binary::Sub, max, min),
                            highest - lowest);
  MaybeTensor exact = apply(loc, Binary::Sub, getScalar(lowest, min.getDType()),
                            apply(loc, Binary::Div, min, scale));
  return apply(
      loc, Unary::RoundHalfAway,
      apply(loc, Binary::Min, apply(loc, Binary::Max, exact, lowest), highest));
}

MaybeTensor kernels::fakeQuantize(OptionalLoc loc, const Tensor &x,
                                  const Tensor &min, const Tensor &max,
                                  int64_t numBits, bool narrowRange) {
  if (numBits < 2 || numBits > 16)
    return emitOptionalError(loc, "the number of bits must be 2 to 16");
  auto binary = [&](Binary op, const MaybeTensor &lhs, const auto &rhs) {
    return apply(loc, op, lhs, rhs);
  };
  double lowest = narrowRange ? 1 : 0, highest = (1 << numBits) - 1;
  MaybeTensor span = binary(Binary::Sub, max, min);
  MaybeTensor scale = binary(Binary::Div, span, highest - lowest);
  MaybeTensor inverseScale =
      binary(Binary::Div, getScalar(highest - lowest, x.getDType()), span);
  MaybeTensor zeroPoint =
      getFakeQuantZeroPoint(loc, min, max, numBits, narrowRange);
  auto getValue = [&](double level) {
    return binary(
        Binary::Mul,
        binary(Binary::Sub, getScalar(level, x.getDType()), zeroPoint), scale);
  };
  MaybeTensor low = getValue(lowest);
  MaybeTensor clamped =
      binary(Binary::Max, binary(Binary::Min, x, getValue(highest)), low);
  auto roundHalfUp = [&](const MaybeTensor &value) {
    return apply(loc, Unary::Floor, binary(Binary::Add, value, 0.5));
  };
  MaybeTensor steps = roundHalfUp(
      binary(Binary::Mul, binary(Binary::Sub, clamped, low), inverseScale));
  MaybeTensor result =
      binary(Binary::Mul,
             binary(Binary::Sub, steps, binary(Binary::Sub, zeroPoint, lowest)),
             scale);
  // An empty range has only the level zero.
  return select(loc, binary(Binary::Equal, span, 0.0),
                Tensor::zeros(x.getDType(), {}), result);
}

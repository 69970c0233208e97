//===- Unary.cpp - Elementwise kernels of one operand ---------------------===//

#include "utils/tensor/Elementwise.h"

#include <bit>
#include <cmath>
#include <numbers>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;

namespace {
using Complex = std::complex<double>;

struct Loop {
  void (*run)(const void *x, void *result, int64_t count,
              unsigned bits) = nullptr;
  DType resultDType;
};
} // namespace

/// The loop of `Fn`, a lambda of an element and, optionally, its width in bits.
template <typename T, typename Fn>
static Loop loopOf(Fn) {
  constexpr auto compute = [](T x, unsigned bits) {
    if constexpr (std::is_invocable_v<Fn, T>)
      return Fn()(x);
    else
      return Fn()(x, bits);
  };
  using Result = decltype(compute(T(), 0));
  auto run = [](const void *x, void *result, int64_t count, unsigned bits) {
    const T *__restrict in = static_cast<const T *>(x);
    Result *__restrict out = static_cast<Result *>(result);
#pragma clang loop unroll(disable)
    for (int64_t index = 0; index < count; ++index)
      out[index] = decltype(compute)()(in[index], bits);
  };
  return {run, getDTypeOf<Result>()};
}

#define SLUICE_CASE(NAME, EXPRESSION)                                          \
  case Unary::NAME:                                                            \
    return loopOf<T>([](T x) { return EXPRESSION; })

static double digamma(double x) {
  constexpr double pi = std::numbers::pi;
  if (x <= 0)
    return x == std::floor(x) ? NAN : digamma(1 - x) - pi / std::tan(pi * x);
  // Move up to where the asymptotic series converges.
  double result = 0;
  for (; x < 20; ++x)
    result -= 1 / x;
  double r = 1 / (x * x);
  return result + std::log(x) - 0.5 / x -
         r * (1. / 12 - r * (1. / 120 - r * (1. / 252 - r * (1. / 240))));
}

/// std::lgamma writes to a global.
static double logGamma(double x) {
  int sign;
  return lgamma_r(x, &sign);
}

/// The functions that real and complex numbers share.
template <typename T>
static Loop getAnalyticLoop(Unary op) {
  switch (op) {
    SLUICE_CASE(Abs, std::abs(x));
    SLUICE_CASE(Acos, std::acos(x));
    SLUICE_CASE(Acosh, std::acosh(x));
    SLUICE_CASE(Angle, std::arg(x));
    SLUICE_CASE(Asin, std::asin(x));
    SLUICE_CASE(Asinh, std::asinh(x));
    SLUICE_CASE(Atan, std::atan(x));
    SLUICE_CASE(Atanh, std::atanh(x));
    SLUICE_CASE(Cos, std::cos(x));
    SLUICE_CASE(Cosh, std::cosh(x));
    SLUICE_CASE(Exp, std::exp(x));
    SLUICE_CASE(Imag, std::imag(x));
    SLUICE_CASE(Log, std::log(x));
    SLUICE_CASE(Neg, -x);
    SLUICE_CASE(Real, std::real(x));
    SLUICE_CASE(Reciprocal, T(1) / x);
    SLUICE_CASE(Rsqrt, T(1) / std::sqrt(x));
    SLUICE_CASE(Sigmoid, T(1) / (T(1) + std::exp(-x)));
    SLUICE_CASE(Sin, std::sin(x));
    SLUICE_CASE(Sinh, std::sinh(x));
    SLUICE_CASE(Sqrt, std::sqrt(x));
    SLUICE_CASE(Square, x * x);
    SLUICE_CASE(Tan, std::tan(x));
    SLUICE_CASE(Tanh, std::tanh(x));
  default:
    return {};
  }
}

template <typename T>
static Loop getFloatLoop(Unary op) {
  static constexpr T seluScale = 1.0507009873554805;
  static constexpr T seluAlpha = 1.6732632423543772;
  switch (op) {
    SLUICE_CASE(Cbrt, std::cbrt(x));
    SLUICE_CASE(Ceil, std::ceil(x));
    SLUICE_CASE(Conj, x);
    SLUICE_CASE(Digamma, T(digamma(x)));
    SLUICE_CASE(Elu, x < 0 ? std::expm1(x) : x);
    SLUICE_CASE(Erf, std::erf(x));
    SLUICE_CASE(Erfc, std::erfc(x));
    SLUICE_CASE(Expm1, std::expm1(x));
    SLUICE_CASE(Floor, std::floor(x));
    SLUICE_CASE(IsFinite, std::isfinite(x));
    SLUICE_CASE(IsInf, std::isinf(x));
    SLUICE_CASE(IsNan, std::isnan(x));
    SLUICE_CASE(Lgamma, T(logGamma(x)));
    SLUICE_CASE(Log1p, std::log1p(x));
    SLUICE_CASE(Relu, x < 0 ? 0 : x);
    SLUICE_CASE(Relu6, x < 0 ? 0 : x > 6 ? 6 : x);
    SLUICE_CASE(RoundHalfAway, std::round(x));
    SLUICE_CASE(RoundHalfEven, std::nearbyint(x));
    SLUICE_CASE(Selu, seluScale * (x < 0 ? seluAlpha * std::expm1(x) : x));
    SLUICE_CASE(Sign, x > 0 ? 1 : x < 0 ? -1 : x);
    SLUICE_CASE(Softplus, (x < 0 ? 0 : x) + std::log1p(std::exp(-std::abs(x))));
    SLUICE_CASE(Softsign, x / (1 + std::abs(x)));
  default:
    return getAnalyticLoop<T>(op);
  }
}

static Loop getComplexLoop(Unary op) {
  using T = Complex;
  switch (op) {
    SLUICE_CASE(Conj, std::conj(x));
    SLUICE_CASE(Expm1, std::exp(x) - 1.0);
    SLUICE_CASE(Log1p, std::log(x + 1.0));
    SLUICE_CASE(Sign, x == 0.0 ? x : x / std::abs(x));
  default:
    return getAnalyticLoop<T>(op);
  }
}

template <typename T>
static Loop getIntegerLoop(Unary op) {
  using Bits = std::make_unsigned_t<T>;
  switch (op) {
    SLUICE_CASE(Abs, T(x < 0 ? -Bits(x) : x));
    SLUICE_CASE(Neg, T(-Bits(x)));
    SLUICE_CASE(Not, T(~x));
    SLUICE_CASE(Reciprocal,
                T(x == 1 || (std::is_signed_v<T> && x == T(-1)) ? x : 0));
    SLUICE_CASE(Relu, T(x < 0 ? 0 : x));
    SLUICE_CASE(Relu6, T(x < 0 ? 0 : x > 6 ? 6 : x));
    SLUICE_CASE(Sign, T((x > 0) - (x < 0)));
    SLUICE_CASE(Square, T(Bits(x) * Bits(x)));
  case Unary::Ceil:
  case Unary::Floor:
  case Unary::RoundHalfAway:
    SLUICE_CASE(RoundHalfEven, x);
  case Unary::CountLeadingZeros:
    return loopOf<T>([](T x, unsigned bits) {
      return T(
          std::min<int>(std::countl_zero(uint64_t(x) << (64 - bits)), bits));
    });
  case Unary::PopulationCount:
    return loopOf<T>([](T x, unsigned bits) {
      return T(std::popcount(uint64_t(x) << (64 - bits)));
    });
  default:
    return {};
  }
}

#undef SLUICE_CASE

static Loop getUnaryLoop(Unary op, DType computeDType) {
  switch (computeDType) {
  case DType::I32:
    return getIntegerLoop<int32_t>(op);
  case DType::I64:
    return getIntegerLoop<int64_t>(op);
  case DType::U64:
    return getIntegerLoop<uint64_t>(op);
  case DType::F32:
    return getFloatLoop<float>(op);
  case DType::F64:
    return getFloatLoop<double>(op);
  case DType::C128:
    return getComplexLoop(op);
  default:
    return {};
  }
}

MaybeTensor kernels::apply(OptionalLoc loc, Unary op, const MaybeTensor &x) {
  if (failed(x))
    return failure();
  DType dtype = x->getDType(), computeDType = getComputeDType(dtype);
  if (dtype == DType::Bool && op == Unary::Not)
    return apply(loc, Binary::Equal, x, 0);
  if (x->isSplat()) {
    MaybeTensor element = apply(loc, op, x->getFirstElement());
    return failed(element) ? element : Tensor::splat(*element, x->getDims());
  }
  Loop loop = getUnaryLoop(op, computeDType);
  if (!loop.run)
    return emitOptionalError(loc, "the operation is not defined for ",
                             getName(dtype));
  MaybeTensor wide = convert(loc, x, computeDType);
  if (failed(wide))
    return failure();
  MaybeTensor result = Tensor::allocate(loc, loop.resultDType, x->getShape());
  if (failed(result))
    return failure();
  loop.run(wide->getBytes(), result->getMutableBytes(), x->getNumElements(),
           8 * getElementSize(dtype));
  if (loop.resultDType == computeDType)
    return convert(loc, result, dtype);
  return dtype == DType::C64 ? convert(loc, result, DType::F32) : result;
}

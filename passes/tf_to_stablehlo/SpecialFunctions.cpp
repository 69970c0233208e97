//===- SpecialFunctions.cpp - Lowers functions that StableHLO lacks -------===//

#include "passes/tf_to_stablehlo/Lowerings.h"

#include <numbers>

using namespace mlir;
using namespace mlir::stablehlo;

/// `function` on [low, high], as the polynomial that agrees with it at `count`
/// Chebyshev nodes.
static Expr approximate(Expr x, long double (*function)(long double),
                        double low, double high, int count) {
  SmallVector<long double> angles, values;
  for (int node = 0; node < count; ++node) {
    angles.push_back(std::numbers::pi_v<long double> * (node + 0.5L) / count);
    values.push_back(
        function(low + (high - low) * (std::cos(angles.back()) + 1) / 2));
  }
  // Sums the Chebyshev polynomials, of which two are at hand, into powers.
  SmallVector<long double> powers(count), previous(count + 1), term(count + 1);
  term[0] = 1;
  for (int degree = 0; degree < count; ++degree) {
    long double weight = 0;
    for (auto [angle, value] : llvm::zip_equal(angles, values))
      weight += value * std::cos(degree * angle) * (degree ? 2 : 1) / count;
    for (int power = 0; power <= degree; ++power)
      powers[power] += weight * term[power];
    for (int power = 0; power <= count; ++power)
      previous[power] =
          (power ? (degree ? 2 : 1) * term[power - 1] : 0) - previous[power];
    std::swap(previous, term);
  }
  Expr u = x * (2 / (high - low)) - (high + low) / (high - low);
  Expr result = u * double(powers.pop_back_val());
  while (powers.size() > 1)
    result = (result + double(powers.pop_back_val())) * u;
  return result + double(powers[0]);
}

static bool isDouble(Expr x) { return x.getElementType().isF64(); }

/// erfc(|x|). It is t exp(p(t) - x^2) for t = 2 / (2 + |x|) and a smooth p.
static Expr erfcOfMagnitude(Expr x) {
  // Beyond this, the result is zero in every type.
  constexpr double limit = 28;
  Expr z = apply<MinOp>(apply<AbsOp>(x), limit), t = 2.0 / (z + 2.0);
  Expr exponent = approximate(
      t,
      [](long double t) {
        long double z = 2 / t - 2;
        return std::log(std::erfc(z) / t) + z * z;
      },
      2 / (2 + limit), 1, isDouble(x) ? 26 : 11);
  return t * apply<ExpOp>(exponent - z * z);
}

static Expr erfc(Expr x) {
  Expr tail = erfcOfMagnitude(x), head = 2.0 - tail;
  return select(x < 0.0, head, tail);
}

static Expr erf(Expr x) {
  // Near zero, 1 - erfc would lose the digits that matter.
  Expr square = x * x;
  Expr small = x * approximate(
                       square,
                       [](long double square) {
                         return std::erf(std::sqrt(square)) / std::sqrt(square);
                       },
                       0, 1, isDouble(x) ? 13 : 7);
  Expr magnitude = 1.0 - erfcOfMagnitude(x);
  Expr large = apply<SignOp>(x) * magnitude;
  return select(square < 1.0, small, large);
}

/// sqrt(1 - x^2), without cancellation near 1.
static Expr getOtherLeg(Expr x) {
  Expr below = 1.0 - x;
  return apply<SqrtOp>(below * (x + 1.0));
}

/// `small`, or log(2x) where squaring `x` could overflow.
static Expr withLogarithmicTail(Expr x, Expr small) {
  Expr large = apply<LogOp>(x) + std::numbers::ln2;
  return select(x > 1e9, large, small);
}

static Expr asinh(Expr x) {
  Expr z = apply<AbsOp>(x), square = z * z;
  Expr small = apply<Log1pOp>(z + square / (apply<SqrtOp>(square + 1.0) + 1.0));
  Expr magnitude = withLogarithmicTail(z, small);
  return apply<SignOp>(x) * magnitude;
}

static Expr acosh(Expr x) {
  Expr t = x - 1.0, root = apply<SqrtOp>(t);
  return withLogarithmicTail(x,
                             apply<Log1pOp>(t + root * apply<SqrtOp>(x + 1.0)));
}

static Expr atanh(Expr x) {
  Expr above = apply<Log1pOp>(x);
  return (above - apply<Log1pOp>(-x)) * 0.5;
}

/// exp(x) / 2, which is finite for longer than exp(x).
static Expr halfExp(Expr x) { return apply<ExpOp>(x - std::numbers::ln2); }

static Expr cosh(Expr x) {
  Expr rising = halfExp(x);
  return rising + halfExp(-x);
}

static Expr sinh(Expr x) {
  Expr e = apply<Expm1Op>(x), small = (e + e / (e + 1.0)) * 0.5;
  Expr rising = halfExp(x), large = rising - halfExp(-x);
  return select(apply<AbsOp>(x) < 1.0, small, large);
}

static Expr digamma(Expr x) {
  constexpr int shift = 10;
  Expr isReflected = x < 0.5, z = select(isReflected, 1.0 - x, x);
  // The asymptotic series, with the coefficients B(2n) / 2n, holds further out,
  // and a recurrence leads back.
  Expr far = z + shift, square = 1.0 / (far * far), series = square / 132.0;
  for (double coefficient : {-1.0 / 240, 1.0 / 252, -1.0 / 120, 1.0 / 12})
    series = (series + coefficient) * square;
  Expr result = apply<LogOp>(far) - series;
  result = result - 0.5 / far;
  for (int step : llvm::seq(shift))
    result = result - 1.0 / (z + step);
  Expr fraction = x - apply<RoundNearestEvenOp>(x);
  Expr reflected =
      result - std::numbers::pi / apply<TanOp>(fraction * std::numbers::pi);
  reflected = select(equal(fraction, 0), NAN, reflected);
  return select(isReflected, reflected, result);
}

//===----------------------------------------------------------------------===//
// Complex functions
//===----------------------------------------------------------------------===//

static Expr timesI(Expr z) {
  Expr real = -getImaginary(z);
  return makeComplex(real, getReal(z));
}

/// It is odd, and the formula has no cancellation in the right half-plane.
static Expr complexAsinh(Expr z) {
  Expr isLeft = getReal(z) < 0.0;
  z = select(isLeft, -z, z);
  Expr square = z * z;
  Expr result =
      apply<Log1pOp>(z + square / (apply<SqrtOp>(square + 1.0) + 1.0));
  return select(isLeft, -result, result);
}

static Expr complexAcosh(Expr z) {
  Expr above = apply<SqrtOp>(z + 1.0);
  return apply<LogOp>(z + above * apply<SqrtOp>(z - 1.0));
}

static Expr complexAsin(Expr z) { return -timesI(complexAsinh(timesI(z))); }
static Expr complexAcos(Expr z) {
  return std::numbers::pi / 2 - complexAsin(z);
}
static Expr complexAtan(Expr z) { return -timesI(atanh(timesI(z))); }
static Expr complexSinh(Expr z) { return -timesI(apply<SineOp>(timesI(z))); }

Lowerings::Lowering stablehlo::lowerByFormula(Expr (*real)(Expr),
                                              Expr (*complex)(Expr)) {
  return [=](Source &op) -> Results {
    if (complex && op[0].isComplex())
      return complex(op[0]);
    if (!op[0].isFloat())
      return op.refuse("its operand is not of real floats");
    return convert(real(widen(op[0])), op[0].getElementType());
  };
}

void stablehlo::addSpecialFunctionLowerings(Lowerings &lowerings) {
  lowerings.add(
      {"Acos"},
      lowerByFormula([](Expr x) { return apply<Atan2Op>(getOtherLeg(x), x); },
                     complexAcos));
  lowerings.add(
      {"Asin"},
      lowerByFormula([](Expr x) { return apply<Atan2Op>(x, getOtherLeg(x)); },
                     complexAsin));
  lowerings.add(
      {"Atan"},
      lowerByFormula([](Expr x) { return apply<Atan2Op>(x, 1); }, complexAtan));
  lowerings.add({"Acosh"}, lowerByFormula(acosh, complexAcosh));
  lowerings.add({"Asinh"}, lowerByFormula(asinh, complexAsinh));
  lowerings.add({"Atanh"}, lowerByFormula(atanh, atanh));
  lowerings.add({"Cosh"}, lowerByFormula(cosh, cosh));
  lowerings.add({"Sinh"}, lowerByFormula(sinh, complexSinh));
  lowerings.add({"Digamma"}, lowerByFormula(digamma));
  lowerings.add({"Erf"}, lowerByFormula(erf));
  lowerings.add({"Erfc"}, lowerByFormula(erfc));
}

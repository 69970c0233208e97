//===- FixedPoint.cpp - Functions that kernels compute in integers --------===//

#include "dialects/tfl/ir/FixedPoint.h"

#include <cmath>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

/// Divides by 2^bits; a tie goes up.
static int64_t shiftRounding(int64_t x, int64_t bits) {
  return (x + (int64_t(1) << bits >> 1)) >> bits;
}

/// The same where a tie goes away from zero.
static int64_t shiftAway(int64_t x, int64_t bits) {
  return shiftRounding(x - (x < 0), bits);
}

/// The product of two numbers, of which one has 31 bits of fraction.
static int64_t multiply(int64_t x, int64_t y) {
  return shiftRounding(x * y, 31);
}

static int64_t toFraction(double x) { return std::llround(std::ldexp(x, 31)); }

//===----------------------------------------------------------------------===//
// Tables
//===----------------------------------------------------------------------===//

/// The upper bits of an input choose a segment, and the lower ones a point on
/// it.
constexpr int kSegmentBits = 7;
constexpr int64_t kSegments = (UINT16_MAX + 1) >> kSegmentBits;

/// The ends and the middle of each segment, as real numbers.
template <typename Real>
static SmallVector<Real> getPoints(Real scale, int64_t zeroPoint) {
  Real first = scale * Real(INT16_MIN - zeroPoint);
  Real step = (scale * Real(INT16_MAX - zeroPoint) - first) / kSegments;
  SmallVector<Real> points;
  for (int64_t index = 0; index <= kSegments; ++index) {
    points.push_back(first + Real(index) * step);
    points.push_back(points.back() + step / 2);
  }
  points.pop_back();
  return points;
}

template <typename Real>
static InterpolationTable fitTable(ArrayRef<Real> samples, Real scale) {
  Real factor = (UINT16_MAX + 1) / (scale * INT16_MAX - scale * INT16_MIN);
  auto sample = [&](int64_t index) {
    Real steps = samples[index] * factor;
    return std::isnan(steps) ? Real(-1e9) : std::clamp<Real>(steps, -1e9, 1e9);
  };
  // Each entry is moved by half the error in the middle of its segment.
  InterpolationTable table;
  for (int64_t index = 0; index <= 2 * kSegments; index += 2) {
    Real value = std::round(sample(index));
    if (index < 2 * kSegments)
      value -= std::round((std::round((value + sample(index + 2)) / 2) -
                           std::round(sample(index + 1))) /
                          2);
    table.entries.push_back(
        int16_t(std::clamp<Real>(value, INT16_MIN, INT16_MAX)));
  }
  return table;
}

SmallVector<float> InterpolationTable::getSamplePoints(float scale,
                                                       int64_t zeroPoint) {
  return getPoints(scale, zeroPoint);
}

InterpolationTable InterpolationTable::fit(ArrayRef<float> samples,
                                           float scale) {
  return fitTable(samples, scale);
}

int64_t InterpolationTable::lookUp(int64_t x) const {
  x = std::clamp<int64_t>(x, INT16_MIN, INT16_MAX);
  const int16_t *entry = &entries[(x - INT16_MIN) >> kSegmentBits];
  int64_t offset = x & ((1 << kSegmentBits) - 1);
  return entry[0] + shiftRounding((entry[1] - entry[0]) * offset, kSegmentBits);
}

/// The tables of softmax are made in double precision.
static InterpolationTable tabulate(double (*function)(double), double span,
                                   int64_t zeroPoint) {
  return fitTable<double>(
      llvm::map_to_vector(getPoints(span / UINT16_MAX, zeroPoint), function),
      2.0 / UINT16_MAX);
}

//===----------------------------------------------------------------------===//
// Exponentials
//===----------------------------------------------------------------------===//

/// exp(x) with 31 bits of fraction, for an `x` <= 0 with `fractionBits`.
static int64_t getExponential(int64_t x, int fractionBits) {
  if (x == 0)
    return INT32_MAX;
  // A Taylor series around -1/8 takes the part of x in [-1/4, 0).
  int64_t quarter = int64_t(1) << (fractionBits - 2),
          part = (x & (quarter - 1)) - quarter;
  int64_t t = part * (int64_t(1) << (31 - fractionBits)) + (1 << 28),
          square = multiply(t, t);
  int64_t tail = shiftAway(multiply(square, square), 2) + multiply(square, t);
  tail = shiftAway(multiply(tail, toFraction(1.0 / 3)) + square, 1);
  int64_t center = toFraction(std::exp(-0.125));
  int64_t result = center + multiply(center, t + tail);
  // Each bit of the rest contributes a constant factor.
  for (int bit = -2; bit < 31 - fractionBits; ++bit)
    if ((part - x) >> (fractionBits + bit) & 1)
      result = multiply(result, toFraction(std::exp(-std::ldexp(1, bit))));
  return result;
}

/// 1 / d with 29 bits of fraction, for a `d` in [1/2, 1] with 31.
static int64_t getInverse(int64_t d) {
  int64_t x = SoftmaxPlan::kIntercept + multiply(d, SoftmaxPlan::kSlope);
  for (int step = 0; step < SoftmaxPlan::kNewtonSteps; ++step)
    x += 4 * multiply(x, (1 << 29) - multiply(d, x));
  return x;
}

static int64_t saturate(int64_t x) { return std::min<int64_t>(x, INT32_MAX); }

/// Whether `value` is uniformly quantized to `dtype`, and if a `scale` is
/// given, with that and `zeroPoint`.
static bool isQuantizedAs(Value value, DType dtype, float scale = 0,
                          int64_t zeroPoint = 0) {
  auto type =
      dyn_cast<quant::UniformQuantizedType>(getElementTypeOrSelf(value));
  return type && getDType(value.getType()) == dtype &&
         (scale == 0 || (std::abs(type.getScale() / scale - 1) < 1e-3 &&
                         type.getZeroPoint() == zeroPoint));
}

std::optional<SoftmaxPlan> SoftmaxPlan::of(SoftmaxOp op, int64_t length) {
  Value input = op->getOperand(0), output = op->getResult(0);
  DType dtype = getDType(input.getType()).value_or(DType::F32);
  float beta = op.getBeta().convertToFloat();
  if (!isQuantizedAs(input, dtype) || length < 1 || !(beta > 0) ||
      std::isinf(beta))
    return std::nullopt;
  float scale = QuantizationParameters::of(input)->scales.front();
  SoftmaxPlan plan;
  if (dtype == DType::I16 && length <= UINT16_MAX &&
      isQuantizedAs(output, dtype, 0x1p-15)) {
    plan.multiplier = Multiplier::of(scale * beta / (10.0 / UINT16_MAX));
    plan.exponential =
        tabulate([](double x) { return std::exp(x); }, 10, INT16_MAX);
    plan.reciprocal =
        tabulate([](double x) { return 1 / (1 + x); }, 1, INT16_MIN);
    return plan;
  }
  if (getElementSize(dtype) != 1 || length >= 1 << kSumBits ||
      !isQuantizedAs(output, dtype, 0x1p-8, dtype == DType::I8 ? INT8_MIN : 0))
    return std::nullopt;
  constexpr int fractionBits = 26;
  Multiplier factor =
      Multiplier::of(std::ldexp(double(scale) * beta, fractionBits));
  for (int64_t distance = 0; distance <= UINT8_MAX; ++distance)
    plan.powers.push_back(
        std::ldexp(distance, factor.exponent - fractionBits) > 31
            ? 0
            : getExponential(factor.apply(-distance), fractionBits));
  return plan;
}

void SoftmaxPlan::apply(MutableArrayRef<int64_t> row) const {
  bool isWide = powers.empty();
  int64_t greatest = *llvm::max_element(row), sum = 0;
  for (int64_t &x : row) {
    x = isWide ? exponential.lookUp(multiplier.apply(x - greatest) + INT16_MAX)
               : powers[greatest - x];
    sum += isWide ? x : shiftRounding(x, kSumBits);
  }
  // The sum is shifted into [1/2, 1), where its inverse is taken.
  int zeros = llvm::countl_zero(uint32_t(sum));
  int64_t half = sum << (zeros - 1);
  int64_t inverse = isWide
                        ? reciprocal.lookUp(shiftRounding(half, 14) - (3 << 15))
                        : saturate(2 * getInverse(half));
  for (int64_t &x : row)
    x = isWide ? shiftRounding(x * inverse, 31 - zeros)
               : shiftRounding(multiply(x, inverse), kSumBits - zeros + 31 - 8);
}

SmallVector<int64_t> TFL::tabulateSigmoid(Operation *op) {
  bool isTanh = isa<TanhOp>(op);
  if ((!isTanh && !isa<LogisticOp>(op)) ||
      !isQuantizedAs(op->getOperand(0), DType::I8) ||
      !isQuantizedAs(op->getResult(0), DType::I8, isTanh ? 0x1p-7 : 0x1p-8,
                     isTanh ? 0 : INT8_MIN))
    return {};
  constexpr int fractionBits = 27;
  auto input = *QuantizationParameters::of(op->getOperand(0));
  Multiplier factor =
      Multiplier::of(std::ldexp(double(input.scales[0]), fractionBits));
  // Beyond this, the input overflows its four whole bits and the result
  // saturates.
  auto radius = int64_t(std::ldexp(15, fractionBits - factor.exponent));
  return llvm::map_to_vector(
      llvm::seq_inclusive(INT8_MIN, INT8_MAX), [&](int64_t x) -> int64_t {
        x -= input.zeroPoints[0];
        if (std::abs(x) >= radius)
          return x <= -radius ? INT8_MIN : INT8_MAX;
        x = factor.apply(x);
        // logistic(x) = 1 / (1 + exp(-x)), and tanh(x) = 2 logistic(2x) - 1.
        int64_t power = getExponential(-std::abs(x), fractionBits - isTanh);
        int64_t inverse = getInverse(shiftRounding(power + INT32_MAX, 1));
        int64_t size =
            saturate(isTanh ? 4 * (inverse - (1 << 29)) : 2 * inverse);
        int64_t result =
            isTanh ? shiftAway(x < 0 ? -size : size, 24)
                   : shiftAway(x < 0 ? INT32_MAX - size : size, 23) + INT8_MIN;
        return std::clamp<int64_t>(result, INT8_MIN, INT8_MAX);
      });
}

//===----------------------------------------------------------------------===//
// Images
//===----------------------------------------------------------------------===//

bool BilinearTaps::applyTo(Operation *op) {
  return isa<ResizeBilinearOp>(op) &&
         getElementTypeOrSelf(op->getOperand(0)) ==
             getElementTypeOrSelf(op->getResult(0)) &&
         (isQuantizedAs(op->getResult(0), DType::I8) ||
          isQuantizedAs(op->getResult(0), DType::I16));
}

BilinearTaps::BilinearTaps(ResizeBilinearOp op, int64_t from, int64_t to) {
  bool aligns = op.getAlignCorners() && to > 1;
  step = (kUnit * (from - aligns) + (to - aligns) / 2) / (to - aligns);
  offset = op.getHalfPixelCenters() ? step / 2 - kUnit / 2 : 0;
  for (int64_t index = 0; index < to; ++index) {
    int64_t at =
        std::clamp(index * step + offset, int64_t(0), (from - 1) * kUnit);
    below.push_back(at / kUnit);
    above.push_back((at + kUnit - 1) / kUnit);
    weights.push_back(at % kUnit);
  }
}

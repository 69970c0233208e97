//===- FixedPoint.cpp - Softmax and resizing in integers ------------------===//

#include "dialects/tfl/ir/FixedPoint.h"
#include "passes/tfl_to_tosa/Rules.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

static Value shiftRounding(Lowering &x, Value input, TosaBuilder::Term bits) {
  return x.shiftRight(input, bits, /*rounds=*/true);
}

static Value lookUp(Lowering &x, const InterpolationTable &table, Value input) {
  input = x.cast(x.clamp(input, INT16_MIN, INT16_MAX), x.builder.getI16Type());
  Value entries =
      x.constant(Tensor::get<int16_t>(table.entries.size(), table.entries));
  return shiftRounding(
      x, x.typed<tosa::TableOp>(x.builder.getI32Type(), {input, entries}), 7);
}

/// 1 / (2 d), where both have 31 bits of fraction.
static Value invert(Lowering &x, Value d) {
  Value guess =
      x.add(x.mul(d, SoftmaxPlan::kSlope, 31), SoftmaxPlan::kIntercept);
  for (int step = 0; step < SoftmaxPlan::kNewtonSteps; ++step) {
    Value error = x.sub(1 << 29, x.mul(d, guess, 31));
    guess = x.add(guess, x.mul(x.mul(guess, error, 31), 4));
  }
  return x.add(guess, x.min(guess, x.sub(INT32_MAX, guess)));
}

Value TFL::lowerQuantizedSoftmax(Lowering &x) {
  auto op = dyn_cast<SoftmaxOp>(x.source);
  Dims dims = getDims(x[0]);
  if (!op || dims.empty() || !canReshapeTo(dims))
    return {};
  std::optional<SoftmaxPlan> plan = SoftmaxPlan::of(op, dims.back());
  if (!plan)
    return {};
  Type i32 = x.builder.getI32Type();
  bool isWide = plan->powers.empty();
  int64_t axis = dims.size() - 1;
  Value greatest = x.cast(x.alongAxis<tosa::ReduceMaxOp>(x[0], axis), i32);
  Value stored = x.cast(x[0], i32), powers;
  if (isWide) {
    Value scaled = multiply(x, x.sub(stored, greatest), plan->multiplier, i32);
    powers = lookUp(x, plan->exponential, x.add(scaled, INT16_MAX));
  } else {
    Value table =
        x.constant(Tensor::get<int32_t>(plan->powers.size(), plan->powers));
    powers = x.gather(table, x.sub(greatest, stored), 0);
  }
  Value sum = x.alongAxis<tosa::ReduceSumOp>(
      isWide ? powers : shiftRounding(x, powers, SoftmaxPlan::kSumBits), axis);
  Value zeros = x.op<tosa::ClzOp>(sum);
  Value half = x.binary<tosa::LogicalLeftShiftOp>(sum, x.sub(zeros, 1));
  if (isWide) {
    Value inverse =
        lookUp(x, plan->reciprocal, x.sub(shiftRounding(x, half, 14), 3 << 15));
    Value steps = shiftRounding(x, x.mul(powers, inverse), x.sub(31, zeros));
    return x.cast(x.min(steps, INT16_MAX), x.resultElement);
  }
  // One shift takes at most 31 bits, and only the last bit dropped rounds.
  Value shares = x.shiftRight(x.mul(powers, invert(x, half), 31),
                              SoftmaxPlan::kSumBits, /*rounds=*/false);
  Value steps = shiftRounding(x, shares, x.sub(31 - 8, zeros));
  return x.cast(x.min(x.add(steps, INT8_MIN), INT8_MAX), x.resultElement);
}

/// The weighted sums of neighbours along `axis`, in units of kUnit.
static Value interpolate(Lowering &x, Value input, int64_t axis,
                         const BilinearTaps &taps) {
  Dims dims(4, 1);
  int64_t size = dims[axis] = taps.weights.size();
  Value low =
      x.gather(input, x.constant(Tensor::get<int32_t>(size, taps.below)), axis);
  Value high =
      x.gather(input, x.constant(Tensor::get<int32_t>(size, taps.above)), axis);
  Value rise = x.mul(x.sub(high, low),
                     x.constant(Tensor::get<int32_t>(dims, taps.weights)));
  return x.add(x.mul(low, BilinearTaps::kUnit), rise);
}

/// The same along both axes as one op, or null if that is beyond TOSA's limits.
static Value resize(Lowering &x, ArrayRef<BilinearTaps> axes) {
  constexpr int64_t unit = BilinearTaps::kUnit, maxRatio = 16;
  Dims scales, offsets, borders, dims = getDims(x[0]);
  for (auto [taps, from] : llvm::zip(axes, llvm::drop_begin(dims))) {
    int64_t last = taps.weights.size() - 1;
    scales.append({unit, taps.step});
    offsets.push_back(taps.offset);
    borders.push_back(taps.step * last + taps.offset - unit * (from - 1));
    // MLIR's lowering of integers extrapolates before the first pixel.
    if (taps.offset < 0 || from == 1 || taps.step * 256 < unit ||
        taps.step >= maxRatio * unit || borders.back() < -maxRatio * unit ||
        borders.back() >= unit)
      return {};
  }
  auto mode = tosa::ResizeModeAttr::get(x.builder.getContext(),
                                        tosa::ResizeMode::BILINEAR);
  return x.typed<tosa::ResizeOp>(
      x.builder.getI32Type(),
      {x[0], x.shape(scales), x.shape(offsets), x.shape(borders)},
      x.builder.getNamedAttr("mode", mode));
}

Value TFL::lowerQuantizedBilinear(Lowering &x) {
  if (!BilinearTaps::applyTo(x.source))
    return {};
  auto op = cast<ResizeBilinearOp>(x.source);
  Dims size = x.ints(1), dims = getDims(x[0]);
  if (size.size() != 2 || dims.size() != 4 ||
      std::min({size[0], size[1], dims[1], dims[2]}) <= 0)
    return {};
  if (dims[1] == 1 && dims[2] == 1)
    return x.tile(x[0], {1, size[0], size[1], 1});
  constexpr int bits = BilinearTaps::kFractionBits;
  const BilinearTaps taps[] = {{op, dims[1], size[0]}, {op, dims[2], size[1]}};
  auto getRows = [&] {
    return interpolate(x, x.cast(x[0], x.builder.getI32Type()), 1, taps[0]);
  };
  auto dropFraction = [&](Value value) {
    return x.shiftRight(value, bits, /*rounds=*/false);
  };
  // Less one if it is negative, a number rounds its ties away from zero.
  auto getBias = [&](Value value) {
    return x.shiftRight(value, 31, /*rounds=*/false);
  };
  if (x.resultElement.isInteger(8)) {
    Value sums = resize(x, taps);
    sums = sums ? sums : interpolate(x, getRows(), 2, taps[1]);
    return x.cast(shiftRounding(x, x.add(sums, getBias(sums)), 2 * bits),
                  x.resultElement);
  }
  // The sums have 36 bits, so the rows are split at their binary point.
  Value rows = getRows(),
        coarse = interpolate(x, dropFraction(rows), 2, taps[1]);
  Value fine = interpolate(
      x, x.binary<tosa::BitwiseAndOp>(rows, BilinearTaps::kUnit - 1), 2,
      taps[1]);
  fine = x.add(fine, getBias(x.add(coarse, dropFraction(fine))));
  return x.cast(shiftRounding(x, x.add(coarse, dropFraction(fine)), bits),
                x.resultElement);
}

//===- QuantizedSoftmax.cpp - Softmax in integers -------------------------===//

#include "dialects/tfl/ir/FixedPoint.h"
#include "passes/tfl_to_tosa/Rules.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

static Value shiftRounding(TosaBuilder &emit, Value input,
                           TosaBuilder::Term bits) {
  return emit.shiftRight(input, bits, /*rounds=*/true);
}

static Value lookUp(TosaBuilder &emit, const InterpolationTable &table,
                    Value input) {
  input = emit.cast(emit.clamp(input, INT16_MIN, INT16_MAX),
                    emit.builder.getI16Type());
  Value entries =
      emit.constant(Tensor::get<int16_t>(table.entries.size(), table.entries));
  return shiftRounding(
      emit,
      emit.typed<tosa::TableOp>(emit.builder.getI32Type(), {input, entries}),
      kTableFractionBits);
}

/// 1 / (2 * divisor) by Newton's method. Both have 31 bits of fraction, and the
/// guesses have 29.
static Value invert(TosaBuilder &emit, Value divisor) {
  Value guess = emit.add(emit.mul(divisor, SoftmaxPlan::kSlope, 31),
                         SoftmaxPlan::kIntercept);
  for (int step = 0; step < SoftmaxPlan::kNewtonSteps; ++step) {
    Value error = emit.sub(1 << 29, emit.mul(divisor, guess, 31));
    guess = emit.add(guess, emit.mul(emit.mul(guess, error, 31), 4));
  }
  return emit.add(guess, emit.min(guess, emit.sub(INT32_MAX, guess)));
}

/// Takes the steps of SoftmaxPlan::apply.
Value TFL::lowerQuantizedSoftmax(Source &op, TosaBuilder &emit) {
  auto softmax = dyn_cast<SoftmaxOp>(*op);
  Dims dims = getDims(op[0]);
  if (!softmax || dims.empty() || !canReshapeTo(dims))
    return {};
  std::optional<SoftmaxPlan> plan = SoftmaxPlan::of(softmax, dims.back());
  if (!plan)
    return {};
  Type i32 = emit.builder.getI32Type();
  bool isWide = plan->powers.empty();
  int64_t axis = dims.size() - 1;
  Value greatest =
      emit.cast(emit.alongAxis<tosa::ReduceMaxOp>(op[0], axis), i32);
  Value stored = emit.cast(op[0], i32), powers;
  if (isWide) {
    Value scaled =
        multiply(emit, emit.sub(stored, greatest), plan->multiplier, i32);
    powers = lookUp(emit, plan->exponential, emit.add(scaled, INT16_MAX));
  } else {
    Value table =
        emit.constant(Tensor::get<int32_t>(plan->powers.size(), plan->powers));
    powers = emit.gather(table, emit.sub(greatest, stored), 0);
  }
  Value sum = emit.alongAxis<tosa::ReduceSumOp>(
      isWide ? powers : shiftRounding(emit, powers, SoftmaxPlan::kSumBits),
      axis);
  Value leadingZeros = emit.op<tosa::ClzOp>(sum);
  Value half =
      emit.binary<tosa::LogicalLeftShiftOp>(sum, emit.sub(leadingZeros, 1));
  if (isWide) {
    Value inverse = lookUp(emit, plan->reciprocal,
                           emit.sub(shiftRounding(emit, half, 14), 3 << 15));
    Value steps = shiftRounding(emit, emit.mul(powers, inverse),
                                emit.sub(31, leadingZeros));
    return emit.cast(emit.min(steps, INT16_MAX), op.resultElement);
  }
  // One shift takes at most 31 bits, and only the last bit dropped rounds.
  Value shares = emit.shiftRight(emit.mul(powers, invert(emit, half), 31),
                                 SoftmaxPlan::kSumBits, /*rounds=*/false);
  Value steps = shiftRounding(emit, shares, emit.sub(31 - 8, leadingZeros));
  return emit.cast(emit.min(emit.add(steps, INT8_MIN), INT8_MAX),
                   op.resultElement);
}

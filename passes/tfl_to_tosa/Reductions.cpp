//===- Reductions.cpp - Reductions and running sums in TOSA ---------------===//

#include "passes/tfl_to_tosa/Rules.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

static Dims getReducedAxes(Source &op, TosaBuilder &emit) {
  FailureOr<Dims> axes =
      normalizeAxes(std::nullopt, op.getInts(1), getRank(op[0]));
  if (failed(axes))
    emit.refuse("an axis is out of range");
  return axes.value_or(Dims());
}

template <typename OpTy>
static Value reduce(Source &op, TosaBuilder &emit) {
  Dims axes = getReducedAxes(op, emit), dims = getDims(op[0]);
  Value result = op[0];
  for (int64_t axis : llvm::reverse(axes)) {
    result = emit.alongAxis<OpTy>(result, axis);
    dims.erase(dims.begin() + axis);
  }
  return op.getFlag("keep_dims") || axes.empty() ? result
                                                 : emit.reshape(result, dims);
}

Value TFL::lowerSum(Source &op, TosaBuilder &emit) {
  return reduce<tosa::ReduceSumOp>(op, emit);
}

int64_t TFL::countReduced(Source &op, TosaBuilder &emit) {
  int64_t count = 1;
  for (int64_t axis : getReducedAxes(op, emit))
    count = multiplyDims(count, getDims(op[0])[axis]);
  return count;
}

static Value lowerMean(Source &op, TosaBuilder &emit) {
  int64_t count = countReduced(op, emit);
  Value sum = lowerSum(op, emit);
  if (isKnown(count))
    return isFloat(sum) ? emit.mul(sum, 1.0 / count) : emit.div(sum, count);
  // A sum of ones gives what the shape does not.
  op.operands[0] =
      emit.select(emit.number(1, emit.builder.getI1Type(), 0), 1, op[0]);
  return emit.div(sum, lowerSum(op, emit));
}

static Value lowerArgExtreme(Source &op, TosaBuilder &emit) {
  int64_t axis = op.getAxis(1, getRank(op[0]));
  Value input = op[0];
  if (getElementTypeOrSelf(input).isInteger(1))
    input = emit.cast(input, emit.builder.getI8Type());
  if (isa<ArgMinOp>(*op))
    input = isFloat(input) ? emit.negate(input)
                           : emit.op<tosa::BitwiseNotOp>(input);
  auto ignore = tosa::NanPropagationModeAttr::get(
      emit.builder.getContext(), tosa::NanPropagationMode::IGNORE);
  return emit.typed<tosa::ArgMaxOp>(
      emit.builder.getI32Type(), input,
      {emit.i32("axis", axis), emit.builder.getNamedAttr("nan_mode", ignore)});
}

/// Adds the tensor to itself at doubling distances.
static Value lowerCumsum(Source &op, TosaBuilder &emit) {
  int64_t axis = op.getAxis(1, getRank(op[0]));
  int64_t size = emit.isRefused() ? kDynamic : getDims(op[0])[axis];
  if (!isKnown(size))
    return emit.refuse(kNeedsStaticSize);
  bool isBackward = op.getFlag("reverse");
  auto shift = [&](Value input, int64_t distance) {
    int64_t high = isBackward ? distance : 0;
    return emit.sliceAxis(emit.padAxis(input, axis, distance - high, high, 0.0),
                          axis, high, size);
  };
  Value sums = op.getFlag("exclusive") ? shift(op[0], 1) : op[0];
  for (int64_t distance = 1; distance < size; distance *= 2)
    sums = emit.add(sums, shift(sums, distance));
  return sums;
}

/// Takes the first largest element that is left, k times.
static LoweredValues lowerTopK(Source &op, TosaBuilder &emit) {
  constexpr int64_t maxCount = 1024;
  Dims count = op.getInts(1), dims = getDims(op[0]);
  int64_t axis = op.normalizeAxis(-1, dims.size());
  if (emit.isRefused() || count.empty() || count[0] < 1 || count[0] > maxCount)
    return emit.refuse("TOSA cannot sort, and k is not from 1 to 1024");
  Type i32 = emit.builder.getI32Type();
  Value keys = isFloat(op[0]) ? op[0] : emit.widen(op[0], i32);
  Value numbers = emit.iota(dims.back(), axis, dims.size());
  Value least = emit.alongAxis<tosa::ReduceMinOp>(keys, axis);
  SmallVector<Value> picks;
  for (int64_t step = 0; step < count[0]; ++step) {
    Value isBelow =
        emit.less(keys, emit.alongAxis<tosa::ReduceMaxOp>(keys, axis));
    picks.push_back(emit.alongAxis<tosa::ReduceMinOp>(
        emit.select(isBelow, dims.back(), numbers), axis));
    Value isTaken = emit.equal(numbers, picks.back());
    keys = emit.select(isTaken, least, keys);
    numbers = emit.select(isTaken, dims.back(), numbers);
  }
  Value indices = emit.concat(picks, axis);
  LoweredValues results = emit.gather(op[0], indices, axis, /*batchDims=*/axis);
  results.push_back(indices);
  return results;
}

void TFL::addReductionRules(Rules &rules) {
  rules.addOnCarriers<TopKV2Op>(lowerTopK);
  rules.addOnCarriers<ArgMaxOp, ArgMinOp>(lowerArgExtreme);
  rules.addArithmetic<CumsumOp>(lowerCumsum);
  rules.addArithmetic<MeanOp>(lowerMean);
  rules.addArithmetic<SumOp>(lowerSum);
  rules.addArithmetic<ReduceProdOp>(reduce<tosa::ReduceProductOp>);
  rules.addOnCarriers<ReduceMaxOp>(reduce<tosa::ReduceMaxOp>);
  rules.addOnCarriers<ReduceMinOp>(reduce<tosa::ReduceMinOp>);
  rules.addOnCarriers<ReduceAllOp>(reduce<tosa::ReduceAllOp>);
  rules.addOnCarriers<ReduceAnyOp>(reduce<tosa::ReduceAnyOp>);
}

//===- Reductions.cpp - Lowers reductions, scans and normalization --------===//

#include "dialects/stablehlo/ir/Geometry.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "passes/tf_to_stablehlo/Lowerings.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

static Expr getMean(Expr x, ArrayRef<int64_t> axes) {
  Size count = 1;
  for (int64_t axis : axes)
    count = count * getSize(x, axis);
  Expr sum = reduce(x, {Monoid::Sum}, axes);
  // With no elements, floats give NaN and integers 0.
  Expr divisor = x.getBuilder().scalar(
      x.getElementType().isInteger() ? max(count, 1) : count);
  return sum / convert(divisor, x.getElementType());
}

static Results lowerReduction(Source &op, Monoid::Kind kind) {
  Dims axes = op.getAxes(1, op[0].getRank());
  // Sums and products of narrow floats accumulate in f32.
  bool rounds = kind == Monoid::Sum || kind == Monoid::Product;
  Expr x = rounds ? widen(op[0]) : op[0];
  if (op.getName() != "Mean")
    x = reduce(x, {kind}, axes);
  else if (auto integer = dyn_cast<IntegerType>(x.getElementType()))
    x = getMean(convert(x, IntegerType::get(x.getContext(), 64,
                                            integer.getSignedness())),
                axes);
  else
    x = getMean(x, axes);
  x = convert(x, op[0].getElementType());
  if (!op.getFlag("keep_dims"))
    return x;
  Sizes sizes = getSizes(op[0]);
  for (int64_t axis : axes)
    sizes[axis] = 1;
  return reshape(x, sizes);
}

/// The first index of the extreme value, which is never NaN.
static Results lowerArgExtreme(Source &op) {
  if (op[0].isComplex() || !op[0].getRank())
    return op.refuse("its operand has no order");
  int64_t axis = op.getAxis(1, op[0].getRank());
  Monoid monoid{op.getName() == "ArgMax" ? Monoid::Max : Monoid::Min};
  Expr x = op[0];
  if (x.isFloat()) {
    Expr worst = monoid.getIdentity(op.builder, x.getElementType());
    x = select(equal(x, x), x, worst);
  }
  Sizes sizes = getSizes(x);
  Expr isBest = equal(x, broadcast(reduce(x, monoid, axis), sizes,
                                   getOtherDims(x.getRank(), axis)));
  Type i32 = op.builder.getI32Type();
  Expr indices = select(isBest, op.builder.iota(sizes, axis, i32), INT32_MAX);
  return convert(reduce(indices, {Monoid::Min}, axis),
                 op.getType().getElementType());
}

static Results lowerScan(Source &op, Monoid monoid) {
  int64_t axis = op.getAxis(1, op[0].getRank());
  if (op.isRefused())
    return {};
  return convert(scan(widen(op[0]), monoid, axis, op.getFlag("reverse"),
                      op.getFlag("exclusive")),
                 op[0].getElementType());
}

static Results lowerTopK(Source &op) {
  int64_t axis = op[0].getRank() - 1;
  Size count =
      op.getName() == "TopK" ? op.getInteger("k", 0) : op.getElements(1, 1)[0];
  auto [values, indices] = sort(op[0], axis, op.getType(1).getElementType(),
                                [](Expr x, Expr y) { return x > y; });
  return Exprs{sliceAxis(values, axis, 0, count),
               sliceAxis(indices, axis, 0, count)};
}

static Results lowerBatchNorm(Source &op) {
  Type wide = op[1].getElementType();
  Expr x = convert(op[0], wide), mean = op[3], variance = op[4];
  Sizes sizes = getSizes(x);
  int64_t axis = TF::getChannelAxis(op.getOperation(), x.getRank());
  auto spread = [&](Expr channels) { return broadcast(channels, sizes, axis); };
  // The last two are kept for the gradient. A sixth result has no meaning.
  enum { Output, RunningMean, RunningVariance, BatchMean, BatchVariance };
  SmallVector<Expr> results(op->getNumResults());
  results[RunningMean] = mean;
  results[RunningVariance] = variance;
  if (op.getFlag("is_training", /*fallback=*/true)) {
    Dims others = getOtherDims(x.getRank(), axis);
    mean = getMean(x, others);
    Expr deviation = x - spread(mean);
    variance = getMean(deviation * deviation, others);
    Expr count = convert(op.builder.scalar(product(sizes) / sizes[axis]), wide);
    Expr unbiased = variance * (count / apply<MaxOp>(count - 1.0, 1));
    double factor = op.getFloat("exponential_avg_factor", 1);
    auto blend = [&](Expr old, Expr current) {
      return factor == 1 ? current : old + (current - old) * factor;
    };
    results[RunningMean] = blend(op[3], mean);
    results[RunningVariance] = blend(op[4], unbiased);
  }
  results[BatchMean] = mean;
  results[BatchVariance] = variance;
  Expr scale = op[1] * apply<RsqrtOp>(variance + op.getFloat("epsilon", 1e-4));
  x = x - spread(mean);
  x = x * spread(scale);
  results[Output] = convert(x + spread(op[2]), op[0].getElementType());
  return results;
}

void stablehlo::addReductionLowerings(Lowerings &lowerings) {
  auto addReduction = [&](ArrayRef<StringRef> names, Monoid::Kind kind) {
    lowerings.add(names, [=](Source &op) { return lowerReduction(op, kind); });
  };
  addReduction({"Sum", "Mean"}, Monoid::Sum);
  addReduction({"Prod"}, Monoid::Product);
  addReduction({"Min"}, Monoid::Min);
  addReduction({"Max"}, Monoid::Max);
  addReduction({"All"}, Monoid::All);
  addReduction({"Any"}, Monoid::Any);
  lowerings.add({"ArgMax", "ArgMin"}, lowerArgExtreme);
  lowerings.add({"Cumsum"},
                [](Source &op) { return lowerScan(op, {Monoid::Sum}); });
  lowerings.add({"Cumprod"},
                [](Source &op) { return lowerScan(op, {Monoid::Product}); });
  lowerings.add({"TopK", "TopKV2"}, lowerTopK);
  lowerings.add({"FusedBatchNorm", "FusedBatchNormV2", "FusedBatchNormV3"},
                lowerBatchNorm);
  lowerings.add({"ToBool"}, [](Source &op) {
    return op[0].getRank() ? op.builder.scalar(product(getSizes(op[0]))) > 0.0
                           : notEqual(op[0], 0);
  });
}

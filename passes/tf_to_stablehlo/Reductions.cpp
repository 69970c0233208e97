//===- Reductions.cpp - Lowers reductions, scans and products -------------===//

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
  if (!op.refusal.empty())
    return op.refuse("");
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

static Results lowerEinsum(Source &op) {
  Exprs operands = op.getOperands();
  FailureOr<EinsumEquation> equation = EinsumEquation::parse(
      std::nullopt, op.getString("equation"),
      llvm::map_to_vector(operands, std::mem_fn(&Expr::getRank)));
  if (failed(equation))
    return op.refuse("its equation is not valid");
  return einsum(*equation, operands);
}

static Results lowerMatMul(Source &op) {
  Type element = op.getType().getElementType();
  auto prepare = [&](Expr x, StringRef adjoint) {
    return convert(op.getFlag(adjoint) ? conjugate(x) : x, element);
  };
  Expr lhs = prepare(op[0], "adj_x"), rhs = prepare(op[1], "adj_y");
  bool flipsLhs = op.getFlag("transpose_a") || op.getFlag("adj_x");
  bool flipsRhs = op.getFlag("transpose_b") || op.getFlag("adj_y");
  // One matrix on the right is shared by all batches without being repeated.
  Dims batchAxes;
  if (rhs.getRank() > 2) {
    Sizes left = getSizes(lhs), right = getSizes(rhs);
    Sizes batch = broadcastSizes(ArrayRef(left).drop_back(2),
                                 ArrayRef(right).drop_back(2));
    auto repeat = [&](Expr x, ArrayRef<Size> own) {
      Sizes sizes = batch;
      llvm::append_range(sizes, own.take_back(2));
      return broadcast(x, sizes);
    };
    lhs = repeat(lhs, left);
    rhs = repeat(rhs, right);
    batchAxes = llvm::to_vector<6>(llvm::seq<int64_t>(batch.size()));
  }
  auto numbers = DotDimensionNumbersAttr::get(
      op.op->getContext(), batchAxes, batchAxes,
      lhs.getRank() - (flipsLhs ? 2 : 1), rhs.getRank() - (flipsRhs ? 1 : 2));
  return applyFusedOps(op, dot(lhs, rhs, numbers));
}

static Results lowerBatchNorm(Source &op) {
  Type wide = op[1].getElementType();
  Expr x = convert(op[0], wide), mean = op[3], variance = op[4];
  Sizes sizes = getSizes(x);
  int64_t axis = TF::getChannelAxis(op.op, x.getRank());
  auto spread = [&](Expr channels) { return broadcast(channels, sizes, axis); };
  SmallVector<Expr> results(op.op->getNumResults());
  results[1] = mean;
  results[2] = variance;
  auto isTraining = op.op->getAttrOfType<BoolAttr>("is_training");
  if (!isTraining || isTraining.getValue()) {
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
    results[1] = blend(op[3], mean);
    results[2] = blend(op[4], unbiased);
  }
  results[3] = mean;
  results[4] = variance;
  Expr scale = op[1] * apply<RsqrtOp>(variance + op.getFloat("epsilon", 1e-4));
  x = x - spread(mean);
  x = x * spread(scale);
  results[0] = convert(x + spread(op[2]), op[0].getElementType());
  return results;
}

/// The Fourier transforms, over as many axes as the op's name says.
static Results lowerFourier(Source &op) {
  StringRef name = op.getName();
  size_t rank = name.consume_back("3D") ? 3 : name.consume_back("2D") ? 2 : 1;
  FftType kind = *symbolizeFftType(name);
  Expr x = op[0];
  Dims lengths = getDims(op.op->getNumOperands() > 1
                             ? op.getElements(1, rank)
                             : Sizes(ArrayRef(getSizes(x)).take_back(rank)));
  if (lengths.size() != rank || size_t(x.getRank()) < rank ||
      !llvm::all_of(lengths, [](int64_t length) { return length > 0; }))
    return op.refuse("its lengths must be positive compile-time constants");
  // The signal is cut to its lengths.
  Sizes sizes = getSizes(x);
  llvm::copy(lengths, sizes.end() - rank);
  if (kind == FftType::IRFFT)
    sizes.back() = lengths.back() / 2 + 1;
  return op.builder.emit<FftOp>(
      op.getType(), {slice(x, Sizes(sizes.size(), 0), sizes)},
      {op.builder.getNamedAttr("fft_type",
                               FftTypeAttr::get(x.getContext(), kind)),
       op.builder.ints("fft_length", lengths)});
}

void stablehlo::addReductionLowerings(Lowerings &table) {
  table.add({"FFT", "FFT2D", "FFT3D", "IFFT", "IFFT2D", "IFFT3D", "RFFT",
             "RFFT2D", "RFFT3D", "IRFFT", "IRFFT2D", "IRFFT3D"},
            lowerFourier);
  auto addReduction = [&](ArrayRef<StringRef> names, Monoid::Kind kind) {
    table.add(names, [=](Source &op) { return lowerReduction(op, kind); });
  };
  addReduction({"Sum", "Mean"}, Monoid::Sum);
  addReduction({"Prod"}, Monoid::Product);
  addReduction({"Min"}, Monoid::Min);
  addReduction({"Max"}, Monoid::Max);
  addReduction({"All"}, Monoid::All);
  addReduction({"Any"}, Monoid::Any);
  table.add({"ArgMax", "ArgMin"}, lowerArgExtreme);
  table.add({"Cumsum"},
            [](Source &op) { return lowerScan(op, {Monoid::Sum}); });
  table.add({"Cumprod"},
            [](Source &op) { return lowerScan(op, {Monoid::Product}); });
  table.add({"TopK", "TopKV2"}, lowerTopK);
  table.add({"Einsum", "XlaEinsum"}, lowerEinsum);
  table.add({"MatMul", "BatchMatMul", "BatchMatMulV2", "BatchMatMulV3",
             "_FusedMatMul"},
            lowerMatMul);
  table.add({"FusedBatchNorm", "FusedBatchNormV2", "FusedBatchNormV3"},
            lowerBatchNorm);
  table.add({"ToBool"}, [](Source &op) {
    return op[0].getRank() ? op.builder.scalar(product(getSizes(op[0]))) > 0.0
                           : notEqual(op[0], 0);
  });
}

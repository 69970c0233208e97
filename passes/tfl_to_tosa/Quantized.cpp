//===- Quantized.cpp - Quantized arithmetic in TOSA -----------------------===//

#include "dialects/tfl/ir/Quantized.h"
#include "passes/tfl_to_tosa/Rules.h"
#include "utils/tensor/Elementwise.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

/// `carrier`, of the quantized `type`, less its zero points, as i32.
static Value center(TosaBuilder &x, Value carrier, Type type) {
  auto parameters = *QuantizationParameters::of(type);
  SmallVector<int32_t> zeros;
  for (int64_t zero : parameters.zeroPoints)
    zeros.push_back(zero - getUnsignedOffset(type));
  Value wide = x.cast(carrier, x.builder.getI32Type());
  if (llvm::all_equal(zeros) && zeros.front() == 0)
    return wide;
  return x.sub(wide,
               x.constant(Tensor::get<int32_t>(
                   parameters.getBroadcastDims(getRank(carrier)), zeros)));
}

static Value lowerDequantize(TosaBuilder &x, Value carrier, Type type) {
  auto parameters = *QuantizationParameters::of(type);
  Dims dims = parameters.getBroadcastDims(getRank(carrier));
  return x.mul(x.cast(center(x, carrier, type), x.builder.getF32Type()),
               x.constant(Tensor::get<float>(dims, parameters.scales)));
}

static Value lowerQuantize(TosaBuilder &x, Value real, Type type) {
  auto parameters = *QuantizationParameters::of(type);
  Dims dims = parameters.getBroadcastDims(getRank(real));
  int64_t offset = getUnsignedOffset(type);
  SmallVector<float> zeros;
  for (int64_t zero : parameters.zeroPoints)
    zeros.push_back(zero - offset);
  Value steps = x.div(x.cast(real, x.builder.getF32Type()),
                      x.constant(Tensor::get<float>(dims, parameters.scales)));
  // A cast would round ties to even, and not away from zero.
  Value size = x.op<tosa::FloorOp>(
      x.add(x.op<tosa::AbsOp>(steps), std::nextafter(0.5f, 0.0f)));
  steps = x.select(x.less(steps, 0.0), x.negate(size),
                   x.select(x.less(0.0, steps), size, 0.0));
  steps = x.add(steps, x.constant(Tensor::get<float>(dims, zeros)));
  return x.cast(
      x.clamp(steps, parameters.min - offset, parameters.max - offset),
      getCarrierType(type));
}

static LoweredValues lowerThroughReals(Lowering &x, const Rule &rule) {
  Operation *op = x.source;
  x.zero = 0;
  if (isQuantized(op->getResult(0)))
    x.resultElement = x.builder.getF32Type();
  for (auto [operand, source] : llvm::zip(x.operands, op->getOperands()))
    if (isQuantized(source))
      operand = lowerDequantize(x, operand, source.getType());
  LoweredValues results = lowerPlain(x, rule);
  for (auto [result, source] : llvm::zip(results, op->getResults()))
    result = isQuantized(source) ? lowerQuantize(x, result, source.getType())
                                 : x.narrow(result, source.getType());
  return results;
}

Value TFL::multiply(TosaBuilder &x, Value input,
                    ArrayRef<Multiplier> multipliers, Type element,
                    int64_t zeroPoint) {
  bool isWide = getElementTypeOrSelf(input).isInteger(48);
  TosaBuilder::Rescaling rescaling;
  rescaling.outputZeroPoint = zeroPoint;
  for (const Multiplier &multiplier : multipliers) {
    rescaling.multipliers.push_back(isWide ? multiplier.getShortMantissa()
                                           : multiplier.mantissa);
    rescaling.shifts.push_back(
        std::max((isWide ? 15 : 31) - multiplier.exponent, 2));
    rescaling.roundsTwice |= !isWide && multiplier.exponent < 0;
  }
  return x.rescale(input, element, rescaling);
}

/// The accumulators of a layer, whose TOSA op subtracts the zero points.
static Value accumulate(Lowering &x, const Rule &rule,
                        const IntegerPlan &plan) {
  Operation *op = x.source;
  auto getZero = [](Value value) {
    return QuantizationParameters::of(value)->zeroPoints.front() -
           getUnsignedOffset(value.getType());
  };
  x.zero = getZero(op->getOperand(isa<TransposeConvOp>(op) ? 2 : 0));
  x.filterZero = getZero(op->getOperand(1));
  x.resultElement = x.builder.getIntegerType(plan.isWide ? 48 : 32);
  if (plan.isWide && x.zero != 0)
    return x.refuse("its 16-bit input has a zero point");
  return rule.lower(x).front();
}

static Value lowerPlan(Lowering &x, const Rule &rule, const IntegerPlan &plan) {
  Operation *op = x.source;
  Type i32 = x.builder.getI32Type(), carrier = x.resultElement;
  x.givesAccumulators = true;
  Value sums;
  if (isa<BatchMatMulOp, Conv2DOp, Conv3DOp, DepthwiseConv2DOp,
          FullyConnectedOp, TransposeConvOp>(op)) {
    sums = accumulate(x, rule, plan);
  } else {
    for (auto [index, operand] : llvm::enumerate(x.operands)) {
      if (isQuantized(op->getOperand(index)))
        operand = center(x, operand, op->getOperand(index).getType());
      if (index < plan.inputs.size())
        operand = multiply(x, x.mul(operand, 1 << plan.inputShift),
                           plan.inputs[index], i32);
    }
    x.resultElement = i32;
    sums = plan.isIdentity   ? x[0]
           : isa<MeanOp>(op) ? lowerSum(x)
                             : rule.lower(x).front();
  }
  if (x.isRefused())
    return sums;

  auto result = *QuantizationParameters::of(op->getResult(0));
  int64_t offset = getUnsignedOffset(op->getResult(0).getType());
  int64_t zero = result.zeroPoints.front() - offset;
  auto [realLow, realHigh] = getActivationBounds(op);
  double low = result.getNearest(realLow) - offset;
  double high = result.getNearest(realHigh) - offset;
  // Only a rescale to 8 bits takes a zero point.
  if (!plan.negative && (carrier.isInteger(8) || zero == 0))
    return x.clamp(multiply(x, sums, plan.outputs, carrier, zero), low, high);
  Value steps = multiply(x, sums, plan.outputs, i32);
  if (plan.negative)
    steps = x.select(x.less(x[0], 0.0), multiply(x, sums, *plan.negative, i32),
                     steps);
  return x.cast(x.clamp(x.add(steps, zero), low, high), carrier);
}

/// The carriers of the results of `op`, a pointwise op, for every carrier of
/// its operand in order.
static Dims tabulate(Operation *op, unsigned bits) {
  Type from = op->getOperand(0).getType();
  int64_t first = llvm::minIntN(bits) + getUnsignedOffset(from);
  auto all = llvm::to_vector(llvm::seq(first, first + (1 << bits)));
  Tensor input = *kernels::convert(
      std::nullopt, Tensor::get<int64_t>(all.size(), all), *getDType(from));
  FailureOr<RuntimeValues> results = cast<EvaluableOpInterface>(op).evaluate(
      RuntimeValue(input), /*runtime=*/nullptr, std::nullopt);
  if (failed(results))
    return {};
  Dims values = results->front().getTensor()->getInts();
  for (int64_t &value : values)
    value -= getUnsignedOffset(op->getResult(0).getType());
  return values;
}

/// Null if no table is within a step of the op's results.
static Value lowerToTable(Lowering &x) {
  Operation *op = x.source;
  auto isPerTensor = [](Value value) {
    return isa<quant::UniformQuantizedType>(getElementTypeOrSelf(value));
  };
  if (!isa<CosOp, EluOp, ExpOp, GeluOp, HardSwishOp, LeakyReluOp, LogOp,
           LogisticOp, NegOp, RsqrtOp, SinOp, SqrtOp, SquareOp, TanhOp>(op) ||
      !isPerTensor(op->getOperand(0)) || !isPerTensor(op->getResult(0)) ||
      getElementTypeOrSelf(x[0]) != x.resultElement)
    return {};
  unsigned bits = x.resultElement.getIntOrFloatBitWidth();
  Dims values = bits <= 16 ? tabulate(op, bits) : Dims();
  if (values.empty())
    return {};
  if (bits == 8)
    return x.op<tosa::TableOp>(
        {x[0], x.constant(Tensor::get<int8_t>(
                   values.size(), llvm::to_vector_of<int8_t>(values)))});

  // TOSA interpolates between 513 entries, with 7 bits of fraction.
  constexpr int64_t segment = 128;
  SmallVector<int16_t> table;
  for (size_t index = 0; index < values.size(); index += segment)
    table.push_back(values[index]);
  int64_t rise = (values.back() - table.back()) * segment / (segment - 1);
  table.push_back(
      std::clamp<int64_t>(table.back() + rise, INT16_MIN, INT16_MAX));
  for (auto [index, value] : llvm::enumerate(values)) {
    const int16_t *entry = &table[index / segment];
    int64_t slope = entry[1] - *entry, fraction = index % segment;
    if (!llvm::isInt<16>(slope) ||
        std::abs(*entry + ((slope * fraction + segment / 2) >> 7) - value) > 1)
      return {};
  }
  Value fine = x.typed<tosa::TableOp>(
      x.builder.getI32Type(),
      {x[0], x.constant(Tensor::get<int16_t>(table.size(), table))});
  return x.rescale(fine, x.resultElement, {{1 << 30}, {37}});
}

LoweredValues TFL::lowerQuantized(Lowering &x, const Rule &rule) {
  Operation *op = x.source;
  auto isOpaque = [](Value value) {
    return isQuantized(value) && !QuantizationParameters::of(value);
  };
  if (llvm::any_of(op->getOperands(), isOpaque) ||
      llvm::any_of(op->getResults(), isOpaque))
    return x.refuse("its quantization is not uniform");
  if (std::optional<IntegerPlan> plan =
          getIntegerPlan(op, isa<MeanOp>(op) ? countReduced(x) : 1))
    return lowerPlan(x, rule, *plan);
  for (auto *lower :
       {lowerToTable, lowerQuantizedSoftmax, lowerQuantizedBilinear})
    if (Value result = lower(x))
      return result;
  return lowerThroughReals(x, rule);
}

//===- Quantized.cpp - Quantized arithmetic in TOSA -----------------------===//

#include "dialects/interfaces/Evaluation.h"
#include "passes/tfl_to_tosa/Rules.h"
#include "utils/tensor/Elementwise.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

/// `carrier`, of the quantized `type`, less its zero points, as i32.
static Value center(TosaBuilder &emit, Value carrier, Type type) {
  auto parameters = *QuantizationParameters::of(type);
  SmallVector<int32_t> zeros;
  for (int64_t zero : parameters.zeroPoints)
    zeros.push_back(zero - getUnsignedOffset(type));
  Value wide = emit.cast(carrier, emit.builder.getI32Type());
  if (llvm::all_equal(zeros) && zeros.front() == 0)
    return wide;
  return emit.sub(wide,
                  emit.constant(Tensor::get<int32_t>(
                      parameters.getBroadcastDims(getRank(carrier)), zeros)));
}

static Value lowerDequantize(TosaBuilder &emit, Value carrier, Type type) {
  auto parameters = *QuantizationParameters::of(type);
  Dims dims = parameters.getBroadcastDims(getRank(carrier));
  return emit.mul(
      emit.cast(center(emit, carrier, type), emit.builder.getF32Type()),
      emit.constant(Tensor::get<float>(dims, parameters.scales)));
}

static Value lowerQuantize(TosaBuilder &emit, Value real, Type type) {
  auto parameters = *QuantizationParameters::of(type);
  Dims dims = parameters.getBroadcastDims(getRank(real));
  int64_t offset = getUnsignedOffset(type);
  SmallVector<float> zeros;
  for (int64_t zero : parameters.zeroPoints)
    zeros.push_back(zero - offset);
  Value steps =
      emit.div(emit.cast(real, emit.builder.getF32Type()),
               emit.constant(Tensor::get<float>(dims, parameters.scales)));
  // A cast would round ties to even, and not away from zero.
  Value size = emit.op<tosa::FloorOp>(
      emit.add(emit.op<tosa::AbsOp>(steps), std::nextafter(0.5f, 0.0f)));
  steps = emit.select(emit.less(steps, 0.0), emit.negate(size),
                      emit.select(emit.less(0.0, steps), size, 0.0));
  steps = emit.add(steps, emit.constant(Tensor::get<float>(dims, zeros)));
  return emit.cast(
      emit.clamp(steps, parameters.min - offset, parameters.max - offset),
      getCarrierType(type));
}

/// Dequantizes the operands, applies `rule` and quantizes the results.
static LoweredValues lowerThroughReals(Source &op, TosaBuilder &emit,
                                       const Rule &rule) {
  op.zeroPoint = 0;
  if (isQuantized(op->getResult(0)))
    op.resultElement = emit.builder.getF32Type();
  for (auto [operand, old] : llvm::zip(op.operands, op->getOperands()))
    if (isQuantized(old))
      operand = lowerDequantize(emit, operand, old.getType());
  LoweredValues results = lowerPlain(op, emit, rule);
  for (auto [result, old] : llvm::zip(results, op->getResults()))
    result = isQuantized(old) ? lowerQuantize(emit, result, old.getType())
                              : emit.narrow(result, old.getType());
  return results;
}

Value TFL::multiply(TosaBuilder &emit, Value input,
                    ArrayRef<Multiplier> multipliers, Type element,
                    int64_t zeroPoint) {
  bool isWide = getElementTypeOrSelf(input).isInteger(48);
  TosaBuilder::Rescaling rescaling;
  rescaling.outputZeroPoint = zeroPoint;
  for (const Multiplier &multiplier : multipliers) {
    rescaling.multipliers.push_back(isWide ? multiplier.getShortMantissa()
                                           : multiplier.mantissa);
    // The mantissa has 15 or 31 bits of fraction; TOSA shifts by at least 2.
    rescaling.shifts.push_back(
        std::max((isWide ? 15 : 31) - multiplier.exponent, 2));
    rescaling.roundsTwice |= !isWide && multiplier.exponent < 0;
  }
  return emit.rescale(input, element, rescaling);
}

/// The accumulators of a layer, whose TOSA op subtracts the zero points.
static Value accumulate(Source &op, TosaBuilder &emit, const Rule &rule,
                        const IntegerPlan &plan) {
  auto getZero = [](Value value) {
    return QuantizationParameters::of(value)->zeroPoints.front() -
           getUnsignedOffset(value.getType());
  };
  op.zeroPoint = getZero(op->getOperand(isa<TransposeConvOp>(*op) ? 2 : 0));
  op.filterZeroPoint = getZero(op->getOperand(1));
  op.resultElement = emit.builder.getIntegerType(plan.isWide ? 48 : 32);
  if (plan.isWide && op.zeroPoint != 0)
    return emit.refuse("its 16-bit input has a zero point");
  return rule.lower(op, emit).front();
}

/// Takes the integer steps of the op's kernel.
static Value lowerPlan(Source &op, TosaBuilder &emit, const Rule &rule,
                       const IntegerPlan &plan) {
  Type i32 = emit.builder.getI32Type(), carrier = op.resultElement;
  op.givesAccumulators = true;
  Value sums;
  if (isa<BatchMatMulOp, Conv2DOp, Conv3DOp, DepthwiseConv2DOp,
          FullyConnectedOp, TransposeConvOp>(*op)) {
    sums = accumulate(op, emit, rule, plan);
  } else {
    for (auto [index, operand] : llvm::enumerate(op.operands)) {
      if (isQuantized(op->getOperand(index)))
        operand = center(emit, operand, op->getOperand(index).getType());
      if (index < plan.inputs.size())
        operand = multiply(emit, emit.mul(operand, 1 << plan.inputShift),
                           plan.inputs[index], i32);
    }
    op.resultElement = i32;
    sums = plan.isIdentity    ? op[0]
           : isa<MeanOp>(*op) ? lowerSum(op, emit)
                              : rule.lower(op, emit).front();
  }
  if (emit.isRefused())
    return sums;

  auto result = *QuantizationParameters::of(op->getResult(0));
  int64_t offset = getUnsignedOffset(op->getResult(0).getType());
  int64_t zero = result.zeroPoints.front() - offset;
  auto [realLow, realHigh] = getActivationBounds(op.getOperation());
  double low = result.getNearest(realLow) - offset;
  double high = result.getNearest(realHigh) - offset;
  // Only a rescale to 8 bits takes a zero point.
  if (!plan.negative && (carrier.isInteger(8) || zero == 0))
    return emit.clamp(multiply(emit, sums, plan.outputs, carrier, zero), low,
                      high);
  Value steps = multiply(emit, sums, plan.outputs, i32);
  if (plan.negative)
    steps = emit.select(emit.less(op[0], 0.0),
                        multiply(emit, sums, *plan.negative, i32), steps);
  return emit.cast(emit.clamp(emit.add(steps, zero), low, high), carrier);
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

/// The 513 entries between which TOSA interpolates to give `values`, one for
/// each 16-bit input. Empty if it would miss one by more than a step.
static SmallVector<int16_t> fitInterpolatedTable(ArrayRef<int64_t> values) {
  constexpr int64_t segment = 1 << kTableFractionBits;
  SmallVector<int16_t> table;
  for (size_t index = 0; index < values.size(); index += segment)
    table.push_back(values[index]);
  // The last entry lies one beyond the greatest input.
  int64_t lastRise = (values.back() - table.back()) * segment / (segment - 1);
  table.push_back(
      std::clamp<int64_t>(table.back() + lastRise, INT16_MIN, INT16_MAX));
  for (auto [index, value] : llvm::enumerate(values)) {
    const int16_t *entry = &table[index / segment];
    int64_t slope = entry[1] - entry[0], fraction = index % segment;
    int64_t rise = (slope * fraction + segment / 2) >> kTableFractionBits;
    if (!llvm::isInt<16>(slope) || std::abs(entry[0] + rise - value) > 1)
      return {};
  }
  return table;
}

/// Null if no table is within a step of the op's results.
static Value lowerToTable(Source &op, TosaBuilder &emit) {
  auto isPerTensor = [](Value value) {
    return isa<quant::UniformQuantizedType>(getElementTypeOrSelf(value));
  };
  if (!isa<CosOp, EluOp, ExpOp, GeluOp, HardSwishOp, LeakyReluOp, LogOp,
           LogisticOp, NegOp, RsqrtOp, SinOp, SqrtOp, SquareOp, TanhOp>(*op) ||
      !isPerTensor(op->getOperand(0)) || !isPerTensor(op->getResult(0)) ||
      getElementTypeOrSelf(op[0]) != op.resultElement)
    return {};
  unsigned bits = op.resultElement.getIntOrFloatBitWidth();
  Dims values = bits <= 16 ? tabulate(op.getOperation(), bits) : Dims();
  if (values.empty())
    return {};
  if (bits == 8)
    return emit.op<tosa::TableOp>(
        {op[0], emit.constant(Tensor::get<int8_t>(
                    values.size(), llvm::to_vector_of<int8_t>(values)))});

  SmallVector<int16_t> table = fitInterpolatedTable(values);
  if (table.empty())
    return {};
  Value fine = emit.typed<tosa::TableOp>(
      emit.builder.getI32Type(),
      {op[0], emit.constant(Tensor::get<int16_t>(table.size(), table))});
  return emit.rescale(fine, op.resultElement,
                      TosaBuilder::Rescaling::byShift(kTableFractionBits));
}

LoweredValues TFL::lowerQuantized(Source &op, TosaBuilder &emit,
                                  const Rule &rule) {
  auto isOpaque = [](Value value) {
    return isQuantized(value) && !QuantizationParameters::of(value);
  };
  if (llvm::any_of(op->getOperands(), isOpaque) ||
      llvm::any_of(op->getResults(), isOpaque))
    return emit.refuse("its quantization is not uniform");
  if (std::optional<IntegerPlan> plan = getIntegerPlan(
          op.getOperation(), isa<MeanOp>(*op) ? countReduced(op, emit) : 1))
    return lowerPlan(op, emit, rule, *plan);
  for (auto *lower :
       {lowerToTable, lowerQuantizedSoftmax, lowerQuantizedBilinear})
    if (Value result = lower(op, emit))
      return result;
  return lowerThroughReals(op, emit, rule);
}

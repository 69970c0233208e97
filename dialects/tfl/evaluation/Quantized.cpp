//===- Quantized.cpp - Evaluating ops on quantized values -----------------===//

#include "dialects/tfl/evaluation/Support.h"
#include "dialects/tfl/ir/FixedPoint.h"
#include "utils/tensor/Indexing.h"
#include "utils/tensor/Pooling.h"
#include "utils/tensor/Reduction.h"

#include <cmath>

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::sluice::kernels;
using namespace mlir::TFL;
using namespace mlir::TFL::evaluation;

static MaybeTensor getFirst(const MaybeTensors &results) {
  return failed(results) ? MaybeTensor(failure()) : results->front();
}

/// Replaces each integer by `function` of it and its position.
static MaybeTensor
mapIntegers(const MaybeTensor &x,
            function_ref<int64_t(int64_t, size_t)> function) {
  MaybeTensor source = convert(std::nullopt, x, DType::I64);
  if (failed(source))
    return failure();
  Tensor result = Tensor::allocate(DType::I64, source->getDims());
  const int64_t *from = source->getData<int64_t>();
  int64_t *to = result.getMutableData<int64_t>();
  for (size_t position = 0, count = result.getNumElements(); position < count;
       ++position)
    to[position] = function(from[position], position);
  return result;
}

/// Clamps `stored` by the activation of `op`, and makes it the result.
static LogicalResult setClamped(Operation *op, Evaluation &e,
                                MaybeTensor stored) {
  auto result = *QuantizationParameters::of(op->getResult(0));
  auto [low, high] = getActivationBounds(op);
  stored = apply(e.getLoc(), Binary::Max, stored, result.getNearest(low));
  stored = apply(e.getLoc(), Binary::Min, stored, result.getNearest(high));
  return e.setResult(convert(e.getLoc(), stored, e.getResultDType()));
}

/// An op that moves or picks stored values.
static LogicalResult evaluateStored(Operation *op, Evaluation &e,
                                    Substitution plain,
                                    SubstitutedKernel kernel) {
  auto result = QuantizationParameters::of(op->getResult(0));
  if (result)
    plain.zero = result->zeroPoints.front();
  if (isa<AveragePool2DOp>(op)) {
    MaybeTensor input = convert(e.getLoc(), plain.operands[0], DType::F64);
    if (failed(input))
      return failure();
    return setClamped(
        op, e,
        apply(e.getLoc(), Unary::RoundHalfAway,
              averagePool(e.getLoc(), *input, getPoolingWindow(op))));
  }
  if (result && hasActivation(op))
    return setClamped(op, e, getFirst(kernel(plain)));
  return e.setResults(kernel(plain));
}

/// An op that computes with integers, as `plan` says.
static LogicalResult evaluatePlan(Operation *op, Evaluation &e,
                                  IntegerPlan plan, Substitution plain,
                                  SubstitutedKernel kernel) {
  OptionalLoc loc = e.getLoc();
  plain.resultDType = plan.isWide ? DType::I64 : DType::I32;
  for (auto [index, tensor] : llvm::enumerate(plain.operands)) {
    auto parameters = QuantizationParameters::of(op->getOperand(index));
    // A 64-bit bias is a plain integer, and must be as wide as the sums too.
    if (!parameters && !(index >= 2 && isInteger(tensor.getDType())))
      continue;
    MaybeTensor value = convert(loc, tensor, plain.resultDType);
    if (parameters)
      value = apply(loc, Binary::Sub, value, parameters->zeroPoints.front());
    if (index < plan.inputs.size()) {
      Multiplier multiplier = plan.inputs[index];
      value = mapIntegers(value, [&](int64_t x, size_t) {
        return multiplier.apply(x << plan.inputShift);
      });
    }
    if (failed(value = convert(loc, value, plain.resultDType)))
      return failure();
    tensor = *value;
  }

  Tensor input = plain.operands.front();
  MaybeTensor sums = input;
  if (auto mean = dyn_cast<MeanOp>(op)) {
    sums = reduce(loc, Binary::Add, input, e.getInts(1), mean.getKeepDims());
    if (succeeded(sums) && input.getNumElements() != 0)
      plan =
          *getIntegerPlan(op, input.getNumElements() / sums->getNumElements());
  } else if (!plan.isIdentity) {
    sums = getFirst(kernel(plain));
  }
  MaybeTensor steps = mapIntegers(sums, [&](int64_t x, size_t position) {
    const Multiplier &multiplier = plan.outputs[position % plan.outputs.size()];
    return plan.isWide ? multiplier.applyWide(x) : multiplier.apply(x);
  });
  if (plan.negative)
    steps = select(
        loc, apply(loc, Binary::Less, input, 0),
        mapIntegers(sums,
                    [&](int64_t x, size_t) { return plan.negative->apply(x); }),
        steps);
  int64_t zero =
      QuantizationParameters::of(op->getResult(0))->zeroPoints.front();
  return setClamped(op, e, apply(loc, Binary::Add, steps, zero));
}

/// Whether the runtime interpolates `op` in a table of 513 entries.
static bool isInterpolated(Operation *op) {
  auto isInt16 = [](Type type) {
    return isa<quant::UniformQuantizedType>(getElementTypeOrSelf(type)) &&
           getDType(type) == DType::I16;
  };
  return isa<ExpOp, GeluOp, LogOp>(op) &&
         isInt16(op->getOperand(0).getType()) &&
         isInt16(op->getResult(0).getType());
}

static LogicalResult evaluateInterpolated(Operation *op, Evaluation &e,
                                          SubstitutedKernel kernel) {
  auto from = *QuantizationParameters::of(op->getOperand(0));
  SmallVector<float> points =
      InterpolationTable::getSamplePoints(from.scales[0], from.zeroPoints[0]);
  MaybeTensor reals =
      getFirst(kernel({.operands = {Tensor::get<float>(points.size(), points)},
                       .resultDType = DType::F32,
                       .isReal = true}));
  if (failed(reals))
    return failure();
  auto table = InterpolationTable::fit(
      reals->getValues<float>(),
      QuantizationParameters::of(op->getResult(0))->scales[0]);
  return setClamped(op, e, mapIntegers(e.getTensor(0), [&](int64_t x, size_t) {
                      return table.lookUp(x);
                    }));
}

static LogicalResult evaluateSoftmax(Operation *op, Evaluation &e,
                                     const SoftmaxPlan &plan) {
  Tensor input = e.getTensor(0);
  Dims values = input.getInts();
  size_t length = input.getDims().back();
  for (size_t start = 0; start < values.size(); start += length)
    plan.apply(MutableArrayRef(values).slice(start, length));
  int64_t zero = QuantizationParameters::of(op->getResult(0))->zeroPoints[0];
  return setClamped(op, e,
                    apply(e.getLoc(), Binary::Add,
                          Tensor::get<int64_t>(input.getDims(), values), zero));
}

static LogicalResult evaluateBilinear(ResizeBilinearOp op, Evaluation &e) {
  OptionalLoc loc = e.getLoc();
  Tensor input = e.getTensor(0);
  FailureOr<Shape> shape =
      inferResizeShape(loc, input.getShape(), e.getInts(1));
  if (failed(shape) || failed(AllocationLimit::check(loc, DType::I64, *shape)))
    return failure();
  if (input.getNumElements() == 0 || shape->getNumElements() == 0)
    return e.emitError("cannot resize from or to an empty image");
  MaybeTensor x = convert(loc, input, DType::I64);
  for (int64_t axis : {2, 1}) {
    if (failed(x))
      return failure();
    int64_t size = (*shape)[axis];
    BilinearTaps taps(op, input.getDim(axis), size);
    Dims dims(4, 1);
    dims[axis] = size;
    MaybeTensor low =
        gather(loc, *x, Tensor::get<int32_t>(size, taps.below), axis);
    MaybeTensor high =
        gather(loc, *x, Tensor::get<int32_t>(size, taps.above), axis);
    MaybeTensor rise = apply(
        loc, Binary::Mul, apply(loc, Binary::Sub, high, low),
        convert(loc, Tensor::get<int32_t>(dims, taps.weights), DType::I64));
    x = apply(loc, Binary::Add,
              apply(loc, Binary::Mul, low, BilinearTaps::kUnit), rise);
  }
  return setClamped(op, e, mapIntegers(x, [](int64_t sum, size_t) {
                      return std::llround(
                          std::ldexp(sum, -2 * BilinearTaps::kFractionBits));
                    }));
}

/// Any other op: dequantizes, computes with floats and quantizes.
static LogicalResult evaluateReal(Operation *op, Evaluation &e,
                                  Substitution plain,
                                  SubstitutedKernel kernel) {
  plain.isReal = true;
  if (isQuantized(op->getResult(0)))
    plain.resultDType = DType::F32;
  for (auto [operand, tensor] : llvm::zip(op->getOperands(), plain.operands)) {
    if (!isQuantized(operand))
      continue;
    MaybeTensor real = dequantize(e.getLoc(), tensor, operand.getType());
    if (failed(real))
      return failure();
    tensor = *real;
  }
  MaybeTensors results = kernel(plain);
  if (failed(results))
    return failure();
  for (auto [result, tensor] : llvm::zip(op->getResults(), *results))
    if (failed(e.setResult(result.getResultNumber(),
                           isQuantized(result)
                               ? quantize(e.getLoc(), tensor, result.getType())
                               : tensor)))
      return failure();
  return success();
}

LogicalResult evaluation::evaluateQuantized(Operation *op, Evaluation &e,
                                            SubstitutedKernel kernel) {
  auto isOpaque = [](Value value) {
    return isQuantized(value) &&
           (!QuantizationParameters::of(value) || !getDType(value.getType()));
  };
  if (llvm::any_of(op->getOperands(), isOpaque) ||
      llvm::any_of(op->getResults(), isOpaque))
    return e.emitUnsupported("this kind of quantization");
  Substitution plain{{}, e.getResultDType()};
  for (OpOperand &operand : op->getOpOperands())
    plain.operands.push_back(isAbsent(operand.get())
                                 ? Tensor()
                                 : e.getTensor(operand.getOperandNumber()));
  if (worksOnStoredValues(op))
    return evaluateStored(op, e, plain, kernel);
  if (std::optional<IntegerPlan> plan = getIntegerPlan(op))
    return evaluatePlan(op, e, *plan, plain, kernel);
  if (isInterpolated(op))
    return evaluateInterpolated(op, e, kernel);
  if (BilinearTaps::applyTo(op))
    return evaluateBilinear(cast<ResizeBilinearOp>(op), e);
  if (auto softmax = dyn_cast<SoftmaxOp>(op);
      softmax && e.getTensor(0).getRank() > 0)
    if (auto plan = SoftmaxPlan::of(softmax, e.getTensor(0).getDims().back()))
      return evaluateSoftmax(op, e, *plan);
  if (SmallVector<int64_t> table = tabulateSigmoid(op); !table.empty())
    return setClamped(op, e,
                      mapIntegers(e.getTensor(0), [&](int64_t x, size_t) {
                        return table[x - INT8_MIN];
                      }));
  return evaluateReal(op, e, plain, kernel);
}

//===- Parameters.cpp - Scales and zero points ----------------------------===//

#include "dialects/tfl/quantization/Parameters.h"
#include "dialects/interfaces/Patterns.h"
#include "dialects/quantfork/QuantforkOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;
using quant::QuantizedType;

Parameters Parameters::of(QuantizedType type) {
  return {*getLevels(type), type.getStorageTypeIntegralWidth(),
          type.isSigned()};
}

Parameters Parameters::fromScales(ArrayRef<double> scales, Storage storage,
                                  int axis) {
  return {{SmallVector<double, 1>(scales),
           SmallVector<int64_t, 1>(scales.size(), 0), axis, storage.getMin(),
           storage.getMax()},
          storage.bits,
          storage.isSigned};
}

Parameters Parameters::fromRanges(ArrayRef<Range> ranges, Storage storage,
                                  int axis, bool usesFloatScales) {
  Parameters result = fromScales({}, storage, axis);
  double first = result.min, last = result.max;
  for (auto [min, max] : ranges) {
    double scale = (max - min) / (last - first);
    // The bound with the smaller terms gives the smaller rounding error.
    double zero = std::abs(first) + std::abs(min / scale) <
                          std::abs(last) + std::abs(max / scale)
                      ? first - min / scale
                      : last - max / scale;
    if (usesFloatScales) {
      float single = (float(max) - float(min)) / float(last - first);
      scale = single;
      zero = float(first) - float(min) / single;
    }
    result.scales.push_back(scale);
    result.zeroPoints.push_back(std::round(std::clamp(zero, first, last)));
  }
  return result;
}

QuantizedType Parameters::getType(MLIRContext *context) const {
  unsigned flags = isSigned ? quant::QuantizationFlags::Signed : 0;
  Type storage = IntegerType::get(context, bits);
  Type real = Float32Type::get(context);
  if (axis < 0)
    return quant::UniformQuantizedType::get(flags, storage, real, scales[0],
                                            zeroPoints[0], min, max);
  return quant::UniformQuantizedPerAxisType::get(flags, storage, real, scales,
                                                 zeroPoints, axis, min, max);
}

Parameters Parameters::withSign(bool newIsSigned) const {
  Parameters result = *this;
  int64_t shift = (isSigned - newIsSigned) * (int64_t(1) << (bits - 1));
  result.isSigned = newIsSigned;
  result.min += shift;
  result.max += shift;
  for (int64_t &zero : result.zeroPoints)
    zero += shift;
  return result;
}

SmallVector<Range> TFL::getRanges(const Tensor &weights, int axis) {
  SmallVector<Range> ranges;
  for (auto [min, max] : kernels::getExtremes(weights, axis))
    ranges.push_back({min, max});
  return ranges;
}

QuantizedType TFL::getWeightType(MLIRContext *context, const Tensor &weights,
                                 Storage storage, bool isSymmetric, int axis,
                                 bool searchesScales) {
  // A scale must not be zero.
  constexpr double minWidth = 1e-6;
  SmallVector<Range> ranges = getRanges(weights, axis);
  for (Range &range : ranges) {
    if (isSymmetric)
      range = range.getSymmetric();
    if (range.max - range.min <= minWidth)
      range = {std::min(range.min, -minWidth / 2),
               std::max(range.max, minWidth / 2)};
  }
  Parameters result = Parameters::fromRanges(ranges, storage, axis);
  if (isSymmetric && searchesScales)
    kernels::searchScales(weights, result);
  return result.getType(context);
}

QuantizedType TFL::getBiasType(QuantizedType input, QuantizedType weights,
                               Value bias) {
  Parameters left = Parameters::of(input), right = Parameters::of(weights);
  if (left.scales.size() < right.scales.size() || left.axis < right.axis)
    std::swap(left, right);
  if (right.scales.size() != 1 && right.scales.size() != left.scales.size())
    return nullptr;
  for (auto [index, scale] : llvm::enumerate(left.scales))
    scale *= right.scales[index % right.scales.size()];
  int axis = std::max<int64_t>(Shape::of(bias).getRank() - 1, 0);
  return Parameters::fromScales(left.scales, {32},
                                left.scales.size() == 1 ? -1 : axis)
      .getType(input.getContext());
}

ElementsAttr TFL::quantizeConstant(MLIRContext *context, const Tensor &values,
                                   const Parameters &parameters,
                                   bool usesFloatScales) {
  unsigned width = std::max(8U, llvm::bit_ceil(parameters.bits));
  FailureOr<Tensor> stored = kernels::roundToLevels(
      std::nullopt, values, parameters,
      *getDType(IntegerType::get(context, width)), usesFloatScales);
  if (failed(stored))
    return nullptr;
  if (width == parameters.bits)
    return getAttribute(*stored, context);
  return getDenseAttribute(*stored, context)
      .mapValues(IntegerType::get(context, parameters.bits),
                 function_ref<APInt(const APInt &)>([&](const APInt &level) {
                   return level.trunc(parameters.bits);
                 }));
}

QuantizedType TFL::getQuantizedType(Value value) {
  Type type = getElementTypeOrSelf(value);
  return isa<quant::UniformQuantizedType, quant::UniformQuantizedPerAxisType>(
             type)
             ? cast<QuantizedType>(type)
             : nullptr;
}

bool TFL::isReal(Value value) {
  return isa<TensorType>(value.getType()) &&
         getElementTypeOrSelf(value).isF32();
}

std::optional<Tensor> TFL::getRealConstant(Value value) {
  std::optional<Tensor> tensor =
      isReal(value) ? getConstant(value) : std::nullopt;
  if (!tensor || tensor->getDType() != DType::F32 ||
      !tensor->getNumElements() || !kernels::isFinite(*tensor))
    return std::nullopt;
  return tensor;
}

static constexpr StringLiteral kVolatile = "volatile";

bool TFL::isVolatile(Operation *op) { return op->hasAttr(kVolatile); }

QuantizeOp TFL::createQuantize(OpBuilder &builder, Value value,
                               QuantizedType type, bool isVolatile) {
  TensorType quantized = Shape::of(value).toType(type);
  auto op =
      QuantizeOp::create(builder, value.getLoc(), quantized, value, quantized);
  if (isVolatile)
    op->setAttr(kVolatile, builder.getUnitAttr());
  return op;
}

Value TFL::createPair(OpBuilder &builder, Value value, QuantizedType type,
                      bool isVolatile) {
  return DequantizeOp::create(builder, value.getLoc(), value.getType(),
                              createQuantize(builder, value, type, isVolatile));
}

Value TFL::insertPair(Value value, QuantizedType type, bool isVolatile) {
  OpBuilder builder(value.getContext());
  builder.setInsertionPointAfterValue(value);
  Value result = createPair(builder, value, type, isVolatile);
  value.replaceAllUsesExcept(
      result, result.getDefiningOp()->getOperand(0).getDefiningOp());
  return result;
}

QuantizedType TFL::getGivenType(Value value) {
  if (auto dequantize = value.getDefiningOp<DequantizeOp>())
    return getQuantizedType(dequantize.getInput());
  if (value.hasOneUse())
    if (auto quantize = dyn_cast<QuantizeOp>(*value.user_begin()))
      return getQuantizedType(quantize);
  return nullptr;
}

bool TFL::isExcluded(Operation *op, ArrayRef<std::string> kinds,
                     ArrayRef<std::string> nodes) {
  auto findNode = [&](Location loc) {
    auto named = dyn_cast<NameLoc>(loc);
    return named && llvm::is_contained(nodes, named.getName().getValue())
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return llvm::is_contained(kinds, op->getName().getStringRef()) ||
         op->getLoc()->walk(findNode).wasInterrupted();
}

void TFL::dropStatistics(Operation *root) {
  root->walk([](quantfork::StatisticsOp op) {
    op.replaceAllUsesWith(op.getArg());
    op.erase();
  });
}

LogicalResult TFL::gatherConstants(Operation *function) {
  function->walk([](ConstOp op) {
    if (!arith::ConstantOp::isBuildableWith(op.getValue(), op.getType()))
      return;
    auto builder = OpBuilder::atBlockBegin(op->getBlock());
    op.replaceAllUsesWith(
        arith::ConstantOp::create(builder, op.getLoc(), op.getValue())
            .getResult());
    op.erase();
  });
  // Folding would turn a quantized constant back into floats.
  return applyPatterns(function, {},
                       getDefaultRewriteConfig().enableFolding(false));
}

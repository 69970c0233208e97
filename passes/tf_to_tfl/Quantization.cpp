//===- Quantization.cpp - From fake quantization to quantized types -------===//

#include "passes/tf_to_tfl/Rewrites.h"
#include "utils/tensor/Elementwise.h"
#include "utils/tensor/Normalization.h"

using namespace mlir;
using namespace mlir::TFL;
namespace kernels = sluice::kernels;

/// The lower and the upper bounds of `op`, as tensors.
static std::optional<std::pair<Tensor, Tensor>> getRange(Operation *op,
                                                         ValueRange operands) {
  bool hasAttributes = operands.size() == 1;
  std::optional<Tensor> min = hasAttributes
                                  ? sluice::getTensor(getTFAttr(op, "min"))
                                  : getConstant(operands[1]);
  std::optional<Tensor> max = hasAttributes
                                  ? sluice::getTensor(getTFAttr(op, "max"))
                                  : getConstant(operands[2]);
  if (!min || !max || min->getNumElements() != max->getNumElements() ||
      min->getNumElements() == 0)
    return std::nullopt;
  return std::pair(*min, *max);
}

/// `operands` are those of `op`, or of the wrapper that it is in.
static Replacement buildQuantizePair(Operation *op, ValueRange operands,
                                     Type type, Emitter &emit,
                                     bool useNumBits) {
  Value input = operands.front();
  auto range = getRange(op, operands);
  int64_t bits = getTFInt(op, "num_bits"), rank = Shape::of(input).getRank();
  bool isPerChannel = isa<TF::FakeQuantWithMinMaxVarsPerChannelOp>(op);
  if (!range || bits < 2 || bits > 16 || (isPerChannel && rank < 1) ||
      (!isPerChannel && range->first.getNumElements() != 1))
    return "the range is not constant";

  // There is no kernel for 4 bits, so exact levels are stored in 8.
  unsigned width = bits <= 4 && !useNumBits ? 4 : bits <= 8 ? 8 : 16;
  bool isNarrow = getTFFlag(op, "narrow_range"), isSigned = width == 16;
  int64_t first = isSigned ? -(1 << (useNumBits ? bits - 1 : 15)) : 0;
  int64_t last = first + (1 << (useNumBits ? bits : width)) - 1;
  first += isNarrow;
  SmallVector<double> scales;
  SmallVector<int64_t> zeroPoints;
  for (auto [min, max] : llvm::zip(kernels::getDoubles(range->first),
                                   kernels::getDoubles(range->second))) {
    if (!(min <= max) || !std::isfinite(max - min))
      return "the range is invalid";
    // Zero must be one of the levels.
    scales.push_back(min == max ? 1 : (max - min) / (last - first));
    zeroPoints.push_back(std::clamp<double>(
        std::round(first - min / scales.back()), first, last));
  }
  Type storage = emit.builder.getIntegerType(width);
  Type real = getElementTypeOrSelf(input), elements;
  unsigned flags = isSigned ? quant::QuantizationFlags::Signed : 0;
  if (isPerChannel)
    elements = quant::UniformQuantizedPerAxisType::get(
        flags, storage, real, scales, zeroPoints, rank - 1, first, last);
  else
    elements = quant::UniformQuantizedType::get(flags, storage, real, scales[0],
                                                zeroPoints[0], first, last);

  // The kernel clamps to all that the storage can hold, and no narrower.
  std::optional<Tensor> weights = getConstant(input);
  FailureOr<Tensor> rounded = failure();
  if (weights)
    rounded = kernels::fakeQuantize(std::nullopt, *weights, range->first,
                                    range->second, bits, isNarrow);
  if (succeeded(rounded)) {
    input = createConstant(emit.builder, emit.loc, *rounded);
  } else if (useNumBits && (isNarrow || bits != width)) {
    auto createLevel = [&](int64_t level) {
      SmallVector<float> values;
      for (auto [scale, zero] : llvm::zip(scales, zeroPoints))
        values.push_back((level - zero) * scale);
      return createConstant(emit.builder, emit.loc,
                            Tensor::get<float>(range->first.getDims(), values));
    };
    input = emit.op<MaximumOp>({input, createLevel(first)});
    input = emit.op<MinimumOp>({input, createLevel(last)});
  }
  Type quantized = Shape::of(input).toType(elements);
  return emit.typed<DequantizeOp>(
      type,
      emit.typed<QuantizeOp>(
          quantized, input, emit.attribute("qtype", TypeAttr::get(quantized))));
}

Replacement TFL::convertFakeQuant(Operation *op, Emitter &emit,
                                  bool useNumBits) {
  return buildQuantizePair(op, op->getOperands(), op->getResult(0).getType(),
                           emit, useNumBits);
}

//===----------------------------------------------------------------------===//
// Keeping the pair next to the op that it is for
//===----------------------------------------------------------------------===//

/// Moves a transpose or a reshape of dequantized values before the pair.
template <typename OpTy>
static LogicalResult moveBeforeQuantize(OpTy op, PatternRewriter &rewriter) {
  auto dequantize = op->getOperand(0).template getDefiningOp<DequantizeOp>();
  auto quantize =
      dequantize ? dequantize.getInput().template getDefiningOp<QuantizeOp>()
                 : nullptr;
  if (!quantize || !isFloat(quantize.getInput()))
    return rewriter.notifyMatchFailure(op, "the input is not fake-quantized");
  Type elements = quantize.getType().getElementType();
  if (auto type = dyn_cast<quant::UniformQuantizedPerAxisType>(elements)) {
    // The quantized dimension must survive.
    int64_t axis = type.getQuantizedDimension();
    Shape from = Shape::of(quantize.getInput()), to = Shape::of(op.getType());
    std::optional<Dims> sizes = getConstantInts(op->getOperand(1));
    if (!sizes || !from.isStatic() || !to.isStatic())
      return rewriter.notifyMatchFailure(op, "the shapes are not known");
    if (std::is_same_v<OpTy, TF::TransposeOp>)
      axis = llvm::find(*sizes, axis) - sizes->begin();
    else if (to.getRank() > 0 && to.getDim(-1) == from[axis] &&
             sluice::multiplyDims(from.getDims().drop_front(axis + 1)) == 1)
      axis = to.getRank() - 1;
    else
      return rewriter.notifyMatchFailure(op, "the channels are mixed");
    elements = quant::UniformQuantizedPerAxisType::get(
        type.getFlags(), type.getStorageType(), type.getExpressedType(),
        type.getScales(), type.getZeroPoints(), axis, type.getStorageTypeMin(),
        type.getStorageTypeMax());
  }
  Emitter emit(rewriter, op.getLoc());
  Value moved =
      emit.typed<OpTy>(op.getType(), {quantize.getInput(), op->getOperand(1)});
  TensorType quantized = Shape::of(moved).toType(elements);
  moved = QuantizeOp::create(rewriter, quantize.getLoc(), quantized, moved,
                             quantized);
  rewriter.replaceOpWithNewOp<DequantizeOp>(op, op.getType(), moved);
  return success();
}

template <typename OpTy>
static void addFakeQuantPattern(RewritePatternSet &patterns, StringLiteral name,
                                bool useNumBits) {
  sluice::addPattern(patterns, name, [=](OpTy op, PatternRewriter &rewriter) {
    Emitter emit(rewriter, op.getLoc());
    if (isa<CustomTfOp>(op->getParentOp()))
      return rewriter.notifyMatchFailure(op,
                                         "the wrapper is converted instead");
    return applyReplacement(op, convertFakeQuant(op, emit, useNumBits),
                            rewriter);
  });
}

void TFL::populateQuantizationPatterns(RewritePatternSet &patterns,
                                       bool useNumBits) {
  addFakeQuantPattern<TF::FakeQuantWithMinMaxArgsOp>(patterns, "FakeQuantArgs",
                                                     useNumBits);
  addFakeQuantPattern<TF::FakeQuantWithMinMaxVarsOp>(patterns, "FakeQuantVars",
                                                     useNumBits);
  addFakeQuantPattern<TF::FakeQuantWithMinMaxVarsPerChannelOp>(
      patterns, "FakeQuantPerChannel", useNumBits);
  // A wrapper keeps fake quantization of constants from being folded away.
  sluice::addPattern(
      patterns, "WrappedFakeQuant",
      [=](CustomTfOp op, PatternRewriter &rewriter) {
        Operation *inner = &op.getBody().front().front();
        if (!isa<TF::FakeQuantWithMinMaxArgsOp, TF::FakeQuantWithMinMaxVarsOp,
                 TF::FakeQuantWithMinMaxVarsPerChannelOp>(inner) ||
            op.getNumResults() != 1 ||
            op.getNumOperands() != inner->getNumOperands())
          return rewriter.notifyMatchFailure(op, "holds no fake quantization");
        Emitter emit(rewriter, op.getLoc());
        return applyReplacement(op,
                                buildQuantizePair(inner, op.getOperands(),
                                                  op.getType(0), emit,
                                                  useNumBits),
                                rewriter);
      });
  sluice::addPattern(patterns, "TransposeBeforeQuantize",
                     moveBeforeQuantize<TF::TransposeOp>);
  sluice::addPattern(patterns, "ReshapeBeforeQuantize",
                     moveBeforeQuantize<TF::ReshapeOp>);
}

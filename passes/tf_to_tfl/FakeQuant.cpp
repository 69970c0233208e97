//===- FakeQuant.cpp - From fake quantization to quantized types ----------===//

#include "dialects/tfl/ir/Quantized.h"
#include "passes/tf_to_tfl/Rewrites.h"
#include "utils/tensor/Elementwise.h"
#include "utils/tensor/Normalization.h"

using namespace mlir;
using namespace mlir::TFL;
namespace kernels = sluice::kernels;

namespace {
/// A fake quantization with a constant range, and the type of its levels.
struct FakeQuant {
  /// Nothing if `op` is another op, or its range is not constant and valid.
  /// Without `useNumBits`, the range is spread over all of the storage.
  static std::optional<FakeQuant> of(Operation *op, bool useNumBits);
  /// The fake quantization before `quantize` that has its levels, if any.
  static std::optional<FakeQuant> before(QuantizeOp quantize);

  /// What to quantize in order to get the op's result without the op.
  Value bypass(Emitter &emit) const;
  /// `input`, quantized to these levels and dequantized.
  Value createPair(Emitter &emit, Value input) const;

  Operation *op;
  Tensor min, max;
  sluice::kernels::Levels levels;
  Type elements;
  bool needsClamp = false;
};
} // namespace

static bool isFakeQuant(Operation *op) {
  return isa_and_present<TF::FakeQuantWithMinMaxArgsOp,
                         TF::FakeQuantWithMinMaxVarsOp,
                         TF::FakeQuantWithMinMaxVarsPerChannelOp>(op);
}

std::optional<FakeQuant> FakeQuant::of(Operation *op, bool useNumBits) {
  if (!isFakeQuant(op))
    return std::nullopt;
  auto getBound = [&](StringRef name, unsigned index) {
    return op->getNumOperands() == 1 ? sluice::getTensor(getTFAttr(op, name))
                                     : getConstant(op->getOperand(index));
  };
  std::optional<Tensor> min = getBound("min", 1), max = getBound("max", 2);
  Value input = op->getOperand(0);
  int64_t bits = getTFInt(op, "num_bits"), rank = Shape::of(input).getRank();
  bool isPerChannel = isa<TF::FakeQuantWithMinMaxVarsPerChannelOp>(op);
  if (!min || !max || min->getNumElements() != max->getNumElements() ||
      min->getNumElements() == 0 || bits < 2 || bits > 16 ||
      (isPerChannel ? rank < 1 : min->getNumElements() != 1))
    return std::nullopt;

  // There is no kernel for 4 bits, so exact levels are stored in 8.
  unsigned width =
      std::max<unsigned>(llvm::PowerOf2Ceil(bits), useNumBits ? 8 : 4);
  bool isNarrow = getTFFlag(op, "narrow_range"), isSigned = width == 16;
  int64_t first = isSigned ? -(1 << (useNumBits ? bits - 1 : 15)) : 0;
  int64_t last = first + (1 << (useNumBits ? bits : width)) - 1;
  first += isNarrow;
  FakeQuant result{op, *min, *max, {.min = first, .max = last}};
  auto &scales = result.levels.scales;
  auto &zeroPoints = result.levels.zeroPoints;
  FailureOr<Tensor> kernelZeroPoints = kernels::getFakeQuantZeroPoint(
      std::nullopt, *min, max->reshape(min->getDims()), bits, isNarrow);
  if (failed(kernelZeroPoints))
    return std::nullopt;
  for (auto [low, high, kernelZeroPoint] :
       llvm::zip(kernels::getDoubles(*min), kernels::getDoubles(*max),
                 kernels::getDoubles(*kernelZeroPoints))) {
    if (!(low <= high) || !std::isfinite(high - low))
      return std::nullopt;
    // The scale of a bias is a multiple of this one, and must not vanish.
    constexpr double minWidth = 1e-6;
    if (!useNumBits && isPerChannel && high - low < minWidth) {
      low = std::min(low, -minWidth / 2);
      high = std::max(high, minWidth / 2);
    }
    // Zero must be one of the levels.
    scales.push_back(low == high ? 1 : (high - low) / (last - first));
    double zeroPoint = std::round(first - low / scales.back());
    if ((useNumBits || bits == width) && std::isfinite(kernelZeroPoint))
      zeroPoint = kernelZeroPoint + first - isNarrow;
    zeroPoints.push_back(std::clamp<double>(zeroPoint, first, last));
  }
  Type storage = IntegerType::get(op->getContext(), width);
  Type real = getElementTypeOrSelf(input);
  unsigned flags = isSigned ? quant::QuantizationFlags::Signed : 0;
  if (isPerChannel)
    result.elements = quant::UniformQuantizedPerAxisType::get(
        flags, storage, real, scales, zeroPoints, rank - 1, first, last);
  else
    result.elements = quant::UniformQuantizedType::get(
        flags, storage, real, scales[0], zeroPoints[0], first, last);
  // The kernel clamps to all that the storage can hold, and no narrower.
  result.needsClamp = useNumBits && (isNarrow || bits != width);
  return result;
}

std::optional<FakeQuant> FakeQuant::before(QuantizeOp quantize) {
  for (bool useNumBits : {true, false})
    if (auto fake = of(quantize.getInput().getDefiningOp(), useNumBits);
        fake && fake->elements == quantize.getType().getElementType())
      return fake;
  return std::nullopt;
}

Value FakeQuant::bypass(Emitter &emit) const {
  Value input = op->getOperand(0);
  if (std::optional<Tensor> weights = getConstant(input))
    if (FailureOr<Tensor> rounded = kernels::fakeQuantize(
            std::nullopt, *weights, min, max, getTFInt(op, "num_bits"),
            getTFFlag(op, "narrow_range"));
        succeeded(rounded))
      return emit.constant(*rounded);
  if (!needsClamp)
    return input;
  auto createLevel = [&](int64_t level) {
    SmallVector<float> values;
    for (auto [scale, zero] : llvm::zip(levels.scales, levels.zeroPoints))
      values.push_back((level - zero) * scale);
    return emit.constant(Tensor::get<float>(min.getDims(), values));
  };
  input = emit.op<MaximumOp>({input, createLevel(levels.min)});
  return emit.op<MinimumOp>({input, createLevel(levels.max)});
}

Value FakeQuant::createPair(Emitter &emit, Value input) const {
  Type quantized = Shape::of(input).toType(elements);
  return emit.typed<DequantizeOp>(getResultType(op),
                                  emit.quantize(input, quantized));
}

/// The only user of `op`, if that quantizes.
static QuantizeOp getQuantizingUser(Operation *op) {
  return op->hasOneUse() ? dyn_cast<QuantizeOp>(*op->user_begin()) : nullptr;
}

Replacement TFL::convertFakeQuant(Operation *op, Emitter &emit) {
  if (QuantizeOp quantize = getQuantizingUser(op))
    if (std::optional<FakeQuant> fake = FakeQuant::before(quantize))
      return fake->bypass(emit);
  std::optional<FakeQuant> fake = FakeQuant::of(op, /*useNumBits=*/false);
  if (!fake)
    return "the range is not constant and valid";
  return fake->createPair(emit, fake->bypass(emit));
}

/// Puts a pair after `op`, which stays unless its input is constant.
static Replacement addPair(Operation *op, Emitter &emit, bool useNumBits) {
  std::optional<FakeQuant> fake = FakeQuant::of(op, useNumBits);
  if (!fake)
    return "the range is not constant and valid";
  if (getQuantizingUser(op))
    return "it has its pair";
  return fake->createPair(emit, getConstant(op->getOperand(0))
                                    ? fake->bypass(emit)
                                    : emit.builder.clone(*op)->getResult(0));
}

/// A wrapper keeps fake quantization of constants from being folded, so the
/// pair must be there as soon as the wrapper is gone.
static LogicalResult unwrapFakeQuant(CustomTfOp op, PatternRewriter &rewriter,
                                     bool useNumBits) {
  Operation *inner = &op.getBody().front().front();
  if (!isFakeQuant(inner) || op.getNumResults() != 1 ||
      !llvm::equal(inner->getOperands(), op.getBody().getArguments()))
    return rewriter.notifyMatchFailure(op, "holds no fake quantization");
  Emitter emit(rewriter, op.getLoc());
  Operation *bare =
      emit.copy(inner, op.getOperands(), op.getType(0)).getDefiningOp();
  rewriter.replaceOp(op, bare);
  rewriter.setInsertionPoint(bare);
  if (Replacement pair = addPair(bare, emit, useNumBits); !pair.refusal)
    rewriter.replaceOp(bare, pair.values);
  return success();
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
    else if (std::optional<int> moved =
                 followAxisThroughReshape(from, to, axis))
      axis = *moved;
    else
      return rewriter.notifyMatchFailure(op, "the channels are mixed");
    elements = withQuantizedAxis(type, axis);
  }
  Emitter emit(rewriter, op.getLoc());
  std::optional<FakeQuant> fake = FakeQuant::before(quantize);
  Value moved = emit.typed<OpTy>(
      op.getType(),
      {fake ? fake->bypass(emit) : quantize.getInput(), op->getOperand(1)});
  TensorType quantized = Shape::of(moved).toType(elements);
  moved = QuantizeOp::create(rewriter, quantize.getLoc(), quantized, moved,
                             quantized);
  rewriter.replaceOpWithNewOp<DequantizeOp>(op, op.getType(), moved);
  return success();
}

/// The same for a fake quantization with one range that has no pair.
static Replacement moveBeforeFakeQuant(Operation *op, Emitter &emit) {
  Operation *fake = op->getOperand(0).getDefiningOp();
  if (!isFakeQuant(fake) || !fake->hasOneUse() ||
      isa<TF::FakeQuantWithMinMaxVarsPerChannelOp>(fake))
    return "it is not the one user of a fake quantization with one range";
  Type type = getResultType(op);
  SmallVector<Value> operands = fake->getOperands();
  operands[0] = emit.copy(op, {operands[0], op->getOperand(1)}, type);
  return emit.copy(fake, operands, type);
}

template <typename OpTy>
static void addFakeQuantPattern(RewritePatternSet &patterns, StringLiteral name,
                                bool useNumBits) {
  sluice::addPattern(patterns, name, [=](OpTy op, PatternRewriter &rewriter) {
    Emitter emit(rewriter, op.getLoc());
    if (isa<CustomTfOp>(op->getParentOp()))
      return rewriter.notifyMatchFailure(op, "it is still in its wrapper");
    return applyReplacement(op, addPair(op, emit, useNumBits), rewriter);
  });
}

void TFL::populateFakeQuantPatterns(RewritePatternSet &patterns,
                                    bool useNumBits) {
  addFakeQuantPattern<TF::FakeQuantWithMinMaxArgsOp>(patterns, "FakeQuantArgs",
                                                     useNumBits);
  addFakeQuantPattern<TF::FakeQuantWithMinMaxVarsOp>(patterns, "FakeQuantVars",
                                                     useNumBits);
  addFakeQuantPattern<TF::FakeQuantWithMinMaxVarsPerChannelOp>(
      patterns, "FakeQuantPerChannel", useNumBits);
  sluice::addPattern(patterns, "WrappedFakeQuant",
                     [=](CustomTfOp op, PatternRewriter &rewriter) {
                       return unwrapFakeQuant(op, rewriter, useNumBits);
                     });
  addRewrite<TF::ReshapeOp, TF::TransposeOp>(patterns, "MoveBeforeFakeQuant",
                                             moveBeforeFakeQuant);
  sluice::addPattern(patterns, "TransposeBeforeQuantize",
                     moveBeforeQuantize<TF::TransposeOp>);
  sluice::addPattern(patterns, "ReshapeBeforeQuantize",
                     moveBeforeQuantize<TF::ReshapeOp>);
}

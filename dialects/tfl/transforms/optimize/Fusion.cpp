//===- Fusion.cpp - Folds ops into the layers next to them ----------------===//

#include "dialects/tfl/ir/Geometry.h"
#include "dialects/tfl/transforms/optimize/Patterns.h"
#include "utils/tensor/Movement.h"
#include "utils/tensor/Reduction.h"

using namespace mlir;
using namespace mlir::TFL;
using namespace mlir::sluice::kernels;

namespace {
/// An op that weighs its input, and adds a bias to each channel of the result.
struct Layer {
  /// Null if `op` is no such op, or is not all floats.
  explicit Layer(Operation *op);
  explicit operator bool() const { return op; }

  Value getFilter() const { return op->getOperand(1); }
  Value getBias() const { return op->getOperands().back(); }
  int64_t getChannels() const;
  /// The bias, which is a zero if there is none; nothing if it is not constant.
  std::optional<Tensor> getBiasValue() const;
  /// Whether `value` holds one number, or one for each channel of the result.
  bool isPerChannel(const Tensor &value) const;
  /// The layer with other operands, in place of `outer` and with its
  /// activation.
  Value rebuild(Emitter &emit, Operation *outer, Value filter,
                Value bias) const;

  Operation *op = nullptr;
  /// The dimension of the filter that the result's channels come from.
  int64_t channelAxis = 0;
};
} // namespace

Layer::Layer(Operation *candidate) {
  if (!isa_and_present<Conv2DOp, DepthwiseConv2DOp, Conv3DOp, TransposeConvOp,
                       FullyConnectedOp>(candidate) ||
      candidate->getNumResults() != 1 || !isFloat(candidate->getResult(0)))
    return;
  op = candidate;
  channelAxis = getFilterChannelAxis(op);
}

int64_t Layer::getChannels() const {
  Shape result = Shape::of(op->getResult(0)), filter = Shape::of(getFilter());
  if (result.getRank() > 0 && result.getDim(-1) != kDynamic)
    return result.getDim(-1);
  return filter.getRank() > channelAxis ? filter[channelAxis] : kDynamic;
}

std::optional<Tensor> Layer::getBiasValue() const {
  std::optional<sluice::DType> dtype = sluice::getDType(getResultType(op));
  if (isAbsent(getBias()))
    return dtype ? std::optional(Tensor::zeros(*dtype, {})) : std::nullopt;
  std::optional<Tensor> bias = getConstant(getBias());
  if (bias && bias->getRank() > 1)
    return bias->isSplat() ? bias->getFirstElement()
                           : bias->reshape(bias->getNumElements());
  return bias;
}

bool Layer::isPerChannel(const Tensor &value) const {
  int64_t count = value.getNumElements(), channels = getChannels();
  // A constant of a higher rank would add dimensions to the result.
  return channels != kDynamic &&
         value.getRank() <=
             std::max<int64_t>(Shape::of(op->getResult(0)).getRank(), 1) &&
         (count == 1 || (count == channels && value.getDim(-1) == count));
}

/// `perChannel` in a shape that broadcasts along `axis` of `weights`.
static Tensor alignWith(const Tensor &perChannel, const Tensor &weights,
                        int64_t axis) {
  Dims dims(std::max<int64_t>(weights.getRank() - axis, 1), 1);
  dims[0] = perChannel.getNumElements();
  return perChannel.reshape(dims);
}

Value Layer::rebuild(Emitter &emit, Operation *outer, Value filter,
                     Value bias) const {
  SmallVector<Value> operands(op->getOperands());
  operands[1] = filter;
  operands.back() = bias;

  return emit.copy(
      op, operands, getResultType(outer),
      emit.attribute(kActivationAttr, outer->getAttr(kActivationAttr)));
}

/// The kernel of `op`, which adds, subtracts, multiplies or divides.
static Binary getKernel(Operation *op) {
  if (isa<AddOp, SubOp>(op))
    return isa<AddOp>(op) ? Binary::Add : Binary::Sub;
  return isa<MulOp>(op) ? Binary::Mul : Binary::Div;
}

/// Whether folding `operand` of `op` into weights leaves them finite.
static bool keepsFinite(Operation *op, const Tensor &operand) {
  return llvm::all_of(getDoubles(operand), [&](double value) {
    return std::isfinite(value) &&
           (!isa<DivOp>(op) || std::isnormal(float(value)));
  });
}

bool TFL::isLargeShift(const Tensor &shift) {
  // This costs a value of about 1 ten of its bits, and leaves room for the
  // means of images.
  constexpr double maxShift = 1024;
  return sluice::isFloat(shift.getDType()) &&
         llvm::any_of(
             getDoubles(shift.isSplat() ? shift.getFirstElement() : shift),
             [](double value) { return std::abs(value) > maxShift; });
}

/// The value of `filter`, unless a changed copy of it would make the model
/// grow.
static std::optional<Tensor> getOwnWeights(Value filter) {
  constexpr size_t maxSharedBytes = sluice::kMinBlobBytes,
                   maxSplatBytes = 128 << 20;
  std::optional<Tensor> weights = getConstant(filter);
  if (weights && (weights->isSplat() || !filter.hasOneUse()) &&
      weights->getNumBytes() >
          (weights->isSplat() ? maxSplatBytes : maxSharedBytes))
    return std::nullopt;
  return weights;
}

/// For the constants that have this form in the output of TensorFlow's
/// converter.
static Value createPseudoConstant(Emitter &emit, const Tensor &value) {
  return ConstOp::create(
      emit.builder, emit.loc,
      sluice::getAttribute(value, emit.builder.getContext()));
}

//===----------------------------------------------------------------------===//
// After a layer
//===----------------------------------------------------------------------===//

/// The layer and the per-channel constant that are the operands of `op`.
static FailureOr<std::pair<Layer, Tensor>>
matchLayerAndConstant(Operation *op) {
  Value lhs = op->getOperand(0);
  Layer layer(lhs.getDefiningOp());
  std::optional<Tensor> constant = getConstant(op->getOperand(1));
  if (!layer || !lhs.hasOneUse() || hasActivation(layer.op) || !constant ||
      !isFloat(op->getResult(0)) || !layer.isPerChannel(*constant))
    return failure();
  return std::pair(layer, constant->reshape(constant->getNumElements()));
}

static Replacement fuseFollowingShift(Operation *op, Emitter &emit) {
  auto match = matchLayerAndConstant(op);
  if (failed(match))
    return "not a layer and a constant for each channel";
  auto [layer, shift] = *match;
  std::optional<Tensor> bias = layer.getBiasValue();
  if (isLargeShift(shift) || (bias && isLargeShift(*bias)))
    return "a constant is too large to be added out of turn";
  MaybeTensor sum = failure();
  if (bias)
    sum = broadcastTo(std::nullopt,
                      apply(std::nullopt, getKernel(op), *bias, shift),
                      layer.getChannels());
  if (failed(sum))
    return "the bias is no constant for each channel";
  return layer.rebuild(emit, op, layer.getFilter(), emit.constant(*sum));
}

/// The type of `quantize` for weights that are scaled by `factors`; null unless
/// each channel has its own scale and stays on the same levels.
static Type rescale(QuantizeOp quantize, int64_t channelAxis,
                    ArrayRef<double> factors) {
  auto type = dyn_cast<quant::UniformQuantizedPerAxisType>(
      quantize.getType().getElementType());
  if (!type || type.getQuantizedDimension() != channelAxis ||
      llvm::any_of(factors, [](double factor) { return !(factor > 0); }))
    return {};
  SmallVector<double> scales(type.getScales());
  for (auto [index, scale] : llvm::enumerate(scales))
    scale *= factors[index % factors.size()];
  return quantize.getType().clone(quant::UniformQuantizedPerAxisType::get(
      type.getFlags(), type.getStorageType(), type.getExpressedType(), scales,
      type.getZeroPoints(), channelAxis, type.getStorageTypeMin(),
      type.getStorageTypeMax()));
}

static Replacement fuseFollowingScale(Operation *op, Emitter &emit) {
  auto match = matchLayerAndConstant(op);
  if (failed(match) || !keepsFinite(op, match->second))
    return "not a layer and a finite constant for each channel";
  auto [layer, scale] = *match;
  Value filter = layer.getFilter();
  int64_t axis = layer.channelAxis;
  // Fake quantization keeps a transposition of the weights from folding.
  auto transposition = filter.getDefiningOp<TransposeOp>();
  if (std::optional<Dims> order = getPermutation(transposition);
      order && axis < std::ssize(*order) &&
      transposition.getInput().getDefiningOp<DequantizeOp>()) {
    filter = transposition.getInput();
    axis = (*order)[axis];
  }
  Type quantized;
  if (auto dequantize = filter.getDefiningOp<DequantizeOp>()) {
    auto quantize = dequantize.getInput().getDefiningOp<QuantizeOp>();
    if (!quantize || !isa<MulOp>(op) ||
        !(quantized = rescale(quantize, axis, getDoubles(scale))))
      return "the quantization of the weights cannot follow";
    filter = quantize.getInput();
  }
  std::optional<Tensor> weights = getOwnWeights(filter),
                        bias = layer.getBiasValue();
  if (!weights || !bias)
    return "the weights or the bias are not constants of this layer";
  MaybeTensor newWeights = apply(std::nullopt, getKernel(op), *weights,
                                 alignWith(scale, *weights, axis));
  MaybeTensor newBias = apply(std::nullopt, getKernel(op), *bias, scale);
  if (failed(newWeights) || failed(newBias) ||
      newWeights->getDims() != weights->getDims())
    return "the weights do not have these channels";

  bool isDense = isa<FullyConnectedOp>(layer.op);
  auto create = [&](const Tensor &value) {
    return isDense ? createPseudoConstant(emit, value) : emit.constant(value);
  };
  filter = create(*newWeights);
  Value newBiasValue =
      isAbsent(layer.getBias()) ? layer.getBias() : create(*newBias);
  if (quantized)
    filter = emit.typed<DequantizeOp>(filter.getType(),
                                      emit.quantize(filter, quantized));
  if (transposition)
    filter = emit.copy(transposition, {filter, transposition.getPerm()},
                       transposition.getType());
  return layer.rebuild(emit, op, filter, newBiasValue);
}

static Replacement fuseActivation(Operation *op, Emitter &emit) {
  Value input = op->getOperand(0);
  Operation *producer = input.getDefiningOp();
  if (!isa_and_present<AddOp, SubOp, MulOp, DivOp, Conv2DOp, DepthwiseConv2DOp,
                       Conv3DOp, TransposeConvOp, FullyConnectedOp,
                       AveragePool2DOp, MaxPool2DOp>(producer) ||
      !producer->hasOneUse() || producer->getNumResults() != 1 ||
      hasActivation(producer))
    return "the input's op cannot take an activation";
  if (producer->hasTrait<SameScales>() && input.getType() != getResultType(op))
    return "the input's op cannot rescale";
  StringRef name = isa<ReluOp>(op)    ? "RELU"
                   : isa<Relu6Op>(op) ? "RELU6"
                                      : "RELU_N1_TO_1";
  emit.loc = producer->getLoc();
  return emit.copy(producer, producer->getOperands(), getResultType(op),
                   emit.stringAttribute(kActivationAttr, name));
}

/// Applies a constant for each channel before the layer's result is transposed,
/// where it can be fused.
static Replacement shiftBeforeTranspose(Operation *op, Emitter &emit) {
  auto transposition = getSoleProducer<TransposeOp>(op->getOperand(0));
  std::optional<Dims> permutation = getPermutation(transposition);
  std::optional<Tensor> constant = getConstant(op->getOperand(1));
  if (!permutation || !constant || *permutation != Dims{0, 3, 1, 2} ||
      !Layer(transposition.getInput().getDefiningOp()))
    return "the input is no layer that is turned to NCHW";
  int64_t count = constant->getNumElements();
  if (constant->getRank() < 3 || constant->getRank() > 4 ||
      constant->getDim(-3) != count ||
      Shape::of(transposition).getDim(1) != count)
    return "the constant is not one number for each channel";
  Value moved = emit.copy(
      op, {transposition.getInput(), emit.constant(constant->reshape(count))});
  return emit.copy(transposition, {moved, transposition.getPerm()},
                   getResultType(op));
}

//===----------------------------------------------------------------------===//
// Before a layer
//===----------------------------------------------------------------------===//

/// The constant of `binary`, the op before `layer`, if it lines up with the
/// last dimension of the filter and does not broadcast the other operand.
static std::optional<Tensor> getInputConstant(const Layer &layer,
                                              Operation *binary) {
  if (!layer || !binary->hasOneUse() || hasActivation(binary) ||
      !isFloat(binary->getResult(0)))
    return std::nullopt;
  std::optional<Tensor> constant = getConstant(binary->getOperand(1));
  Shape input = Shape::of(binary->getOperand(0)),
        filter = Shape::of(layer.getFilter());
  if (!constant || constant->getRank() > 1 ||
      !broadcastsInto(constant->getShape(), input) ||
      !keepsFinite(binary, *constant))
    return std::nullopt;
  bool isAligned = isa<FullyConnectedOp>(layer.op) && filter.getRank() == 2 &&
                   constant->getNumElements() == filter[1];
  return constant->getNumElements() == 1 || isAligned ? constant : std::nullopt;
}

static Value createFused(Emitter &emit, const Tensor &value,
                         const Tensor &source) {
  return source.getNumElements() == 1 ? createPseudoConstant(emit, value)
                                      : emit.constant(value);
}

static Replacement fusePrecedingScale(Operation *op, Emitter &emit) {
  Layer layer(op);
  Operation *binary = op->getOperand(0).getDefiningOp();
  std::optional<Tensor> scale, weights;
  if (isa_and_present<MulOp, DivOp>(binary) &&
      (scale = getInputConstant(layer, binary)))
    weights = getOwnWeights(layer.getFilter());
  MaybeTensor scaled = failure();
  if (weights)
    scaled = apply(std::nullopt, getKernel(binary), *weights, *scale);
  if (failed(scaled))
    return "the input is not scaled by a constant that fits the weights";
  return emit.copy(op,
                   {binary->getOperand(0), createFused(emit, *scaled, *scale),
                    layer.getBias()},
                   getResultType(op));
}

static Replacement fusePrecedingShift(Operation *op, Emitter &emit) {
  Layer layer(op);
  Operation *binary = op->getOperand(0).getDefiningOp();
  std::optional<Tensor> shift;
  if (isa_and_present<AddOp, SubOp>(binary))
    shift = getInputConstant(layer, binary);
  if (!shift)
    return "the input is not shifted by a constant that fits the weights";
  if (isLargeShift(*shift))
    return "the shift is too large to be added later";
  if (auto padding = op->getAttrOfType<StringAttr>("padding");
      padding && padding != "VALID")
    return "the padding is not shifted";
  std::optional<Tensor> weights = getConstant(layer.getFilter()),
                        bias = layer.getBiasValue();
  if (!weights || !bias || weights->getRank() <= layer.channelAxis)
    return "the weights or the bias are not constant";
  // The shift reaches each output through every one of its weights.
  Dims others = llvm::to_vector<6>(llvm::seq(weights->getRank()));
  llvm::erase(others, layer.channelAxis);
  MaybeTensor sum =
      apply(std::nullopt, getKernel(binary), *bias,
            reduce(std::nullopt, Binary::Add,
                   apply(std::nullopt, Binary::Mul, *weights, *shift), others,
                   /*keepDims=*/false));
  if (failed(sum))
    return "the bias does not fit the weights";
  return emit.copy(op,
                   {binary->getOperand(0), layer.getFilter(),
                    createFused(emit, *sum, *shift)},
                   getResultType(op));
}

static Replacement fusePadding(Operation *op, Emitter &emit) {
  auto padding = op->getOperand(0).getDefiningOp<PadOp>();
  sluice::Convolution conv = getConvolution(op);
  std::optional<Dims> amounts =
      padding ? getConstantInts(padding.getPadding()) : std::nullopt;
  if (!amounts || conv.window.padding != sluice::Padding::Valid ||
      getElementTypeOrSelf(padding.getInput()) !=
          getElementTypeOrSelf(padding.getType()))
    return "not a VALID convolution of a padded input";
  conv.window.padding = sluice::Padding::Same;
  FailureOr<sluice::PlacedWindow> same =
      placeFilter(std::nullopt, Shape::of(padding.getInput()),
                  Shape::of(op->getOperand(1)), conv);
  if (failed(same))
    return "the filter does not fit the input";
  if (Shape::of(padding.getInput()).hasRank() &&
      mayStopShort(*same, Shape::of(padding.getInput()).getDims().drop_front()))
    return "delegates get this SAME padding wrong";
  Dims expected{0, 0};
  for (const sluice::WindowDim &dim : same->dims)
    expected.append({dim.padLow, dim.padHigh});
  expected.append({0, 0});
  if (expected != *amounts)
    return "the padding is not that of SAME";
  return emit.copy(op,
                   {padding.getInput(), op->getOperand(1), op->getOperand(2)},
                   getResultType(op), emit.stringAttribute("padding", "SAME"));
}

void TFL::populateFusionPatterns(RewritePatternSet &patterns,
                                 bool fusesPrecedingMul) {
  addRewrite<AddOp, SubOp>(patterns, "FuseFollowingShift", fuseFollowingShift);
  addRewrite<MulOp, DivOp>(patterns, "FuseFollowingScale", fuseFollowingScale);
  addRewrite<ReluOp, Relu6Op, Relu1Op>(patterns, "FuseActivation",
                                       fuseActivation);
  addRewrite<AddOp, SubOp, MulOp>(patterns, "ShiftBeforeTranspose",
                                  shiftBeforeTranspose);
  addRewrite<Conv2DOp, DepthwiseConv2DOp, FullyConnectedOp>(
      patterns, "FusePrecedingShift", fusePrecedingShift);
  if (fusesPrecedingMul)
    addRewrite<Conv2DOp, DepthwiseConv2DOp, FullyConnectedOp>(
        patterns, "FusePrecedingScale", fusePrecedingScale);
  addRewrite<Conv2DOp, DepthwiseConv2DOp, Conv3DOp>(patterns, "FusePadding",
                                                    fusePadding);
}

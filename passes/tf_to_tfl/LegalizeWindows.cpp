//===- LegalizeWindows.cpp - Convolutions and pooling ---------------------===//

#include "dialects/interfaces/Validity.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "dialects/tfl/ir/Geometry.h"
#include "passes/tf_to_tfl/Rewrites.h"

using namespace mlir;
using namespace mlir::TFL;
using sluice::Convolution;
using sluice::Padding;
using sluice::WindowDim;

static constexpr int64_t kToChannelsLast[] = {0, 2, 3, 1};
static constexpr int64_t kToChannelsFirst[] = {0, 3, 1, 2};

/// The attributes for `padding` and for the strides of `window`, which has two
/// or three dimensions. With `hasDilations`, also those for its dilations.
static SmallVector<NamedAttribute> convertWindow(Emitter &emit, Padding padding,
                                                 ArrayRef<WindowDim> window,
                                                 bool hasDilations) {
  SmallVector<NamedAttribute> attributes{emit.stringAttribute(
      "padding", padding == Padding::Same ? "SAME" : "VALID")};
  for (auto [letter, dim] :
       llvm::zip(StringRef("dhw").take_back(window.size()), window)) {
    attributes.push_back(
        emit.i32Attribute("stride_" + Twine(letter), dim.stride));
    if (hasDilations)
      attributes.push_back(emit.i32Attribute(
          "dilation_" + Twine(letter) + "_factor", dim.dilation));
  }
  return attributes;
}

/// The convolution of `op`, unless it steps over the batch or the channels.
static FailureOr<Convolution> getPlainConvolution(Operation *op) {
  FailureOr<Convolution> conv = TF::getConvolution(std::nullopt, op);
  if (failed(conv))
    return failure();
  for (StringRef name : {"strides", "dilations"}) {
    Dims steps = TF::getInts(op->getAttrOfType<ArrayAttr>(name));
    if (!steps.empty() &&
        (steps[conv->input.batch] != 1 || steps[conv->input.feature] != 1))
      return failure();
  }
  return conv;
}

/// The operand of a pad op that does what SAME padding does for `window` on the
/// NHWC `input`, whose size is only known at run time.
static Value computeSamePadding(Emitter &emit, Value input,
                                ArrayRef<WindowDim> window) {
  Dims strides(4, 1), reaches(4, 0);
  for (auto [index, dim] : llvm::enumerate(window)) {
    strides[index + 1] = dim.stride;
    reaches[index + 1] = (dim.size - 1) * dim.dilation;
  }
  Value sizes =
      emit.typed<ShapeOp>(Shape{4}.toType(emit.builder.getI32Type()), input);
  // The number of elements after the one at which the last window starts.
  Value rest = emit.op<FloorModOp>(
      {emit.op<SubOp>({sizes, emit.i32(1)}), emit.i32s(strides)});
  Value total = emit.op<MaximumOp>(
      {emit.op<SubOp>({emit.i32s(reaches), rest}), emit.i32(0)});
  Value low = emit.op<FloorDivOp>({total, emit.i32(2)});
  return emit.op<PackOp>(
      {low, emit.op<SubOp>({total, low})},
      {emit.i32Attribute("axis", 1), emit.i32Attribute("values_count", 2)});
}

/// The same for the padding that `window` spells out, as far as it is known.
static Value createPadding(Emitter &emit, Value input,
                           ArrayRef<WindowDim> window) {
  SmallVector<int32_t> amounts{0, 0};
  for (const WindowDim &dim : window) {
    if (dim.padLow == kDynamic || dim.padHigh == kDynamic)
      return computeSamePadding(emit, input, window);
    amounts.append({int32_t(dim.padLow), int32_t(dim.padHigh)});
  }
  amounts.append({0, 0});
  return emit.constant(Tensor::get<int32_t>({4, 2}, amounts));
}

/// Builds the op for `input`, which is NHWC whatever `op` has, with ops of the
/// dialect of `TransposeTy`.
template <typename TransposeTy, typename ReshapeTy, typename PadTy>
static Replacement buildConvolution(Operation *op, Emitter &emit, Value input,
                                    Type type) {
  Value filter = op->getOperand(1);
  Shape weights = Shape::of(filter);
  FailureOr<Convolution> conv = getPlainConvolution(op);
  bool isDepthwise = isa<TF::DepthwiseConv2dNativeOp>(op);
  if (failed(conv) || !getElementTypeOrSelf(input).isF32() ||
      !getElementTypeOrSelf(filter).isF32())
    return "not a plain convolution of f32";
  if (Shape::of(input).getRank() != 4 || !weights.isStatic() ||
      weights.getRank() != 4)
    return "the input is unranked or the filter has an unknown size";

  sluice::Window &window = conv->window;
  if (window.padding == Padding::Same) {
    window.dims[0].size = weights[0];
    window.dims[1].size = weights[1];
    Dims sizes(Shape::of(input).getDims().slice(1, 2));
    FailureOr<sluice::PlacedWindow> placed =
        placeWindow(std::nullopt, sizes, window);
    if (succeeded(placed) && mayStopShort(*placed, sizes))
      window = {placed->dims, Padding::Explicit};
  }

  int64_t channels = isDepthwise ? weights[2] * weights[3] : weights[3];
  Value bias = createSplat(emit.builder, emit.loc, emit.builder.getF32Type(),
                           channels, 0);
  SmallVector<NamedAttribute> attributes = convertWindow(
      emit, conv->window.padding, conv->window.dims, /*hasDilations=*/true);
  if (conv->window.padding == Padding::Explicit) {
    Shape image = Shape::of(input);
    input = emit.op<PadTy>({input, createPadding(emit, input, window.dims)});
    Shape padded = Shape::of(input);
    input.setType(
        Shape{image[0], padded.getDim(1), padded.getDim(2), image[3]}.toType(
            emit.builder.getF32Type()));
  }
  if (!isDepthwise) {
    filter = emit.op<TransposeTy>({filter, emit.i32s({3, 0, 1, 2})});
    return emit.typed<Conv2DOp>(type, {input, filter, bias}, attributes);
  }
  filter = emit.op<ReshapeTy>(
      {filter, emit.i32s({1, weights[0], weights[1], channels})});
  attributes.push_back(emit.i32Attribute("depth_multiplier", weights[3]));
  return emit.typed<DepthwiseConv2DOp>(type, {input, filter, bias}, attributes);
}

Replacement TFL::convertConvolution(Operation *op, Emitter &emit) {
  if (TF::isChannelsFirst(op))
    return "the channels are not last";
  return buildConvolution<TF::TransposeOp, TF::ReshapeOp, TF::PadOp>(
      op, emit, op->getOperand(0), getResultType(op));
}

/// Calls `build` with the first operand and the result type of `op` as NHWC.
static Replacement
withChannelsLast(Operation *op, Emitter &emit,
                 function_ref<Replacement(Value, Type)> build) {
  Value input = op->getOperand(0);
  Type type = getResultType(op);
  if (!TF::isChannelsFirst(op))
    return build(input, type);
  if (Shape::of(input).getRank() != 4)
    return "the input is not known to be an image";
  Shape shape = Shape::of(type);
  shape = shape.getRank() == 4 ? Shape{shape[0], shape[2], shape[3], shape[1]}
                               : Shape::ofRank(4);
  Replacement inner =
      build(createTranspose(emit.builder, emit.loc, input, kToChannelsLast),
            shape.toType(getElementTypeOrSelf(type)));
  if (inner.refusal)
    return inner;
  return emit.typed<TransposeOp>(
      type, {inner.values[0], emit.i32s(kToChannelsFirst)});
}

static Replacement convertAnyConvolution(Operation *op, Emitter &emit) {
  return withChannelsLast(op, emit, [&](Value input, Type type) {
    return buildConvolution<TransposeOp, ReshapeOp, PadOp>(op, emit, input,
                                                           type);
  });
}

static Replacement convertTransposedConv2D(Operation *op, Emitter &emit) {
  FailureOr<Convolution> conv = getPlainConvolution(op);
  if (failed(conv) || TF::isChannelsFirst(op) ||
      conv->window.padding == Padding::Explicit ||
      llvm::any_of(conv->window.dims,
                   [](auto &dim) { return dim.dilation != 1; }))
    return "not NHWC with SAME or VALID padding and no dilation";
  Shape filter = Shape::of(op->getOperand(1));
  Shape result = Shape::of(op->getResult(0));
  if (!filter.mayHaveRank(4) || !result.mayHaveRank(4) ||
      !sluice::areCompatible(filter.getDim(2), result.getDim(3)))
    return "the convolution has groups";
  Value sizes = op->getOperand(0);
  if (Shape::of(sizes).getNumElements() == 2) {
    if (!result.isStatic())
      return "only the spatial sizes are given";
    sizes = emit.i32s(result.getDims());
  }
  Value weights =
      createTranspose(emit.builder, emit.loc, op->getOperand(1), {2, 0, 1, 3});
  return emit.typed<TransposeConvOp>(
      getResultType(op), {sizes, weights, op->getOperand(2), emit.none()},
      convertWindow(emit, conv->window.padding, conv->window.dims,
                    /*hasDilations=*/false));
}

static Replacement convertConv3D(Operation *op, Emitter &emit) {
  FailureOr<Convolution> conv = getPlainConvolution(op);
  if (failed(conv) || TF::isChannelsFirst(op))
    return "not a plain NDHWC convolution";
  SmallVector<Value> operands(op->getOperands());
  operands.push_back(emit.none());
  bool isTransposed = isa<TF::Conv3DBackpropInputV2Op>(op);
  if (isTransposed)
    operands[0] = createI32Indices(emit.builder, emit.loc, operands[0]);
  return emit.create(isTransposed ? Conv3DTransposeOp::getOperationName()
                                  : Conv3DOp::getOperationName(),
                     op->getResultTypes(), operands,
                     convertWindow(emit, conv->window.padding,
                                   conv->window.dims,
                                   /*hasDilations=*/true));
}

/// Pools the NHWC `input` over its height and width, as `op` pools.
static Value createPooling(Operation *op, Emitter &emit, Value input, Type type,
                           Padding padding, ArrayRef<WindowDim> window) {
  SmallVector<NamedAttribute> attributes =
      convertWindow(emit, padding, window, /*hasDilations=*/false);
  attributes.push_back(emit.i32Attribute("filter_height", window[0].size));
  attributes.push_back(emit.i32Attribute("filter_width", window[1].size));
  return isa<TF::AvgPoolOp, TF::AvgPool3DOp>(op)
             ? emit.typed<AveragePool2DOp>(type, input, attributes)
             : emit.typed<MaxPool2DOp>(type, input, attributes);
}

/// Pools the height and the width of each slice of a volume, and then its
/// depth. That holds for averages too, since the part of a window within the
/// input is a box.
static Replacement poolVolumes(Operation *op, Emitter &emit, Padding padding,
                               ArrayRef<WindowDim> window) {
  Value input = op->getOperand(0);
  Shape from = Shape::of(input), to = Shape::of(op->getResult(0));
  auto hasStaticVolumes = [](const Shape &shape) {
    return shape.getRank() == 5 &&
           sluice::multiplyDims(shape.getDims().drop_front()) > 0;
  };
  if (TF::isChannelsFirst(op) || !hasStaticVolumes(from) ||
      !hasStaticVolumes(to) || !sluice::hasConsistentShapes(op))
    return "not NDHWC volumes of a known size";
  Type elements = getElementTypeOrSelf(input);
  int64_t batch = from[0], channels = from[4], area = to[2] * to[3];
  int64_t slices = sluice::multiplyDims(batch, from[1]);
  Value pooled = createPooling(
      op, emit, emit.reshape(input, {slices, from[2], from[3], channels}),
      Shape{slices, to[2], to[3], channels}.toType(elements), padding,
      window.drop_front());
  pooled = createPooling(op, emit,
                         emit.reshape(pooled, {batch, from[1], area, channels}),
                         Shape{batch, to[1], area, channels}.toType(elements),
                         padding, {window.front(), WindowDim()});
  return emit.reshape(pooled, to.getDims());
}

static Replacement convertPooling(Operation *op, Emitter &emit) {
  size_t rank = isa<TF::AvgPool3DOp, TF::MaxPool3DOp>(op) ? 5 : 4;
  FailureOr<sluice::Window> window = TF::getPoolWindow(std::nullopt, op);
  if (failed(window) || window->dims.size() != rank ||
      window->padding == Padding::Explicit)
    return "the padding is neither SAME nor VALID";
  for (const WindowDim &dim :
       {window->dims[0], window->dims[TF::getChannelAxis(op, rank)]})
    if (dim.size != 1 || dim.stride != 1)
      return "the window spans the batch or the channels";
  auto spatial =
      ArrayRef(window->dims).slice(TF::isChannelsFirst(op) ? 2 : 1, rank - 2);
  if (rank == 5)
    return poolVolumes(op, emit, window->padding, spatial);
  return withChannelsLast(op, emit, [&](Value input, Type type) {
    return createPooling(op, emit, input, type, window->padding, spatial);
  });
}

void TFL::addWindowLegalizations(Legalizations &legalizations) {
  legalizations.add("Conv2D DepthwiseConv2dNative", convertAnyConvolution);
  legalizations.add("Conv2DBackpropInput", convertTransposedConv2D);
  legalizations.add("Conv3D", convertConv3D);
  legalizations.add("Conv3DBackpropInputV2", convertConv3D,
                    "conv_3d_transpose");
  legalizations.add("AvgPool AvgPool3D MaxPool MaxPool3D", convertPooling);
}

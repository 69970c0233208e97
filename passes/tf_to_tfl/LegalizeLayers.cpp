//===- LegalizeLayers.cpp - Convolutions, pooling and products ------------===//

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

/// The padding, the strides and, if `hasDilations`, those of `window`, which
/// has two or three dimensions.
static SmallVector<NamedAttribute> convertWindow(Emitter &emit, Padding padding,
                                                 ArrayRef<WindowDim> window,
                                                 bool hasDilations) {
  SmallVector<NamedAttribute> attributes{emit.attribute(
      "padding",
      emit.builder.getStringAttr(padding == Padding::Same ? "SAME" : "VALID"))};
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
      op, emit, op->getOperand(0), op->getResult(0).getType());
}

/// Calls `build` with the first operand and the result type of `op` as NHWC.
static Replacement
withChannelsLast(Operation *op, Emitter &emit,
                 function_ref<Replacement(Value, Type)> build) {
  Value input = op->getOperand(0);
  Type type = op->getResult(0).getType();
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
      op->getResult(0).getType(),
      {sizes, weights, op->getOperand(2), emit.none()},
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

static Replacement convertPooling(Operation *op, Emitter &emit) {
  FailureOr<sluice::Window> window = TF::getPoolWindow(std::nullopt, op);
  if (failed(window) || window->dims.size() != 4 ||
      window->padding == Padding::Explicit)
    return "the padding is neither SAME nor VALID";
  bool isChannelsFirst = TF::isChannelsFirst(op);
  for (const WindowDim &dim :
       {window->dims[0], window->dims[isChannelsFirst ? 1 : 3]})
    if (dim.size != 1 || dim.stride != 1)
      return "the window spans the batch or the channels";
  auto spatial = ArrayRef(window->dims).slice(isChannelsFirst ? 2 : 1, 2);
  SmallVector<NamedAttribute> attributes =
      convertWindow(emit, window->padding, spatial, /*hasDilations=*/false);
  attributes.push_back(emit.i32Attribute("filter_height", spatial[0].size));
  attributes.push_back(emit.i32Attribute("filter_width", spatial[1].size));
  return withChannelsLast(op, emit, [&](Value input, Type type) {
    return emit.create(isa<TF::AvgPoolOp>(op)
                           ? AveragePool2DOp::getOperationName()
                           : MaxPool2DOp::getOperationName(),
                       type, input, attributes);
  });
}

static Replacement convertBiasAdd(Operation *op, Emitter &emit) {
  Value input = op->getOperand(0), bias = op->getOperand(1);
  if (!isFloat(input))
    return "the bias is not real";
  if (TF::isChannelsFirst(op)) {
    int64_t rank = Shape::of(input).getRank();
    if (rank < 2)
      return "the input is unranked";
    Dims dims(rank - 1, 1);
    dims[0] = Shape::of(bias).getNumElements();
    bias = createReshape(emit.builder, emit.loc, bias, dims);
  }
  return createPointwise(emit, AddOp::getOperationName(),
                         op->getResult(0).getType(), {input, bias});
}

/// `lhs` times the matrix `rhs`, each of which may be given transposed.
static Value createFullyConnected(Operation *op, Emitter &emit,
                                  bool transposeLhs, bool transposeRhs,
                                  bool keepDims) {
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  if (transposeLhs)
    lhs = keepDims ? createMatrixTranspose(emit.builder, emit.loc, lhs)
                   : createTranspose(emit.builder, emit.loc, lhs, {1, 0});
  if (!transposeRhs)
    rhs = createTranspose(emit.builder, emit.loc, rhs, {1, 0});
  return emit.typed<FullyConnectedOp>(
      op->getResult(0).getType(), {lhs, rhs, emit.none()},
      {emit.flag("keep_num_dims", keepDims),
       emit.attribute("weights_format",
                      emit.builder.getStringAttr("DEFAULT"))});
}

static Replacement convertMatMul(Operation *op, Emitter &emit) {
  for (Value operand : op->getOperands())
    if (!Shape::of(operand).mayHaveRank(2))
      return "an operand is no matrix";
  return createFullyConnected(op, emit, getTFFlag(op, "transpose_a"),
                              getTFFlag(op, "transpose_b"), /*keepDims=*/false);
}

static Replacement convertBatchMatMul(Operation *op, Emitter &emit) {
  bool adjX = getTFFlag(op, "adj_x"), adjY = getTFFlag(op, "adj_y");
  Value x = op->getOperand(0), y = op->getOperand(1);
  if (matchPattern(y, m_Constant()) && Shape::of(y).getRank() == 2 &&
      Shape::of(x).getRank() >= 2 && isFloat(y))
    return createFullyConnected(op, emit, adjX, adjY, /*keepDims=*/true);
  return emit.typed<BatchMatMulOp>(
      op->getResult(0).getType(), {x, y},
      {emit.flag("adj_x", adjX), emit.flag("adj_y", adjY)});
}

/// Converts the ops that stand for a fused layer in old graphs. They list which
/// of the tfl op's operands they have, and give the sequence last.
static Replacement convertFusedRecurrence(Operation *op, Emitter &emit) {
  bool isLstm = op->getName().getStringRef().ends_with("Lstm");
  Dims present =
      TF::getInts(op->getAttrOfType<ArrayAttr>("_tflite_input_indices"));
  if (op->getNumResults() == 0 || present.empty() ||
      llvm::any_of(op->getResults().drop_back(),
                   [](Value result) { return !result.use_empty(); }))
    return "the operands are not listed, or the state is used";
  SmallVector<Value> operands(isLstm ? 24 : 5, isLstm ? emit.none() : Value());
  for (uint64_t index : present) {
    if (index >= std::min<size_t>(operands.size(), op->getNumOperands()))
      return "a listed operand is missing";
    operands[index] = op->getOperand(index);
  }
  if (llvm::is_contained(operands, Value()))
    return "an operand is missing";
  SmallVector<NamedAttribute> attributes{
      emit.attribute("fused_activation_function",
                     emit.builder.getStringAttr("TANH")),
      emit.flag("time_major", true)};
  if (isLstm)
    for (StringRef clip : {"cell_clip", "proj_clip"})
      attributes.push_back(
          emit.attribute(clip, emit.builder.getF32FloatAttr(0)));
  Value sequence =
      emit.create(isLstm ? UnidirectionalSequenceLSTMOp::getOperationName()
                         : UnidirectionalSequenceRNNOp::getOperationName(),
                  op->getResults().back().getType(), operands, attributes)
          ->getResult(0);
  return SmallVector<Value>(op->getNumResults(), sequence);
}

void TFL::addLayerLegalizations(Legalizations &legalizations) {
  legalizations.add("Conv2D DepthwiseConv2dNative", convertAnyConvolution);
  legalizations.add("Conv2DBackpropInput", convertTransposedConv2D);
  legalizations.add("Conv3D", convertConv3D);
  legalizations.add("Conv3DBackpropInputV2", convertConv3D,
                    "conv_3d_transpose");
  legalizations.add("AvgPool MaxPool", convertPooling);
  legalizations.add("BiasAdd BiasAddV1", convertBiasAdd);
  legalizations.add("MatMul", convertMatMul);
  legalizations.add("BatchMatMul BatchMatMulV2 BatchMatMulV3",
                    convertBatchMatMul);
  legalizations.add("UnidirectionalSequenceLstm UnidirectionalSequenceRnn",
                    convertFusedRecurrence, "unidirectional_sequence_lstm");
}

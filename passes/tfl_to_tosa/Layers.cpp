//===- Layers.cpp - Convolutions, products and pooling in TOSA ------------===//

#include "dialects/tfl/ir/Geometry.h"
#include "passes/tfl_to_tosa/Rules.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TFL;

namespace {
/// A window's attributes as TOSA wants them.
struct Placement {
  Dims pad, stride, dilation, kernel;
};
} // namespace

/// TOSA's last window must end where the padded input does. So this cuts the
/// padding short, and then `input`, whose spatial axes start at 1.
static Placement place(TosaBuilder &emit, Value &input,
                       const FailureOr<PlacedWindow> &window) {
  Placement result;
  if (failed(window)) {
    emit.refuse("its window does not fit");
    return result;
  }
  Dims sizes = getDims(input);
  for (auto [index, dim] : llvm::enumerate(window->dims)) {
    int64_t size = sizes[index + 1], high = dim.padHigh;
    if (!isKnown(dim.padLow) || !isKnown(dim.size) ||
        (!isKnown(size) && dim.stride != 1)) {
      emit.refuse("its padding depends on a dynamic dimension");
      break;
    }
    if (isKnown(size))
      high = (window->outputSizes[index] - 1) * dim.stride +
             (dim.size - 1) * dim.dilation + 1 - dim.padLow - size;
    if (high < 0)
      input = emit.sliceAxis(input, index + 1, 0, size + high);
    result.pad.append({dim.padLow, std::max<int64_t>(high, 0)});
    result.stride.push_back(dim.stride);
    result.dilation.push_back(dim.dilation);
    result.kernel.push_back(dim.size);
  }
  return result;
}

static NamedAttribute getAccumulator(TosaBuilder &emit, Type element) {
  Type type = element.isInteger(48)     ? element
              : isa<FloatType>(element) ? Type(emit.builder.getF32Type())
                                        : emit.builder.getI32Type();
  return emit.builder.getNamedAttr("acc_type", TypeAttr::get(type));
}

/// The optional `operand` as a vector of the accumulator's type.
static Value getBias(Source &op, TosaBuilder &emit, unsigned operand) {
  if (!op[operand])
    return emit.number(0, op.resultElement);
  Value bias =
      emit.reshape(op[operand], Shape::of(op[operand]).getNumElements());
  std::optional<Tensor> values = getConstant(bias);
  if (!values || !op.resultElement.isInteger(48))
    return emit.cast(bias, op.resultElement);
  auto type = RankedTensorType::get(values->getDims(), op.resultElement);
  auto wide = llvm::map_to_vector(values->getInts(), [](int64_t value) {
    return APInt(64, value, /*isSigned=*/true).truncSSat(48);
  });
  return tosa::ConstOp::create(emit.builder, emit.loc, type,
                               DenseElementsAttr::get(type, wide));
}

template <typename OpTy>
static Value convolve(Source &op, TosaBuilder &emit, Value input, Value filter,
                      Value bias, SmallVector<NamedAttribute> attributes) {
  if (!isFloat(input) && !op.givesAccumulators)
    return emit.refuse("its integers are not quantized");
  attributes.push_back(getAccumulator(emit, op.resultElement));
  return emit.typed<OpTy>(
      op.resultElement,
      {input, filter, bias,
       emit.number(op.zeroPoint, getElementTypeOrSelf(input)),
       emit.number(op.filterZeroPoint, getElementTypeOrSelf(filter))},
      attributes);
}

static Value lowerConvolution(Source &op, TosaBuilder &emit) {
  Value input = op[0], filter = op[1], bias = getBias(op, emit, 2);
  Convolution conv = getConvolution(op.getOperation());
  if (getRank(input) != conv.input.getRank() ||
      getRank(filter) != getRank(input))
    return emit.refuse(kShapesDoNotFit);
  Dims dims = getDims(filter);
  int64_t features = getDims(input).back();
  Placement window = place(
      emit, input, placeFilter(std::nullopt, Shape::of(input), dims, conv));
  SmallVector<NamedAttribute> attributes = {
      emit.array("pad", window.pad), emit.array("stride", window.stride),
      emit.array("dilation", window.dilation)};
  if (isa<Conv3DOp>(*op))
    return convolve<tosa::Conv3DOp>(op, emit, input,
                                    emit.transpose(filter, {4, 0, 1, 2, 3}),
                                    bias, attributes);
  if (isa<DepthwiseConv2DOp>(*op)) {
    if (features <= 0 || dims[3] <= 0)
      return emit.refuse("its number of features is dynamic");
    filter =
        emit.reshape(filter, {dims[1], dims[2], features, dims[3] / features});
    return convolve<tosa::DepthwiseConv2DOp>(op, emit, input, filter, bias,
                                             attributes);
  }
  if (features <= 0 || dims[3] <= 0 || features <= dims[3] || dims[0] <= 0)
    return convolve<tosa::Conv2DOp>(op, emit, input, filter, bias, attributes);

  // TOSA has no grouped convolution.
  int64_t groups = features / dims[3], outputs = dims[0] / groups;
  SmallVector<Value> parts;
  for (int64_t group = 0; group < groups; ++group)
    parts.push_back(convolve<tosa::Conv2DOp>(
        op, emit, emit.sliceAxis(input, 3, group * dims[3], dims[3]),
        emit.sliceAxis(filter, 0, group * outputs, outputs),
        getDims(bias)[0] == 1
            ? bias
            : emit.sliceAxis(bias, 0, group * outputs, outputs),
        attributes));
  return emit.concat(parts, 3);
}

static Value lowerTransposedConvolution(Source &op, TosaBuilder &emit) {
  Dims output = op.getResultDims(), input = getDims(op[2]), edges, strides;
  if (output.size() != 4 || input.size() != 4 || getRank(op[1]) != 4)
    return emit.refuse(kShapesDoNotFit);
  FailureOr<PlacedWindow> window =
      placeFilter(std::nullopt, output, Shape::of(op[1]),
                  getConvolution(op.getOperation()));
  if (failed(window))
    return emit.refuse("its window does not fit");
  for (auto [index, dim] : llvm::enumerate(window->dims)) {
    if (!isKnown(input[index + 1]) || !isKnown(output[index + 1]) ||
        !isKnown(dim.size))
      return emit.refuse("its padding depends on a dynamic dimension");
    int64_t full = (input[index + 1] - 1) * dim.stride + dim.size;
    edges.append({-dim.padLow, output[index + 1] - full + dim.padLow});
    strides.push_back(dim.stride);
  }
  return convolve<tosa::TransposeConv2DOp>(
      op, emit, op[2], op[1], getBias(op, emit, 3),
      {emit.array("out_pad", edges), emit.array("stride", strides)});
}

/// As a convolution the filter keeps its layout, and so is not copied.
static Value lowerFullyConnected(Source &op, TosaBuilder &emit) {
  Dims filter = getDims(op[1]), dims = getDims(op[0]);
  if (cast<FullyConnectedOp>(*op).getWeightsFormat() != "DEFAULT")
    return emit.refuse("its weights are shuffled");
  if (filter.size() != 2 || filter[1] <= 0 || dims.empty())
    return emit.refuse("its depth is not known");
  int64_t count = multiplyDims(dims);
  int64_t rows = isKnown(count) ? count / filter[1] : kDynamic;
  Value product = convolve<tosa::Conv2DOp>(
      op, emit, emit.reshape(op[0], {rows, 1, 1, filter[1]}),
      emit.reshape(op[1], {filter[0], 1, 1, filter[1]}), getBias(op, emit, 2),
      {emit.array("pad", {0, 0, 0, 0}), emit.array("stride", {1, 1}),
       emit.array("dilation", {1, 1})});
  dims.back() = filter[0];
  if (op.getFlag("keep_num_dims"))
    return emit.reshape(product, dims);
  if (getRank(op->getResult(0)) == 1)
    return emit.reshape(product, multiplyDims(rows, filter[0]));
  return emit.reshape(product, {rows, filter[0]});
}

static Value lowerBatchMatMul(Source &op, TosaBuilder &emit) {
  int64_t rank = std::max(getRank(op[0]), getRank(op[1]));
  if (std::min(getRank(op[0]), getRank(op[1])) < 2)
    return emit.refuse("an operand is not a matrix");
  Type element = op.resultElement;
  if (!isFloat(op[0]) && !op.givesAccumulators) {
    element = emit.builder.getI32Type();
    if (op.zeroPoint != 0 || !getElementTypeOrSelf(op[0]).isInteger(8))
      return emit.refuse("TOSA multiplies no matrices of such integers");
  }
  Dims swapped = llvm::to_vector<6>(llvm::seq(rank));
  std::swap(swapped[rank - 1], swapped[rank - 2]);
  Value lhs = emit.toRank(op[0], rank), rhs = emit.toRank(op[1], rank);
  lhs = op.getFlag("adj_x") ? emit.transpose(lhs, swapped) : lhs;
  rhs = op.getFlag("adj_y") ? emit.transpose(rhs, swapped) : rhs;
  if (emit.isRefused())
    return lhs;
  Dims left = getDims(lhs), right = getDims(rhs);
  FailureOr<Shape> batch = broadcastShapes(
      std::nullopt, ArrayRef(left).drop_back(2), ArrayRef(right).drop_back(2));
  if (failed(batch))
    return emit.refuse(kShapesDoNotFit);
  auto withBatch = [&](int64_t rows, int64_t columns) {
    Dims dims(batch->getDims());
    dims.append({rows, columns});
    return dims;
  };
  int64_t rows = left[rank - 2], columns = right.back();
  int64_t depth = isKnown(left.back()) ? left.back() : right[rank - 2];
  int64_t count = batch->getNumElements();
  if (multiplyDims(ArrayRef(right).drop_back(2)) == 1) {
    lhs = emit.reshape(lhs, {1, multiplyDims(count, rows), depth});
    rhs = emit.reshape(rhs, {1, depth, columns});
  } else {
    lhs = emit.reshape(emit.broadcast(lhs, withBatch(rows, depth)),
                       {count, rows, depth});
    rhs = emit.reshape(emit.broadcast(rhs, withBatch(depth, columns)),
                       {count, depth, columns});
  }
  Value product = emit.typed<tosa::MatMulOp>(
      element, {lhs, rhs, emit.number(op.zeroPoint, getElementTypeOrSelf(lhs)),
                emit.number(op.filterZeroPoint, getElementTypeOrSelf(rhs))});
  return emit.reshape(product, withBatch(rows, columns));
}

static Value pool(Source &op, TosaBuilder &emit, Value input) {
  if (getRank(input) != 4)
    return emit.refuse("its input is not a batch of images");
  Window spatial = getPoolingWindow(op.getOperation());
  spatial.dims = {spatial.dims[1], spatial.dims[2]};
  Dims dims = getDims(input);
  Placement window = place(
      emit, input, placeWindow(std::nullopt, {dims[1], dims[2]}, spatial));
  SmallVector<NamedAttribute> attributes = {emit.array("kernel", window.kernel),
                                            emit.array("stride", window.stride),
                                            emit.array("pad", window.pad)};
  if (isa<MaxPool2DOp>(*op))
    return emit.op<tosa::MaxPool2dOp>(input, attributes);
  // The runtime averages stored values, whatever the zero point.
  Type element = getElementTypeOrSelf(input);
  attributes.push_back(getAccumulator(emit, element));
  Value zero = emit.number(
      element.isInteger(8) ? -getUnsignedOffset(op->getResult(0).getType()) : 0,
      element);
  return emit.op<tosa::AvgPool2dOp>({input, zero, zero}, attributes);
}

static Value lowerFourier(Source &op, TosaBuilder &emit) {
  Dims lengths = op.getInts(1), dims = getDims(op[0]);
  if (lengths.size() != 2 || dims.size() < 2 ||
      !llvm::all_of(lengths, llvm::isPowerOf2_64))
    return emit.refuse("its lengths are not two powers of two");
  int64_t width = dims.pop_back_val(), height = dims.pop_back_val();
  int64_t batch = multiplyDims(dims);
  if (!isKnown(width) || !isKnown(height))
    return emit.refuse(kNeedsStaticSize);
  Value input = emit.reshape(op[0], {batch, height, width});
  height = std::min(height, lengths[0]);
  width = std::min(width, lengths[1]);
  input = emit.pad(emit.slice(input, {0, 0, 0}, {batch, height, width}),
                   {0, 0, 0, lengths[0] - height, 0, lengths[1] - width}, 0.0);
  int64_t bins = lengths[1] / 2 + 1;
  Type type =
      RankedTensorType::get({batch, lengths[0], bins}, op.resultElement);
  Operation *parts =
      emit.create(tosa::RFFT2dOp::getOperationName(), {type, type}, input);
  dims.append({lengths[0], bins, 1});
  return emit.concat({emit.reshape(parts->getResult(0), dims),
                      emit.reshape(parts->getResult(1), dims)},
                     dims.size() - 1);
}

void TFL::addLayerRules(Rules &rules) {
  rules.addOnCarriers<Conv2DOp, Conv3DOp, DepthwiseConv2DOp>(lowerConvolution);
  rules.addOnCarriers<TransposeConvOp>(lowerTransposedConvolution);
  rules.addOnCarriers<FullyConnectedOp>(lowerFullyConnected);
  rules.addOnCarriers<BatchMatMulOp>(lowerBatchMatMul);
  rules.addOnCarriers<AveragePool2DOp, MaxPool2DOp>(
      [](Source &op, TosaBuilder &emit) { return pool(op, emit, op[0]); });
  rules.addOnCarriers<L2Pool2DOp>([](Source &op, TosaBuilder &emit) {
    return emit.binary<tosa::PowOp>(pool(op, emit, emit.mul(op[0], op[0])),
                                    0.5);
  });
  rules.addOnCarriers<RFFT2dOp>(lowerFourier);
}

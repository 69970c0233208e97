//===- Layers.cpp - Convolutions, products and images in TOSA -------------===//

#include "dialects/tfl/ir/Geometry.h"
#include "passes/tfl_to_tosa/Rules.h"
#include "utils/tensor/Images.h"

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
static Placement place(Lowering &x, Value &input,
                       const FailureOr<PlacedWindow> &window) {
  Placement result;
  if (failed(window)) {
    x.refuse("its window does not fit");
    return result;
  }
  Dims sizes = getDims(input);
  for (auto [index, dim] : llvm::enumerate(window->dims)) {
    int64_t size = sizes[index + 1], high = dim.padHigh;
    if (!isKnown(dim.padLow) || !isKnown(dim.size) ||
        (!isKnown(size) && dim.stride != 1)) {
      x.refuse("its padding depends on a dynamic dimension");
      break;
    }
    if (isKnown(size))
      high = (window->outputSizes[index] - 1) * dim.stride +
             (dim.size - 1) * dim.dilation + 1 - dim.padLow - size;
    if (high < 0)
      input = x.sliceAxis(input, index + 1, 0, size + high);
    result.pad.append({dim.padLow, std::max<int64_t>(high, 0)});
    result.stride.push_back(dim.stride);
    result.dilation.push_back(dim.dilation);
    result.kernel.push_back(dim.size);
  }
  return result;
}

static NamedAttribute getAccumulator(Lowering &x, Type element) {
  Type type = element.isInteger(48)     ? element
              : isa<FloatType>(element) ? Type(x.builder.getF32Type())
                                        : x.builder.getI32Type();
  return x.builder.getNamedAttr("acc_type", TypeAttr::get(type));
}

/// The optional operand `n` as a vector of the accumulator's type.
static Value getBias(Lowering &x, unsigned n) {
  if (!x[n])
    return x.number(0, x.resultElement);
  Value bias = x.reshape(x[n], Shape::of(x[n]).getNumElements());
  std::optional<Tensor> values = getConstant(bias);
  if (!values || !x.resultElement.isInteger(48))
    return x.cast(bias, x.resultElement);
  auto type = RankedTensorType::get(values->getDims(), x.resultElement);
  auto wide = llvm::map_to_vector(values->getInts(), [](int64_t value) {
    return APInt(64, value, /*isSigned=*/true).truncSSat(48);
  });
  return tosa::ConstOp::create(x.builder, x.loc, type,
                               DenseElementsAttr::get(type, wide));
}

template <typename OpTy>
static Value convolve(Lowering &x, Value input, Value filter, Value bias,
                      SmallVector<NamedAttribute> attributes) {
  if (!isFloat(input) && !x.givesAccumulators)
    return x.refuse("its integers are not quantized");
  attributes.push_back(getAccumulator(x, x.resultElement));
  return x.typed<OpTy>(x.resultElement,
                       {input, filter, bias,
                        x.number(x.zero, getElementTypeOrSelf(input)),
                        x.number(x.filterZero, getElementTypeOrSelf(filter))},
                       attributes);
}

static Value lowerConvolution(Lowering &x) {
  Value input = x[0], filter = x[1], bias = getBias(x, 2);
  Convolution conv = getConvolution(x.source);
  if (getRank(input) != conv.input.getRank() ||
      getRank(filter) != getRank(input))
    return x.refuse("the shapes of its operands do not fit");
  Dims dims = getDims(filter);
  int64_t features = getDims(input).back();
  Placement window =
      place(x, input, placeFilter(std::nullopt, Shape::of(input), dims, conv));
  SmallVector<NamedAttribute> attributes = {
      x.array("pad", window.pad), x.array("stride", window.stride),
      x.array("dilation", window.dilation)};
  if (isa<Conv3DOp>(x.source))
    return convolve<tosa::Conv3DOp>(
        x, input, x.transpose(filter, {4, 0, 1, 2, 3}), bias, attributes);
  if (isa<DepthwiseConv2DOp>(x.source)) {
    if (features <= 0 || dims[3] <= 0)
      return x.refuse("its number of features is dynamic");
    filter =
        x.reshape(filter, {dims[1], dims[2], features, dims[3] / features});
    return convolve<tosa::DepthwiseConv2DOp>(x, input, filter, bias,
                                             attributes);
  }
  if (features <= 0 || dims[3] <= 0 || features <= dims[3] || dims[0] <= 0)
    return convolve<tosa::Conv2DOp>(x, input, filter, bias, attributes);

  int64_t groups = features / dims[3], outputs = dims[0] / groups;
  SmallVector<Value> parts;
  for (int64_t group = 0; group < groups; ++group)
    parts.push_back(convolve<tosa::Conv2DOp>(
        x, x.sliceAxis(input, 3, group * dims[3], dims[3]),
        x.sliceAxis(filter, 0, group * outputs, outputs),
        getDims(bias)[0] == 1 ? bias
                              : x.sliceAxis(bias, 0, group * outputs, outputs),
        attributes));
  return x.concat(parts, 3);
}

static Value lowerTransposedConvolution(Lowering &x) {
  Dims output = x.getResultDims(), input = getDims(x[2]), edges, strides;
  if (output.size() != 4 || input.size() != 4 || getRank(x[1]) != 4)
    return x.refuse("the shapes of its operands do not fit");
  FailureOr<PlacedWindow> window = placeFilter(
      std::nullopt, output, Shape::of(x[1]), getConvolution(x.source));
  if (failed(window))
    return x.refuse("its window does not fit");
  for (auto [index, dim] : llvm::enumerate(window->dims)) {
    if (!isKnown(input[index + 1]) || !isKnown(output[index + 1]) ||
        !isKnown(dim.size))
      return x.refuse("its padding depends on a dynamic dimension");
    int64_t full = (input[index + 1] - 1) * dim.stride + dim.size;
    edges.append({-dim.padLow, output[index + 1] - full + dim.padLow});
    strides.push_back(dim.stride);
  }
  return convolve<tosa::TransposeConv2DOp>(
      x, x[2], x[1], getBias(x, 3),
      {x.array("out_pad", edges), x.array("stride", strides)});
}

/// As a convolution the filter keeps its layout, and so is not copied.
static Value lowerFullyConnected(Lowering &x) {
  Dims filter = getDims(x[1]), dims = getDims(x[0]);
  if (cast<FullyConnectedOp>(x.source).getWeightsFormat() != "DEFAULT")
    return x.refuse("its weights are shuffled");
  if (filter.size() != 2 || filter[1] <= 0 || dims.empty())
    return x.refuse("its depth is not known");
  int64_t count = multiplyDims(dims);
  int64_t rows = isKnown(count) ? count / filter[1] : kDynamic;
  Value product = convolve<tosa::Conv2DOp>(
      x, x.reshape(x[0], {rows, 1, 1, filter[1]}),
      x.reshape(x[1], {filter[0], 1, 1, filter[1]}), getBias(x, 2),
      {x.array("pad", {0, 0, 0, 0}), x.array("stride", {1, 1}),
       x.array("dilation", {1, 1})});
  dims.back() = filter[0];
  if (x.flag("keep_num_dims"))
    return x.reshape(product, dims);
  if (getRank(x.source->getResult(0)) == 1)
    return x.reshape(product, multiplyDims(rows, filter[0]));
  return x.reshape(product, {rows, filter[0]});
}

static Value lowerBatchMatMul(Lowering &x) {
  int64_t rank = std::max(getRank(x[0]), getRank(x[1]));
  if (std::min(getRank(x[0]), getRank(x[1])) < 2)
    return x.refuse("an operand is not a matrix");
  Type element = x.resultElement;
  if (!isFloat(x[0]) && !x.givesAccumulators) {
    element = x.builder.getI32Type();
    if (x.zero != 0 || !getElementTypeOrSelf(x[0]).isInteger(8))
      return x.refuse("TOSA multiplies no matrices of such integers");
  }
  Dims swap = llvm::to_vector<6>(llvm::seq(rank));
  std::swap(swap[rank - 1], swap[rank - 2]);
  Value lhs = x.toRank(x[0], rank), rhs = x.toRank(x[1], rank);
  lhs = x.flag("adj_x") ? x.transpose(lhs, swap) : lhs;
  rhs = x.flag("adj_y") ? x.transpose(rhs, swap) : rhs;
  if (x.isRefused())
    return lhs;
  Dims left = getDims(lhs), right = getDims(rhs);
  FailureOr<Shape> batch = broadcastShapes(
      std::nullopt, ArrayRef(left).drop_back(2), ArrayRef(right).drop_back(2));
  if (failed(batch))
    return x.refuse("the shapes of its operands do not fit");
  auto withBatch = [&](int64_t rows, int64_t columns) {
    Dims dims(batch->getDims());
    dims.append({rows, columns});
    return dims;
  };
  int64_t rows = left[rank - 2], columns = right.back();
  int64_t depth = isKnown(left.back()) ? left.back() : right[rank - 2];
  int64_t count = batch->getNumElements();
  if (multiplyDims(ArrayRef(right).drop_back(2)) == 1) {
    lhs = x.reshape(lhs, {1, multiplyDims(count, rows), depth});
    rhs = x.reshape(rhs, {1, depth, columns});
  } else {
    lhs = x.reshape(x.broadcast(lhs, withBatch(rows, depth)),
                    {count, rows, depth});
    rhs = x.reshape(x.broadcast(rhs, withBatch(depth, columns)),
                    {count, depth, columns});
  }
  Value product = x.typed<tosa::MatMulOp>(
      element, {lhs, rhs, x.number(x.zero, getElementTypeOrSelf(lhs)),
                x.number(x.filterZero, getElementTypeOrSelf(rhs))});
  return x.reshape(product, withBatch(rows, columns));
}

static Value pool(Lowering &x, Value input) {
  if (getRank(input) != 4)
    return x.refuse("its input is not a batch of images");
  Window spatial = getPoolingWindow(x.source);
  spatial.dims = {spatial.dims[1], spatial.dims[2]};
  Dims dims = getDims(input);
  Placement window =
      place(x, input, placeWindow(std::nullopt, {dims[1], dims[2]}, spatial));
  SmallVector<NamedAttribute> attributes = {x.array("kernel", window.kernel),
                                            x.array("stride", window.stride),
                                            x.array("pad", window.pad)};
  if (isa<MaxPool2DOp>(x.source))
    return x.op<tosa::MaxPool2dOp>(input, attributes);
  // The runtime averages stored values, whatever the zero point.
  Type element = getElementTypeOrSelf(input);
  attributes.push_back(getAccumulator(x, element));
  Value zero =
      x.number(element.isInteger(8)
                   ? -getUnsignedOffset(x.source->getResult(0).getType())
                   : 0,
               element);
  return x.op<tosa::AvgPool2dOp>({input, zero, zero}, attributes);
}

namespace {
/// Output pixel i samples the input at `(i * step + offset) / unit`.
struct Sampler {
  int64_t unit, step, offset, border;
};
} // namespace

static Sampler getSampler(Lowering &x, int64_t from, int64_t to) {
  bool aligns = x.flag("align_corners") && from > 1 && to > 1;
  int64_t unit = to - aligns, step = from - aligns, offset = 0;
  int64_t divisor = std::gcd(unit, step);
  unit = 2 * unit / divisor;
  step = 2 * step / divisor;
  if (x.flag("half_pixel_centers"))
    offset = (step - unit) / 2;
  else if (isa<ResizeNearestNeighborOp>(x.source) && !x.flag("align_corners"))
    offset = -unit / 2;
  return {unit, step, offset, step * (to - 1) - unit * (from - 1) + offset};
}

/// Resizes one axis by gathering what the kernel makes of the pixels' numbers.
static Value resizeByGather(Lowering &x, Value input, int64_t axis,
                            int64_t to) {
  int64_t from = getDims(input)[axis];
  bool isLinear = isa<ResizeBilinearOp>(x.source);
  auto *resize = isLinear ? kernels::resizeBilinear : kernels::resizeNearest;
  Tensor numbers = Tensor::get<float>(
      {1, from, 1, 1}, llvm::to_vector_of<float>(llvm::seq(from)));
  FailureOr<Tensor> places =
      resize(std::nullopt, numbers, {to, 1},
             {x.flag("align_corners"), x.flag("half_pixel_centers")});
  if (failed(places))
    return x.refuse("its result is too large");
  SmallVector<int32_t> below, above;
  SmallVector<float> weights;
  for (float place : places->getValues<float>()) {
    below.push_back(int32_t(place));
    above.push_back(std::min<int32_t>(below.back() + 1, from - 1));
    weights.push_back(place - std::floor(place));
  }
  Value low =
      x.gather(input, x.constant(Tensor::get<int32_t>(to, below)), axis);
  if (!isLinear)
    return low;
  Value high =
      x.gather(input, x.constant(Tensor::get<int32_t>(to, above)), axis);
  Dims dims(4, 1);
  dims[axis] = to;
  return x.add(low, x.mul(x.sub(high, low),
                          x.constant(Tensor::get<float>(dims, weights))));
}

static Value lowerResize(Lowering &x) {
  Dims size = x.ints(1), dims = getDims(x[0]);
  if (size.size() != 2 || dims.size() != 4 ||
      std::min({size[0], size[1], dims[1], dims[2]}) <= 0)
    return x.refuse("the size of its images is not known");
  bool isLinear = isa<ResizeBilinearOp>(x.source);
  if (isLinear && !isFloat(x[0]))
    return x.refuse("its integers are not quantized");
  if (dims[1] == 1 && dims[2] == 1)
    return x.tile(x[0], {1, size[0], size[1], 1});
  Sampler y = getSampler(x, dims[1], size[0]);
  Sampler z = getSampler(x, dims[2], size[1]);
  // Where the nearest pixel can be a tie, only the kernel knows which it is.
  auto fits = [&](const Sampler &axis, int64_t from) {
    return from > 1 && axis.unit <= 2048 && axis.step < 16 * axis.unit &&
           axis.border >= -16 * axis.unit && axis.border < axis.unit &&
           (isLinear || (!x.flag("align_corners") && axis.step == 2 &&
                         llvm::isPowerOf2_64(axis.unit)));
  };
  if (!fits(y, dims[1]) || !fits(z, dims[2])) {
    Value rows = resizeByGather(x, x[0], 1, size[0]);
    return x.isRefused() ? rows : resizeByGather(x, rows, 2, size[1]);
  }
  auto mode = tosa::ResizeModeAttr::get(
      x.builder.getContext(), isLinear ? tosa::ResizeMode::BILINEAR
                                       : tosa::ResizeMode::NEAREST_NEIGHBOR);
  return x.op<tosa::ResizeOp>({x[0], x.shape({y.unit, y.step, z.unit, z.step}),
                               x.shape({y.offset, z.offset}),
                               x.shape({y.border, z.border})},
                              x.builder.getNamedAttr("mode", mode));
}

static Value lowerSoftmax(Lowering &x) {
  bool isLogarithm = isa<LogSoftmaxOp>(x.source);
  int64_t axis = x.normalize(-1, getRank(x[0]));
  Value logits = x[0];
  if (!isLogarithm && x.real("beta") != 1)
    logits = x.mul(logits, x.real("beta"));
  logits = x.sub(logits, x.alongAxis<tosa::ReduceMaxOp>(logits, axis));
  Value powers = x.op<tosa::ExpOp>(logits);
  Value sum = x.alongAxis<tosa::ReduceSumOp>(powers, axis);
  return isLogarithm ? x.sub(logits, x.op<tosa::LogOp>(sum))
                     : x.div(powers, sum);
}

static Value lowerResponseNormalization(Lowering &x) {
  int64_t axis = x.normalize(-1, getRank(x[0]));
  int64_t size = x.isRefused() ? kDynamic : getDims(x[0]).back();
  if (!isKnown(size))
    return x.refuse("its number of features is dynamic");
  int64_t radius = std::min(x.integer("radius"), size);
  Value squares = x.padAxis(x.mul(x[0], x[0]), axis, radius, radius, 0.0);
  Value sum = x.sliceAxis(squares, axis, 0, size);
  for (int64_t begin = 1; begin <= 2 * radius; ++begin)
    sum = x.add(sum, x.sliceAxis(squares, axis, begin, size));
  Value base = x.add(x.mul(sum, x.real("alpha")), x.real("bias"));
  return x.mul(x[0], x.binary<tosa::PowOp>(base, -x.real("beta")));
}

static Value lowerFourier(Lowering &x) {
  Dims lengths = x.ints(1), dims = getDims(x[0]);
  if (lengths.size() != 2 || dims.size() < 2 ||
      !llvm::all_of(lengths, llvm::isPowerOf2_64))
    return x.refuse("its lengths are not two powers of two");
  int64_t width = dims.pop_back_val(), height = dims.pop_back_val();
  int64_t batch = multiplyDims(dims);
  if (!isKnown(width) || !isKnown(height))
    return x.refuse("it needs the size of a dynamic dimension");
  Value input = x.reshape(x[0], {batch, height, width});
  height = std::min(height, lengths[0]);
  width = std::min(width, lengths[1]);
  input = x.pad(x.slice(input, {0, 0, 0}, {batch, height, width}),
                {0, 0, 0, lengths[0] - height, 0, lengths[1] - width}, 0.0);
  int64_t bins = lengths[1] / 2 + 1;
  Type type = RankedTensorType::get({batch, lengths[0], bins}, x.resultElement);
  Operation *parts =
      x.create(tosa::RFFT2dOp::getOperationName(), {type, type}, input);
  dims.append({lengths[0], bins, 1});
  return x.concat({x.reshape(parts->getResult(0), dims),
                   x.reshape(parts->getResult(1), dims)},
                  dims.size() - 1);
}

void TFL::addLayerRules(Rules &rules) {
  rules.addOnCarriers<Conv2DOp, Conv3DOp, DepthwiseConv2DOp>(
      [](Lowering &x) { return lowerConvolution(x); });
  rules.addOnCarriers<TransposeConvOp>(
      [](Lowering &x) { return lowerTransposedConvolution(x); });
  rules.addOnCarriers<FullyConnectedOp>(
      [](Lowering &x) { return lowerFullyConnected(x); });
  rules.addOnCarriers<BatchMatMulOp>(
      [](Lowering &x) { return lowerBatchMatMul(x); });
  rules.addOnCarriers<AveragePool2DOp, MaxPool2DOp>(
      [](Lowering &x) { return pool(x, x[0]); });
  rules.addOnCarriers<L2Pool2DOp>([](Lowering &x) {
    return x.binary<tosa::PowOp>(pool(x, x.mul(x[0], x[0])), 0.5);
  });
  rules.addOnCarriers<ResizeBilinearOp, ResizeNearestNeighborOp>(
      [](Lowering &x) { return lowerResize(x); });
  rules.addArithmetic<LogSoftmaxOp, SoftmaxOp>(
      [](Lowering &x) { return lowerSoftmax(x); });
  rules.addArithmetic<L2NormalizationOp>([](Lowering &x) {
    Value squares = x.alongAxis<tosa::ReduceSumOp>(
        x.mul(x[0], x[0]), x.normalize(-1, getRank(x[0])));
    return x.mul(x[0], x.op<tosa::RsqrtOp>(x.max(squares, 1e-12)));
  });
  rules.addArithmetic<LocalResponseNormalizationOp>(
      [](Lowering &x) { return lowerResponseNormalization(x); });
  rules.addOnCarriers<RFFT2dOp>([](Lowering &x) { return lowerFourier(x); });
}

//===- Windows.cpp - Lowers convolutions and pooling ----------------------===//

#include "dialects/interfaces/Constants.h"
#include "dialects/tf/ir/OpAttributes.h"
#include "passes/tf_to_stablehlo/Lowerings.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::stablehlo;

using WindowDims = SmallVector<WindowDim, 4>;

static int64_t getExtent(const WindowDim &dim) {
  return (dim.size - 1) * dim.dilation + 1;
}

/// Pads `axes` of `x` where the amount depends on a dynamic size, and leaves
/// `dims` with the amounts that are known.
static Expr padDynamically(Expr x, Expr filler, ArrayRef<int64_t> axes,
                           WindowDims &dims) {
  Sizes low(x.getRank(), 0), high = low;
  bool isNeeded = false;
  for (auto [axis, dim] : llvm::zip_equal(axes, dims)) {
    if (isKnown(dim.padLow) && isKnown(dim.padHigh))
      continue;
    Size size = getSize(x, axis);
    Size lastStart = (size - 1) / dim.stride * dim.stride;
    Size total = max(lastStart + getExtent(dim) - size, 0);
    low[axis] = total / 2;
    high[axis] = total - low[axis];
    dim.padLow = dim.padHigh = 0;
    isNeeded = true;
  }
  return isNeeded ? pad(x, filler, low, high) : x;
}

static Dims getEach(ArrayRef<WindowDim> dims, int64_t WindowDim::*field) {
  return llvm::map_to_vector<6>(
      dims, [&](const WindowDim &dim) { return dim.*field; });
}

static NamedAttribute getPadding(Builder &builder, ArrayRef<WindowDim> dims) {
  Dims amounts;
  for (const WindowDim &dim : dims)
    amounts.append({dim.padLow, dim.padHigh});
  auto type =
      RankedTensorType::get({int64_t(dims.size()), 2}, builder.getI64Type());
  return builder.getNamedAttr("padding",
                              DenseIntElementsAttr::get(type, amounts));
}

/// A filter's layout has its output features as the batch.
static Expr convolve(Type type, Expr x, Expr filter, const Convolution &conv,
                     ArrayRef<WindowDim> dims, int64_t groups,
                     int64_t batchGroups = 1) {
  HloBuilder &builder = x.getBuilder();
  auto numbers = ConvDimensionNumbersAttr::get(
      x.getContext(), conv.input.batch, conv.input.feature, conv.input.spatial,
      conv.filter.feature, conv.filter.batch, conv.filter.spatial,
      conv.output.batch, conv.output.feature, conv.output.spatial);
  return builder.emit<ConvolutionOp>(
      type, {x, filter},
      {builder.getNamedAttr("dimension_numbers", numbers),
       builder.ints("window_strides", getEach(dims, &WindowDim::stride)),
       getPadding(builder, dims),
       builder.ints("lhs_dilation", getEach(dims, &WindowDim::inputDilation)),
       builder.ints("rhs_dilation", getEach(dims, &WindowDim::dilation)),
       builder.integer("feature_group_count", groups),
       builder.integer("batch_group_count", batchGroups)});
}

namespace {
/// A convolution of TensorFlow's, as a grouped one on an input.
struct PlacedConvolution {
  Convolution conv;
  Dims filter;
  WindowDims dims;
  int64_t groups;
};
} // namespace

static std::optional<PlacedConvolution> place(Source &op, const Shape &input,
                                              const Shape &filter) {
  FailureOr<Convolution> conv =
      TF::getConvolution(std::nullopt, op.getOperation());
  if (failed(conv) || !filter.isStatic() || !filter.getNumElements()) {
    op.refuse("its filter's shape is unknown or empty");
    return std::nullopt;
  }
  FailureOr<PlacedWindow> window =
      placeFilter(std::nullopt, input, filter, *conv);
  if (failed(window)) {
    op.refuse("its filter does not fit its input");
    return std::nullopt;
  }
  PlacedConvolution placed{*conv, Dims(filter.getDims()), window->dims, 1};
  int64_t &features = placed.filter[conv->filter.feature];
  if (op.getName().contains("Depthwise")) {
    placed.groups = std::exchange(features, 1);
    placed.filter.back() *= placed.groups;
  } else if (int64_t total = input[conv->input.feature]; isKnown(total)) {
    placed.groups = total / features;
  }
  return placed;
}

static Results lowerConvolution(Source &op) {
  std::optional<PlacedConvolution> placed =
      place(op, Shape::of(op[0]), Shape::of(op[1]));
  if (!placed)
    return {};
  Expr x = padDynamically(op[0], op.builder.scalar(op[0].getElementType(), 0),
                          placed->conv.input.spatial, placed->dims);
  Expr filter = reshape(op[1], Sizes(ArrayRef(placed->filter)));
  return applyFusedOps(op, convolve(op.getType(), x, filter, placed->conv,
                                    placed->dims, placed->groups));
}

static bool hasStaticSpace(Source &op, const Shape &shape,
                           const Layout &layout) {
  if (llvm::all_of(layout.spatial,
                   [&](int64_t axis) { return isKnown(shape[axis]); }))
    return true;
  op.refuse("its spatial sizes are unknown");
  return false;
}

/// Convolves the dilated gradient with the mirrored filter.
static Results lowerBackpropInput(Source &op) {
  Shape input = Shape::of(op.getType()), gradient = Shape::of(op[2]);
  std::optional<PlacedConvolution> placed = place(op, input, Shape::of(op[1]));
  if (!placed || !hasStaticSpace(op, input, placed->conv.input) ||
      !hasStaticSpace(op, gradient, placed->conv.output))
    return {};
  auto &[conv, shape, dims, groups] = *placed;
  for (auto [dim, axis] : llvm::zip_equal(dims, conv.input.spatial)) {
    dim.inputDilation = std::exchange(dim.stride, 1);
    dim.padHigh =
        input[axis] + dim.padLow - (gradient[axis] - 1) * dim.inputDilation - 1;
    dim.padLow = getExtent(dim) - 1 - dim.padLow;
  }
  // The groups move from the output features to the input features.
  Sizes sizes{ArrayRef(shape)};
  Size outputs = sizes.pop_back_val() / groups, inputs = sizes.pop_back_val();
  Expr filter = reshape(op[1], {product(sizes), inputs, groups, outputs});
  sizes.append({outputs, inputs * groups});
  filter = reshape(transpose(filter, {0, 3, 2, 1}), sizes);
  return convolve(op.getType(), op[2], reverse(filter, conv.filter.spatial),
                  conv, dims, groups);
}

/// Convolves the input with the gradient, summing over the batch.
static Results lowerBackpropFilter(Source &op) {
  Shape input = Shape::of(op[0]), gradient = Shape::of(op[2]);
  std::optional<PlacedConvolution> placed =
      place(op, input, Shape::of(op.getType()));
  if (!placed || !hasStaticSpace(op, input, placed->conv.input) ||
      !hasStaticSpace(op, gradient, placed->conv.output))
    return {};
  Convolution conv = placed->conv;
  for (auto [dim, axis] : llvm::zip_equal(placed->dims, conv.input.spatial)) {
    dim.padHigh = getExtent(dim) + (gradient[axis] - 1) * dim.stride -
                  input[axis] - dim.padLow;
    std::swap(dim.stride, dim.dilation);
  }
  std::swap(conv.filter, conv.output);
  for (Layout *layout : {&conv.input, &conv.filter, &conv.output})
    std::swap(layout->batch, layout->feature);
  return reshape(convolve(op.getType().clone(placed->filter), op[0], op[2],
                          conv, placed->dims, /*groups=*/1,
                          /*batchGroups=*/placed->groups),
                 Sizes(op.getType().getShape()));
}

static Expr reduceWindow(Expr x, Monoid monoid, PlacedWindow window) {
  HloBuilder &builder = x.getBuilder();
  Type element = x.getElementType();
  Expr identity = monoid.getIdentity(builder, element);
  WindowDims &dims = window.dims;
  x = padDynamically(x, identity, llvm::to_vector(llvm::seq(x.getRank())),
                     dims);
  Operation *op = builder.emit(
      ReduceWindowOp::getOperationName(), x.getType().clone(window.outputSizes),
      {x, identity},
      {builder.ints("window_dimensions", getEach(dims, &WindowDim::size)),
       builder.ints("window_strides", getEach(dims, &WindowDim::stride)),
       getPadding(builder, dims)},
      {element, element}, [&](ArrayRef<Expr> pair) -> SmallVector<Value> {
        return {monoid.combine(pair[0], pair[1])};
      });
  return builder.wrap(op->getResult(0));
}

static FailureOr<Window> getWindow(Source &op) {
  if (op.getName() != "MaxPoolV2")
    return TF::getPoolWindow(std::nullopt, op.getOperation());
  std::optional<Dims> sizes = getConstantInts(op[1]);
  std::optional<Dims> strides = getConstantInts(op[2]);
  if (sizes && strides)
    return TF::getPoolWindow(std::nullopt, op.getOperation(), *sizes, *strides);
  op.refuseNonConstant(sizes ? 2 : 1);
  return failure();
}

static Results lowerPool(Source &op) {
  FailureOr<Window> window = getWindow(op);
  FailureOr<PlacedWindow> placed = failure();
  if (succeeded(window) && int64_t(window->dims.size()) == op[0].getRank())
    placed = placeWindow(std::nullopt, op[0].getType().getShape(), *window);
  if (failed(placed))
    return op.refuse("its window does not fit its input");
  if (op.getName().starts_with("Max"))
    return reduceWindow(op[0], {Monoid::Max}, *placed);

  Expr x = widen(op[0]), sums = reduceWindow(x, {Monoid::Sum}, *placed);
  Type element = op[0].getElementType();
  if (llvm::all_of(placed->dims, [](const WindowDim &dim) {
        return dim.padLow == 0 && dim.padHigh == 0;
      }))
    return convert(
        sums / double(multiplyDims(getEach(placed->dims, &WindowDim::size))),
        element);
  // Padding does not count. The counts vary only along the pooled axes.
  Sizes sizes = getSizes(x);
  for (auto [dim, size, count] :
       llvm::zip_equal(placed->dims, sizes, placed->outputSizes))
    if (dim.size == 1 && dim.stride == 1)
      size = count = 1;
  Expr ones = broadcast(op.builder.scalar(x.getElementType(), 1), sizes);
  Expr counts = reduceWindow(ones, {Monoid::Sum}, *placed);
  return convert(sums / broadcast(counts, getSizes(sums)), element);
}

static Results lowerImagePatches(Source &op) {
  auto getList = [&](StringRef name) {
    return TF::getInts(op->getAttrOfType<ArrayAttr>(name));
  };
  FailureOr<Window> window = TF::getPoolWindow(
      std::nullopt, op.getOperation(), getList("ksizes"), getList("strides"));
  FailureOr<PlacedWindow> placed = failure();
  if (succeeded(window) && op[0].getRank() == 4) {
    for (auto [dim, rate] : llvm::zip(window->dims, getList("rates")))
      dim.dilation = rate;
    placed = placeWindow(std::nullopt, op[0].getType().getShape(), *window);
  }
  if (failed(placed))
    return op.refuse("its window does not fit its input");
  Expr zero = op.builder.scalar(op[0].getElementType(), 0);
  Expr x = padDynamically(op[0], zero, {0, 1, 2, 3}, placed->dims);
  Sizes positions = getSizes(x);
  for (auto [size, dim] : llvm::zip_equal(positions, placed->dims))
    size = max(size + (dim.padLow + dim.padHigh + dim.stride - getExtent(dim)),
               0) /
           dim.stride;
  return concatenate(sliceWindows(x, zero, placed->dims, positions), 3);
}

static Results lowerLocalResponseNorm(Source &op) {
  Expr x = widen(op[0]);
  int64_t radius = op.getInteger("depth_radius", 5);
  PlacedWindow window{WindowDims(x.getRank()), Dims(x.getType().getShape())};
  window.dims.back() = {
      .size = 2 * radius + 1, .padLow = radius, .padHigh = radius};
  Expr norm =
      reduceWindow(x * x, {Monoid::Sum}, window) * op.getFloat("alpha", 1) +
      op.getFloat("bias", 1);
  return convert(x * apply<PowOp>(norm, -op.getFloat("beta", 0.5)),
                 op[0].getElementType());
}

void stablehlo::addWindowLowerings(Lowerings &lowerings) {
  lowerings.add({"Conv2D", "Conv3D", "DepthwiseConv2dNative", "_FusedConv2D",
                 "_FusedDepthwiseConv2dNative"},
                lowerConvolution);
  lowerings.add({"Conv2DBackpropInput", "Conv3DBackpropInputV2",
                 "DepthwiseConv2dNativeBackpropInput"},
                lowerBackpropInput);
  lowerings.add({"Conv2DBackpropFilter", "Conv3DBackpropFilterV2",
                 "DepthwiseConv2dNativeBackpropFilter"},
                lowerBackpropFilter);
  lowerings.add({"AvgPool", "AvgPool3D", "MaxPool", "MaxPool3D", "MaxPoolV2"},
                lowerPool);
  lowerings.add({"ExtractImagePatches"}, lowerImagePatches);
  lowerings.add({"LRN"}, lowerLocalResponseNorm);
}

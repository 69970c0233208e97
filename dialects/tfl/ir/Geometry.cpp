//===- Geometry.cpp - Attributes decoded for rules and kernels ------------===//

#include "dialects/tfl/ir/Geometry.h"

#include "dialects/interfaces/ShapeRules.h"

using namespace mlir;
using namespace mlir::sluice;

static int64_t getIntOrOne(Operation *op, const Twine &name) {
  return getIntAttr(op, name.str(), /*otherwise=*/1);
}

static Padding getPadding(Operation *op) {
  return op->getAttrOfType<StringAttr>("padding") == "SAME" ? Padding::Same
                                                            : Padding::Valid;
}

Convolution TFL::getConvolution(Operation *op) {
  bool is3D = isa<Conv3DOp, Conv3DTransposeOp>(op);
  Convolution conv;
  conv.input = conv.output = Layout::of(is3D ? "NDHWC" : "NHWC");
  if (is3D)
    conv.filter = Layout::of("DHWIO");
  else
    conv.filter = Layout::of(isa<Conv2DOp>(op) ? "OHWI" : "IHWO");
  conv.window.padding = getPadding(op);
  for (char letter : StringRef(is3D ? "dhw" : "hw")) {
    WindowDim &dim = conv.window.dims.emplace_back();
    dim.stride = getIntOrOne(op, "stride_" + Twine(letter));
    dim.dilation = getIntOrOne(op, "dilation_" + Twine(letter) + "_factor");
  }
  return conv;
}

Value TFL::getLayerInput(Operation *op) {
  return op->getOperand(isa<TransposeConvOp, Conv3DTransposeOp>(op) ? 2 : 0);
}

int64_t TFL::getFilterChannelAxis(Operation *op) {
  if (isa<DepthwiseConv2DOp, Conv3DTransposeOp>(op))
    return 3;
  return isa<Conv3DOp>(op) ? 4 : 0;
}

bool TFL::mayStopShort(const PlacedWindow &window, ArrayRef<int64_t> sizes) {
  bool isPointwise = true, isShort = false;
  for (auto [dim, count, size] :
       llvm::zip(window.dims, window.outputSizes, sizes)) {
    if (!isKnown(dim.size))
      return false;
    int64_t extent = (dim.size - 1) * dim.dilation + 1;
    isPointwise &= dim.size == 1;
    isShort |= isKnown(size) ? (count - 1) * dim.stride + extent < size
                             : extent < dim.stride;
  }
  return isShort && !isPointwise;
}

Window TFL::getPoolingWindow(Operation *op) {
  Window window;
  window.padding = getPadding(op);
  window.dims = {
      {},
      {getIntOrOne(op, "filter_height"), getIntOrOne(op, "stride_h")},
      {getIntOrOne(op, "filter_width"), getIntOrOne(op, "stride_w")},
      {}};
  return window;
}

Dims TFL::getSqueezedAxes(SqueezeOp op) {
  Dims axes;
  if (ArrayAttr dims = op.getSqueezeDimsAttr())
    for (auto axis : dims.getAsRange<IntegerAttr>())
      axes.push_back(axis.getInt());
  return axes;
}

FailureOr<StridedSlice> TFL::resolveSlice(OptionalLoc loc, StridedSliceOp op,
                                          const Shape &input,
                                          const PartialInts &begin,
                                          const PartialInts &end,
                                          const PartialInts &strides) {
  StridedSliceMasks masks{op.getBeginMask(), op.getEndMask(),
                          op.getEllipsisMask(), op.getNewAxisMask(),
                          op.getShrinkAxisMask()};
  if (!op.getOffset() || !end.hasSize())
    return resolveStridedSlice(loc, input, begin, end, strides, masks);
  Dims absolute(end.getValues());
  for (auto [index, bound] : llvm::enumerate(absolute))
    bound =
        int64_t(index) < begin.size() ? addDims(bound, begin[index]) : kDynamic;
  return resolveStridedSlice(loc, input, begin, absolute, strides, masks);
}

FailureOr<StridedSlice> TFL::resolveSlice(StridedSliceOp op) {
  ShapeContext known;
  return resolveSlice(std::nullopt, op, Shape::of(op.getInput()),
                      known.getInts(op.getBegin()), known.getInts(op.getEnd()),
                      known.getInts(op.getStrides()));
}

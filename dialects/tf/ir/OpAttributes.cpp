//===- OpAttributes.cpp - Decoding the attributes of tf ops ---------------===//

#include "dialects/tf/ir/OpAttributes.h"

#include "dialects/tf/ir/TFDialect.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::TF;

Dims TF::getInts(ArrayAttr array) {
  Dims ints;
  if (array)
    for (Attribute element : array)
      if (auto integer = dyn_cast<IntegerAttr>(element))
        ints.push_back(integer.getValue().getSExtValue());
  return ints;
}

Dims TF::getIntsAttr(Operation *op, StringRef name) {
  return getInts(op->getAttrOfType<ArrayAttr>(name));
}

Shape TF::getShapeAttr(Operation *op, StringRef name) {
  auto attr = op->getAttrOfType<ShapeAttr>(name);
  return attr && attr.hasRank() ? Shape(attr.getShape()) : Shape::unranked();
}

StringAttr TF::getDevice(Operation *op) {
  auto device = op->getAttrOfType<StringAttr>(kDeviceAttr);
  return device && !device.empty() ? device : nullptr;
}

bool TF::isChannelsFirst(Operation *op) {
  return getStringAttr(op, "data_format").starts_with("NC");
}

/// A window over all `rank` axes, with the op's padding and no sizes yet.
static FailureOr<Window> getWindow(OptionalLoc loc, Operation *op, size_t rank,
                                   ArrayRef<int64_t> strides) {
  Dims dilations = getIntsAttr(op, "dilations");
  if (!op->hasAttr("dilations"))
    dilations.assign(rank, 1);
  if (strides.size() != rank || dilations.size() != rank)
    return emitOptionalError(loc, "strides and dilations must have ", rank,
                             " elements each");
  auto isPositive = [](int64_t value) { return value > 0; };
  if (!llvm::all_of(strides, isPositive) ||
      !llvm::all_of(dilations, isPositive))
    return emitOptionalError(loc, "strides and dilations must be positive");

  Window window;
  for (auto [stride, dilation] : llvm::zip_equal(strides, dilations))
    window.dims.push_back({.stride = stride, .dilation = dilation});
  StringRef padding = getStringAttr(op, "padding");
  if (padding != "EXPLICIT") {
    window.padding = padding == "SAME" ? Padding::Same : Padding::Valid;
    return window;
  }
  Dims amounts = getIntsAttr(op, "explicit_paddings");
  if (amounts.size() != 2 * rank || *llvm::min_element(amounts) < 0)
    return emitOptionalError(loc, "explicit padding needs ", 2 * rank,
                             " amounts that are not negative in "
                             "'explicit_paddings'");
  window.padding = Padding::Explicit;
  for (auto [index, dim] : llvm::enumerate(window.dims)) {
    dim.padLow = amounts[2 * index];
    dim.padHigh = amounts[2 * index + 1];
  }
  return window;
}

FailureOr<Convolution> TF::getConvolution(OptionalLoc loc, Operation *op) {
  bool is3D = op->getName().getStringRef().contains("3D");
  Convolution conv;
  if (isChannelsFirst(op))
    conv.input = Layout::of(is3D ? "NCDHW" : "NCHW");
  else
    conv.input = Layout::of(is3D ? "NDHWC" : "NHWC");
  conv.output = conv.input;
  conv.filter = Layout::of(is3D ? "DHWIO" : "HWIO");
  FailureOr<Window> window =
      getWindow(loc, op, conv.input.getRank(), getIntsAttr(op, "strides"));
  if (failed(window))
    return failure();
  conv.window.padding = window->padding;
  for (int64_t axis : conv.input.spatial)
    conv.window.dims.push_back(window->dims[axis]);
  return conv;
}

FailureOr<Window> TF::getPoolWindow(OptionalLoc loc, Operation *op) {
  return getPoolWindow(loc, op, getIntsAttr(op, "ksize"),
                       getIntsAttr(op, "strides"));
}

FailureOr<Window> TF::getPoolWindow(OptionalLoc loc, Operation *op,
                                    ArrayRef<int64_t> sizes,
                                    ArrayRef<int64_t> strides) {
  FailureOr<Window> window = getWindow(loc, op, sizes.size(), strides);
  if (succeeded(window))
    for (auto [dim, size] : llvm::zip_equal(window->dims, sizes))
      dim.size = size;
  return window;
}

StridedSliceMasks TF::getStridedSliceMasks(Operation *op) {
  auto getMask = [&](StringRef name) -> uint64_t {
    auto mask = op->getAttrOfType<IntegerAttr>(name);
    return mask ? mask.getValue().getZExtValue() : 0;
  };
  return {getMask("begin_mask"), getMask("end_mask"), getMask("ellipsis_mask"),
          getMask("new_axis_mask"), getMask("shrink_axis_mask")};
}

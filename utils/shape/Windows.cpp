//===- Windows.cpp - Shapes of convolution and pooling --------------------===//

#include "utils/shape/Windows.h"

using namespace mlir;
using namespace mlir::sluice;

Layout Layout::of(StringRef letters) {
  Layout layout;
  for (auto [index, letter] : llvm::enumerate(letters)) {
    if (letter == 'N' || letter == 'O')
      layout.batch = index;
    else if (letter == 'C' || letter == 'I')
      layout.feature = index;
    else
      layout.spatial.push_back(index);
  }
  return layout;
}

/// The extent of `size` elements that are `dilation` apart.
static int64_t dilate(int64_t size, int64_t dilation) {
  return size <= 0 ? size : addDims(multiplyDims(size - 1, dilation), 1);
}

/// Makes the padding of `dim` explicit, and returns its number of positions.
static FailureOr<int64_t> placeWindowDim(OptionalLoc loc, int64_t size,
                                         WindowDim &dim, const Window &window) {
  if (dim.stride < 1)
    return emitOptionalError(loc, "strides must be positive");
  if (dim.dilation < 1 || dim.inputDilation < 1)
    return emitOptionalError(loc, "dilations must be positive");
  if (isKnown(dim.size) && dim.size < (window.mayExceedInput ? 0 : 1))
    return emitOptionalError(loc, "window sizes must be positive");
  size = dilate(size, dim.inputDilation);
  int64_t extent = dilate(dim.size, dim.dilation);

  if (window.padding == Padding::Same) {
    int64_t positions = size <= 0 ? size : (size - 1) / dim.stride + 1;
    int64_t total = kDynamic;
    if (isKnown(extent) && isKnown(size))
      total =
          std::max<int64_t>(extent - (size - (positions - 1) * dim.stride), 0);
    else if (isKnown(extent) && (dim.stride == 1 || extent == 1))
      total = extent - 1;
    dim.padLow = isKnown(total) ? total / 2 : kDynamic;
    dim.padHigh = isKnown(total) ? total - total / 2 : kDynamic;
    return positions;
  }

  if (window.padding == Padding::Valid)
    dim.padLow = dim.padHigh = 0;
  int64_t padded = addDims(size, addDims(dim.padLow, dim.padHigh));
  int64_t slack = addDims(padded, multiplyDims(extent, -1));
  if (!isKnown(slack))
    return kDynamic;
  if (window.mayExceedInput && (slack < 0 || padded == 0))
    return 0;
  if (slack >= 0)
    return addDims(slack / dim.stride, 1);
  if ((slack + dim.stride) / dim.stride < 0)
    return emitOptionalError(loc, "a window of extent ", extent,
                             " does not fit a dimension of size ", padded);
  return 0;
}

FailureOr<PlacedWindow> sluice::placeWindow(OptionalLoc loc,
                                            ArrayRef<int64_t> sizes,
                                            const Window &window) {
  if (sizes.size() != window.dims.size())
    return emitOptionalError(loc, "a window of rank ", window.dims.size(),
                             " cannot move over ", sizes.size(), " dimensions");
  PlacedWindow placed{window.dims, {}};
  for (auto [size, dim] : llvm::zip_equal(sizes, placed.dims)) {
    FailureOr<int64_t> positions = placeWindowDim(loc, size, dim, window);
    if (failed(positions))
      return failure();
    placed.outputSizes.push_back(*positions);
  }
  return placed;
}

FailureOr<Shape> sluice::inferPoolShape(OptionalLoc loc, const Shape &input,
                                        const Window &window) {
  Shape ranked = input.hasRank() ? input : Shape::ofRank(window.dims.size());
  FailureOr<PlacedWindow> placed = placeWindow(loc, ranked.getDims(), window);
  if (failed(placed))
    return failure();
  return Shape(placed->outputSizes);
}

FailureOr<PlacedWindow> sluice::placeFilter(OptionalLoc loc, const Shape &input,
                                            const Shape &filter,
                                            const Convolution &conv) {
  if (failed(verifyRank(loc, input, conv.input.getRank(), "the input")) ||
      failed(verifyRank(loc, filter, conv.filter.getRank(), "the filter")))
    return failure();
  Dims sizes;
  for (int64_t dim : conv.input.spatial)
    sizes.push_back(input.getDim(dim));
  Window window = conv.window;
  for (auto [dim, index] : llvm::zip(window.dims, conv.filter.spatial))
    dim.size = filter.getDim(index);
  return placeWindow(loc, sizes, window);
}

static Shape layOut(const Layout &layout, int64_t batch, int64_t features,
                    ArrayRef<int64_t> spatial) {
  Dims dims(layout.getRank());
  dims[layout.batch] = batch;
  dims[layout.feature] = features;
  for (auto [index, size] : llvm::zip_equal(layout.spatial, spatial))
    dims[index] = size;
  return dims;
}

FailureOr<Shape> sluice::inferConvShape(OptionalLoc loc, const Shape &input,
                                        const Shape &filter,
                                        const Convolution &conv) {
  FailureOr<PlacedWindow> placed = placeFilter(loc, input, filter, conv);
  if (failed(placed))
    return failure();
  int64_t batch = input.getDim(conv.input.batch);
  int64_t features = input.getDim(conv.input.feature);
  int64_t groupFeatures = filter.getDim(conv.filter.feature);
  int64_t outputFeatures = filter.getDim(conv.filter.batch);

  int64_t groups = conv.featureGroups;
  if ((isKnown(groups) && groups < 1) || conv.batchGroups < 1)
    return emitOptionalError(loc, "group counts must be positive");
  if (!isKnown(groups) && isKnown(features) && isKnown(groupFeatures))
    groups = groupFeatures ? std::max<int64_t>(features / groupFeatures, 1) : 1;
  if (!areCompatible(features, multiplyDims(groups, groupFeatures)))
    return emitOptionalError(loc, "the input's ", features,
                             " features do not form groups of the filter's ",
                             groupFeatures);
  for (int64_t count : {groups, conv.batchGroups})
    if (isKnown(count) && isKnown(outputFeatures) && outputFeatures % count)
      return emitOptionalError(loc, "the filter's ", outputFeatures,
                               " output features do not form ", count,
                               " groups");
  if (isKnown(batch)) {
    if (batch % conv.batchGroups)
      return emitOptionalError(loc, "a batch of ", batch, " does not form ",
                               conv.batchGroups, " groups");
    batch /= conv.batchGroups;
  }
  return layOut(conv.output, batch, outputFeatures, placed->outputSizes);
}

FailureOr<Shape> sluice::inferDepthwiseConvShape(OptionalLoc loc,
                                                 const Shape &input,
                                                 const Shape &filter,
                                                 const Convolution &conv) {
  FailureOr<PlacedWindow> placed = placeFilter(loc, input, filter, conv);
  if (failed(placed))
    return failure();
  int64_t features = input.getDim(conv.input.feature);
  int64_t filterFeatures = filter.getDim(conv.filter.feature);
  if (!areCompatible(features, filterFeatures))
    return emitOptionalError(loc, "the input has ", features,
                             " features, but the filter has ", filterFeatures);
  return layOut(conv.output, input.getDim(conv.input.batch),
                multiplyDims(std::max(features, filterFeatures),
                             filter.getDim(conv.filter.batch)),
                placed->outputSizes);
}

FailureOr<Shape> sluice::inferTransposedConvShape(OptionalLoc loc,
                                                  const PartialInts &inputSizes,
                                                  const Shape &filter,
                                                  const Shape &output,
                                                  const Convolution &conv) {
  int64_t rank = conv.input.getRank();
  FailureOr<Shape> input = getShapeFromSizes(loc, inputSizes);
  if (failed(input) || failed(verifyRank(loc, filter, rank, "the filter")) ||
      failed(verifyRank(loc, output, rank, "the transposed operand")))
    return failure();
  if (!input->hasRank())
    input = Shape::ofRank(rank);
  else if (input->getRank() == rank - 2)
    input = layOut(conv.input, kDynamic, filter.getDim(conv.filter.feature),
                   input->getDims());

  FailureOr<Shape> forward = inferConvShape(loc, *input, filter, conv);
  if (failed(forward))
    return failure();
  if (!areCompatible(*forward, output))
    return emitOptionalError(loc, "a result of shape ", *input,
                             " needs an operand of shape ", *forward,
                             ", but got ", output);
  int64_t &batch = (*input)[conv.input.batch];
  if (!isKnown(batch))
    batch = multiplyDims(output.getDim(conv.output.batch), conv.batchGroups);
  return input;
}

FailureOr<Shape> sluice::inferResizeShape(OptionalLoc loc, const Shape &images,
                                          const PartialInts &size) {
  if (failed(verifyRank(loc, images, 4, "the images")))
    return failure();
  if (!areCompatible(size.size(), 2))
    return emitOptionalError(loc, "the size must be a height and a width");
  if (failed(getShapeFromSizes(loc, size)))
    return failure();
  return Shape{images.getDim(0), size[0], size[1], images.getDim(3)};
}
